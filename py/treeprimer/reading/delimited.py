"""Rows from text whose values are separated by commas, semicolons, tabs or bars."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, count, islice

from treeprimer.core.errors import DataError
from treeprimer.reading.fields import Fields, fields_of
from treeprimer.reading.grid import Grid, make_grid
from treeprimer.reading.limits import check_cells
from treeprimer.reading.regular import regular_fields

# When two fit equally well the earlier wins: commas are also found within values.
DELIMITERS = "\t;,|"
_LONGEST_LINE = 1_000_000
_SAVE_AS = "save the table as .xlsx or as CSV UTF-8"


def read_delimited(data: bytes, delimiter: str | None) -> tuple[Grid, str]:
    """The file's cells, and the delimiter that separated them."""
    blocks = list(_blocks(_text(data)))
    if hint := re.match(r'"?sep=([^"\n])"?(?:[,;]|[^\S\n])*(?=\n)', blocks[0], re.IGNORECASE):
        delimiter, blocks[0] = delimiter or hint[1], blocks[0][hint.end() :]
    delimiter = delimiter or _find_delimiter(list(islice(_lines(blocks), 2000)))
    return make_grid(regular_fields(blocks, delimiter) or _any_fields(blocks, delimiter)), delimiter


def _text(data: bytes) -> str:
    """The text, with a plain newline after every line."""
    text = _decode(data)
    if len(re.findall("[\0-\x08\x0e-\x1f]", text[:4000])) > 2 + len(text[:4000]) // 10:
        raise DataError(f"The file does not hold readable text: {_SAVE_AS}.")
    if re.match(r'\s*(<(\?xml|!doctype|html|table)\b|\{\\rtf|(\[\s*)?\{\s*")', text[:200], re.IGNORECASE):
        raise DataError(f"The file is HTML, XML, RTF or JSON, not rows and columns: {_SAVE_AS}.")
    # Old exports pad with NUL and end with Ctrl-Z.
    text = text.replace("\0", "").rstrip("\x1a")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if text.endswith("\n") else text + "\n"


def _decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A table is not prose, and when judged as prose good UTF-8 is sometimes taken for Windows-1252.
    # With next to nothing to judge, the first encoding that fits every byte wins.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=10,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise DataError(f"The file is not text in UTF-8, UTF-16 or Windows-1252: {_SAVE_AS}.")
    return str(match)


def _blocks(text: str) -> Iterator[str]:
    """The text in pieces of whole lines."""
    start = 0
    while start < len(text):
        if not (end := text.rfind("\n", start, start + _LONGEST_LINE) + 1):
            raise DataError(f"One line of the file is over the limit of {_LONGEST_LINE:,} characters.")
        yield text[start:end]
        start = end


def _lines(blocks: list[str]) -> Iterator[str]:
    return chain.from_iterable(map(io.StringIO, blocks))


def _find_delimiter(lines: list[str]) -> str:
    """The delimiter that cuts the most rows into the same number of values."""
    sample = [line[:20_000] for line in lines if line.strip()][:100]
    sample = "".join(sample)[:100_000].splitlines(keepends=True)
    if "," not in "".join(sample[:1]) and all(re.fullmatch(r"-?\d+(,\d+)?\s*", x) for x in sample[1:]):
        # One column of numbers under its name, where any comma is part of a number.
        return next((mark for mark in DELIMITERS if mark in "".join(sample[:1])), "\t")

    def fit(delimiter: str) -> float:
        rows = list(csv.reader(sample, delimiter=delimiter, skipinitialspace=True))
        widths = Counter(len(row) for row in rows if sum(map(bool, row)) > 1)
        return (widths.total() + max(widths.values(), default=0)) / max(len(rows), 1)

    best = max(DELIMITERS, key=fit)
    if fit(best) > 0.5:
        return best
    words = {len(line.split()) for line in sample}
    if len(words) == 1 and min(words) > 2 and any(map(str.isdecimal, "".join(sample[1:]))):
        return " "
    # Hardly a row has two values, so this is one column, perhaps among empty ones.
    return next((mark for mark in DELIMITERS if all(mark in line for line in sample)), ",")


def _any_fields(blocks: list[str], delimiter: str) -> Fields:
    """The slow way, for stray quotes, line breaks within values and aligned columns."""
    # A first count, to refuse before memory runs out. Quotes may hide some of the delimiters within values.
    n_lines, n_marks, n_quotes = (sum(block.count(x) for block in blocks) for x in ("\n", delimiter, '"'))
    check_cells(max(n_lines, (n_lines + n_marks) // (3 if n_quotes else 1)))
    return fields_of(_records(list(_lines(blocks)), delimiter))


def _records(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    """Each row's values. A stray quote within a line is forgiven; one that would swallow rows is not."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 0
    for row in count(1):
        try:
            record = next(reader)
            swallows = reader.line_num > start + 1 and _has_ditto(record, lines[start], delimiter)
        except StopIteration:
            return
        except csv.Error as error:
            if "limit" in str(error) and reader.line_num == start + 1:
                raise DataError(
                    f"Row {row} has a value of over {csv.field_size_limit():,} letters."
                ) from None
            swallows = reader.line_num > start + 1 or "end of data" in str(error)
            if not swallows:
                line = lines[start][: csv.field_size_limit() - 1].rstrip("\n") + "\n"
                record = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                swallows = record[-1].endswith("\n") or len(lines[start]) >= csv.field_size_limit()
        if swallows:
            raise DataError(
                f'Row {row} opens a quotation mark (") that is not closed properly, so the rows after it '
                "would be lost: close or remove it."
            )
        start = reader.line_num
        yield record


def _has_ditto(record: list[str], first_line: str, delimiter: str) -> bool:
    """Whether a value is a lone quote, which the csv module would pair with one in a later row."""
    fields = first_line.rstrip("\n").split(delimiter)
    return len(fields) == len(record) and '"' in fields[:-1] and first_line.count('"') == 1
