"""Tables as books print them: with only spaces between the columns, and 125K for 125,000."""

import re
from collections import Counter
from itertools import takewhile

from treeprimer.core.errors import DataError
from treeprimer.core.table import Table
from treeprimer.reading.result import quoted
from treeprimer.reading.values.numerals import numeral

_FEWEST_ROWS = _FEWEST_COLUMNS = 3
# A heading's word may follow a label, as in "Class: buys", and have a unit, as in "Height (m)".
_HEADING = re.compile(r"(?:\S+:\s+)?\S+(?:\s+\([^()]*\))?")
_CAPTION = re.compile(r"\s*(?:(?:table|figure|fig\.?) ?\d|(?:source|note)s?:)", re.IGNORECASE)
_THOUSANDS = re.compile(r"[£$€]?(\d{1,6}(?:\.\d+)?) ?[kK]")


def printed_table(lines: list[str]) -> tuple[list[list[str]], list[str]] | None:
    """The rows, headings first, and notes for the reader. None if the lines are not such a table."""
    lines = [line for line in lines if any(map(str.isalnum, line))]  # The others are rules.
    width = max(Counter(len(line.split()) for line in lines).most_common(1), default=(0,))[0]
    captions = []
    while len(lines) > 1 and (_CAPTION.match(lines[0]) or _is_title(lines[0], lines[1], width)):
        captions.append(lines.pop(0))
    while lines and _CAPTION.match(lines[-1]):
        captions.append(lines.pop())
    if not (found := _table(lines)):
        return None
    rows, notes = found
    return rows, [*(f"Left out {quoted(caption.strip())}." for caption in captions), *notes]


def _is_title(line: str, below: str, width: int) -> bool:
    """Whether a line is much shorter than the rows, and has what could be headings below it."""
    return len(line.split()) < width - 1 and not any(map(numeral, below.split()))


def _table(lines: list[str]) -> tuple[list[list[str]], list[str]] | None:
    if len(lines) <= _FEWEST_ROWS or "," in lines[0]:
        return None
    rows = [re.split(r"\s{2,}", line.strip()) for line in lines]
    if len(rows[0]) >= _FEWEST_COLUMNS and all(len(row) == len(rows[0]) for row in rows):
        return rows, []
    words, *body = (line.split() for line in lines)
    body = _with_phrases(body, len(words)) or body
    width = Counter(map(len, body)).most_common(1)[0][0]
    whole = [row for row in body if len(row) == width]
    is_even = width <= len(words) and 3 * len(whole) >= 2 * len(body)
    starts_with_numbers = len(words) >= _FEWEST_COLUMNS and all(numeral(row[0]) for row in body)
    if width < _FEWEST_COLUMNS or not (_are_columns(words, whole) if is_even else starts_with_numbers):
        return None
    if odd := next((row for row in body if len(row) != width), None):
        raise DataError(
            f"Only spaces separate these columns, and the row “{' '.join(odd)}” has {len(odd)} words where "
            f"most have {width}. Join a value’s words with hyphens, and write ? for a missing value."
        )
    for headings in words, re.split(r"\s{2,}", lines[0].strip()), _HEADING.findall(lines[0]):
        if len(headings) == width:
            return [headings, *body], []
    numbered = [f"column {n + 1}" for n in range(width)]
    note = f"The headings have {len(words)} words for {width} columns, so type them in yourself."
    return [numbered, *body], [note]


def _with_phrases(rows: list[list[str]], most: int) -> list[list[str]] | None:
    """Rows of numbers with one phrase among them, such as "Turned down", with the phrase's words joined."""
    before, after = (min(len(list(takewhile(numeral, row[::step]))) for row in rows) for step in (1, -1))
    phrases = [row[before : len(row) - after] for row in rows]
    # If every phrase is long, its words may be several columns.
    if not _FEWEST_COLUMNS <= before + 1 + after <= most or min(map(len, phrases)) != 1:
        return None
    if any(numeral(word) for phrase in phrases for word in phrase):  # A row lacks one of its numbers.
        return None
    return [
        [*row[:before], " ".join(phrase), *row[len(row) - after :]]
        for row, phrase in zip(rows, phrases, strict=True)
    ]


def _are_columns(headings: list[str], rows: list[list[str]]) -> bool:
    """Whether words line up as columns under headings, unlike one column of full names or of phrases."""
    columns = [set(column) for column in zip(*rows, strict=True)]
    if any(len(values) == 1 or word in values for word, values in zip(headings, columns, strict=False)):
        return False
    return sum(3 * len(values) <= 2 * len(rows) or all(map(numeral, values)) for values in columns) >= 2


def with_thousands(table: Table) -> Table:
    """The table with numbers in place of any column of amounts such as 125K."""
    for name in table.columns:
        if table.kind(name) != "category":
            continue
        texts = [table.text(name, index) for index in range(len(table))]
        amounts = {t: float(found[1] + "e3") for t in texts if (found := _THOUSANDS.fullmatch(t))}
        # Schools have classes called 7K to 13K.
        if amounts.keys() >= set(texts) - {""} and max(amounts.values(), default=0) > 13_000:
            table = table.with_column(name, [amounts.get(text) for text in texts])
    return table
