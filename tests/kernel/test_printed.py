"""A textbook's table, copied from a PDF, is read as the book meant it."""

import re

import pytest

from treeprimer import datasets, grow_multiway
from treeprimer.kernel.blocks import Block
from treeprimer.kernel.inputs import table_value
from treeprimer.kernel.tables.grid import grid_of
from treeprimer.kernel.tables.intake import read_paste, read_sheet

TEN = grid_of(datasets.ten_students())
# The loan table from Tan, Steinbach and Kumar, Introduction to Data Mining.
LOANS = """1 Yes Single 125K No
2 No Married 100K No
3 No Single 70K No
4 Yes Married 120K No
5 No Divorced 95K Yes
6 No Married 60K No
7 Yes Divorced 220K No
8 No Single 85K Yes
9 No Married 75K No
10 No Single 90K Yes"""
HEADINGS = "Tid Owner Status Income Defaulted\n"


def paste(text, grid=TEN):
    return read_paste(text.encode(), grid, 0, 0)


def names(answer):
    return [column["name"] for column in answer["grid"]["columns"]]


@pytest.mark.parametrize("gap", [" ", "   ", "\t"])
def test_the_loan_table_splits_where_the_book_does(gap):
    text = (HEADINGS + LOANS).replace(" ", gap)
    grid = paste(text)["grid"]
    block = Block("ten_students", "table", settings={"target": "result", "any_columns": True})
    table, _ = table_value(block, {"grid": grid})
    assert (table.features, table.target) == (("Owner", "Status", "Income"), "Defaulted")
    assert table["Income"][:2].tolist() == [125_000, 100_000]
    assert grow_multiway(table, "Defaulted", "gain_ratio").feature == "Income"
    # Its first column now names the rows, and takes the next table all the same.
    assert paste(text, grid)["grid"] == grid


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        (
            "Tid Owner Status Income (year) Class: bad",
            ["Tid", "Owner", "Status", "Income (year)", "Class: bad"],
        ),
        ("Tid  Home Owner  Status  Income  Bad", ["Tid", "Home Owner", "Status", "Income", "Bad"]),
    ],
)
def test_a_heading_may_have_several_words(headings, expected):
    answer = paste(f"{headings}\n{LOANS}")
    assert names(answer) == expected
    assert read_sheet(answer["text"].encode())["grid"] == answer["grid"]


def test_headings_that_cannot_be_told_apart_are_left_to_the_reader():
    answer = paste("Tid Home Owner Marital Status Annual Income Defaulted\n" + LOANS)
    assert (names(answer)[1], len(answer["grid"]["rows"])) == ("column 2", 10)
    assert "8 words for 5 columns" in answer["notes"][0]


def test_a_row_with_an_extra_word_is_named():
    assert (
        "5 No Not known 95K Yes" in paste(HEADINGS + LOANS.replace("No Divorced", "No Not known"))["refusal"]
    )


@pytest.mark.parametrize(
    "lines",
    [
        ["Pupil full name", "Ana May Roy", "Ben Li Wu", "Cy Jo Day", "Di Al Fox"],
        ["Name of class", "Year 7 A", "Year 7 B", "Year 8 A", "Year 8 B"],
    ],
)
def test_one_column_of_phrases_stays_one_column(lines):
    grid = paste("Name\tHours\tResult\nAl\t1\tFail\nBo\t5\tPass\nCy\t7\tPass")["grid"]
    assert {len(row) for row in paste("\n".join(lines), grid)["cells"]} == {1}


def test_school_classes_are_not_thousands():
    assert paste("Form\tResult\n7K\tFail\n8K\tPass\n7K\tPass")["grid"]["rows"][0][0] == "7K"


@pytest.mark.parametrize(
    ("above", "rule", "below"),
    [
        ("Table 4.2: Loans, by borrower\n", "", ""),
        ("Loan data\n\n", "-" * 30 + "\n", "\nSource: Tan, Steinbach and Kumar"),
        ("", "", "\nFigure 3.4 Training set for predicting who will default"),
    ],
)
def test_captions_and_rules_are_left_out(above, rule, below):
    answer = paste(above + HEADINGS + rule + LOANS + below)
    assert answer["grid"] == paste(HEADINGS + LOANS)["grid"]
    assert len(answer["notes"]) == bool(above) + bool(below)


def test_a_phrase_among_numbers_is_one_value():
    rows = "1000 1 Turned down\n1300 8 Approved\n1600 4 Approved\n1900 11 Turned down"
    assert paste("Income Years Decision\n" + rows)["grid"]["rows"][0] == ["1000", "1", "Turned down"]
    longer = paste("Income Years Decision\n" + rows.replace("down", "down flat") + "\n2000 3 Put on hold")
    assert (names(longer), len(longer["grid"]["rows"])) == (["Income", "Years", "Decision"], 5)
    grouped = re.sub(r"(?m)^1", "1,", rows)
    assert "1,000" in paste("Monthly income Years employed Decision\n" + grouped)["question"]


def test_uneven_rows_are_not_pasted_into_one_column():
    rows = "1 Town Turned down\n2 City Approved\n3 City Approved\n4 Town Turned down"
    assert "Only spaces separate these columns" in paste("Id Place Decision\n" + rows)["refusal"]
