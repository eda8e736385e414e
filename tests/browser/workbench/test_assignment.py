"""A student's way from the assignment to a report in their own words."""

from playwright.sync_api import expect

from tests.workbench.fake_page import words
from tests.workbench.test_assignment import NOTES, REASONS
from treeprimer.workbench.exports.report import NOTES as TITLES


def test_the_student_decides_first_and_the_work_stays_apart(reader):
    page = reader.open("unit-7/assignment-3/").page
    page.get_by_role("link", name="Start the assignment").click()
    bench = page.locator("[data-workbench]")

    def shows(text):
        expect(bench).to_contain_text(text, timeout=60_000)

    def choose(label, value):
        bench.get_by_role("combobox", name=label).select_option(value)

    def settle(decision):
        bench.locator(f"[data-bind='reason:{decision}']").fill(REASONS[decision])
        reader.press(f"Settle my {decision}")
        shows(f"Change my {decision}")

    bench.locator("[data-dataset=penguins]").click()
    shows("344 rows")
    reader.press("Next: choose what to predict")
    bench.get_by_label("Name or student number").press_sequentially("Ada 1815")
    choose("Pick test rows", "random")
    choose("Share to test", "40")
    reader.press("Settle my split")
    shows("Explain your split in at least")
    expect(bench.get_by_role("button", name="4 Tune")).to_be_disabled()
    settle("split")

    reader.press("Next: tune the tree")
    for label, value in ("Criterion", "entropy"), ("Fewest rows in a leaf", "5"), ("Maximum depth", "3"):
        choose(label, value)
    reason = bench.get_by_label("Why these settings?")
    reason.press_sequentially("Half a thought")
    shows("(3 so far)")
    reader.ready()
    # From here on Python hears nothing, as if it were busy until the reload.
    page.evaluate("() => { Worker.prototype.postMessage = () => {}; }")
    reason.press_sequentially(", and the rest")
    page.reload()
    expect(reason).to_have_value("Half a thought, and the rest", timeout=60_000)
    settle("settings")

    reader.press("Next: read the result")
    choose("Your verdict", "luck")
    settle("verdict")
    reader.press("Next: take it away")
    for key, text in NOTES.items():
        reader.field(TITLES[key]).fill(text)
    with page.expect_download() as saved:
        bench.get_by_role("button", name="Save the report").click()
    report = words(saved.value.path().read_text("utf-8"))
    assert all(text in report for text in ["Ada 1815", *REASONS.values(), *NOTES.values()])

    reader.open("workbench/")
    expect(bench.locator("[data-part=studies]")).to_be_hidden()
    bench.locator("[data-dataset=penguins]").click()
    shows("344 rows")
    reader.press("4 Tune")
    shows("Suggested")
    expect(bench.locator("[data-note=limits]")).to_have_value("")
    reader.open("unit-7/assignment-3-workbench/")
    shows("Save the report")


def test_the_marked_example_is_computed_in_the_browser_too(reader):
    reader.open("unit-7/assignment-3-example/").ready()
    expect(reader.output("scores")).to_contain_text("47 of 53 predictions right")
