"""The common ways to write a date, as days since 1970."""

from __future__ import annotations

import datetime
import re
from functools import lru_cache

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:n]: month for month, name in enumerate(_MONTH_NAMES.split(), 1) for n in (3, 4, 9)}
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_NAME = r"(?P<month>[a-z]{3,9})\.?"
_WEEKDAYS = "mon|tue|wed|thu|fri|sat|sun"
_WEEKDAY = rf"(?:(?:{_WEEKDAYS})[a-z]{{0,6}},? )?"
FIRST_WORDS = "|".join([_WEEKDAYS, *(name[:3] for name in _MONTH_NAMES.split())])
_DAY_AND_TIME = re.compile(
    r"(?P<date>[^:]*\d)"
    r"(?:(?:t|,? |,? at )(?P<clock>\d\d?:[0-5]\d)(?::(?P<second>[0-5]\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt)?(?P<zone>[-+]\d\d?:?(?:\d\d)?)?)?"
)
_ZONE = re.compile(r"([-+])(\d\d?):?(\d\d)?")
_SPELLINGS = [
    re.compile(_WEEKDAY + spelling)
    for spelling in (
        r"(?P<year>[12]\d{3})([-/.])(?P<month>\d\d?|[a-z]{3})\2(?P<day>\d\d?)",
        r"(?P<day>\d\d?)(?P<either>[-/])(?P<month>\d\d?)\2(?P<year>[12]\d{3}|\d\d)",
        r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>[12]\d{3}|(?<=\d\d\.\d\d\.)\d\d)",
        rf"{_DAY}(?: of |\. |[-/ ]?){_NAME},?[-/ ]?(?P<year>[12]\d{{3}}|\d\d)",
        rf"{_NAME}[-/ ]{_DAY}(?:, ?|[-/ ])(?P<year>[12]\d{{3}}|\d\d)",
        r"(?P<year>(?:19|20)\d\d)[-/](?P<month>\d\d)",
        r"(?P<month>\d\d?|[a-z]{3,9})[-/ ](?<!\d )(?P<year>(?:19|20)\d\d)",
    )
]
_EPOCH = datetime.date(1970, 1, 1).toordinal()
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30).toordinal()
_END_OF_2039 = 25_567.0

Readings = tuple[float | None, float | None]


def date_readings(text: str, latest: float = _END_OF_2039) -> Readings | None:
    """The date read day first and month first (None where impossible), or None if it is not a date.

    A two-digit year is read as 20xx if that puts the date before the day `latest`, and otherwise as 19xx.
    """
    match = _DAY_AND_TIME.fullmatch(text.lower()) if 6 <= len(text) <= 60 else None
    if not match:
        return None
    date, clock, second, half, zone = match.groups()
    if not (days := _day_readings(date, latest)) or not clock:
        return days
    minutes = _minute_of_day(clock, half, zone)
    if minutes is None:
        return None
    time = (60 * minutes + float(second or 0)) / 86_400
    first, other = days
    return None if first is None else first + time, None if other is None else other + time


@lru_cache(maxsize=4096)
def _day_readings(text: str, latest: float) -> Readings | None:
    """Parse a date that has no time. It is cached, since many timestamps share one date."""
    for spelling in _SPELLINGS:
        if match := spelling.fullmatch(text):
            part = match.groupdict()
            year, day = int(part["year"]), int(part.get("day", 1))
            month = int(part["month"]) if part["month"].isdecimal() else _MONTHS.get(part["month"], 0)
            first = _days(year, month, day, latest)
            second = _days(year, day, month, latest) if "either" in part else first
            return None if first is None and second is None else (first, second)
    return None


def date_from_number(number: float) -> float | None:
    """A date that was stored as a number: 20240131, a year, or a spreadsheet's count of days."""
    if number % 1 == 0 and 1e7 <= number < 3e7:
        return _days(int(number // 10_000), int(number // 100 % 100), int(number % 100))
    if number % 1 == 0 and 1000 <= number < 3000:
        return _days(int(number), 1, 1)
    return number + _SPREADSHEET_EPOCH - _EPOCH if 3000 <= number < 100_000 else None


def _days(year: int, month: int, day: int, latest: float = _END_OF_2039) -> float | None:
    if year < 100:
        recent = _days(2000 + year, month, day)
        return recent if recent is None or recent < latest else _days(1900 + year, month, day)
    try:
        return float(datetime.date(year, month, day).toordinal() - _EPOCH)
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def _minute_of_day(clock: str, half: str | None, zone: str | None) -> int | None:
    """Minutes since midnight, moved to UTC if a time zone is given."""
    hour, minute = map(int, clock.split(":"))
    if hour > (12 if half else 24):
        return None
    if half:
        hour = hour % 12 + 12 * (half == "pm")
    if offset := _ZONE.fullmatch(zone or ""):
        minute -= (60 * int(offset[2]) + int(offset[3] or 0)) * (1 if offset[1] == "+" else -1)
    return 60 * hour + minute
