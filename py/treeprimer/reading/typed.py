"""One value typed by a person, read as the typist meant it."""

from collections.abc import Sequence
from functools import lru_cache

from treeprimer.core.formats import number_text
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
        raise ValueError("That is not a number. Try one like 7 or 7.5, with no unit.")
    point, comma, _ = number
    # The site prints decimal points, so 1.234 on its own is a decimal. Only 1,234 is ambiguous.
    if point is not None and comma is not None and point != comma and "," in text:
        raise ValueError(_which(point, comma))
    value = (comma if point is None else point) or 0.0
    if abs(value) > LARGEST:
        raise ValueError("That number is too big. Keep it within a million million.")
    if 0 < abs(value) < SMALLEST:
        raise ValueError("That number is too close to zero. Type 0 instead.")
    return value


def is_number(text: str) -> bool:
    try:
        typed_number(text)
    except ValueError:
        return False
    return True


def doubtful_points(column: Sequence[str]) -> dict[str, str]:
    """A message for each text such as `1.800 €`, if the column's other numbers are nearer 1800 than 1.8."""
    doubtful = {text: readings for text in column if (readings := _point_readings(text))}
    if not doubtful:
        return {}
    sizes = sorted(abs(typed_number(text)) for text in column if text not in doubtful and is_number(text))
    usual = sizes[len(sizes) // 2] if sizes else 0
    # Nearer by ratio: the dividing line is the geometric mean of the two readings.
    return {text: _which(*both) for text, both in doubtful.items() if usual**2 > both[0] * both[1]}


@lru_cache(maxsize=4096)
def _point_readings(text: str) -> tuple[float, float] | None:
    """Both values of a number whose point could mark thousands, unless the site itself writes it that way."""
    point, comma, _ = numeral(tidy(text)) or (None, None, "")
    return (point, comma) if point and comma and point != comma and text != number_text(point) else None


def _which(point: float, comma: float) -> str:
    return f"That could be {point:.12g} or {comma:.12g}. Type the one you mean."


def typed_category(text: str, known: Sequence[str]) -> str:
    """The one known category that differs only in capitals and spaces, or else the tidied text."""
    text = tidy(text)
    alike = {name for name in known if name.casefold() == text.casefold()}
    return alike.pop() if len(alike) == 1 else text
