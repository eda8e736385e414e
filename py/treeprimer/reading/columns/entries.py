"""One column's distinct texts, the reader's answers about them, and a way to ask new questions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from treeprimer.core.engine.arrays import Array
from treeprimer.reading.files.texts import Texts
from treeprimer.reading.result import Column, Log, Options, combined, quoted
from treeprimer.reading.values.cell import Value, read_among_numbers


class Earlier(NamedTuple):
    """A column of an earlier table, whose type and format the new rows must follow."""

    column: Column
    values: Array


class Entries:
    """One column's distinct texts. `inverse` gives each row's index among them, as in `np.unique`."""

    def __init__(
        self, name: str, cells: Array, texts: Texts, rows: Array, log: Log, earlier: Earlier | None
    ) -> None:
        self.name, self.rows, self.log, self.earlier = name, rows, log, earlier
        codes, counts = np.unique(cells, return_counts=True)
        self.counts = counts.astype(np.int32)
        place_of = np.empty(codes[-1] + 1, np.int32)
        place_of[codes] = np.arange(len(codes))
        self.inverse = place_of[cells]
        self._lines: Callable[[], str] = partial(texts.lines, codes)
        self.own_answers: dict[str, Any] = log.options.get("answers", {}).get(name, {})
        self.answers: dict[str, Any] = combined(earlier and earlier.column.answers, self.own_answers)
        self.replaced: dict[str, str] = self.answers.get("values", {})
        self.notes: list[str] = []

    @cached_property
    def lines(self) -> str:
        return self._lines()

    @cached_property
    def texts(self) -> list[str]:
        return self.lines.split("\n")[:-1]

    @cached_property
    def values(self) -> list[Value]:
        return list(map(read_among_numbers, self.texts))

    @cached_property
    def first_rows(self) -> list[int]:
        return self.rows[np.unique(self.inverse, return_index=True)[1]].tolist()

    def release(self) -> None:
        """Free the objects kept for each text. They are made again if they are needed."""
        for cached in ("lines", "texts", "values", "first_rows"):
            vars(self).pop(cached, None)

    def rewrite(self, texts: Iterable[str]) -> None:
        """Replace the distinct texts. Call it before `values` is first used, since that is cached."""
        self.texts = [text.replace("\n", " ") for text in texts]
        self.lines = lines = "\n".join([*self.texts, ""])
        self._lines = lambda: lines

    def answer(self, **answer: Any) -> Options:
        return {"answers": {self.name: answer}}

    def ask(self, index: int, cause: str, choices: dict[str, Options]) -> None:
        if not self.earlier:
            choices["Read the column as categories"] = {"kinds": {self.name: "category"}}
        self.log.ask(self.first_rows[index], self.name, f"{quoted(self.texts[index])} {cause}", choices)
