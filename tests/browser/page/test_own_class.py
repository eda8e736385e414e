"""A reader brings their own class, and it and their work on it stay apart from the lesson's table."""

import base64
import json

from playwright.sync_api import expect

from tests.browser.fixed_lesson import SAVED, answer
from tests.kernel.test_intake import OWN_HEADINGS, SWAPPED

LESSON = "first-trees/"
RUNNING, CUTS, GROWING = (f"{LESSON}{part}/" for part in ("running", "cuts", "growing"))


def group(reader, name):
    return reader.table().get_by_role("group", name=name, exact=True)


def typed_answer(reader):
    return reader.page.locator('[data-exercise="score-by-hand"]').get_by_role("textbox").first


def test_a_pasted_class_has_its_own_slot_and_its_own_answers(reader):
    table, tree = reader.open(CUTS).table(), reader.output("tree")
    reader.type("attendance, row 6", "80")
    typed_answer(reader).fill("4")
    reader.paste("attendance, row 3", OWN_HEADINGS)
    expect(table.locator("tbody tr")).to_have_count(12)
    expect(table).to_have_attribute("aria-label", "Your table")
    expect(group(reader, "Predict").get_by_role("button", pressed=True)).to_have_text("Outcome")
    expect(tree).to_contain_text("Sleep ≥")
    expect(typed_answer(reader)).to_have_value("")
    typed_answer(reader).fill("7")

    reader.press("Flip row 1 Outcome")
    expect(reader.field("Outcome, row 1")).to_have_value("No")
    reader.type("Name of column 2", "Hours of sleep each night")
    expect(tree).to_contain_text("Hours of sleep")
    assert table.locator("textarea").evaluate_all(
        "(all) => all.every((n) => n.scrollWidth <= n.clientWidth && n.scrollHeight <= n.clientHeight + 1)"
    )
    reader.press("Columns", table)
    reader.press("Hours of sleep each night", group(reader, "Switched on"))
    expect(tree).not_to_contain_text("sleep")
    reader.press("Undo", table)
    reader.press("Undo", table)
    reader.press("Undo", table)

    reader.open(CUTS)
    expect(typed_answer(reader)).to_have_value("7")
    reader.press("Redo", table)
    expect(reader.field("Outcome, row 1")).to_have_value("No")
    reader.press("Use the original table", reader.page.locator('[data-block="flip-the-root"]'))
    expect(tree).to_contain_text("attendance ≥ 84")
    expect(typed_answer(reader)).to_have_value("4")
    reader.press("Mine", table)
    expect(reader.open("unit-7/t-01/").field("Name, row 3")).to_have_value("Pupil C")


def test_a_file_of_marks_asks_for_the_pass_mark_and_a_large_one_goes_to_the_workbench(home):
    def choose(text):
        with home.page.expect_file_chooser() as chooser:
            home.press("open a CSV or workbook")
        chooser.value.set_files({"name": "set.csv", "mimeType": "text/csv", "buffer": text.encode()})

    rows = "".join(f"{hours};{hours * 9}\n" for hours in range(2, 11))
    choose("Revision;Exam mark\n" + rows)
    expect(home.table()).to_contain_text("What is the pass mark?")
    home.type("Pass mark", "70")
    expect(home.output("tree")).to_contain_text("Revision ≥ 7.5")
    home.press("Flip row 1 Exam mark")
    expect(home.field("Exam mark, row 1")).to_have_value("72")
    home.press("Reset", home.table())
    expect(home.field("Exam mark, row 1")).to_have_value("18")
    expect(home.field("Pass mark")).to_have_value("70")
    home.paste("Revision, row 1", "Hours\n" + "\n".join(map(str, range(2, 11))))
    expect(home.output("tree")).to_contain_text("Hours ≥ 7.5")
    home.press("Undo", home.table())
    home.type("Name of column 2", "Final")
    home.open("unit-7/worked-example/").press("Use my class here too")
    expect(home.field("Final, row 9")).to_have_value("90")
    expect(home.open("").output("tree")).to_contain_text("Revision ≥ 7.5")

    choose("Revision;Exam mark\n" + rows * 30)
    expect(home.table()).to_contain_text("That has 270 rows")
    expect(home.table().locator("tbody tr")).to_have_count(9)
    home.press("Open it in the workbench")
    expect(home.page.locator("[data-workbench]")).to_contain_text("270 rows")


def test_the_guessed_header_and_target_change_in_one_press(home):
    home.paste("hours, row 1", "club\tbus\tlate\nart\tYes\tNo\nchess\tNo\tYes\nart\tNo\tNo\n")
    home.press("club", group(home, "Predict"))
    expect(home.output("tree")).to_contain_text("late?")
    home.press("Data", group(home, "First row"))
    expect(home.field("column 1, row 1")).to_have_value("club")
    home.press("Headings", group(home, "First row"))
    expect(home.field("club, row 1")).to_have_value("art")


def test_an_edited_cell_that_a_class_hides_is_said_to_be_kept(reader):
    reader.open(LESSON).run("your-code", "6 * 7")
    note = reader.page.get_by_text("Your code is kept")
    reader.paste("hours, row 1", SWAPPED)
    expect(note).to_be_visible()
    reader.press("Lesson’s", reader.table())
    expect(note).to_have_count(0)
    expect(reader.output("your-code")).to_have_text("42")


def test_rows_pasted_in_place_offer_to_drop_the_rest(home):
    home.paste("hours, row 1", "2\t50\tNo\n8\t90\tYes\n9\t70\tYes\n")
    expect(home.table().locator("tbody tr")).to_have_count(10)
    home.press("Drop the other 7 rows")
    expect(home.table().locator("tbody tr")).to_have_count(3)
    for label in ("Yes", "No"):
        home.press("Flip row 1 result")
        expect(home.field("result, row 1")).to_have_value(label)


def test_a_link_leaves_out_names_and_answers_and_replaces_nothing(reader, context):
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    page, table = reader.open(GROWING).page, reader.table()
    reader.paste("hours, row 1", OWN_HEADINGS)
    reader.press("Columns", table)
    reader.press("Homework", group(reader, "Switched on"))
    question = reader.output("builder").get_by_role("combobox").first
    question.select_option(index=2)
    reader.press("Copy link")
    expect(page.get_by_role("dialog").get_by_role("columnheader")).to_have_text(["Sleep", "Outcome"])
    answer(page, "Copy")
    expect(page.locator("[data-share]")).to_contain_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    held = json.loads(base64.urlsafe_b64decode(link.split(".")[-2] + "=="))
    assert held["controls"] == {}
    assert held["tables"]["ten_students"]["rows"][0] == ["8", "Yes"]

    page.evaluate("localStorage.clear()")
    reader.open(GROWING).paste("hours, row 1", SWAPPED)
    question.select_option(index=2)
    reader.ready()
    built = reader.output("builder").inner_text()
    page.goto(link)
    expect(reader.field("Sleep, row 12")).to_have_value("7")
    reader.open("first-trees/memorising/").open(GROWING)
    expect(table).to_have_attribute("aria-label", "Table from a link")
    reader.press("Back to my table", table)
    expect(reader.field("Attendance, row 1")).to_have_value("95")
    assert reader.output("builder").inner_text() == built
    reader.press("From a link", table)
    expect(reader.field("Sleep, row 12")).to_have_value("7")


def test_a_class_stored_by_version_1_opens_in_the_readers_slot_with_its_answers(reader):
    page = reader.open("your-work/").page
    stored = json.loads((SAVED / "own-class-1.json").read_text("utf-8"))
    page.evaluate("(entries) => { Object.assign(localStorage, entries); }", stored)
    table, hours = reader.table(), page.locator('input[data-bind="student.hours"]').first
    for _ in range(2):
        reader.open(RUNNING)
        expect(table.get_by_role("button", pressed=True)).to_have_text("Mine")
        expect(reader.field("hours, row 6")).to_have_value("14")
        expect(hours).to_have_value("13")
        expect(typed_answer(reader.open(CUTS))).to_have_value("2")
    reader.press("Undo", table)
    expect(reader.field("attendance, row 6")).to_have_value("80")
    reader.press("Redo", table)
    reader.press("Lesson’s", table)
    expect(reader.output("tree")).to_contain_text("attendance ≥ 85")
    reader.open(RUNNING)
    expect(hours).to_have_value("7")
    reader.open(LESSON).expect_done("gaps")

    reader.open("unit-7/t-02/").guess("border-guess")
    expect(hours).to_have_value("7")
    reader.press("Mine", table)
    expect(hours).to_have_value("12")
    reader.open("unit-7/worked-example/")
    assert (
        page.evaluate(
            "(key) => JSON.parse(localStorage[key]).value.grid", next(k for k in stored if "eight" in k)
        )
        is None
    )


def test_a_class_with_prices_is_described_truly_and_a_doubtful_price_is_asked_about(reader):
    rows = (f"1.{n + 10}5,00 €\t{n},1\t{'Yes' if n > 13 else 'No'}\n" for n in range(30))
    reader.open(LESSON).paste("attendance, row 3", "Price\tAge\tSold\n" + "".join(rows))
    expect(reader.output("tree")).to_contain_text("Price ≥ 1240")
    assert "Where the tree says “tied”" not in reader.text()  # Age ties, but so large a tree does not say so.
    reader.type("Price, row 3", "1.800 €")
    expect(reader.table()).to_contain_text("That could be 1.8 or 1800.")
    reader.type("Price, row 3", "1120")
    expect(reader.table()).not_to_contain_text("That could be")


def test_a_number_of_four_digits_fits_its_field_on_a_phone(reader):
    reader.page.set_viewport_size({"width": 375, "height": 800})
    rows = (f"{2000 + n}\t{n}000.25\t{n}\t{'Road' if n > 5 else 'Trail'}\n" for n in range(1, 11))
    reader.open(LESSON).paste("attendance, row 3", "Year\tBike price\tCommute\tClub\n" + "".join(rows))
    assert reader.field("Year, row 1").evaluate("(field) => field.scrollWidth <= field.clientWidth")
