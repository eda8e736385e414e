"""An editable table: the text in its fields, checked and turned into a Table.

A grid is {"columns": [{"name", "kind", "role", "passMark"}], "rows": [[text]], "own"}. A kind of "auto" is
inferred from what is typed. The roles are "feature", "target", "label" (it names the rows) and "off". A
column with no role is a feature, unless the reader has added it and filled it with names.

"own" marks data that the reader supplied. The lesson's ranges do not apply to it, and an empty field in it is
a missing value.
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from treeprimer.core.formats import listed, number_text
from treeprimer.core.table import About, Table
from treeprimer.core.values.columns import Kind
from treeprimer.reading.typed import doubtful_points, is_number, typed_category, typed_number

MAX_ROWS = 200
MAX_COLUMNS = 12
MAX_CHARACTERS = 40
MOST_CLASSES = 4  # a target with more distinct numbers than this is taken to be exam marks
UNASKED = ("label", "off")
UNFILLED = {"", "0"}  # a new column starts full of zeros

Grid = dict[str, Any]
BadCell = tuple[int, int, str]  # row, column and reason; row -1 is the header
Cell = float | str | None


@dataclass(frozen=True)
class Checked:
    """The result of checking a grid: its table and cleaned text or, if any field is invalid, the problems."""

    table: Table | None
    grid: Grid
    problems: tuple[BadCell, ...] = ()
    pass_mark: float | None = None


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
        return Checked(None, grid, ((-1, 0, limit),))
    is_brought = bool(grid.get("own"))
    target = _target(grid, names, settings)
    if settings.get("any_columns"):
        grid = _with_labels(grid, (*original.columns, target))
    problems: list[BadCell] = []
    cells: list[list[Cell]] = []
    kinds: list[Kind] = []
    for c, (column, heading) in enumerate(zip(grid["columns"], names, strict=True)):
        if not heading or heading in names[:c] or len(heading) > MAX_CHARACTERS:
            problems.append((-1, c, f"Give each column its own name, of up to {MAX_CHARACTERS} letters."))
        texts = [row[c].strip() for row in grid["rows"]]
        numeric = holds_numbers(column, texts)
        kinds.append("number" if numeric else "category")
        if column.get("role") in UNASKED:
            cells.append(list(texts))
            continue
        is_lessons = not is_brought and heading in original.columns
        order = original.order(heading) if is_lessons else ()
        known = list(order or original.codes(heading)[1]) if is_lessons and not numeric else []
        # A column of Yes and No accepts nothing else, since a third value is nearly always a typo. A new
        # value in an ordered column would have no place.
        closed = order or (("Yes", "No") if known == ["No", "Yes"] and heading != target else ())
        limits = None if is_brought else settings.get("ranges", {}).get(heading)
        # A column that was renamed or added may have missing values if any of the lesson's does.
        alike = [heading] if is_lessons else original.columns
        may_be_empty = is_brought or (heading != target and any(original.gaps(one).any() for one in alike))
        doubts = doubtful_points(texts) if numeric and not is_lessons else {}
        cells.append([])
        for r, text in enumerate(texts):
            try:
                if may_be_empty and not text:
                    cells[c].append(None)
                elif text in doubts:
                    problems.append((r, c, doubts[text]))
                else:
                    cells[c].append(_number(text, limits) if numeric else _category(text, known, closed))
            except ValueError as reason:
                problems.append((r, c, str(reason)))
    if settings.get("any_columns") and target not in names:
        problems.append((-1, 0, "Choose a column to predict."))
    if problems:
        return Checked(None, grid, tuple(problems))

    columns = zip(grid["columns"], names, kinds, strict=True)
    tidy = grid | {
        "columns": [column | {"name": heading, "kind": kind} for column, heading, kind in columns],
        "rows": [[_text(column[r]) for column in cells] for r in range(len(grid["rows"]))],
    }
    used = [c for c, column in enumerate(grid["columns"]) if column.get("role") not in UNASKED]
    table = Table({names[c]: cells[c] for c in used}, name, {names[c]: kinds[c] for c in used})
    table = _with_orders(table, original)
    pass_mark = None
    if target and settings.get("any_columns") and original.kind(settings["target"]) == "category":
        place = names.index(target)
        try:
            table, pass_mark = _with_classes(table, target, grid["columns"][place].get("passMark"))
        except ValueError as reason:
            return Checked(None, grid, ((-1, place, f"For the pass mark: {reason}"),))
    table = table.described(_about(table, tidy, target, original, settings))
    if target in table and is_brought:
        table = table.drop_missing(target)
    return Checked(table, tidy, (), pass_mark)


def _with_orders(table: Table, original: Table) -> Table:
    """Give each column its order in the lesson. A renamed or new column takes any order that fits."""
    for name in (name for name in table.columns if table.kind(name) == "category"):
        orders = filter(None, map(original.order, [name] if name in original else original.columns))
        if order := next((one for one in orders if set(table.codes(name)[1]) <= set(one)), None):
            table = table.with_order(name, order)
    return table


def _target(grid: Grid, names: list[str], settings: dict[str, Any]) -> Any:
    """The column that the reader chose, if the lesson lets them choose, and otherwise the lesson's."""
    chosen = (
        name for name, column in zip(names, grid["columns"], strict=True) if column.get("role") == "target"
    )
    return next(chosen, settings.get("target")) if settings.get("any_columns") else settings.get("target")


def _with_labels(grid: Grid, spared: Sequence[str]) -> Grid:
    """Give the role "label" to each column that has no role, is full of names and is not in `spared`."""
    columns = []
    for c, column in enumerate(grid["columns"]):
        texts = [row[c].strip() for row in grid["rows"]]
        is_open = "role" not in column and column["name"].strip() not in spared
        is_label = is_open and not holds_numbers(column, texts) and are_names(texts)
        columns.append(column | {"role": "label"} if is_label else column)
    return grid | {"columns": columns}


def are_names(texts: Sequence[str]) -> bool:
    """Whether the texts look like names: there are several, and at least 80% are distinct."""
    distinct = len(set(texts))
    return distinct > MOST_CLASSES and 5 * distinct >= 4 * len(texts)


def _with_classes(table: Table, target: str, typed: str | None) -> tuple[Table, float | None]:
    """The table with a target of classes. Marks become Pass and Fail, and their pass mark is returned."""
    if table.kind(target) == "category":
        return table, None
    marks = [None if mark != mark else mark for mark in table[target].tolist()]
    distinct = sorted({mark for mark in marks if mark is not None})
    if typed is None and len(distinct) <= MOST_CLASSES:
        return table.with_column(target, marks, "category"), None
    line = typed_number(typed) if typed is not None else _likely_pass_mark(distinct)
    results = [None if mark is None else "Pass" if mark >= line else "Fail" for mark in marks]
    return table.with_column(target, results, "category"), line


def _likely_pass_mark(marks: list[float]) -> float:
    """The default pass mark: 50 if the marks seem to be out of 100, and otherwise the middle one."""
    return 50 if 0 <= marks[0] < 50 < 60 < marks[-1] <= 100 else marks[len(marks) // 2]


def _about(table: Table, grid: Grid, target: str | None, original: Table, settings: dict[str, Any]) -> About:
    if grid.get("own"):
        numbers = [name for name in table.columns if table.kind(name) == "number"]
        ranges = {name: (0.0, math.inf) for name in numbers if not (table[name] < 0).any()}
    else:
        ranges = {name: (low, high) for name, (low, high) in settings.get("ranges", {}).items()}
    labels = [c for c, column in enumerate(grid["columns"]) if column.get("role") == "label"]
    # Prefer to label rows with people's names rather than ID numbers or email addresses.
    names = [c for c in labels if not any(re.search(r"@|\d{3}|^\d+$", row[c]) for row in grid["rows"])]
    labels = names[:2] or labels[:1]
    is_original = not grid.get("own") and target == settings.get("target") and table == original
    return About(
        target,
        ranges,
        tuple(" ".join(row[c] for c in labels).strip() for row in grid["rows"]) if labels else (),
        is_original,
        bool(grid.get("own")) or not (is_original or _is_edit_of(grid["rows"], original)),
        None if is_original else original.described(About(settings.get("target"))),
    )


def _is_edit_of(rows: list[list[str]], original: Table) -> bool:
    """Whether at least half of the rows are the lesson's, allowing for columns added or deleted."""
    ours = _rows_as_sets(original)
    kept = sum(any(our <= row or row <= our for our in ours) for row in map(set, rows))
    return 2 * kept >= len(rows) and len(rows) <= 2 * len(ours)


@lru_cache(maxsize=8)
def _rows_as_sets(original: Table) -> list[set[str]]:
    return [set(row) for row in grid_of(original)["rows"]]


def holds_numbers(column: dict[str, str], texts: Sequence[str]) -> bool:
    if column["kind"] != "auto":
        return column["kind"] == "number"
    filled = [text for text in texts if text not in UNFILLED]
    return 2 * sum(map(is_number, filled)) >= len(filled)


def _number(text: str, limits: list[float] | None) -> float:
    if not text:
        raise ValueError("Type a number here.")
    value = typed_number(text)
    if limits and not limits[0] <= value <= limits[1]:
        raise ValueError(f"Use a number from {limits[0]} to {limits[1]}.")
    return value


def _category(text: str, known: list[str], closed: tuple[str, ...]) -> str:
    """`closed` lists the only values that the column accepts, if it is limited to some."""
    if not text:
        raise ValueError(f"Type {listed(known[:2], 'or') or 'a value'} here.")
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"Keep it to {MAX_CHARACTERS} letters.")
    value = typed_category(text, known)
    if value not in known:
        if closed:
            raise ValueError(f"Type {listed(closed, 'or')} here.")
        known.append(value)
    return value
