"""Finding equal lines among bytes, as a dict would among strings, but all at once."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from treeprimer.core.arrays import Array, Indices, starts_of
from treeprimer.reading.texts import line_sizes

_LONGEST = 1000
_WORD = 8  # bytes
_FIRST_BYTES = np.array([256**size - 1 for size in range(_WORD + 1)], np.uint64)
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)  # odd, so that multiplying by it keeps different keys apart


class Distinct(NamedTuple):
    data: Array  # the bytes of each different line, in the order that they first come
    size: int  # how many lines that is
    codes: Array  # for each line given, its place among them


def distinct_lines(data: Array) -> Distinct | None:
    """None if a line is too long for this to be quick, or if by rare chance two lines share a hash."""
    sizes = line_sizes(data)
    if sizes.max() > _LONGEST:
        return None
    (_, first_words), *later = _words(data, sizes)
    hashes = _scrambled(first_words)
    for lines, words in later:
        hashes[lines] = _scrambled(hashes.take(lines) ^ words)
    first = _first_equal(hashes)
    # Scrambling loses nothing, so lines with the same hash, size and later words have the same first word.
    if (sizes.take(first) != sizes).any():
        return None
    word_of = np.empty_like(hashes)
    for lines, words in later:
        word_of[lines] = words
        if (word_of.take(first.take(lines)) != words).any():
            return None
    is_new = first == np.arange(len(first))
    seen = np.cumsum(is_new, dtype=np.int32)
    return Distinct(data[is_new.repeat(sizes)], int(seen[-1]), seen.take(first) - 1)


def _words(data: Array, sizes: Indices) -> Iterator[tuple[Indices, Array]]:
    """Every line's first eight bytes as one number, then the next eight of those that go on, and so on."""
    word_at = np.ndarray(len(data), "<u8", np.append(data, np.zeros(_WORD, np.uint8)), strides=(1,))
    lines, starts, left = np.arange(len(sizes)), starts_of(sizes), sizes - 1
    while len(lines):
        yield lines, word_at[starts] & _FIRST_BYTES.take(left, mode="clip")
        longer = np.flatnonzero(left > _WORD)
        lines, starts, left = lines.take(longer), starts.take(longer) + _WORD, left.take(longer) - _WORD


def _scrambled(keys: Array) -> Array:
    """Keys in which every bit has had a say in the top ones."""
    keys = keys * _SCRAMBLE
    keys ^= keys >> np.uint64(32)
    keys *= _SCRAMBLE
    return keys


def _first_equal(hashes: Array) -> Indices:
    """For each hash, where it first comes. This is a hash table, which is several times quicker than sorting.

    The top bits choose a slot, and the earliest to want a slot takes it. Those that differ from it try again.
    """
    bits = len(hashes).bit_length()
    slots = (hashes >> np.uint64(64 - bits)).astype(np.intp)
    taker = np.full(2**bits, len(hashes), np.int32)
    np.minimum.at(taker, slots, np.arange(len(hashes), dtype=np.int32))
    first = taker.take(slots).astype(np.intp)
    if len(ousted := np.flatnonzero(hashes.take(first) != hashes)):
        first[ousted] = ousted.take(_first_equal(_scrambled(hashes.take(ousted))))
    return first
