"""The quick way to cut text into fields, for a file as a program writes it.

numpy finds the separators in the bytes, without making a string of each field. Any other file is left to the
csv module, which would give the same fields for these too.
"""

from __future__ import annotations

import numpy as np

from treeprimer.core.arrays import Array, Indices
from treeprimer.reading.fields import Fields, tidy_fields
from treeprimer.reading.limits import check_cells
from treeprimer.reading.matching import distinct_lines
from treeprimer.reading.texts import NEWLINE

_QUOTE = ord('"')


def regular_fields(blocks: list[str], delimiter: str) -> Fields | None:
    """The fields in blocks of whole lines, or None if they are irregular."""
    if delimiter == " " or not delimiter.isascii():
        return None
    # The empty text comes first, so that its code is 0.
    kept, codes, widths = bytearray(b"\n"), [], []
    n_kept, n_fields = 1, 0
    # A block fits in the processor's cache, and most of its fields are repeats that need go no further.
    for block in blocks:
        if not (cut := _cut(block, delimiter)) or not (found := distinct_lines(cut[0])):
            return None
        kept += found.data.data
        codes.append(found.codes + n_kept)
        widths.append(cut[1])
        n_kept, n_fields = n_kept + found.size, n_fields + len(found.codes)
        check_cells(n_fields)
    if not (found := distinct_lines(np.frombuffer(kept, np.uint8))):
        return None
    del kept
    all_codes = np.concatenate([found.codes.take(some) for some in codes])
    return tidy_fields(found.data.tobytes().decode(), all_codes, np.concatenate(widths))


def _cut(block: str, delimiter: str) -> tuple[Array, Indices] | None:
    """The bytes with each field unquoted on a line of its own, and how many fields each row has."""
    data = np.frombuffer(bytearray(block, "utf-8"), np.uint8)
    is_mark = (data == ord(delimiter)) | (data == NEWLINE) | (data == _QUOTE)
    ends = np.flatnonzero(is_mark)
    quotes = None
    if '"' in block:
        is_quote = data.take(ends) == _QUOTE
        is_quoted = np.logical_xor.accumulate(is_quote)
        if (data.take(ends.compress(is_quoted)) == NEWLINE).any():
            return None
        # Quotes must stand at the edges of a field, or be doubled: one that closes and at once opens again.
        # Before the first byte comes the last, which is a newline.
        opening, closing = ends.compress(is_quote).reshape(-1, 2).T
        if not (is_mark[opening - 1].all() and is_mark[closing + 1].all()):
            return None
        quotes = np.concatenate([opening.compress(data[opening - 1] != _QUOTE), closing])
        ends = ends.compress(~(is_quote | is_quoted))
    widths = np.diff(np.flatnonzero(data.take(ends) == NEWLINE), prepend=-1)
    data[ends] = NEWLINE
    return data if quotes is None else np.delete(data, quotes), widths
