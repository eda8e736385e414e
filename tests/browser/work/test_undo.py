"""Whatever replaces a reader's work can be taken back after a reload, and what they clear is gone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fixed_lesson import LESSON, answer, fixed_reader, own
from tests.browser.reader import PATIENCE, Reader
from tests.browser.work.test_saved_work import EXPORT, KEY, exported, send, status, with_storage

COUNT_REQUESTS = """
window.requests = 0;
navigator.storage.persist = async () => { requests += 1; return false; };
"""


@pytest.fixture
def reader(page, site_dir):
    with fixed_reader(page, site_dir) as reader:
        yield reader


def code(reader):
    return reader.cell("greeting").locator(".cm-content")


def test_a_cells_code_comes_back_after_reset_or_a_rewrite(reader):
    cell, output = reader.open(LESSON).cell("greeting"), reader.output("greeting")
    expect(cell.get_by_role("button", name="Undo")).to_be_disabled()
    reader.run("greeting", "print('ran')")
    reader.write("greeting", "print('half typed')")
    reader.press("Reset", cell)
    expect(output).to_have_text("hello")
    reader.open(LESSON).press("Undo", cell)
    expect(code(reader)).to_have_text("print('half typed')")
    expect(output).to_have_text("ran")
    reader.press("Undo", cell)
    expect(code(reader)).to_have_text("print('ran')")

    reader.run("greeting", "from sklearn import tree")
    reader.press("Rewrite the imports")
    expect(code(reader)).to_have_text("from treeprimer.sklearn import tree")
    reader.press("Undo", cell)
    expect(code(reader)).to_have_text("from sklearn import tree")
    # Undo has lost nothing either, though more was typed after it.
    for text in "from treeprimer.sklearn import tree", "print('half typed')":
        reader.press("Redo", cell)
        expect(code(reader)).to_have_text(text)


def test_all_that_an_import_replaces_is_named_and_can_be_brought_back(reader):
    def work(word):
        return {
            "block/unit-7/notebook/#for-a-doctor": {"text": word},
            "cell/workbench/#your-tree": {"text": word},
            "workbench/notes/author": word,
        }

    def in_use():
        return {
            key: value for key, value in exported(page)["work"].items() if not key.startswith("replaced/")
        }

    page = reader.open("your-work/").page
    send(page, {**EXPORT, "work": work("mine")})
    expect(status(page)).to_contain_text("Imported 3 items")
    for word in "second", "third":
        send(page, {**EXPORT, "work": work(word)})
        expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(
            [
                re.compile("^Fit and read a tree: “In your own words” under “.+”$"),
                "Workbench: the cell under “Carry on in Python”",
                "Workbench: your note “Your name”",
            ]
        )
        answer(page, "Replace mine")
        expect(status(page)).to_contain_text("Imported 3 items")
    assert in_use()["cell/workbench/#your-tree"]["undo"] == [{"text": "mine"}, {"text": "second"}]

    page.reload()
    sets = page.get_by_role("group", name="Replaced on")
    sets.last.get_by_role("button", name="Bring back").click()
    assert in_use() == work("mine")
    sets.first.get_by_role("button", name="Bring back").click()
    assert in_use()["workbench/notes/author"] == "third"
    for choice, left in ("Cancel", 2), ("Discard", 1):
        sets.first.get_by_role("button", name="Discard").click()
        answer(page, choice)
        expect(sets).to_have_count(left)


def test_no_way_back_runs_code_from_a_file(reader):
    key, theirs = f"cell/{LESSON}#greeting", {"text": "print('theirs')", "code": "print('theirs')"}
    page = reader.open("your-work/").page
    send(page, {**EXPORT, "work": {"replaced/1800000000000": {key: {"text": "1", "undo": [theirs]}}}})
    page.get_by_role("button", name="Bring back").click()
    reader.open(LESSON).press("Undo", reader.cell("greeting"))
    expect(code(reader)).to_have_text("print('theirs')")
    expect(reader.output("greeting")).to_have_text("hello")


def test_storage_is_asked_to_persist_once_there_is_work_and_an_export_is_dated(reader):
    page = reader.page
    page.add_init_script(COUNT_REQUESTS)
    page.clock.set_fixed_time("2027-03-04T12:00:00")
    reader.open(LESSON)
    assert page.evaluate("requests") == 0
    for depth in "34":
        reader.field("Maximum depth").fill(depth)
    assert page.evaluate("requests") == 1
    panel = reader.open("your-work/").page.locator("[data-your-work]")
    expect(panel).to_contain_text(
        "You have not exported it from here. This browser has not agreed to keep it"
    )
    exported(page)
    page.reload()
    expect(panel).to_contain_text("You have 1 item of work here. You last exported on 4 March 2027")
    assert exported(page)["damaged"] == {}


def clear(page):
    page.get_by_role("button", name="Clear my work").click()
    answer(page, "Clear everything")
    expect(status(page)).to_have_text("Your work has been cleared.", timeout=PATIENCE)


def test_clearing_empties_python_in_the_tab_that_clears(reader):
    page = reader.open("workbench/").page
    rows = "".join(f"{n},{'secret' if n > 15 else 'other'}\n" for n in range(30))
    file = {"name": "marks.csv", "mimeType": "text/csv", "buffer": f"hours,result\n{rows}".encode()}
    page.locator("[data-part=start] input[type=file]").set_input_files(file)
    look = "from treeprimer.workbench import current\nprint(current.table)"
    reader.run("your-tree", look + "\nimport os\nos.environ['LEFT'] = 'behind'")
    expect(reader.output("your-tree")).to_contain_text("hours", timeout=PATIENCE)
    page.locator("footer").get_by_role("link", name="Your work", exact=True).click()
    clear(page)
    assert own(page) == {}
    page.go_back()
    expect(reader.output("your-tree")).to_contain_text("No table is ready", timeout=PATIENCE)
    reader.ready()
    look = "import os\nfrom treeprimer.workbench import current\nprint(current.table, os.getenv('LEFT'))"
    expect(reader.run("your-tree", look)).to_have_text("None None")
    assert "marks.csv" not in reader.text()


def test_a_tab_that_was_away_during_a_clearing_keeps_nothing(reader, context):
    away = Reader(context.new_page(), reader.url).open("unit-7/notebook-depth/")
    away.field("Your answer").fill("secret")
    away.page.evaluate("(key) => sessionStorage.setItem(key, 'secret')", KEY + "workbench/file")
    away.page.goto(reader.url + "licences.txt")
    clear(with_storage(reader, {}))
    away.page.go_back()
    away.ready()
    expect(away.field("Your answer")).to_have_value("")
    assert "secret" not in away.page.evaluate("JSON.stringify([sessionStorage, localStorage])")
