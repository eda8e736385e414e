"""Reads pasted text or a file for a lesson's table. The page calls these functions.

Each returns a dict with one of these keys: "cells", to paste over part of the table; "grid", a whole new
table; "question", which the reader must answer first; or "refusal", an error message, with "tooBig" if the
workbench could take the data instead. If a paste had to be rewritten, "text" replaces it in later calls.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from treeprimer.core.errors import DataError
from treeprimer.core.formats import listed, plural
from treeprimer.kernel.tables.grid import (
    MAX_CHARACTERS,
    MAX_COLUMNS,
    MAX_ROWS,
    UNASKED,
    UNFILLED,
    Grid,
    holds_numbers,
)
from treeprimer.kernel.tables.printed import printed_table, with_thousands
from treeprimer.kernel.tables.roles import guess_roles
from treeprimer.reading.files.delimited import read_delimited
from treeprimer.reading.read import read_file
from treeprimer.reading.result import Options, Reading, quoted
from treeprimer.reading.typed import is_number

Answer = dict[str, Any]
MAX_BYTES = 2_000_000  # far more than a lesson's table can fill, and quick to read


def read_sheet(
    data: bytes, options: Options | None = None, needs: Sequence[str] = (), regression: bool = False
) -> Answer:
    """Read a whole table. `needs` lists any columns that the lesson requires, with its target last.

    `regression` is whether the lesson predicts a number.
    """
    if len(data) > MAX_BYTES:
        return _too_big(f"That is over {MAX_BYTES // 1_000_000} MB.")
    try:
        reading = read_file(data, **options or {})
        rows, columns = len(reading.table), len(reading.table.columns)
        if rows > MAX_ROWS or columns > MAX_COLUMNS:
            return _too_big(f"That has {plural(rows, 'row')} and {plural(columns, 'column')}.")
        # The reader is shown which row was taken as the header, and can change it with one press.
        if doubts := [d for d in reading.questions if "header" not in d.choices[0].change]:
            choices = [{"label": choice.label, "options": choice.options} for choice in doubts[0].choices]
            return {"question": doubts[0].cause, "choices": choices}
        if reading.questions:
            return read_sheet(data, reading.questions[0].choices[0].options, needs, regression)
        grid, shortened = _grid_of(reading, needs, regression)
    except DataError as error:
        return {"refusal": str(error)}
    first_row = reading.header or reading.rows[0]
    skipped = [line for line in reading.skipped if not line.startswith("Other sheets")]
    return {
        "grid": grid,
        "hasHeader": bool(reading.header),
        "otherHeader": _afresh(reading.options) | {"header": 0 if reading.header else first_row},
        "sheets": [
            {"label": name, "options": {"sheet": name}} for name in reading.sheets if name != reading.sheet
        ],
        "notes": [*skipped, *_units_left_off(reading), *shortened],
    }


def read_paste(
    data: bytes, grid: Grid, row: int, column: int, needs: Sequence[str] = (), regression: bool = False
) -> Answer:
    """Text pasted into one field of `grid`. Row -1 is the header."""
    if len(data) > MAX_BYTES:
        return read_sheet(data)
    lines = [line for line in data.decode().splitlines() if line.strip()]
    if answer := _read_printed(lines, needs, regression):
        return answer
    # Spreadsheets put tabs between columns. Without any, commas may belong to the values of one column.
    into_names = grid["columns"][column].get("role") in UNASKED and all(x.count(",") < 2 for x in lines)
    is_tabbed = b"\t" in data or into_names or all(map(is_number, lines[1:]))
    try:
        fields, delimiter = read_delimited(data, "\t" if is_tabbed else None)
    except DataError as error:
        return {"refusal": str(error)}
    if fields.rows[-1] > 2 * MAX_ROWS or fields.widths.max() > 2 * MAX_COLUMNS:
        return read_sheet(data, {}, needs, regression)
    cells = [[""] * int(fields.widths.max()) for _ in range(fields.rows[-1])]
    for index, number in enumerate(fields.rows.tolist()):
        for place, text in zip(fields.places.tolist(), fields.row(index), strict=True):
            cells[number - 1][place] = text

    headings = [one["name"].strip().casefold() for one in grid["columns"]]
    first = [text.casefold() for text in cells[0]]
    # If the first row matches some of the table's own headings, paste into those columns.
    start = next((c for c in range(len(headings)) if headings[c : c + len(first)] == first), None)
    if start is not None and len(cells) > 1 and (len(first) == 1 or not _has_target(grid, start, len(first))):
        return {"cells": cells[1:], "row": max(row, 0), "column": start}
    in_place = {"cells": cells, "row": max(row, 0), "column": column}
    if len(fields.rows) == 1 or len(fields.places) == 1:
        if row > 0 or not _starts_with_headings(cells, grid, row, column):
            return in_place
        # A lesson's own columns keep their names.
        renamed = [one["name"] for one in grid["columns"][column : column + len(first)]]
        if set(renamed).isdisjoint(needs):
            return in_place | {"row": -1}
        return in_place | {"cells": cells[1:]} if cells[1:] else {"refusal": "This lesson needs those names."}
    fitting = [_fits(line, grid, column) for line in cells if any(line)]
    if fitting[0]:
        return in_place
    sheet = read_sheet(data, {"delimiter": delimiter}, needs, regression)
    has_headings = sheet.get("hasHeader") or any(text.casefold() in headings for text in cells[0])
    return in_place if 2 * sum(fitting) >= len(fitting) and not has_headings and "grid" in sheet else sheet


def _read_printed(lines: list[str], needs: Sequence[str], regression: bool) -> Answer | None:
    """Read a table that has spaces between its columns. None if the text is anything else."""
    if any(mark in line for line in lines for mark in "\t;|"):
        return None
    try:
        printed = printed_table(lines)
    except DataError as error:
        return {"refusal": str(error)}
    if printed is None:
        return None
    rows, notes = printed
    text = "".join("\t".join(row) + "\n" for row in rows)
    answer = read_sheet(text.encode(), {"delimiter": "\t", "header": 1}, needs, regression)
    # The page sends the text back with the reader's choices, so it must keep the version with tabs.
    return answer | {"text": text, "notes": [*notes, *answer.get("notes", ())]}


def _has_target(grid: Grid, start: int, width: int) -> bool:
    """Whether these columns include the one to predict, which is the last unless another has the role."""
    roles = [column.get("role") for column in grid["columns"]]
    return start <= (roles.index("target") if "target" in roles else len(roles) - 1) < start + width


def _starts_with_headings(cells: list[list[str]], grid: Grid, row: int, column: int) -> bool:
    """Whether a paste of one row is a header, or a paste of one column starts with its heading."""
    top, below = cells[0][0], [line[0] for line in cells[1:] if line[0]]
    if not top or is_number(top) or _fits(cells[0], grid, column):
        return False
    if not below:
        return row < 0
    over_numbers = 2 * sum(map(is_number, below)) > len(below)
    return over_numbers or (top not in below and (row < 0 or len(cells) == len(grid["rows"]) + 1))


def _fits(line: list[str], grid: Grid, start: int) -> bool:
    """Whether a pasted row suits the columns from `start`: numbers for numbers, or known categories."""
    numbers = known = strange = 0
    for place, text in zip(range(start, len(grid["columns"])), line, strict=False):
        column, texts = grid["columns"][place], [fields[place].casefold() for fields in grid["rows"]]
        is_new = column["kind"] == "auto" and set(texts) <= UNFILLED
        if not text or is_new or column.get("role") in UNASKED:
            continue
        if holds_numbers(column, texts):
            if not is_number(text):
                return False
            numbers += 1
        elif text.casefold() in texts:
            known += 1
        elif is_number(text):
            return False
        else:
            strange += 1
    return numbers > 0 or known > strange


def _grid_of(reading: Reading, needs: Sequence[str], regression: bool) -> tuple[Grid, list[str]]:
    """The table as text with a role for each column, and a note if any text had to be shortened."""
    table = with_thousands(reading.table)
    if not len(table) or len(table.columns) < 2:
        raise DataError("A table needs at least one row, a column to predict and a column to ask about.")
    roles = guess_roles(table, regression)
    names = dict(zip(table.columns, _shortened(table.columns, True), strict=True))
    if needs:
        found = {name.casefold(): name for name in table.columns}
        if lacking := [quoted(name) for name in needs if name.casefold() not in found]:
            raise DataError(
                f"This lesson needs columns called {listed(map(quoted, needs))}, and yours lacks "
                f"{listed(lacking)}. Change the headings in your spreadsheet, and try again."
            )
        names |= {found[name.casefold()]: name for name in needs}
        roles = {
            n: role if role in UNASKED and names[n] not in needs else "feature" for n, role in roles.items()
        }
        roles[found[needs[-1].casefold()]] = "target"
    columns, texts, long = [], [], []
    for name in table.columns:
        kind = "number" if table.kind(name) == "number" else "category"
        columns.append({"name": names[name], "kind": kind, "role": roles[name]})
        whole = [table.text(name, index) for index in range(len(table))]
        texts.append(_shortened(whole, roles[name] not in UNASKED))
        if texts[-1] != whole or len(name) > MAX_CHARACTERS:
            long.append(quoted(names[name]))
    grid = {"columns": columns, "rows": [list(row) for row in zip(*texts, strict=True)], "own": True}
    return grid, [f"Text past {MAX_CHARACTERS} letters was cut in {listed(long)}."] if long else []


def _units_left_off(reading: Reading) -> list[str]:
    units = [f"{column.unit} in {quoted(column.name)}" for column in reading.columns if column.unit]
    return [f"Numbers are shown without their units: {listed(units)}."] if units else []


def _shortened(texts: Sequence[str], keep_apart: bool) -> list[str]:
    """Each text cut to fit a field. With `keep_apart`, those that would become the same are numbered."""
    short: dict[str, str] = {}
    for text in dict.fromkeys(texts):
        cut = text if len(text) <= MAX_CHARACTERS else text[: MAX_CHARACTERS - 1] + "…"
        if keep_apart and cut in short.values():
            cut = f"{text[: MAX_CHARACTERS - 5]}… {len(short) + 1}"
        short[text] = cut
    return [short[text] for text in texts]


def _afresh(options: Options) -> Options:
    """The options that still hold when the columns get other names."""
    return {key: value for key, value in options.items() if key in ("sheet", "delimiter", "encoding")}


def _too_big(size: str) -> Answer:
    limit = f"A lesson’s table holds up to {MAX_ROWS} rows and {MAX_COLUMNS} columns."
    return {"refusal": f"{size} {limit}", "tooBig": True}
