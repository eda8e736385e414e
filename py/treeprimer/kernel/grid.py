"""An editable table: the text in its fields, checked and turned into a Table.

A grid is {"columns": [{"name", "kind"}], "rows": [[text]]}. A kind of "auto" follows what is typed.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from treeprimer.core.columns import Kind
from treeprimer.core.table import Table
from treeprimer.core.words import number_text
from treeprimer.reading.typed import typed_category, typed_number

MAX_ROWS = 200
MAX_COLUMNS = 12
MAX_CHARACTERS = 40

Grid = dict[str, Any]


@dataclass(frozen=True)
class Checked:
    """A grid's table, unless a field is wrong. A problem is (row, column, reason); row -1 is the header."""

    table: Table | None
    problems: tuple[tuple[int, int, str], ...] = ()


def grid_of(table: Table) -> Grid:
    columns = [{"name": name, "kind": table.kind(name)} for name in table.columns]
    return {
        "columns": columns,
        "rows": [[_text(v) for v in table.row(i).values()] for i in range(len(table))],
    }


def _text(value: object) -> str:
    if isinstance(value, float):
        return "" if value != value else number_text(value)
    return "" if value is None else str(value)


def check_grid(grid: Grid, original: Table, name: str, settings: dict[str, Any]) -> Checked:
    names = [column["name"].strip() for column in grid["columns"]]
    if len(grid["rows"]) > MAX_ROWS or len(names) > MAX_COLUMNS:
        limit = f"A lesson table holds {MAX_ROWS} rows and {MAX_COLUMNS} columns. The workbench takes more."
        return Checked(None, ((-1, 0, limit),))
    problems: list[tuple[int, int, str]] = []
    values: dict[str, list[Any]] = {}
    kinds: dict[str, Kind] = {}
    for c, (column, heading) in enumerate(zip(grid["columns"], names, strict=True)):
        if not heading or heading in names[:c] or len(heading) > MAX_CHARACTERS:
            problems.append((-1, c, f"Give each column its own name, of up to {MAX_CHARACTERS} letters."))
        texts = [row[c].strip() for row in grid["rows"]]
        numeric = column["kind"] == "number" or (column["kind"] == "auto" and _mostly_numbers(texts))
        known = list(original.codes(heading)[1]) if heading in original.columns and not numeric else []
        # A column of Yes and No takes nothing else, since a third answer is nearly always a slip.
        closed = known == ["No", "Yes"] and heading != settings.get("target")
        typed: list[Any] = []
        for r, text in enumerate(texts):
            try:
                if numeric:
                    typed.append(_number(text, settings.get("ranges", {}).get(heading)))
                else:
                    typed.append(_category(text, known, closed))
            except ValueError as reason:
                problems.append((r, c, str(reason)))
        values[heading] = typed
        kinds[heading] = "number" if numeric else "category"
    return Checked(None, tuple(problems)) if problems else Checked(Table(values, name, kinds))


def _mostly_numbers(texts: list[str]) -> bool:
    numbers = 0
    for text in texts:
        try:
            typed_number(text)
        except ValueError:
            continue
        numbers += 1
    return 2 * numbers >= len(texts)


def _number(text: str, limits: list[float] | None) -> float:
    if not text:
        raise ValueError("Type a number here.")
    value = typed_number(text)
    if limits and not limits[0] <= value <= limits[1]:
        raise ValueError(f"Use a number from {limits[0]} to {limits[1]}.")
    return value


def _category(text: str, known: list[str], closed: bool) -> str:
    if not text:
        raise ValueError(f"Type {' or '.join(known[:2]) or 'a value'} here.")
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"Keep it to {MAX_CHARACTERS} letters.")
    value = typed_category(text, known)
    if value not in known:
        if closed:
            raise ValueError("Type Yes or No here.")
        known.append(value)
    return value
