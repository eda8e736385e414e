"""The number that a reader means by what they type in an answer field."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from treeprimer.reading.typed import typed_number
from treeprimer.reading.values.numerals import numeral, tidy

if TYPE_CHECKING:
    from treeprimer.exercises.marking.steps import Step

_FRACTION_SIGN = re.compile("[¼-¾⅐-⅞]")
_MIXED_NUMBER = re.compile(r"([-−]?)(\d+) (\d+ ?/ ?\d+)")
_CLOSING_WORDS = re.compile(r"(.*[\d.%]) ?([^\W\d_][^\d/]*)")


class Typed(NamedTuple):
    """A number, and how many decimals it was written with. A fraction is exact, and has None."""

    value: float
    decimals: int | None


def read(text: str, step: Step) -> Typed:
    """Read `5/8`, `½`, `0.625`, `0,625`, `62.5%` or `150 minutes`. The ValueError is for the reader."""
    text = tidy(_FRACTION_SIGN.sub(_spelt_out, text).replace("⁄", "/")).removeprefix("=").strip()
    if step.unit and step.unit != "%":
        text = text.removesuffix(step.unit).strip()
    if (found := _CLOSING_WORDS.fullmatch(text)) and not numeral(text):
        words = found[2].lower().removesuffix(".")
        if words in ("percent", "per cent"):
            text = found[1] + "%"
        elif _is_unit(words, step):
            text = found[1]
        elif step.unit:
            raise ValueError(f"That could not be read. Give a number, in {step.unit}.")
    try:
        return _number(text, step)
    except ValueError:
        example = "a number such as 0.25, or a fraction such as 1/4" if step.places else "a whole number"
        raise ValueError(f"That could not be read. Type {example}.") from None


def _spelt_out(sign: re.Match[str]) -> str:
    import unicodedata

    return " " + unicodedata.normalize("NFKC", sign[0])


def _is_unit(words: str, step: Step) -> bool:
    """Whether the words are the step's unit, whole or shortened. With no unit, a count may name its rows."""
    stem = words.removesuffix("s")
    if step.unit:
        unit = step.unit.lower()
        return bool(stem) and (unit.startswith(stem) or stem == unit[0] + unit.removesuffix("s")[-1:])
    return stem == "bit" if step.places else stem in ("row", "student") or words == step.label.lower()


def _number(text: str, step: Step) -> Typed:
    whole = 100 if step.unit == "%" else 1
    is_percent = text.endswith("%")
    scale = whole / 100 if is_percent else 1
    if mixed := _MIXED_NUMBER.fullmatch(text.removesuffix("%").strip()):
        return Typed((-1 if mixed[1] else 1) * (int(mixed[2]) + _fraction(mixed[3])) * scale, None)
    if "/" in text:
        return Typed(_fraction(text.removesuffix("%")) * (scale if is_percent else whole), None)
    point, comma, _ = numeral(text) or (None, None, "")
    if point is not None and comma is not None and "," in text:
        # Only "1,000" and its kind could be either, and the step knows whether it asked for decimals.
        value = comma if step.places else point
    else:
        value = typed_number(text)
    digits = re.search(r"[.,](\d*) ?%?$", text)
    decimals = (len(digits[1]) if digits else 0) + (2 if scale < 1 else 0)
    return Typed(value * scale, None if "e" in text.lower() else decimals)


def _fraction(text: str) -> float:
    top, _, bottom = text.partition("/")
    if not (divisor := typed_number(bottom)):
        raise ValueError("A fraction cannot have 0 underneath.")
    return typed_number(top.replace("- ", "-")) / divisor
