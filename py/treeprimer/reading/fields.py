"""Every field of a file as a code, so that later work is done once for each distinct value."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count, islice
from typing import NamedTuple

import numpy as np

from treeprimer.core.arrays import Array
from treeprimer.reading.limits import check_cells
from treeprimer.reading.numerals import tidy
from treeprimer.reading.texts import Texts

_BATCH = 100


class Fields(NamedTuple):
    """Rows of any lengths, laid end to end."""

    texts: Texts  # the empty text, and then each other in the order that they first come
    codes: Array  # each field's place among the texts
    widths: Array  # how many fields each row has


def fields_of(records: Iterable[Sequence[str]]) -> Fields:
    """Gather rows, stopping as soon as they pass a limit."""
    code_of: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    widths: list[int] = []
    batches = [np.zeros(0, np.int32)]
    size = 0
    records = iter(records)
    while batch := list(islice(records, _BATCH)):
        widths += map(len, batch)
        batches.append(np.fromiter(map(code_of.__getitem__, chain.from_iterable(batch)), np.int32))
        size += len(batches[-1])
        check_cells(max(size, len(widths)))
    # A line break within a text becomes a tab, which tidying treats alike.
    lines = "\n".join(text.replace("\n", "\t") for text in code_of) + "\n"
    return tidy_fields(lines, np.concatenate(batches), np.array(widths, np.int32))


def tidy_fields(lines: str, codes: Array, widths: Array) -> Fields:
    """The fields as they look, so that texts which differ only in their spaces share a code."""
    if _is_tidy(lines):
        return Fields(Texts(lines), codes, widths)
    code_of: dict[str, int] = defaultdict(count().__next__)
    new_codes = np.fromiter(map(code_of.__getitem__, map(tidy, lines.split("\n"))), np.int32)
    return Fields(Texts("\n".join(code_of) + "\n"), new_codes[codes], widths)


def _is_tidy(lines: str) -> bool:
    """Whether `tidy` would change no line, found by looking at them all at once."""
    joined = lines.replace("\n", "|")
    if not joined.isprintable() or (" " in joined and any(x in joined for x in ("  ", "| ", " |"))):
        return False
    return joined.isascii() or tidy(joined) == joined
