"""One value typed by a person, read as the typist meant it."""

from collections.abc import Sequence
from functools import lru_cache

from treeprimer.reading.values.numerals import numeral, tidy

LARGEST = 1e12
SMALLEST = 1e-12


@lru_cache(maxsize=4096)  # every field of a table is read again at each edit
def typed_number(text: str) -> float:
    """The number meant: `85%` is 85 and `7,5` is 7.5. The ValueError is short enough to show in place."""
    text = tidy(text)
    if not text:
        raise ValueError("Type a number.")
    number = numeral(text)
    if number is None:
        raise ValueError("That is not a number. Try one like 7 or 7.5.")
    point, comma, _ = number
    # The site prints decimal points, so 1.234 is always a decimal. Only 1,234 is ambiguous.
    if point is not None and comma is not None and point != comma and "," in text:
        raise ValueError(f"That could be {point:.12g} or {comma:.12g}. Type the one you mean.")
    value = (comma if point is None else point) or 0.0
    if abs(value) > LARGEST:
        raise ValueError("That number is too big. Keep it within a million million.")
    if 0 < abs(value) < SMALLEST:
        raise ValueError("That number is too close to zero. Type 0 instead.")
    return value


def typed_category(text: str, known: Sequence[str]) -> str:
    """The one known category that differs only in capitals and spaces, or else the tidied text."""
    text = tidy(text)
    alike = {name for name in known if name.casefold() == text.casefold()}
    return alike.pop() if len(alike) == 1 else text
