"""The ways a number is written: signs, units, thousands separators and either decimal mark."""

import re

CURRENCY = (
    r"(?:[A-Z]{0,2}\$|[£¥¢₠-₿฿￥￡]|kr\.?|zł|Kč|Rs\.?"
    r"|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN)"
)
_NUMERAL = re.compile(
    rf"(?P<sign>[-+]?) ?(?:(?P<before>{CURRENCY}) ?(?P<late_sign>[-+]?))?"
    r"(?P<digits>[\d.,][\d.,' ]*(?<=[\d.,]))(?P<exponent>[eE][-+]?\d{1,3})?"
    rf" ?(?P<after>%|{CURRENCY})?"
)
_OTHER_SIGNS = "−–‐‑－＋％．，’"
_OTHER_SIGN = re.compile(f"[{_OTHER_SIGNS}]")
_PLAIN_SIGNS = str.maketrans(_OTHER_SIGNS, "-----+%.,'")
_LONGEST = 80


def _grammar(mark: str, separator: str) -> re.Pattern[str]:
    """Digits with this decimal mark, grouped in threes (or twos then three, as in India) or not at all."""
    grouped = rf"[1-9]\d{{0,2}}([{separator}' ])(?:(?:\d{{3}}\1)*|(?:\d\d\1)+)\d{{3}}"
    return re.compile(rf"(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+")


_WITH_POINT = _grammar(".", ",")
_WITH_COMMA = _grammar(",", ".")


Numeral = tuple[float | None, float | None, str]
"""A written number's value with a decimal point, with a decimal comma (None if impossible), and its unit."""


def tidy(text: str) -> str:
    """Normalise text: trim it, collapse its spaces, remove invisible characters and compose accents."""
    if not text.isascii():
        import unicodedata

        for invisible in "\ufeff\u200b\u200e\u200f\u2060\u00ad":
            text = text.replace(invisible, "")
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


def numeral(text: str) -> Numeral | None:
    """Read tidied text such as `-£1,200.50`, `7,5 %` or the accountant's `(300)`. None if it is no number."""
    if len(text) > _LONGEST:
        return None
    if _OTHER_SIGN.search(text):
        text = text.translate(_PLAIN_SIGNS)
    if text[:1] == "(" and text[-1] == ")":
        text = "-" + text[1:-1]
    match = _NUMERAL.fullmatch(text)
    if not match:
        return None
    sign, before, late_sign, digits, exponent, after = match.groups("")
    if (sign and late_sign) or (before and after):
        return None
    point = comma = None
    bare = sign + late_sign + digits.replace("'", "").replace(" ", "") + exponent
    # Adding zero turns -0.0 into 0.0.
    if _WITH_POINT.fullmatch(digits):
        point = float(bare.replace(",", "")) + 0.0
    # Nobody writes £1,200 or $1,200 to mean one and a fifth.
    is_thousands = point is not None and "," in digits and before.endswith(("£", "$", "¥", "₹"))
    if not is_thousands and _WITH_COMMA.fullmatch(digits):
        comma = float(bare.replace(".", "").replace(",", ".")) + 0.0
    return None if point is None and comma is None else (point, comma, before or after)
