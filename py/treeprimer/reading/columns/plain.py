"""A fast path for a column that holds only missing values and plain numbers, such as 12, -0.5 or 1e3.

They may all have the same sign of a unit, as in £12.50 or 85%.
"""

from __future__ import annotations

import re
from itertools import compress, filterfalse
from typing import NamedTuple

import numpy as np

from treeprimer.core.engine.arrays import Floats
from treeprimer.reading.values.cell import GAPS, LARGEST, is_gap_among_numbers
from treeprimer.reading.values.numerals import numeral

_SIGNS_AND_DIGITS = b"0123456789eE+-\n"
_SURE_DECIMAL = re.compile(r"^(?![-+]?[1-9]\d{0,2}[.,]\d{3}(?:[eE].*)?$).*[.,]", re.MULTILINE)


class Plain(NamedTuple):
    numbers: Floats
    mark: str  # "." or ",", or "" if there are only whole numbers
    is_sure: bool  # whether some number proves that the mark is not a thousands separator
    unit: str = ""


def read_plain(lines: str) -> Plain | None:
    """The number on each line, or NaN for a gap. None if any line holds something else."""
    known = lines.lstrip("\n")
    if plain := _read_numbers(known):
        return plain._replace(numbers=np.append(np.full(len(lines) - len(known), np.nan), plain.numbers))
    texts = lines.split("\n")[:-1]
    if GAPS.issuperset(texts):
        return Plain(np.full(len(texts), np.nan), "", False)
    first = next(filterfalse(is_gap_among_numbers, texts), "")
    if not _read_numbers(first):
        return None
    is_known = [not is_gap_among_numbers(text) for text in texts]
    if plain := _read_numbers("\n".join(compress(texts, is_known))):
        numbers = np.full(len(texts), np.nan)
        numbers[is_known] = plain.numbers
        return plain._replace(numbers=numbers)
    return None


def _read_numbers(lines: str) -> Plain | None:
    lines, unit = _without_unit(lines.removesuffix("\n"))
    marks = lines.encode().translate(None, _SIGNS_AND_DIGITS)
    if not lines or (marks.strip(b".") and marks.strip(b",")):
        return None
    try:
        row = lines.replace(",", ".").replace("\n", ",")
        numbers = np.loadtxt([row], delimiter=",", comments=None, ndmin=1)
    except ValueError:
        return None
    if np.abs(numbers).max() > LARGEST:
        return None
    # Adding zero turns -0.0 into 0.0.
    return Plain(numbers + 0.0, marks[:1].decode(), bool(marks and _SURE_DECIMAL.search(lines)), unit)


def _without_unit(lines: str) -> tuple[str, str]:
    """The lines without the one-letter unit that they all start or end with, and that unit."""
    first = lines.partition("\n")[0]
    unit = (numeral(first) or (None, None, ""))[2]
    # After a currency's sign, a comma may be known to mark thousands.
    if len(unit) != 1 or (first.startswith(unit) and "," in lines):
        return lines, ""
    affix = "\n" + unit if first.startswith(unit) else first[len(first[:-1].rstrip()) :] + "\n"
    framed = f"\n{lines}\n"
    if unit not in affix or framed.count(affix) <= lines.count("\n"):
        return lines, ""
    return framed.replace(affix, "\n")[1:-1], unit
