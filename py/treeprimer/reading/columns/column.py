"""Converts one column, parsing each distinct text once, and asks about any that are ambiguous."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cached_property

import numpy as np

from treeprimer.core.engine.arrays import Array, count_distinct
from treeprimer.core.formats import TIMES, date_text
from treeprimer.core.values.columns import Kind, as_number
from treeprimer.reading.columns import ways, years
from treeprimer.reading.columns.entries import Entries
from treeprimer.reading.columns.kinds import kind_by_shapes, why_codes
from treeprimer.reading.columns.plain import read_plain
from treeprimer.reading.columns.spellings import find_merges, known_names
from treeprimer.reading.columns.units import settle_units
from treeprimer.reading.result import Column, Merge, quoted
from treeprimer.reading.values.cell import GAPS, WORD, Value, may_hold_measurements
from treeprimer.reading.values.dates import date_from_number
from treeprimer.reading.values.times import SECONDS_IN, are_durations

_MOST_STRAYS_ASKED = 3
_NAMED_DATE = re.compile(
    r"(?<![a-z])(date|dob|datum|fecha|when|timestamp|birthday|birthdate|deadline)(?![a-z])"
    r"|^(day|born|start|end)$"
    r"|^(join|start|end|creat|updat|enroll|submitt|hir|admitt|register)ed([ _](on|at))?$",
    re.IGNORECASE,
)


class ColumnReader:
    """Reads one column. The constructor infers its type, and `finish` converts it, using the other columns.

    `shape` is how the values are written, and `kind` is what they become. The two differ for durations,
    and for times that are asked for as numbers.
    """

    def __init__(self, entries: Entries, delimiter: str | None) -> None:
        self.entries, self.delimiter, self.unit = entries, delimiter, ""
        self.answers = dict(entries.answers)
        if entries.replaced:
            self._replace()
        earlier = entries.earlier
        self.asked_for: Kind | None = entries.log.options.get("kinds", {}).get(entries.name)
        self.asked_for = self.asked_for or (earlier.column.kind if earlier else None)
        if self.answers.get("dates") == "year first" and self.asked_for in (None, "date"):
            entries.rewrite(map(years.day_first, entries.texts))
        # The index of an example value, if the column may be year-first dates, or lists of ticked options.
        self.year_first: int | None = None
        self.ticked: int | None = None
        if "dates" not in self.answers and self.asked_for in (None, "date"):
            self.year_first = years.may_be_year_first(entries)
        self.plain = read_plain(entries.lines)
        self.shape = self._shape()
        self.kind: Kind = self.asked_for or self.shape

    def _replace(self) -> None:
        entries = self.entries
        # An answer about a category covers the spellings that were merged into it.
        meant = {
            text: entries.replaced[merge.name]
            for merge in self._merges(GAPS)
            if merge.merged and merge.name in entries.replaced
            for text in merge.spellings
        } | entries.replaced
        for text in filter(meant.__contains__, entries.texts):
            self._note_replaced(text, meant[text])
        entries.rewrite(meant.get(text, text) for text in entries.texts)

    def _note_replaced(self, old: str, new: str) -> None:
        self.entries.notes.append(
            f"{quoted(old)} is read as {quoted(new) if new else 'a missing value'}, as you asked."
        )

    def _shape(self) -> Kind:
        entries = self.entries
        if self.asked_for is None:
            return self._guess_shape()
        if self.asked_for == "number" and entries.earlier:
            return "time" if "times" in self.answers else "number"
        if self.asked_for == "number" and not self.plain:
            by_shapes = kind_by_shapes(entries.texts, entries.values, entries.counts.tolist())[0]
            return "time" if by_shapes == "time" else "number"
        return "time" if self.asked_for in TIMES else self.asked_for

    def _guess_shape(self) -> Kind:
        entries = self.entries
        shape: Kind
        if self.year_first is not None:
            return "date"
        if self.plain:
            shape, note = "number", None
        elif may_hold_measurements(entries.lines):
            shape, note = kind_by_shapes(entries.texts, entries.values, entries.counts.tolist())
        else:
            return "category"
        if shape == "number":
            note = why_codes(entries.lines) or self._why_options()
        if note:
            entries.notes.append(note)
            return "category"
        if self.plain and not self.plain.unit and _NAMED_DATE.search(entries.name):
            self._ask_about_day_counts(self.plain.numbers)
        return shape

    def _why_options(self) -> str | None:
        """A note, if values like `1,2,3` show that these are lists of options.

        In a comma-separated file, `1,2` alone might be a list or a decimal, so it is recorded in `ticked` to
        be asked about.
        """
        lists = [] if "decimal" in self.answers else ways.ticked_options(self.entries)
        for index in lists:
            if (text := self.entries.texts[index]).count(",") > 1:
                return f"Read as categories, because {quoted(text)} is a list of options."
        self.ticked = lists[0] if lists and self.delimiter == "," else None
        return None

    def _ask_about_day_counts(self, numbers: Array) -> None:
        """A spreadsheet shows a date that has lost its format as a count of days, such as 45306."""
        known, name = np.flatnonzero(~np.isnan(numbers)), self.entries.name
        if len(known) and numbers[known].min() > 10_000 and numbers[known].max() < 70_000:
            date = date_text(date_from_number(float(numbers[known[0]])) or 0)
            choices = {f"Read the column as {kind}s": {"kinds": {name: kind}} for kind in ("date", "number")}
            self.entries.ask(known[0], f"could be a spreadsheet's way of storing {date}.", choices)

    @cached_property
    def evidence(self) -> set[int]:
        """The formats that the column's unambiguous values prove, as 0 or 1: see `ways.WAYS`.

        For example, 25/01/2024 can only be day first, which is 0.
        """
        is_year_first = self.year_first is not None or self.answers.get("dates") == "year first"
        if self.shape == "category" or self.ticked is not None or is_year_first:
            return set()
        if self.shape == "number" and self.plain:
            return {ways.MARKS.index(self.plain.mark)} if self.plain.is_sure else set()
        return {
            int(first is None)
            for shape, first, second, _ in self.entries.values
            if (first is None or second is None) and shape == self.shape
        }

    def finish(self, elsewhere: set[int]) -> tuple[Array, Column]:
        """The values and their description. `elsewhere` is the evidence of all columns of its shape."""
        entries = self.entries
        merges: tuple[Merge, ...] = ()
        if self.kind == "category":
            names, merges = self._categories()
            converted = np.array(names, dtype=object)
            is_gap = np.array([name is None for name in names])
            distinct = len(set(names) - {None})
        else:
            converted = self._measurements(elsewhere)
            is_gap = np.isnan(converted)
        gaps = np.flatnonzero(is_gap).tolist()
        if marks := [quoted(entries.texts[index]) for index in gaps if entries.texts[index]]:
            more = f" and {len(marks) - 6:,} more" if len(marks) > 6 else ""
            entries.notes.append(f"Read as missing values: {', '.join(marks[:6])}{more}.")
        if self.kind != "category":
            is_gap |= self._placeholders(converted)
            converted = np.where(is_gap, np.nan, converted)
            distinct = count_distinct(converted)
        if not distinct:
            entries.notes.append("This column has no values.")
        missing, notes = int(entries.counts[is_gap].sum()), tuple(entries.notes)
        column = Column(entries.name, self.kind, missing, distinct, self.unit, merges, notes, self.answers)
        return converted[entries.inverse], column

    def _merges(self, gaps: frozenset[str]) -> tuple[Merge, ...]:
        entries = self.entries
        if entries.earlier:
            return entries.earlier.column.merges
        counts: dict[str, int] = {}
        for text, count in zip(entries.texts, entries.counts.tolist(), strict=True):
            if text not in gaps:
                counts[text] = counts.get(text, 0) + count
        return find_merges(counts, entries.log.options.get("merges", {}).get(entries.name, {}))

    def _categories(self) -> tuple[list[str | None], tuple[Merge, ...]]:
        entries = self.entries
        known = frozenset(entries.earlier.values.tolist() if entries.earlier else ()) - {None}
        # If the reader maps a missing-value marker such as NA to itself, it stays a category.
        gaps = GAPS - set(entries.replaced.values()) - known | {""}
        merges = self._merges(gaps)
        name_of = {text: merge.name for merge in merges if merge.merged for text in merge.spellings}
        if entries.earlier:
            meanings = {name: name for name in known} | name_of | entries.replaced
            name_of = known_names(entries.texts, meanings)
        return [None if text in gaps else name_of.get(text, text) or None for text in entries.texts], merges

    def _measurements(self, elsewhere: set[int]) -> Array:
        entries, way = self.entries, self._way(elsewhere)
        if self.ticked is not None:
            text = entries.texts[self.ticked]
            choices = {f"They are numbers: {text.replace(',', '.')}": entries.answer(decimal=",")}
            entries.ask(self.ticked, "could be a list of ticked options, or have a decimal comma.", choices)
        mark = None if way is None else ways.MARKS[way]
        has_unit = entries.earlier and entries.earlier.column.unit
        if self.shape == "number" and self.plain and self.plain.mark in ("", mark) and not has_unit:
            self.unit = self.plain.unit
            return self.plain.numbers
        if self.year_first is not None:
            years.ask_about_year_first(entries, self.year_first)
            entries.rewrite(map(years.day_first, entries.texts))
        values = self._values()
        if way is None and self.year_first is None:
            ways.ask_which_way(entries, values, self.shape)
        self._ask_about_strays([i for i, v in enumerate(values) if v.shape not in (self.shape, "gap")])
        readings = ((v.first, v.second) if v.shape == self.shape else (None, None) for v in values)
        numbers = np.array([b if a is None or (way and b is not None) else a for a, b in readings], float)
        if self.shape == "number":
            self.unit = settle_units(entries, values, numbers)
        elif self.shape == "time":
            return self._times(numbers, way)
        return numbers

    def _values(self) -> list[Value]:
        values = self.entries.values
        if self.shape == "date":
            return years.with_centuries(self.entries, list(map(_as_date, values)))
        if self.shape == "time":
            return [_as_time(value, "min" if self.kind == "number" else "") for value in values]
        return values

    def _times(self, seconds: Array, way: int | None) -> Array:
        self.answers.setdefault("times", None)
        if self.kind == "number":
            self.entries.notes.append("Times are read as numbers of minutes.")
            return seconds / 60
        if not self.asked_for and (way or are_durations(self.entries.lines, *_extent(seconds))):
            self.kind = "duration"
        return seconds

    def _way(self, elsewhere: set[int]) -> int | None:
        """The format, 0 or 1, for values that can be read both ways, or None if the reader must be asked."""
        entries, shape, earlier = self.entries, self.shape, self.entries.earlier
        way = ways.way_answered(self.answers, shape)
        if way is not None:
            # New rows that contradict the earlier ones are asked about.
            is_inherited = ways.KEY_OF[shape] not in entries.own_answers
            return None if is_inherited and self.evidence == {1 - way} else way
        if self.evidence:
            way = min(self.evidence) if len(self.evidence) == 1 else None
        elif self.ticked is None and self.year_first is None:
            if earlier and self.kind in (shape, "duration"):
                way = ways.way_by_size(entries.values, shape, earlier.values)
            if way is None:
                way = ways.way_by_custom(entries, shape, elsewhere, self.delimiter)
        is_whole = shape == "number" and self.plain and not self.plain.mark
        if way is not None and not is_whole and (self.evidence or ways.in_doubt(entries.values, shape)):
            self.answers[ways.KEY_OF[shape]] = ways.WAYS[ways.KEY_OF[shape]][way]
        return way

    def _placeholders(self, numbers: Array) -> Array:
        """Which values equal a number that the reader declared missing: 999 also covers 999.0 and 999 kg."""
        found = np.zeros(len(numbers), bool)
        for old, new in self.entries.replaced.items():
            with suppress(ValueError):
                found |= not new and numbers == as_number(old, self.kind)
        for index in np.flatnonzero(found):
            self._note_replaced(self.entries.texts[index], "")
        return found

    def _ask_about_strays(self, strays: list[int]) -> None:
        entries = self.entries
        if not strays or self.answers.get("strays") == "gaps":
            return
        strays.sort(key=entries.first_rows.__getitem__)
        for index in strays[:_MOST_STRAYS_ASKED]:
            text, count = entries.texts[index], int(entries.counts[index])
            # If this text came from a replacement, the answer must also cover the file's original text.
            sources = [old for old, new in entries.replaced.items() if new == text]
            choices = {
                "Treat it as a missing value": entries.answer(values=dict.fromkeys([*sources, text], ""))
            }
            if len(strays) > 1:
                choices[f"Treat all {len(strays):,} such values as missing"] = entries.answer(strays="gaps")
            if count < len(entries.rows):
                rows = {"skip_rows": entries.rows[entries.inverse == index].tolist()}
                choices["Leave out this row" if count == 1 else f"Leave out these {count:,} rows"] = rows
            times = f" It is in {count:,} rows." if count > 1 else ""
            entries.ask(index, f"is not a {self.kind}, in a column of {self.kind}s.{times}", choices)


def _extent(numbers: Array) -> tuple[float, float]:
    known = numbers[~np.isnan(numbers)]
    return (known.min(), known.max()) if len(known) else (0, 0)


def _as_date(value: Value) -> Value:
    """In a column of dates, a bare number is one that lost its format."""
    if value.shape != "number":
        return value
    days = None if value.unit else date_from_number(value.first or value.second or 0)
    return WORD if days is None else Value("date", days, days)


def _as_time(value: Value, bare_unit: str) -> Value:
    """In a column of times, read an amount such as 45 min as a time too."""
    if value.shape != "number" or not (size := SECONDS_IN.get(value.unit or bare_unit)):
        return value
    seconds = round(size * (value.first or value.second or 0), 6)
    return Value("time", seconds, seconds)
