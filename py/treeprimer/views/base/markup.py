"""Building HTML and SVG safely: every piece of text in a figure is escaped here."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable
from functools import lru_cache
from os import PathLike
from typing import TypeAlias

Child: TypeAlias = "str | int | Iterable[Child] | None"

_VOID = frozenset({"input", "br", "hr", "col", "img", "wbr"})
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"


class Html(str):
    """Markup that is safe to show. Any other string is treated as text, and escaped."""

    __slots__ = ()

    def __add__(self, other: str) -> Html:
        return join(self, other)

    def __radd__(self, other: str) -> Html:
        return join(other, self)

    def _repr_html_(self) -> str:
        """The markup. In Jupyter it brings its styles, because a notebook lacks the site's stylesheets."""
        ipython = sys.modules.get("IPython")
        if not (ipython and ipython.get_ipython()):
            return self
        from treeprimer.views.standalone.styles import styled

        return styled(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the figure, with its legend and caption, to an SVG file."""
        from treeprimer.views.standalone.svg_file import save

        save(self, path)


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def escape(value: object) -> Html:
    """Any value as text that is safe in an element or a quoted attribute. `Html` passes unchanged."""
    return value if isinstance(value, Html) else Html(_escaped(str(value)))


def _flatten(children: Iterable[Child], parts: list[str]) -> list[str]:
    for child in children:
        if type(child) is Html:
            parts.append(child)
        elif child is None or child is False:
            continue
        elif isinstance(child, str):
            parts.append(child if isinstance(child, Html) else _escaped(str(child)))
        elif hasattr(child, "__iter__"):
            _flatten(child, parts)
        else:
            parts.append(_escaped(str(child)))
    return parts


def join(*children: Child, separator: str = "") -> Html:
    """Pieces one after another. Text is escaped, lists are flattened, and None and False are left out."""
    return Html((separator and escape(separator)).join(_flatten(children, [])))


def el(tag: str, /, *children: Child, **attributes: object) -> Html:
    """One element, with its children treated as by `join`.

    `cls` is the class, and underscores in other names become hyphens (a trailing one is dropped, as in
    `for_`). An attribute that is None or False is left out, and True stands alone, as in `disabled`. A dict
    becomes JSON. A float is taken to be a coordinate and rounded, so pass a data value as a string.
    """
    opening = tag
    for name, value in attributes.items():
        if type(value) is float or type(value) is int or (type(value) is str and len(value) < 60):
            opening += _familiar_attribute(name, value)
        elif value is not None and value is not False:
            opening += _attribute(name, value)
    if tag in _VOID:
        return Html(f"<{opening}>")
    return Html(f"<{opening}>{''.join(_flatten(children, [])) if children else ''}</{tag}>")


def _attribute(name: str, value: object) -> str:
    if isinstance(value, float):
        shown = px(value)
    elif isinstance(value, dict):
        shown = _escaped(json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_plain))
    else:
        shown = "" if value is True else _escaped(str(value))
    return f' {"class" if name == "cls" else name.rstrip("_").replace("_", "-")}="{shown}"'


# Cached, because most of a figure's short attributes stay the same from one edit to the next.
_familiar_attribute = lru_cache(maxsize=2048, typed=True)(_attribute)


def _plain(value: object) -> object:
    """A numpy number as the Python number that JSON accepts."""
    return value.item()  # type: ignore[attr-defined]


def in_reading_order(markup: Html) -> Html:
    """The markup with Unicode isolation marks around each Arabic or Hebrew name.

    Without them, a right-to-left name also reverses the text beside it, such as "≥ 3".
    """
    if not re.search(_RIGHT_TO_LEFT, markup):
        return markup
    name = f"{_RIGHT_TO_LEFT}(?:[ 0-9…._/-]*{_RIGHT_TO_LEFT})*"
    tag_or_name = f"<[^>]*>|({name})"
    return Html(
        re.sub(tag_or_name, lambda found: f"\u2068{found[1]}\u2069" if found[1] else found[0], markup)
    )


def classes(*names: object) -> str:
    """A class attribute from the names that are not empty, None or False."""
    return " ".join([str(name) for name in names if name])


@lru_cache(maxsize=4096)
def px(value: float) -> str:
    """A coordinate, to a tenth of a unit."""
    text = f"{value:.1f}".removesuffix(".0")
    return "0" if text == "-0" else text
