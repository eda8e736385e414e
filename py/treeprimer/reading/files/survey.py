"""What a sheet holds and calamine does not report: number formats, formulas and the cells in use."""

from __future__ import annotations

import io
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import TypeAlias
from xml.etree.ElementTree import Element, fromstring, iterparse, tostring
from zipfile import ZipFile

from treeprimer.reading.limits import check_cells

Place: TypeAlias = tuple[int, int]  # a row and a column, from 0

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_SHEET_END = b"</sheetData></worksheet>"


@dataclass
class Survey:
    formats: dict[Place, str] = field(default_factory=dict)  # "%", or a zero-padded format such as "0000"
    uncalculated: list[Place] = field(default_factory=list)
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    rows: set[int] = field(default_factory=set)
    columns: set[int] = field(default_factory=set)


def cell_name(row: int, column: int) -> str:
    """A place as a spreadsheet names it: B7."""
    return f"{_letters(column)}{row + 1}"


def _letters(column: int) -> str:
    return "" if column < 0 else _letters(column // 26 - 1) + chr(ord("A") + column % 26)


@cache
def _column_of(letters: str) -> int:
    return 26 * (_column_of(letters[:-1]) + 1) + ord(letters[-1].upper()) - ord("A") if letters else -1


def _place(name: str) -> Place:
    letters = name.rstrip("0123456789")
    return int(name[len(letters) :]) - 1, _column_of(letters)


@cache
def _local(name: str) -> str:
    """A name without its namespace, which differs between Strict and ordinary workbooks."""
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.items()}


class Xlsx:
    """The parts of an .xlsx file."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        book = self._part("xl/workbook.xml")
        links = {link.get("Id"): link.get("Target", "") for link in self._part("xl/_rels/workbook.xml.rels")}
        self.paths = {
            sheet["name"]: posixpath.normpath(posixpath.join("/xl", links.get(sheet["id"], "")))[1:]
            for sheet in map(_attributes, book.iterfind("{*}sheets/{*}sheet"))
        }
        self.wants_calculating = any(
            setting.get("fullCalcOnLoad") in ("1", "true") for setting in book.iterfind("{*}calcPr")
        )
        styles = self._part("xl/styles.xml")
        codes = _BUILT_IN_FORMATS | {
            code.get("numFmtId", ""): code.get("formatCode", "")
            for code in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        self.formats = {
            str(index): _telling_format(codes.get(style.get("numFmtId", ""), ""))
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        }

    def _name(self, path: str) -> str | None:
        return next((name for name in self.archive.namelist() if name.lower() == path.lower()), None)

    def _part(self, path: str) -> Element:
        return fromstring(self.archive.read(name)) if (name := self._name(path)) else Element("absent")

    def _elements(self, sheet: str) -> Iterator[tuple[Element, list[tuple[Place, Element]]]]:
        """Each row with its cells that hold anything, and then each merged range."""
        row = -1
        for _, element in iterparse(self.archive.open(self._name(self.paths[sheet]) or sheet)):
            tag = _local(element.tag)
            if tag == "row":
                row, column, cells = int(element.get("r", row + 2)) - 1, -1, []
                for cell in element:
                    name = cell.get("r")
                    column = _column_of(name.rstrip("0123456789")) if name else column + 1
                    if len(cell):
                        cells.append(((row, column), cell))
                yield element, cells
                element.clear()
            elif tag == "mergeCell":
                yield element, []

    def survey(self, sheet: str) -> Survey:
        found, n_cells = Survey(), 0
        results: dict[int, list[tuple[Place, str | None]]] = defaultdict(list)
        for element, cells in self._elements(sheet):
            if corners := element.get("ref", "").replace("$", ""):
                found.merged.append((_place(corners.split(":")[0]), _place(corners.split(":")[-1])))
            check_cells(n_cells := n_cells + len(cells))
            for place, cell in cells:
                found.rows.add(place[0])
                found.columns.add(place[1])
                if number_format := self.formats.get(cell.get("s", "0")):
                    found.formats[place] = number_format
                if _local(cell[0].tag) == "f":
                    result = cell.findtext("{*}v")
                    results[place[1]].append((place, result))
                    # A formula whose result is text may have an empty one.
                    if not result and cell.get("t") not in ("str", "inlineStr"):
                        found.uncalculated.append(place)
        if self.wants_calculating:
            # XlsxWriter cannot calculate, so it stores 0 for every formula and asks the next program to.
            zeros = (column for column in results.values() if all(result == "0" for _, result in column))
            found.uncalculated += (column[0][0] for column in zeros)
        return found

    def closed_up(self, sheet: str, rows: Sequence[int], columns: Sequence[int]) -> io.BytesIO:
        """A copy of the workbook in which one sheet has only these rows and columns.

        calamine allocates a dense grid, so one far-off cell could otherwise exhaust memory.
        """
        new_row, new_column = ({old: new for new, old in enumerate(some)} for some in (rows, columns))
        xml = [b"<worksheet><sheetData>"]
        for element, cells in self._elements(sheet):
            if cells:
                for (row, column), cell in cells:
                    cell.set("r", cell_name(new_row[row], new_column[column]))
                element[:] = [cell for _, cell in cells]
                element.attrib = {"r": str(new_row[row] + 1)}
                xml.append(tostring(element))
        replaced = self._name(self.paths[sheet])
        with ZipFile(file := io.BytesIO(), "w") as copy:
            for name in self.archive.namelist():
                is_sheet = name == replaced
                copy.writestr(name, b"".join([*xml, _SHEET_END]) if is_sheet else self.archive.read(name))
        file.seek(0)
        return file


def _telling_format(code: str) -> str:
    """The part of a number format that changes the meaning: an unquoted percent sign, or leading zeros."""
    if "%" in re.sub(r'"[^"]*"|[\\_*].', "", code):
        return "%"
    return code if code.startswith("00") and not code.strip("0") else ""


def survey_xls(data: bytes) -> dict[str, Survey]:
    """Each sheet of an Excel 97 file."""
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    formats = [_telling_format(book.format_map[style.format_key].format_str or "") for style in book.xf_list]
    surveys = {}
    for sheet in book.sheets():
        merged = [((top, left), (end - 1, stop - 1)) for top, end, left, stop in sheet.merged_cells]
        surveys[sheet.name] = found = Survey(merged=merged)
        for row in range(sheet.nrows):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind == xlrd.XL_CELL_NUMBER and (code := formats[sheet.cell_xf_index(row, column)]):
                    found.formats[row, column] = code
    return surveys


def survey_ods(archive: ZipFile) -> dict[str, Survey]:
    """Each sheet of an OpenDocument file, where one element can stand for many equal rows or cells."""
    surveys, found, row, n_cells = {}, Survey(), 0, 0
    for _, element in iterparse(archive.open("content.xml")):
        tag = _local(element.tag)
        if tag == "table":
            surveys[_attributes(element).get("name", "")], found, row, n_cells = found, Survey(), 0, 0
        elif tag == "table-row":
            rows, column = range(row, row + int(_attributes(element).get("number-rows-repeated", 1))), 0
            for cell in element:
                about = _attributes(cell)
                columns = range(column, column + int(about.get("number-columns-repeated", 1)))
                shown = cell.findtext("{*}p")
                if "value-type" in about:
                    check_cells(n_cells := n_cells + len(rows) * len(columns))
                    found.rows.update(rows)
                    found.columns.update(columns)
                    _survey_ods_cell(found, about, shown or "", rows, columns)
                elif "formula" in about and shown is None:
                    found.uncalculated.append((row, column))
                column = columns.stop
            row = rows.stop
            element.clear()
    return surveys


def _survey_ods_cell(found: Survey, about: dict[str, str], shown: str, rows: range, columns: range) -> None:
    is_code = shown.isdecimal() and shown.startswith("0") and len(shown) > 1
    if number_format := "%" if about["value-type"] == "percentage" else "0" * len(shown) * is_code:
        found.formats.update(dict.fromkeys(product(rows, columns), number_format))
    if (down := int(about.get("number-rows-spanned", 1))) > 1:
        across = int(about.get("number-columns-spanned", 1))
        found.merged += (((rows[0], left), (rows[0] + down - 1, left + across - 1)) for left in columns)
