"""The lab's files: uploads and downloads, edits from a page, clearing, and the offline copies."""

import ast
import json

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.fixed_lesson import answer
from tests.browser.host import new_host
from tests.browser.lab.student import Student, notebook
from tests.browser.reader import PATIENCE, PREFIX, Handler, Reader, serve
from tests.helpers import blocks_of
from treeprimer.site.lab.packages import AT_START, needed

MINE = {"mine.ipynb": notebook(""), "marks.csv": "name,mark\nZoë,71\n"}
READ = "print(open('marks.csv').read().split()[1], len(open('data/iris.csv').readlines()))"
GROW = "from treeprimer import datasets, grow\ngrow(datasets.ten_students(), 'result')"
SCOPES = "navigator.serviceWorker.getRegistrations().then((all) => all.map((one) => one.scope).sort())"


class TwoCopies(Handler):
    def translate_path(self, path):
        return super().translate_path(path.replace("/other-copy/", PREFIX))


@pytest.fixture
def host():
    return new_host(TwoCopies)


@pytest.fixture
def reader(page, site_dir, host):
    with serve(site_dir, host) as url:
        reader = Reader(page, url)
        yield reader
    assert reader.faults == []


def test_the_lab_leaves_the_offline_copy_alone_and_has_its_own(reader, student, host):
    page = reader.open("").page
    expect(page.get_by_role("button", name="Save the lab too")).to_be_hidden()
    page.get_by_role("button", name="Save for offline").click()
    page.wait_for_selector('[data-offline="saved"]')
    assert [path for path in host.asked if path.startswith(PREFIX + "lab/")] == []

    student.upload(MINE)
    assert student.open("mine.ipynb").run(READ) == "Zoë,71 151"
    host.down = True
    reader.open("").type("attendance, row 6", "80")
    assert "attendance ≥ 84" in reader.text()
    assert page.evaluate(SCOPES) == [reader.url, reader.url + "lab/"]

    host.down = False
    reader.open("notebooks/")
    expect(page.locator("[data-offline-lab]")).to_contain_text(" MB")
    page.get_by_role("button", name="Save the lab too").click()
    page.wait_for_selector('[data-offline-lab="saved"]')
    host.down = True
    page.get_by_role("link", name="Open the lab").click()
    assert "marks.csv" in student.listed()
    assert "attendance" in student.open("mine.ipynb").run(GROW)
    assert student.run(READ) == "Zoë,71 151"
    book = nbformat.from_dict(student.download())
    nbformat.validate(book)
    assert GROW in ["".join(cell.source) for cell in book.cells]

    host.down = False
    reader.open("notebooks/").page.get_by_role("button", name="Remove the lab’s copy").click()
    answer(page, "Remove")
    page.wait_for_selector('[data-offline-lab="unsaved"]')
    copies = [name for name in page.evaluate("caches.keys()") if name.startswith("tree-primer:")]
    assert copies == [f"tree-primer:{reader.url}"]


def test_open_in_the_lab_carries_edits_and_replaces_no_file(reader, student):
    def carried():
        reader.page.get_by_role("link", name="Open in the lab").click()
        student.opened()
        sources = ["".join(cell["source"]) for cell in student.download()["cells"]]
        return reader.page.url.partition("path=")[2], sources

    student.upload({"assignment-3-my-edits.ipynb": notebook("'an upload'")})
    first, *others = (block for block in blocks_of("unit-7/assignment-3.md") if "grow" in block.source)
    reader.open("unit-7/assignment-3/").write(first.name, "'my edit'")
    name, sources = carried()
    assert name == "assignment-3-my-edits-2.ipynb"
    assert {"'my edit'", *(block.source for block in others)} <= set(sources)
    assert student.page.locator(".jp-OutputArea-output").count() == 0
    student.cells.first.click()
    student.page.keyboard.press("x")
    assert len(student.download()["cells"]) == len(sources) - 1

    reader.open("unit-7/assignment-3/")
    assert carried() == (name, sources[1:])
    student.open("assignment-3-my-edits.ipynb")
    expect(student.cells).to_contain_text(["'an upload'"])


def test_clearing_empties_this_copys_lab_and_no_other(reader, student):
    other = Student(reader.page.context.new_page(), reader.url.replace(PREFIX, "/other-copy/"))
    other.upload({"theirs.csv": "a\n1\n"})
    student.upload(MINE)
    assert "theirs.csv" not in student.listed()
    student.open("mine.ipynb").cells.first.locator(".cm-content").fill("'not saved yet'")

    clearing = Reader(reader.page.context.new_page(), reader.url).open("your-work/")
    clearing.page.locator('[data-action="clear"]').click()
    answer(clearing.page, "Clear everything")
    expect(student.page).to_have_url(reader.url + "lab/tree/", timeout=PATIENCE)
    assert not set(MINE) & set(student.listed())
    assert set(other.files()) - set(student.listed()) == {"theirs.csv"}


def test_a_handed_in_notebook_runs_nothing_as_it_opens(student, site_dir):
    shown = [
        {"text/html": "<b>Saved output</b><img src='data:,' onerror='window.ran = 1'>"},
        {"application/javascript": "window.ran = 2"},
    ]
    outputs = [{"output_type": "display_data", "metadata": {}, "data": data} for data in shown]
    student.upload({"handed-in.ipynb": notebook("1", outputs=outputs, metadata={"trusted": True})})
    student.open("handed-in.ipynb")
    expect(student.page.get_by_text("Saved output")).to_be_visible()
    assert student.page.evaluate("window.ran") is None
    assert not student.download()["cells"][0]["metadata"].get("trusted")

    # The reader's own notebook keeps its trust, or its figures would be lost at each visit.
    student.page.get_by_role("button", name="Not Trusted").click()
    student.answer("Trust")
    student.page.wait_for_function("window.ran")
    student.download()
    student.open("handed-in.ipynb").page.wait_for_function("window.ran")


def test_no_app_takes_code_from_its_address(site_dir):
    lab = site_dir / "lab"
    assert {path.parent.name for path in lab.rglob("*.html")} == {"lab", "tree", "notebooks", "edit"}
    assert [path for path in lab.rglob("*.js") if b"@jupyterlite/repl-extension:" in path.read_bytes()] == []


def test_the_site_holds_all_that_the_kernel_and_treeprimer_need_with_its_licences(site_dir):
    lab = site_dir / "lab"
    notices = (lab / "licences.txt").read_text("utf-8")
    lock = json.loads(next(lab.glob("pyodide/lock-*.json")).read_bytes())["packages"]
    served = {name for name, entry in lock.items() if (lab / "pyodide" / entry["file_name"]).exists()}
    assert set(needed({"packages": lock}, [*AT_START, "numpy", "treeprimer"])) <= served
    unlisted = {name for name in served if f"\n{name.replace('-', '_')}-" not in notices.lower()}
    assert unlisted == {
        "treeprimer",
        "ipykernel",
        "piplite",
        "pyodide-kernel",
    }  # The last three are the kernel's.
    assert (
        "jupyterlite_pyodide_kernel-" in notices
        and "jupyterlite_core-" in notices
        and "@codemirror/view" in notices
    )


def test_without_a_service_worker_python_gets_a_copy_of_the_files(student):
    """As at a classroom's plain http address."""
    student.page.add_init_script("delete Navigator.prototype.serviceWorker")
    student.upload(MINE)
    assert student.open("mine.ipynb").run(READ) == "Zoë,71 151"
    expect(student.page.get_by_text("Restart the kernel after an upload")).to_be_visible()


def test_without_a_service_worker_what_python_writes_is_kept(student):
    student.page.add_init_script("delete Navigator.prototype.serviceWorker")
    student.upload(MINE)
    written = {"marks.csv": "name,mark\nZoë,80\n".encode(), "out/2027/all.bin": bytes(range(256))}
    written |= {"out/empty.txt": b"", "last.json": b'{"depth": 2}'}
    student.open("mine.ipynb").run(
        f"from pathlib import Path\nfor name, data in {written!r}.items():\n"
        "    Path(name).parent.mkdir(parents=True, exist_ok=True)\n    Path(name).write_bytes(data)"
    )
    other = Student(student.page.context.new_page(), student.url)
    other.page.add_init_script("delete Navigator.prototype.serviceWorker")
    assert {"out", "last.json"} <= set(other.files())
    read = other.open("mine.ipynb").run(f"[open(name, 'rb').read().hex() for name in {list(written)}]")
    *exact, as_json = map(bytes.fromhex, ast.literal_eval(read))
    assert exact == list(written.values())[:-1]
    assert json.loads(as_json) == {"depth": 2}
