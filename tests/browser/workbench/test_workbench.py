"""A student's way through the workbench."""

import pytest
from playwright.sync_api import expect

from tests.workbench.fake_page import FakePage, as_csv, marks, words
from treeprimer.reading.limits import MAX_BYTES
from treeprimer.site.cli import main


@pytest.fixture
def bench(reader):
    return reader.open("workbench/").page.locator("[data-workbench]")


def choose(bench, data, name="marks.csv"):
    bench.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})


def shows(place, text):
    expect(place).to_contain_text(text, timeout=60_000)


def test_from_a_messy_file_to_the_same_report_as_the_command(reader, bench, tmp_path):
    columns = marks()
    columns["hours"][6] = ""
    (tmp_path / "marks.csv").write_bytes(as_csv(columns))
    main(["report", str(tmp_path / "marks.csv"), "--target", "result", "-o", str(tmp_path / "native.html")])
    columns["hours"][6] = "absent"
    choose(bench, as_csv(columns).decode().replace(",", ";").replace(".", ",").encode("utf-16"))
    shows(bench, "Row 8, column “hours”")
    expect(bench.get_by_role("button", name="4 Tune")).to_be_disabled()
    bench.locator(".tp-bench__box").get_by_role("button", name="missing value").first.click()
    for step in ("choose what to predict", "tune the tree", "read the result"):
        reader.ready()
        reader.press(f"Next: {step}")
    shows(bench, "The tree beats both baselines")
    shows(reader.output("your-tree"), "then result is")

    reader.press("One row")
    reader.type("attendance", "95")
    reader.type("hours", "1")
    shows(bench, "Predicted result: Fail")

    reader.press("Next: take it away")
    reader.field("Limits, and who could be harmed by a mistake").fill("One class <b>only</b>.")
    with reader.page.expect_download() as saved:
        bench.get_by_role("button", name="Save the report").click()
    report, native = (
        words(path.read_text("utf-8")) for path in (saved.value.path(), tmp_path / "native.html")
    )
    assert "One class <b>only</b>." in report
    assert native[native.index("Split strategy") : native.index("Made with")] in report


def test_work_survives_a_refused_file_a_reload_and_a_stopped_cell(reader, bench, tmp_path):
    choose(bench, as_csv(marks()))
    shows(bench, "240 rows")
    reader.press("4 Tune")
    bench.get_by_role("slider", name="Depth").press("ArrowRight")
    shows(bench, "With your settings")
    bench.get_by_text("Your notes for the report").click()
    reader.field("Your name").fill("A. Student")
    before = bench.locator("[data-part=panel]").inner_text()

    choose(bench, b"%PDF-1.7", "essay.pdf")
    shows(bench.get_by_role("alert"), "essay.pdf was not opened")
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(MAX_BYTES + 1)
    bench.locator("input[type=file]").set_input_files(tmp_path / "huge.csv")
    shows(bench.get_by_role("alert"), "over the limit of 100 MB")
    assert bench.locator("[data-part=panel]").inner_text() == before

    reader.page.reload()
    shows(bench, "With your settings")
    assert bench.locator("[data-part=panel]").inner_text() == before
    expect(reader.field("Your name")).to_have_value("A. Student")

    reader.run("your-tree", "while True: pass", wait=False)
    reader.cell("your-tree").get_by_role("button", name="Stop").click()
    output = reader.run("your-tree", "from treeprimer.workbench import current\nlen(current.test)")
    expect(output).to_have_text("60", timeout=60_000)


def test_long_work_can_be_cancelled_and_a_large_file_is_asked_for_again(reader, bench):
    data = as_csv(marks(45_000))
    choose(bench, data)
    shows(bench, "45,000 rows")
    reader.ready()
    # Pressed from within the page: a quick machine finishes the search before a press from outside lands.
    bench.locator("[data-part=progress]").evaluate("""(box) => {
        new MutationObserver((_, watcher) => {
            const cancel = box.querySelector("button");
            if (!box.textContent.includes("Cross-validating") || !cancel.checkVisibility()) return;
            watcher.disconnect();
            cancel.click();
        }).observe(box, {subtree: true, childList: true, attributes: true});
    }""")
    bench.get_by_role("button", name="4 Tune").click()
    shows(bench, "Cancelled")
    reader.ready()
    expect(bench.get_by_role("button", name="Carry on")).to_be_visible()
    reader.press("3 Choose")
    reader.field("sex").uncheck()
    reader.ready()

    reader.page.reload()
    shows(bench.get_by_role("alert"), "Choose marks.csv again")
    choose(bench, data)
    shows(bench, "Choose what to predict")
    expect(reader.field("sex")).not_to_be_checked()


def test_predictions_that_arrive_in_pieces_are_saved_whole(reader, bench):
    data = as_csv(marks(6000))
    choose(bench, data)
    shows(bench, "6,000 rows")
    reader.press("7 Predict")
    shows(bench, "the tree needs")
    choose(bench, data, "new.csv")
    with reader.page.expect_download(timeout=120_000) as saved:
        bench.get_by_role("button", name="Save these predictions").click(timeout=60_000)
    native = FakePage(data)
    native.predict(data)
    assert saved.value.path().read_bytes().decode() == native.save("new")["text"]


def test_cells_can_be_pasted_a_file_dropped_and_a_dataset_picked(reader, bench):
    bench.get_by_text("Or paste cells").click()
    reader.field("Pasted cells").fill("<b>x</b>\ty\n1\ta\n2\tb\n3\ta\n")
    bench.get_by_role("button", name="Read these cells").click()
    shows(bench, "3 rows and 2 columns")
    expect(bench.get_by_role("rowheader", name="<b>x</b>")).to_be_visible()

    files = """() => {
        const dragged = new DataTransfer();
        dragged.items.add(new File(["a,b,c\\n1,2,3"], "one.csv"));
        return dragged;
    }"""
    bench.dispatch_event("drop", {"dataTransfer": reader.page.evaluate_handle(files)})
    shows(bench, "1 row and 3 columns")

    reader.press("1 Data")
    bench.get_by_role("button", name="Auto MPG").click()
    shows(bench, "392 rows")
    reader.press("5 Read")
    shows(bench, "always answering the mean")
    reader.press("1 Data")
    reader.press("Close it")
    shows(reader.output("your-tree"), "No table is ready")


def test_a_large_file_that_changes_on_disk_is_asked_for_again(reader, bench, tmp_path):
    path = tmp_path / "marks.csv"
    path.write_bytes(as_csv(marks(45_000)))
    bench.locator("input[type=file]").first.set_input_files(path)
    shows(bench, "45,000 rows")
    reader.ready()
    path.write_bytes(as_csv(marks(46_000)))
    reader.page.evaluate("treePrimerPython.python.restart()")
    reader.page.get_by_role("button", name="3 Choose").dispatch_event("click")
    shows(bench.get_by_role("alert"), "The file has been changed or moved")
    bench.locator("input[type=file]").first.set_input_files(path)
    shows(bench, "46,000 rows")
