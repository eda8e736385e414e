"""Classifies one cell's text: missing (a gap), a number, a date, a time, a range (a band) or a word."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from treeprimer.reading.values.dates import FIRST_WORDS, date_readings
from treeprimer.reading.values.numerals import CURRENCY, numeral
from treeprimer.reading.values.times import time_readings

LARGEST = 1e100

# Matched exactly, because Na is sodium and Nan is a name.
GAPS = frozenset(
    ["", "?", "NA", "N/A", "n/a", "N/a", "n.a.", "N.A.", "NaN", "nan", "NaT", "<NA>", "NULL", "null", "\\N"]
) | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
# These can be real answers in a column of words, but among numbers or dates they mean missing.
_GAPS_AMONG_NUMBERS = frozenset(["none", "na", "nan", "null", "n/a", "-", "--", "–", "—", ".", ".."])

_DIGIT = re.compile(r"\d")
_LIKE_A_MEASUREMENT = re.compile(rf"\n(?=[^A-Za-z]|{CURRENCY}|(?i:{FIRST_WORDS})).*\d")
_MEASURED = re.compile(
    r"(.*\d)(?: ?([kmµ]g|lbs?|oz|[kcmµ]m|ft|ml|mL|°[CF]?|℃|mph|km/h|kWh|kcal|bpm|mmHg|[KMGT]B|ms|[ck]?m[²³])"
    r"| ?(hour|hr|minute|min|second|sec|day|week|month|year|yr|mile|point|mark)s?| ([gmlLhs]|in|pcs))"
)
_AMOUNT = r"[£$€]?-?\d[\d.,]*[kK%]?"
_BAND = re.compile(
    rf"(?:{_AMOUNT} ?(?:\+|plus|more|(?:or|and|&) (?:more|over|above|up|less|fewer|under|below))"
    rf"|{_AMOUNT} ?(?:[-–—]|to) ?{_AMOUNT}"
    rf"|(?:[<>]=?|[≤≥]|under|over|below|above|up to|at least|at most|(?:less|more|fewer) than) ?{_AMOUNT})"
    r"(?: ?[a-z]+)?|more",
    re.IGNORECASE,
)


class Value(NamedTuple):
    """Some spellings can be read two ways, so there are two readings, with None for an impossible one.

    A number is read first with a decimal point, then a comma; a date first as day/month, then month/day;
    a time first as hours:minutes, then minutes:seconds.
    """

    shape: Literal["gap", "number", "date", "time", "band", "word"]
    first: float | None = None
    second: float | None = None
    unit: str = ""


GAP, BAND, WORD = Value("gap"), Value("band"), Value("word")


def may_hold_measurements(lines: str) -> bool:
    """A quick check: False if no line starts like a number or a date, so that none need be parsed."""
    return bool(_LIKE_A_MEASUREMENT.search("\n" + lines))


def is_gap_among_numbers(text: str) -> bool:
    return text in GAPS or text.lower() in _GAPS_AMONG_NUMBERS


def read_among_numbers(text: str) -> Value:
    """The text as it would be read in a column of numbers or dates."""
    return GAP if len(text) < 5 and text.lower() in _GAPS_AMONG_NUMBERS else read_value(text)


def read_value(text: str) -> Value:
    if text in GAPS:
        return GAP
    if len(text) > 80 or not (_DIGIT.search(text) or text == "more"):
        return WORD
    number, unit = None if ":" in text else numeral(text), ""  # Timestamps are many, and never numbers.
    if number is None and (readings := date_readings(text)):
        return Value("date", readings[0], readings[1])
    if number is None and (readings := time_readings(text)):
        return Value("time", readings[0], readings[1])
    if number is None and (measured := _MEASURED.fullmatch(text)):
        number, unit = numeral(measured[1]), measured[measured.lastindex or 0]
    if number is None:
        return BAND if _BAND.fullmatch(text) else WORD
    point, comma, sign = number
    if abs(point or 0) > LARGEST or abs(comma or 0) > LARGEST:
        return WORD
    return Value("number", point, comma, unit or sign)
