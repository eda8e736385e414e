"""Rows from one sheet of an .xlsx workbook, each value written as the sheet shows it."""

from __future__ import annotations

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from treeprimer.core.errors import DataError
from treeprimer.core.words import did_you_mean
from treeprimer.reading.fields import fields_of
from treeprimer.reading.grid import Grid, make_grid
from treeprimer.reading.limits import check_bytes, check_cells

# A formula with no stored result, as programs that cannot calculate leave it. Text results may be empty.
_NO_RESULT = re.compile(rb"(?:</f>|<f\b[^<>]{0,200}/>)(?:<v ?/>|<v></v>)?</c>")
_MERGED = re.compile(rb'<mergeCell ref="([A-Z]{1,3})(\d{1,7}):\1(\d{1,7})"')
_LOOKS_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def read_workbook(data: bytes, sheet: str | None) -> tuple[Grid, tuple[str, ...], str]:
    """The chosen sheet's cells, the names of all sheets, and the name of the chosen one."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it leaves out, none of which hold values.
            warnings.simplefilter("ignore")
            _check_archive(archive)
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets: dict[str, Any] = {page.title: page for page in book.worksheets}
            for page in sheets.values():
                # The size that a sheet claims for itself is often wrong.
                page.reset_dimensions()
            if sheet is None:
                sheet = max(sheets, key=lambda title: _promise(sheets[title]))
            if sheet not in sheets:
                raise DataError(f"There is no sheet {sheet!r}. {did_you_mean(sheet, sheets)}")
            xml = archive.read(sheets[sheet]._worksheet_path)
            check_cells(xml.count(b"<c "))
            _check_formulas(xml)
            return make_grid(fields_of(_records(sheets[sheet], _MERGED.findall(xml)))), tuple(sheets), sheet
    except (DataError, MemoryError):
        raise
    except Exception as error:
        # A damaged workbook can fail in the zip, zlib or XML reader, or anywhere in openpyxl.
        raise DataError(
            "The workbook is damaged: open it in a spreadsheet program and save it again."
        ) from error


def _check_archive(archive: zipfile.ZipFile) -> None:
    check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook is")
    names = archive.namelist()
    if (
        not any(name.startswith("xl/") and name.endswith(".xml") for name in names)
        or "xl/workbook.bin" in names
    ):
        known = {
            "content.xml": "an OpenDocument file, such as .ods",
            "xl/workbook.bin": "a binary .xlsb workbook",
            "word/document.xml": "a Word document",
            "Index/Document.iwa": "an Apple Numbers file",
        }
        what = next((what for part, what in known.items() if part in names), "a zip archive, not a workbook")
        raise DataError(f"This is {what}: open it and save the table as .xlsx or CSV.")


def _check_formulas(xml: bytes) -> None:
    for match in _NO_RESULT.finditer(xml) if b"<f" in xml else ():
        before = xml[max(0, match.start() - 10_000) : match.start()]
        tag = before.rpartition(b"<c ")[2].partition(b">")[0]
        if b't="str"' not in tag:
            place = re.search(rb'r="(\w+)"', tag)
            raise DataError(
                f"{f'Cell {place[1].decode()}' if place else 'A cell'} holds a formula that has not been "
                "calculated: open the workbook in a spreadsheet program and save it again."
            )


def _promise(page: Any) -> tuple[bool, bool, bool]:
    """How much a sheet looks like the data, and not like an empty sheet or a cover note."""
    filled = [len(row) - row.count(None) for row in page.iter_rows(max_row=60, values_only=True)]
    return any(filled), page.sheet_state == "visible", sum(count > 1 for count in filled) > 1


def _records(page: Any, merged: list[tuple[bytes, bytes, bytes]]) -> Iterator[list[str]]:
    """Each row's values. A cell merged downwards gives its value to every row that it covers."""
    from openpyxl.utils import column_index_from_string

    starting: dict[int, list[tuple[int, int]]] = {}
    for letters, top, bottom in merged:
        starting.setdefault(int(top), []).append(
            (column_index_from_string(letters.decode()) - 1, int(bottom))
        )
    covering: dict[int, tuple[int, str]] = {}
    visited = 0
    for number, row in enumerate(page.iter_rows(), 1):
        # Formatting alone can stretch rows far to the right, so empty cells count for less.
        visited += len(row) + 16
        check_cells(visited // 4)
        record = ["" if cell.value is None else _text(cell) for cell in row]
        while record and not record[-1]:
            record.pop()
        if record:
            covering = {place: cover for place, cover in covering.items() if cover[0] >= number}
            for place, (_, text) in covering.items():
                record += [""] * (place + 1 - len(record))
                record[place] = record[place] or text
            for place, last in starting.get(number, ()):
                if place < len(record):
                    covering[place] = last, record[place]
        yield record


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        # A workbook writes a control character, such as a carriage return, as _x000D_.
        return re.sub("_x00[01][0-9A-F]_", " ", value) if "_x00" in value else value
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if not isinstance(value, int | float):
        return str(value)
    style = cell.number_format
    if "%" in style and "%" in re.sub(r'"[^"]*"|[\\_*].', "", style):
        return f"{value * 100:.15g}%" if value * 100 % 1 == 0 else _plain(float(f"{value * 100:.15g}")) + "%"
    if style.startswith("00") and not style.strip("0") and isinstance(value, int):
        return str(value).zfill(len(style))
    return _plain(value)


def _plain(number: float) -> str:
    """The number in full, with a zero after 1.234 so that its point cannot be taken to mark thousands."""
    text = repr(number).removesuffix(".0")
    return text + "0" if "." in text and _LOOKS_LIKE_THOUSANDS.fullmatch(text) else text
