"""Rows from one sheet of an .xlsx, .xls or .ods workbook, each value written as the sheet shows it."""

from __future__ import annotations

import io
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple
from zipfile import ZipFile

import numpy as np
import python_calamine as calamine

from treeprimer.core.errors import DataError
from treeprimer.core.formats import did_you_mean
from treeprimer.reading.files.cells import cell_text
from treeprimer.reading.files.fields import fields_of
from treeprimer.reading.files.grid import Grid, make_grid
from treeprimer.reading.files.survey import Survey, Xlsx, cell_name, survey_ods, survey_xls
from treeprimer.reading.limits import MAX_CELLS, check_bytes, check_cells

_OTHER_ARCHIVES = {
    "xl/workbook.bin": "a binary .xlsb workbook",
    "word/document.xml": "a Word document",
    "Index/Document.iwa": "an Apple Numbers file",
}
_SAVE_AGAIN = "open it in a spreadsheet program and save it again"


class Sheet(NamedTuple):
    """The rows that hold anything. `rows` and `columns` say where each stands in the sheet, from 0."""

    records: list[list[str]]
    rows: list[int]
    columns: Sequence[int]
    survey: Survey

    @property
    def holds_a_table(self) -> bool:
        """Whether it looks like a table: at least two of its early rows have more than one value."""
        return sum(len(record) - record.count("") > 1 for record in self.records[:60]) > 1


def read_workbook(data: bytes, name: str | None) -> tuple[Grid, str, tuple[str, ...], str]:
    """The chosen sheet's cells, the file's format, the names of all sheets, and the chosen one's name."""
    try:
        book = _Workbook(data)
        if name is not None and name not in book.is_visible:
            raise DataError(f"There is no sheet {name!r}. {did_you_mean(name, book.is_visible)}")
        name, sheet = book.likely_sheet() if name is None else (name, book.sheet(name))
    except (DataError, MemoryError):
        raise
    except calamine.PasswordError:
        raise DataError("The workbook has a password: save a copy without one.") from None
    except BaseException as error:
        # A damaged workbook can fail in the zip, zlib or XML reader, or make calamine's Rust panic.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise DataError(f"The file is damaged, or is not a workbook: {_SAVE_AGAIN}.") from error
    if sheet.survey.uncalculated:
        raise DataError(
            f"Cell {cell_name(*min(sheet.survey.uncalculated))} holds a formula that has not been "
            "calculated: open the workbook in a spreadsheet program, recalculate it and save it again."
        )
    _fill_merged(sheet)
    grid = make_grid(fields_of(sheet.records))
    rows, places = np.array(sheet.rows)[grid.rows - 1] + 1, np.array(sheet.columns)[grid.places]
    # In a sheet, a row's width runs to its last filled cell.
    widths = places[len(places) - 1 - (grid.cells[:, ::-1] != 0).argmax(axis=1)] + 1
    return replace(grid, rows=rows, places=places, widths=widths), book.format, tuple(book.is_visible), name


class _Workbook:
    def __init__(self, data: bytes) -> None:
        archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        self.format = _format_of(archive) if archive else "xls"
        self.xlsx = Xlsx(archive) if archive and self.format == "xlsx" else None
        self.surveys = {} if self.xlsx else survey_ods(archive) if archive else survey_xls(data)
        for name, survey in self.surveys.items():
            # calamine loads every sheet of an .ods file at once, empty cells and all.
            if _area(survey) > 2 * MAX_CELLS:
                last = cell_name(max(survey.rows), max(survey.columns))
                raise DataError(f"Sheet {name!r} reaches as far as {last}: save it as .xlsx or CSV.")
        self.book = calamine.load_workbook(io.BytesIO(data))
        self.is_visible = {
            sheet.name: sheet.visible == calamine.SheetVisibleEnum.Visible
            for sheet in self.book.sheets_metadata
            if sheet.typ == calamine.SheetTypeEnum.WorkSheet
        }

    def likely_sheet(self) -> tuple[str, Sheet]:
        """The first visible sheet that holds a table, or else the nearest thing to one."""
        sheets = {}
        for name in sorted(self.is_visible, key=lambda name: not self.is_visible[name]):
            sheets[name] = sheet = self.sheet(name)
            if self.is_visible[name] and sheet.holds_a_table:
                return name, sheet
        name = max(sheets, key=lambda n: (bool(sheets[n].rows), self.is_visible[n], sheets[n].holds_a_table))
        return name, sheets[name]

    def sheet(self, name: str) -> Sheet:
        survey = self.xlsx.survey(name) if self.xlsx else self.surveys.get(name, Survey())
        check_cells(len(survey.rows) * len(survey.columns))
        rows: Sequence[int] = sorted(survey.rows)
        columns: Sequence[int] = sorted(survey.columns)
        if self.xlsx and _area(survey) > MAX_CELLS:
            book = calamine.load_workbook(self.xlsx.closed_up(name, rows, columns))
        else:
            book, rows, columns = self.book, range(2**31), range(2**15)
        page = book.get_sheet_by_name(name, load_merged_cells=False)
        top, left = page.start or (0, 0)
        columns = columns[left : left + page.width]
        records, filled = [], []
        cells: list[list[Any]] = page.to_python(preserve_errors=True)
        for row, values in zip(rows[top:], cells, strict=False):
            if values.count("") < len(values):
                records.append(_texts(values, row, columns, survey))
                filled.append(row)
        return Sheet(records, filled, columns, survey)


def _texts(values: list[Any], row: int, columns: Sequence[int], survey: Survey) -> list[str]:
    return [
        value.value
        if type(value) is calamine.CellError
        else cell_text(value, survey.formats.get((row, column), ""))
        for value, column in zip(values, columns, strict=True)
    ]


def _area(survey: Survey) -> int:
    """How many cells, empty ones included, lie between the outermost values."""
    height, width = (max(some) - min(some) + 1 if some else 0 for some in (survey.rows, survey.columns))
    return height * width


def _format_of(archive: ZipFile) -> str:
    check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook is")
    names = set(archive.namelist())
    if "xl/workbook.xml" in names:
        return "xlsx"
    if "content.xml" in names and ("mimetype" not in names or b"spreadsheet" in archive.read("mimetype")):
        return "ods"
    others = (what for part, what in _OTHER_ARCHIVES.items() if part in names)
    what = next(others, "a zip archive, not a workbook")
    raise DataError(f"This is {what}: open it and save the table as .xlsx or CSV.")


def _fill_merged(sheet: Sheet) -> None:
    """A cell merged downwards gives its value to every cell that it covers, in the rows that hold data.

    One that is merged only sideways, or has no data beside its lower rows, is a title or a heading.
    """
    for (top, left), (bottom, right) in sheet.survey.merged:
        first, start = bisect_left(sheet.rows, top), bisect_left(sheet.columns, left)
        last, stop = bisect_right(sheet.rows, bottom), bisect_right(sheet.columns, right)
        if last - first > 1 and start < stop and (sheet.rows[first], sheet.columns[start]) == (top, left):
            value = sheet.records[first][start]
            for record in sheet.records[first:last]:
                record[start:stop] = [text or value for text in record[start:stop]]
