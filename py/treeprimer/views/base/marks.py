"""One colour and one shape for each class, the same in every figure."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from treeprimer.core.values.classes import as_classes
from treeprimer.views.base.markup import Child, Html, classes, el, join, px

_ANCHORS = {
    **dict.fromkeys(("fail", "no", "false", "0"), 0),
    **dict.fromkeys(("pass", "yes", "true", "1"), 1),
}

STAR = "M0-12 3.3-4.5 11.4-3.7 5.3 1.7 7.1 9.7 0 5.6-7.1 9.7-5.3 1.7-11.4-3.7-3.3-4.5z"
"""Path data for the mark of a new row, whose class is not known."""

_T = 0.4  # half the thickness of the plus and the cross
_PLUS = ((-_T, -1.1), (_T, -1.1), (_T, -_T), (1.1, -_T), (1.1, _T), (_T, _T))
_PLUS_CORNERS = (*_PLUS, *((-x, -y) for x, y in _PLUS))
# The corners of each shape at radius 1, scaled so that all look the same size. The circle has none.
_SHAPES: tuple[tuple[tuple[float, float], ...], ...] = (
    ((-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)),
    (),
    ((0, -1.3), (1.2, 0.85), (-1.2, 0.85)),
    ((0, -1.22), (1.22, 0), (0, 1.22), (-1.22, 0)),
    ((0, 1.3), (-1.2, -0.85), (1.2, -0.85)),
    _PLUS_CORNERS,
    ((0, -1.12), (1.07, -0.35), (0.66, 0.91), (-0.66, 0.91), (-1.07, -0.35)),
    tuple(((x - y) * 0.71, (x + y) * 0.71) for x, y in _PLUS_CORNERS),
)


def slots(names: Sequence[object]) -> list[int]:
    """The slot (colour and shape) of each class, given the classes in sorted order.

    Fail and No are always the orange square, and Pass and Yes the blue circle, whichever other classes an
    edit adds or removes. The rest take the free slots in order.
    """
    anchored: dict[int, int] = {}
    for index, name in enumerate(names):
        slot = _ANCHORS.get(str(name).lower())
        if slot is not None and slot not in anchored.values():
            anchored[index] = slot
    free = iter(range(2 if anchored else 0, len(names) + 2))
    return [anchored[index] if index in anchored else next(free) for index in range(len(names))]


def colour(slot: int) -> str:
    """The CSS class that sets `--c`, `--c-soft` and `--c-text` for a slot."""
    return f"tp-c{slot % 8}"


@lru_cache(maxsize=256)
def outline(slot: int, radius: float) -> str:
    """SVG path data for a slot's shape, centred on the current point.

    There are eight colours and eight shapes. Slots beyond the eighth reuse them in new combinations.
    """
    corners = _SHAPES[(slot + slot // 8) % 8]
    if not corners:
        r, across = px(radius), px(2 * float(px(radius)))
        return f"m-{r} 0a{r} {r} 0 1 1 {across} 0a{r} {r} 0 1 1 -{across} 0z"
    steps = zip(((0.0, 0.0), *corners), corners, strict=False)
    return "m" + " ".join(f"{px((x - u) * radius)} {px((y - v) * radius)}" for (u, v), (x, y) in steps) + "z"


def marks(
    slot: int, points: Iterable[tuple[float, float]], radius: float = 3, cls: str = "", **attributes: object
) -> Html:
    """Any number of one class's marks as a single path. The class `tp-mark--hollow` draws outlines."""
    data = _repeated(outline(slot, radius), tuple(points))
    return el("path", d=data, cls=classes("tp-mark", colour(slot), cls), **attributes)


@lru_cache(maxsize=64)  # a slider redraws the same points over a new model
def _repeated(shape: str, points: tuple[tuple[float, float], ...]) -> str:
    return "".join([f"M{x:.1f} {y:.1f}{shape}" for x, y in points])


def mark(slot: int, x: float, y: float, radius: float = 5, cls: str = "", **attributes: object) -> Html:
    """One class mark, centred on a point."""
    return marks(slot, [(x, y)], radius, cls, **attributes)


def icon(*drawing: Child) -> Html:
    """A drawing that sits in a line of HTML text. It is 14 units across and centred on the origin."""
    return el("svg", drawing, viewBox="-7 -7 14 14", cls="tp-icon", aria_hidden="true")


@lru_cache(maxsize=512)
def chip(slot: int, name: str) -> Html:
    """A class's name in its colour, after its mark, for use in HTML."""
    return el("span", icon(mark(slot, 0, 0, 5)), name, cls=f"tp-chip {colour(slot)}")


def unnamed_chip(slot: int, name: str) -> Html:
    """A class's mark alone, where its name has no room. Screen readers still get the name."""
    return join(icon(mark(slot, 0, 0, 6.5)), el("span", name, cls="tp-sr"))


def chips(names: Sequence[object]) -> list[Html]:
    """A chip for each class. Its colour follows the stored value, and its words are the class's name."""
    return list(map(chip, slots(names), as_classes(names).names))


def legend(names: Sequence[object], *extras: Child) -> Html:
    """A figure's legend: a chip for each class, then any other entries."""
    return el("div", chips(names), [el("span", extra) for extra in extras if extra], cls="tp-legend")


def name_tip(name: str | None) -> Html | None:
    """A tooltip for the mark of a row that has a name. A saved figure leaves it out."""
    return el("title", name, cls="tp-row-name") if name else None


@lru_cache(maxsize=512)
def numbered(slot: int, label: int) -> Html:
    """A row's mark with the row's number in it."""
    shape = (slot + slot // 8) % 8
    # In a triangle the number moves towards the base, where there is more room.
    drop = 4.2 + {2: 2.2, 4: -2.2}.get(shape, 0)
    size = 9 if shape < 2 else 9 * 0.94
    cls = "tp-numeral" if shape < 2 else f"tp-numeral tp-numeral--backed {colour(slot)}"
    return Html(
        f'<path d="M0 0{outline(slot, size)}" class="tp-mark tp-mark--big {colour(slot)}"></path>'
        f'<text x="0" y="{px(drop)}" class="{cls}">{label:d}</text>'
    )
