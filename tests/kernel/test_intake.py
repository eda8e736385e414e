"""A paste or a file becomes a lesson's table, with a sensible role for each column."""

import io
from pathlib import Path

import pytest
from openpyxl import Workbook

from treeprimer import datasets
from treeprimer.kernel.blocks import Block
from treeprimer.kernel.inputs import table_value
from treeprimer.kernel.tables.grid import grid_of
from treeprimer.kernel.tables.intake import read_paste, read_sheet

SHEETS = Path(__file__).parent / "sheets"
OWN_HEADINGS = (SHEETS / "class-own-headings.tsv").read_text()
SWAPPED = (SHEETS / "class-swapped-columns.tsv").read_text()
TEN, EIGHT = grid_of(datasets.ten_students()), grid_of(datasets.eight_students())
OPEN = {"target": "result", "any_columns": True, "ranges": {"attendance": [0, 100]}}


def paste(text, row=0, column=0, grid=TEN, needs=()):
    return read_paste(text.encode(), grid, row, column, needs)


def used(grid, settings=OPEN):
    table, output = table_value(Block("ten_students", "table", settings=settings), {"grid": grid})
    return table, output.data


def roles(answer):
    return {
        column["name"]: column["role"] for column in answer["grid"]["columns"] if column["role"] != "feature"
    }


def sheet(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize("grid", [TEN, EIGHT])
@pytest.mark.parametrize("place", [(0, 0), (4, 2), (-1, 1)])
def test_a_block_with_a_header_becomes_the_table_from_any_field(grid, place):
    table, _ = used(paste(SWAPPED, *place, grid)["grid"])
    assert (table.columns, table.target, len(table)) == (("Attendance", "Hours", "Passed"), "Passed", 6)
    assert table["Attendance"][0] == 95

    table, _ = used(paste(OWN_HEADINGS, *place, grid)["grid"])
    assert (table.features, table.target, len(table)) == (("Sleep", "Homework"), "Outcome", 12)
    assert (table.row_name(2), table.is_own, table.is_original) == ("Pupil C", True, False)


@pytest.mark.parametrize(
    "text",
    [
        OWN_HEADINGS.replace("\n", "\r\n"),
        OWN_HEADINGS.replace("\t", ","),
        OWN_HEADINGS.replace("\t", ";").replace(".5", ",5"),
        OWN_HEADINGS.replace(".5", ",5"),
        "Year 9 maths\t\t\t\n\t\t\t\n" + OWN_HEADINGS.replace("Pupil E", "\t\t\t\nPupil E") + "\t\t\t\n",
        OWN_HEADINGS.replace("Pupil B", '"Pupil B"').replace("3\tYes", "3\t yes"),
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_table(text):
    expected = paste(OWN_HEADINGS)["grid"]
    assert paste(text)["grid"] == expected
    assert read_sheet(text.encode("utf-16"))["grid"] == expected


def test_a_workbook_offers_its_other_sheets():
    book = Workbook()
    for page, text in (book.active, OWN_HEADINGS), (book.create_sheet("Set 2"), SWAPPED):
        for line in text.splitlines():
            page.append(line.split("\t"))
    book.save(file := io.BytesIO())
    first = read_sheet(file.getvalue())
    assert first["grid"] == paste(OWN_HEADINGS)["grid"]
    assert read_sheet(file.getvalue(), first["sheets"][0]["options"])["grid"] == paste(SWAPPED)["grid"]


@pytest.mark.parametrize(
    ("text", "grid", "cells"),
    [
        ("3\t60\tPass", TEN, [["3", "60", "Pass"]]),
        ("7,5\n\n8,5\n", TEN, [["7,5"], [""], ["8,5"]]),
        ("Hours\n3\n4", TEN, [["3"], ["4"]]),
        ("3\t\tMerit\n4\t70\tfail", TEN, [["3", "", "Merit"], ["4", "70", "fail"]]),
        ("yes\tno\nNo\tNo", EIGHT, [["yes", "no"], ["No", "No"]]),
    ],
)
def test_a_row_a_column_or_a_block_that_fits_overwrites_in_place(text, grid, cells):
    assert paste(text, 2, 0, grid) == {"cells": cells, "row": 2, "column": 0}


@pytest.mark.parametrize(
    ("text", "row", "needs", "expected"),
    [
        ("Quiz 2\n7\n8", 0, (), ([["Quiz 2"], ["7"], ["8"]], -1)),
        ("Quiz 2\n7\n8", -1, ["hours", "result"], ([["7"], ["8"]], 0)),
        ("sleep\tbus", -1, (), ([["sleep", "bus"]], -1)),
        ("Hours\tAttendance\n7\t80\n8\t90", 0, (), ([["7", "80"], ["8", "90"]], 0)),
    ],
)
def test_a_heading_never_pushes_values_onto_the_wrong_rows(text, row, needs, expected):
    answer = paste(text, row, needs=needs)
    assert (answer["cells"], answer["row"]) == expected


def test_a_column_that_is_added_and_filled_with_names_labels_the_rows():
    columns = [*TEN["columns"], {"name": "who", "kind": "auto"}]
    grid = {"columns": columns, "rows": [[*row, f"Pupil {row[0]}"] for row in TEN["rows"]]}
    table, data = used(grid)
    assert (table.features, table.row_name(0)) == (("hours", "attendance"), "Pupil 1")
    assert data["grid"]["columns"][3]["role"] == "label"
    columns[3]["role"] = "feature"
    assert "who" in used(grid)[0].features


def test_the_header_can_be_changed_and_changed_back():
    text = SWAPPED.partition("\n")[2]
    first = read_sheet(text.encode())
    second = read_sheet(text.encode(), first["otherHeader"])
    assert (first["hasHeader"], second["hasHeader"]) == (False, True)
    assert [column["name"] for column in second["grid"]["columns"]] == ["95", "8", "Yes"]
    assert read_sheet(text.encode(), second["otherHeader"])["grid"] == first["grid"]


NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
HOURS, MARKS = [1, 2, 3, 4, 5, 6], [35, 48, 52, 40, 71, 88]
SEX, FLAGS = list("MFMFFM"), [0, 0, 1, 0, 1, 1]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"Kind": NAMES, "Stunden": HOURS, "ok": FLAGS}, {"Kind": "label", "ok": "target"}),
        ({"Student ID": MARKS, "Passed": FLAGS, "Sex": SEX}, {"Student ID": "label", "Passed": "target"}),
        ({"No.": HOURS, "Set": SEX, "Sleep": MARKS}, {"No.": "label", "Set": "target"}),
        ({"Sex": SEX, "Hours": HOURS, "Exam mark": MARKS}, {"Exam mark": "target"}),
        (
            {
                "Apellidos": list("AABBCC"),
                "Ref. civil": [50_123_456 + 7 * n for n in MARKS],
                "Horas": HOURS,
                "Nota": MARKS,
            },
            {"Apellidos": "label", "Ref. civil": "label", "Nota": "target"},
        ),
        (
            {
                "Lp": HOURS,
                "Ergebnis": list("ababab"),
                "Zeit": MARKS,
                "Bemerkung": ["ruft an", *[""] * 4, "krank"],
            },
            {"Lp": "label", "Ergebnis": "target", "Bemerkung": "off"},
        ),
        ({"Programme": SEX * 2, "Labs": HOURS * 2, "Grade": [*"ABCDFABCABCD"]}, {"Grade": "target"}),
        (
            {"Extra": ["resit due", "", "ill", "", "resit due", ""], "y": FLAGS},
            {"Extra": "off", "y": "target"},
        ),
        (
            {"Comments": NAMES, "Club": ["x", "", "", "x", "", ""], "y": FLAGS},
            {"Comments": "off", "y": "target"},
        ),
        ({"Hours": HOURS, "Y": MARKS}, {"Y": "target"}),
        ({"Born": [f"2011-03-1{n}" for n in HOURS], "h": HOURS, "y": FLAGS}, {"Born": "off", "y": "target"}),
    ],
)
def test_roles(columns, expected):
    assert roles(paste(sheet(**columns))) == expected


def test_marks_become_classes_at_the_pass_mark():
    grid = paste(sheet(Hours=HOURS, Mark=MARKS))["grid"]
    table, data = used(grid)
    assert (data["passMark"], list(table["Mark"]).count("Pass")) == (50, 3)
    grid["columns"][1]["passMark"] = "40%"
    table, data = used(grid)
    assert list(table["Mark"]) == ["Fail", "Pass", "Pass", "Pass", "Pass", "Pass"]
    assert dict(data["marks"])["35"] != dict(data["marks"])["40"]
    grid["columns"][1]["passMark"] = "half"
    assert "pass mark" in used(grid)[1]["problems"][0][2]


def test_a_readers_class_may_have_gaps_and_numbers_outside_the_lessons_ranges():
    text = sheet(Name=NAMES, attendance=[180, "", 150, 90, 188, 120], result=["P", "F", "", "F", "P", "F"])
    table, data = used(paste(text)["grid"])
    assert (data["problems"], data["leftOut"], table.gaps("attendance").sum()) == ((), 1, 1)
    assert (table.row_numbers[2], table.row_name(2), table.range_of("attendance")[0]) == (4, "Di", 0)


def test_a_doubt_is_asked_before_anything_changes():
    text = sheet(Hours=[*range(1, 12), "absent"], Passed=["Yes", "No"] * 6)
    answer = paste(text)
    assert "“absent”" in answer["question"]
    assert read_sheet(text.encode(), answer["choices"][0]["options"])["grid"]["rows"][-1] == ["", "No"]


def test_a_lesson_with_fixed_columns_keeps_them():
    needs = ["hours", "attendance", "result"]
    assert "lacks “result”" in paste(SWAPPED, needs=needs)["refusal"]
    table, _ = used(paste(SWAPPED.replace("Passed", "RESULT"), needs=needs)["grid"], {"target": "result"})
    assert (table.columns, table["hours"][0]) == (("attendance", "hours", "result"), 8)


def test_long_text_is_cut_and_stays_distinct():
    long = "How many hours did you study in a normal week, "
    answer = paste(sheet(**{long + "at home?": HOURS, long + "at school?": MARKS, "ok": FLAGS}))
    table, data = used(answer["grid"])
    assert (len(table.columns), data["problems"]) == (3, ())
    assert "was cut" in answer["notes"][0]


def test_the_reader_is_told_of_units_that_are_left_off():
    answer = paste(sheet(spent=[f"£{hours}" for hours in HOURS], mark=[f"{m}%" for m in MARKS], ok=FLAGS))
    assert answer["notes"] == ["Numbers are shown without their units: £ in “spent” and % in “mark”."]
    assert paste(sheet(spent=HOURS, mark=MARKS, ok=FLAGS))["notes"] == []


@pytest.mark.parametrize(
    ("typed", "usual", "meant"),
    [
        ("1.800", 600, "1.8 or 1800"),
        ("1.825 €", 600, "1.825 or 1825"),
        ("-2.500", -900, "-2.5 or -2500"),
        ("1.800", 2, 1.8),
        ("1.799 €", 2, 1.799),
        ("1.8", 600, 1.8),
        ("1.825", 600, 1.825),
        ("1.650,00 €", 600, 1650),
    ],
)
def test_a_typed_point_is_asked_about_if_its_column_suggests_thousands(typed, usual, meant):
    grid = paste(sheet(price=[usual + row % 3 for row in range(len(FLAGS))], ok=FLAGS))["grid"]
    grid["rows"][2][0] = typed
    table, checked = used(grid)
    if isinstance(meant, str):
        assert list(checked["problems"]) == [(2, 0, f"That could be {meant}. Type the one you mean.")]
    else:
        assert (table["price"][2], len(checked["problems"])) == (meant, 0)


@pytest.mark.parametrize("rows", [201, 600_000])
def test_too_much_is_offered_to_the_workbench(rows):
    assert paste("a\tb\n" + "1\tx\n" * rows)["tooBig"]


def test_an_edit_is_not_the_readers_class_until_most_rows_are_theirs():
    def is_own(changed):
        rows = [[f"{r}.5", *row[1:]] if r < changed else row for r, row in enumerate(TEN["rows"])]
        return used(TEN | {"rows": rows})[0].is_own

    assert [is_own(changed) for changed in (0, 1, 5, 6, 10)] == [False, False, False, True, True]


@pytest.mark.parametrize(
    ("columns", "target"),
    [
        ({"Size": [18, 22, 25, 31], "Area": "NSNS", "Rent": ["£450", "£520", "£495", "£1,150"]}, "Rent"),
        (
            {"Mark": [38, 42, 52, 66], "Hours": [1, 2, 4, 6], "Result": ["Fail", "Fail", "Pass", "Pass"]},
            "Mark",
        ),
        ({"Size": [18, 22, 25, 31], "Rent": [450, 520, 495, 875], "Garden": [0, 1, 1, 0]}, "Rent"),
        ({"Area": "NSNS", "Result": ["Fail", "Fail", "Pass", "Pass"]}, "Result"),
    ],
)
def test_a_regression_lesson_guesses_a_target_of_numbers(columns, target):
    data = sheet(**columns).encode()
    for answer in read_sheet(data, regression=True), read_paste(data, TEN, 0, 0, regression=True):
        assert roles(answer) == {target: "target"}
