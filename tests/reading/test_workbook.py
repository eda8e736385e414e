import datetime
import io
import random
import re

import pytest
import xlsxwriter
import xlwt
from openpyxl.styles import Font

from tests.reading.workbooks import ROWS, archive, ods, ods_cell, parts_of, workbook, xls
from treeprimer import DataError, Table, read_table
from treeprimer.reading import limits
from treeprimer.reading.read import read_file

TABLE = Table({"x": [1.234, 2, 3], "y": ["a", "b", "a"]})


def test_values_are_read_as_the_sheet_shows_them():
    def style(sheet):
        sheet["A2"].number_format = sheet["A3"].number_format = "0%"

    rows = [
        ["mark", "day", "ok", "n"],
        [0.07, datetime.date(2024, 1, 2), True, 1.234],
        [0.855, None, False, "2,5"],
    ]
    expected = b"mark,day,ok,n\n7,2024-01-02,TRUE,1.234\n85.5,,FALSE,2.5"
    assert read_table(workbook(rows, style)) == read_table(expected)


def test_a_cover_sheet_is_passed_over_and_can_be_chosen():
    def cover(sheet):
        notes = sheet.parent.create_sheet("About", 0)
        notes["A1"], notes["A2"] = "Notes", "Collected in May"

    data = workbook(edit=cover)
    reading = read_file(data)
    assert (reading.table, reading.sheets, reading.sheet) == (TABLE, ("About", "Sheet"), "Sheet")
    assert read_table(data, sheet="About").columns == ("Notes",)
    with pytest.raises(DataError, match="Did you mean"):
        read_table(data, sheet="Abut")


def test_a_merged_cell_fills_the_rows_it_covers():
    table = read_table(workbook(edit=lambda sheet: sheet.merge_cells("B2:B3")))
    assert table["y"].tolist() == ["a", "a", "a"]


def test_a_far_away_cell_is_asked_about_and_not_filled_up_to():
    data = workbook(edit=lambda sheet: sheet.cell(1_048_576, 16_384, "oops"))
    reading = read_file(data)
    assert ([doubt.row for doubt in reading.questions], reading.table) == ([1_048_576], TABLE)


def test_a_wrong_stated_size_loses_no_rows():
    parts = parts_of(workbook())
    sheet = parts["xl/worksheets/sheet1.xml"]
    assert b"A1:B4" in sheet
    assert read_table(archive(parts | {"xl/worksheets/sheet1.xml": sheet.replace(b"A1:B4", b"A1")})) == TABLE


def test_a_formula_with_no_result_is_not_a_gap():
    with pytest.raises(DataError, match="A5 holds a formula"):
        read_table(workbook([*ROWS, ["=A2+A3", "b"]]))


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 100_000)
    with pytest.raises(DataError, match="Unpacked"):
        read_table(archive(parts_of(workbook()) | {"xl/big.xml": b" " * 100_000}))


@pytest.mark.parametrize(("part", "cause"), [("word/document.xml", "Word"), ("marks.csv", "zip archive")])
def test_other_archives_are_named(part, cause):
    with pytest.raises(DataError, match=cause):
        read_table(archive({part: "x"}))


def test_a_cut_off_workbook_is_called_damaged():
    data, rng = workbook(), random.Random(0)
    for _ in range(10):
        with pytest.raises(DataError, match="damaged"):
            read_table(data[: rng.randrange(4, len(data) - 30)])


@pytest.mark.parametrize("make", [workbook, xls, ods])
def test_each_format_gives_the_same_table_and_row_numbers(make):
    reading = read_file(make([["Marks"], [], *ROWS]))
    assert (reading.table, reading.header, reading.rows) == (TABLE, 3, (4, 5, 6))
    assert reading.encoding is None


def strict(xml):
    xml = xml.replace(b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml")
    return xml.replace(
        b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"
    )


def prefixed(xml):
    if b'xmlns="http://schemas.openxmlformats.org/spreadsheetml' not in xml:
        return xml
    return re.sub(rb"<(/?)(\w+[ />])", rb"<\1x:\2", xml).replace(b'xmlns="', b'xmlns:x="')


@pytest.mark.parametrize("dialect", [strict, prefixed])
def test_other_dialects_of_xml_keep_formats_merges_and_formulas(dialect):
    def edit(sheet):
        sheet.merge_cells("B2:B3")
        sheet["A2"].number_format = sheet["A3"].number_format = "0%"

    def saved(data):
        return archive({name: dialect(part) for name, part in parts_of(data).items()})

    table = read_table(saved(workbook([["x", "y"], [0.5, "a"], [0.25, None]], edit)))
    assert table == Table({"x": [50, 25], "y": ["a", "a"]})
    with pytest.raises(DataError, match="A5 holds a formula"):
        read_table(saved(workbook([*ROWS, ["=A2+A3", "b"]])))


def test_zeros_that_stand_for_uncalculated_formulas_are_refused():
    def written(*results):
        with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["x", "less one"])
            for row, result in enumerate(results, 1):
                sheet.write(row, 0, row)
                sheet.write_formula(row, 1, f"=A{row + 1}-1", None, result)
        return file.getvalue()

    with pytest.raises(DataError, match="B2 holds a formula"):
        read_table(written(0, 0, 0))
    assert read_table(written(0, 1, 2))["less one"].tolist() == [0, 1, 2]
    parts = parts_of(written(0))
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b'fullCalcOnLoad="1"', b"")
    assert read_table(archive(parts))["less one"].tolist() == [0]


def test_a_merge_across_rows_and_columns_is_filled_but_a_title_is_not():
    rows = [["Marks"], [], ["n", "am", "pm"], [1, "away"], [2], [3, "in", "in"]]
    block = ods_cell("away", table_number_rows_spanned=2, table_number_columns_spanned=2)
    for data in (
        workbook(rows, lambda sheet: list(map(sheet.merge_cells, ["A1:C2", "B4:C5"]))),
        xls(rows, lambda sheet: [sheet.merge(0, 1, 0, 2), sheet.merge(3, 4, 1, 2)]),
        ods([*rows[:3], [1, block], *rows[4:]]),
    ):
        assert read_table(data) == Table(
            {"n": [1, 2, 3]} | dict.fromkeys(["am", "pm"], ("away", "away", "in"))
        )


def test_times_codes_and_errors():
    def style(sheet):
        sheet["C2"].number_format = sheet["C3"].number_format = "00000"

    rows = [
        ["at", "for", "zip", "n"],
        [datetime.time(8, 5), datetime.timedelta(hours=26), 501, "#DIV/0!"],
        [datetime.time(13, 0), datetime.timedelta(seconds=90), 90210, 4],
    ]
    expected = b"at,for,zip,n\n8:05,26:00:00,00501,\n13:00,0:01:30,90210,4"
    assert read_table(workbook(rows, style)) == read_table(expected)


def test_dates_in_an_xls_file():
    style = xlwt.easyxf(num_format_str="DD/MM/YY")
    data = xls([["day", "n"], ["", 1]], lambda sheet: sheet.write(1, 0, datetime.date(1938, 2, 1), style))
    assert read_table(data).text("day", 0) == "1938-02-01"


def test_percentages_and_codes_in_an_xls_file():
    def style(sheet):
        for column, (value, shown) in enumerate([(0.85, "0%"), (0.075, "0.0 %"), (501, "00000")]):
            sheet.write(1, column, value, xlwt.easyxf(num_format_str=shown))

    table = read_table(xls([["mark", "rate", "zip"], [0, 0, 0]], style))
    assert table.row(0) == {"mark": 85, "rate": 7.5, "zip": "00501"}


def test_percentages_codes_and_formulas_in_an_ods_file():
    mark = ods_cell("85%", office_value_type="percentage", office_value=0.85, table_number_columns_repeated=2)
    code = ods_cell("00501", office_value_type="float", office_value=501)
    table = read_table(ods([["a", "b", "zip"], [mark, code]]))
    assert table.row(0) == {"a": 85, "b": 85, "zip": "00501"}
    with pytest.raises(DataError, match="B5 holds a formula"):
        read_table(ods([*ROWS, [4, ods_cell(None, table_formula="of:=1+1")]]))


def test_empty_styled_cells_do_not_count_towards_the_limit(monkeypatch):
    def embolden(sheet):
        for row in sheet["A1:Z40"]:
            for cell in row:
                cell.font = Font(bold=True)

    monkeypatch.setattr(limits, "MAX_CELLS", 8)
    assert read_table(workbook(edit=embolden)) == read_table(ods()) == TABLE
    with pytest.raises(DataError, match="limit of 8 cells"):
        read_table(workbook([*ROWS, [4, "b"]]))
