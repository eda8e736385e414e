"""Converting one column by way of its distinct values, and asking about those in doubt."""

from __future__ import annotations

import re
from functools import cached_property
from typing import Any

import numpy as np

from treeprimer.core.arrays import Array, count_distinct
from treeprimer.core.columns import Kind
from treeprimer.core.words import date_text
from treeprimer.reading.dates import date_from_number
from treeprimer.reading.kinds import kind_by_shapes, why_codes
from treeprimer.reading.plain import read_plain
from treeprimer.reading.result import Column, Log, Merge, Options, quoted
from treeprimer.reading.spellings import find_merges
from treeprimer.reading.texts import Texts
from treeprimer.reading.values import GAPS, WORD, Value, may_hold_measurements, read_among_numbers

# The answers to a two-way doubt, in the order of a Value's readings.
_MARKS = (".", ",")
WAYS = {"decimal": _MARKS, "dates": ("day first", "month first")}
_WAY_OF = {"number": "decimal", "date": "dates"}
_MOST_STRAYS_ASKED = 3
_NAMED_DATE = re.compile(r"(?<![a-z])(date|dob|datum|fecha)(?![a-z])", re.IGNORECASE)


class ColumnReader:
    """One column. Making it settles the kind; `finish` converts it, once the other columns are known."""

    def __init__(self, name: str, cells: Array, texts: Texts, rows: Array, log: Log) -> None:
        self.name, self.rows, self.log = name, rows, log
        codes, self.counts = np.unique(cells, return_counts=True)
        place_of = np.empty(codes[-1] + 1, np.int32)
        place_of[codes] = np.arange(len(codes))
        self.inverse = place_of[cells]
        self.lines = texts.lines(codes)
        self.answers: dict[str, Any] = log.options.get("answers", {}).get(name, {})
        self.replaced: dict[str, str] = self.answers.get("values", {})
        self.notes: list[str] = []
        self.unit = ""
        if self.replaced:
            self._replace()
        self.plain = read_plain(self.lines)
        self.kind: Kind = log.options.get("kinds", {}).get(name) or self._guess_kind()

    @cached_property
    def texts(self) -> list[str]:
        return self.lines.split("\n")[:-1]

    @cached_property
    def values(self) -> list[Value]:
        return list(map(read_among_numbers, self.texts))

    def _replace(self) -> None:
        for index, text in enumerate(self.texts):
            if text in self.replaced:
                self.texts[index] = new = self.replaced[text]
                self.notes.append(
                    f"{quoted(text)} is read as {quoted(new) if new else 'a gap'}, as you asked."
                )
        self.lines = "".join(text.replace("\n", " ") + "\n" for text in self.texts)

    def _guess_kind(self) -> Kind:
        kind: Kind
        if self.plain:
            kind, note = "number", None
        elif may_hold_measurements(self.lines):
            kind, note = kind_by_shapes(self.texts, self.values, self.counts.tolist())
        else:
            return "category"
        if kind == "number":
            note = why_codes(self.lines)
        if note:
            self.notes.append(note)
            return "category"
        if self.plain and _NAMED_DATE.search(self.name):
            self._ask_about_day_counts(self.plain.numbers)
        return kind

    def _ask_about_day_counts(self, numbers: Array) -> None:
        """A spreadsheet shows a date that has lost its format as a count of days, such as 45306."""
        known = np.flatnonzero(~np.isnan(numbers))
        if len(known) and numbers[known].min() > 10_000 and numbers[known].max() < 70_000:
            date = date_text(date_from_number(float(numbers[known[0]])) or 0)
            choices = {f"Read the column as {k}s": {"kinds": {self.name: k}} for k in ("date", "number")}
            self._ask(known[0], f"could be a spreadsheet's way of storing {date}.", choices)

    @cached_property
    def evidence(self) -> set[int]:
        """Which of the two ways to read a number or date are needed by values that allow only one."""
        if self.kind == "category":
            return set()
        if self.kind == "number" and self.plain:
            return {_MARKS.index(self.plain.mark)} if self.plain.is_sure else set()
        readings = ((v.first, v.second) for v in self.values if v.shape == self.kind)
        return {int(first is None) for first, second in readings if first is None or second is None}

    def finish(self, elsewhere: set[int], delimiter: str | None) -> tuple[Array, Column]:
        """The values and their description. `elsewhere` is the evidence of all columns of its kind."""
        merges: tuple[Merge, ...] = ()
        if self.kind == "category":
            names, merges = self._categories()
            converted = np.array(names, dtype=object)
            is_gap = np.array([name is None for name in names])
            distinct = len(set(names) - {None})
        else:
            converted = self._measurements(elsewhere, delimiter)
            is_gap = np.isnan(converted)
            distinct = count_distinct(converted)
        gaps = np.flatnonzero(is_gap).tolist()
        if marks := [quoted(self.texts[index]) for index in gaps if self.texts[index]]:
            more = f" and {len(marks) - 6:,} more" if len(marks) > 6 else ""
            self.notes.append(f"Read as gaps: {', '.join(marks[:6])}{more}.")
        if not distinct:
            self.notes.append("This column has no values.")
        missing = int(self.counts[is_gap].sum())
        column = Column(self.name, self.kind, missing, distinct, self.unit, merges, tuple(self.notes))
        return converted[self.inverse], column

    def _categories(self) -> tuple[list[str | None], tuple[Merge, ...]]:
        # Replacing a mark such as NA by itself keeps it as a category.
        gaps = GAPS - set(self.replaced.values()) | {""}
        counts: dict[str, int] = {}
        for text, count in zip(self.texts, self.counts.tolist(), strict=True):
            if text not in gaps:
                counts[text] = counts.get(text, 0) + count
        merges = find_merges(counts, self.log.options.get("merges", {}).get(self.name, {}))
        name_of = {text: merge.name for merge in merges if merge.merged for text in merge.spellings}
        return [None if text in gaps else name_of.get(text, text) for text in self.texts], merges

    def _measurements(self, elsewhere: set[int], delimiter: str | None) -> Array:
        way = self._way(elsewhere, delimiter)
        mark = None if way is None else _MARKS[way]
        if self.kind == "number" and self.plain and self.plain.mark in ("", mark):
            return self.plain.numbers
        values = self.values if self.kind == "number" else list(map(_as_date, self.values))
        if way is None:
            self._ask_which_way(values)
        self._ask_about_strays([i for i, v in enumerate(values) if v.shape not in (self.kind, "gap")])
        if self.kind == "number":
            self._check_units(values)
        readings = ((v.first, v.second) if v.shape == self.kind else (None, None) for v in values)
        return np.array([b if a is None or (way and b is not None) else a for a, b in readings], dtype=float)

    def _way(self, elsewhere: set[int], delimiter: str | None) -> int | None:
        """Which reading to take where both are possible, or None if nothing settles it."""
        key = _WAY_OF[self.kind]
        if key in self.answers:
            return WAYS[key].index(self.answers[key])
        if self.evidence:
            return min(self.evidence) if len(self.evidence) == 1 else None
        if len(elsewhere) == 1:
            return min(elsewhere)
        # Semicolons between values hint at decimal commas, and commas between them at decimal points.
        by_custom = delimiter == "," or (delimiter != ";" and "," not in self.lines)
        return 0 if self.kind == "number" and by_custom and 1 not in elsewhere else None

    def _ask_which_way(self, values: list[Value]) -> None:
        for index, (shape, first, second, _) in enumerate(values):
            if shape == self.kind and first is not None and second is not None and first != second:
                key = _WAY_OF[self.kind]
                if self.kind == "number":
                    shown = [f"{first:.12g}", f"{second:.12g}"]
                    labels = ["The decimal mark is a point", "The decimal mark is a comma"]
                else:
                    shown, labels = [date_text(first), date_text(second)], ["Day first", "Month first"]
                choices = {
                    f"{label}: {meaning}": self._answer({key: way})
                    for label, meaning, way in zip(labels, shown, WAYS[key], strict=True)
                }
                self._ask(index, f"could be {shown[0]} or {shown[1]}.", choices)
                return

    def _ask_about_strays(self, strays: list[int]) -> None:
        if not strays or self.answers.get("strays") == "gaps":
            return
        strays.sort(key=self._first_rows.__getitem__)
        for index in strays[:_MOST_STRAYS_ASKED]:
            text, count = self.texts[index], int(self.counts[index])
            # A replacement that is itself a stray is answered under the text in the file.
            sources = [old for old, new in self.replaced.items() if new == text]
            choices = {"Treat it as a gap": self._answer({"values": dict.fromkeys([*sources, text], "")})}
            if len(strays) > 1:
                choices[f"Treat all {len(strays):,} such values as gaps"] = self._answer({"strays": "gaps"})
            if count < len(self.rows):
                rows = {"skip_rows": self.rows[self.inverse == index].tolist()}
                choices["Leave out this row" if count == 1 else f"Leave out these {count:,} rows"] = rows
            times = f" It is in {count:,} rows." if count > 1 else ""
            self._ask(index, f"is not a {self.kind}, in a column of {self.kind}s.{times}", choices)

    def _check_units(self, values: list[Value]) -> None:
        """Signs and units are dropped, which is safe only while they are all the same."""
        units: dict[str, int] = {}
        for index, value in enumerate(values):
            if value.unit:
                units.setdefault(value.unit, index)
        if not units:
            return
        self.unit, *others = units
        bare = [i for i, v in enumerate(values) if v.shape == "number" and not v.unit]
        fractions = [i for i in bare if 0 < (values[i].first or values[i].second or 0) < 1]
        choices = {"Use the numbers as written": self._answer({"units": "ignore"})}
        if self.answers.get("units") != "ignore":
            example = quoted(self.texts[units[self.unit]])
            if others:
                self._ask(units[others[0]], f"is not in the same unit as {example}.", choices)
            elif self.unit == "%" and fractions:
                self._ask(fractions[0], f"could be a fraction or a percentage, beside {example}.", choices)
        self.unit = "" if others else self.unit

    @cached_property
    def _first_rows(self) -> list[int]:
        return self.rows[np.unique(self.inverse, return_index=True)[1]].tolist()

    def _answer(self, answer: dict[str, Any]) -> Options:
        return {"answers": {self.name: answer}}

    def _ask(self, index: int, cause: str, choices: dict[str, Options]) -> None:
        choices["Read the column as categories"] = {"kinds": {self.name: "category"}}
        self.log.ask(self._first_rows[index], self.name, f"{quoted(self.texts[index])} {cause}", choices)


def _as_date(value: Value) -> Value:
    """In a column of dates, a bare number is one that lost its format."""
    if value.shape != "number":
        return value
    days = None if value.unit else date_from_number(value.first or value.second or 0)
    return WORD if days is None else Value("date", days, days)
