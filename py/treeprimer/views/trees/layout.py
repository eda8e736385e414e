"""Cards joined by branches: the layout and drawing that every picture of a tree shares."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from treeprimer.views.actions import Attributes
from treeprimer.views.base.marks import STAR
from treeprimer.views.base.markup import Html, classes, el, escape, px
from treeprimer.views.base.svg import at, route, s_curve, svg
from treeprimer.views.base.text_size import text_width

TITLE = 13
"""The size of a card's title. The stylesheet sets the same."""
SMALL = 12
"""The size of all other text in a tree."""
LINE = 16
"""The line height of small text."""

_BETWEEN = 10
_BELOW = 46
_VALUE_ROOM = 24  # the extra height of a branch that is labelled with a value
_COLUMN = 720  # the width of a page's text, which a wider tree may go beyond
_MARGIN = 4
_FORK = 9
_IN_VIEW = 90  # how far from the centre of a phone's screen a leaf can be, and still show whole


@dataclass(frozen=True)
class Branch:
    """The line that leads to a card. `share` of all the rows go this way, which sets its thickness.

    If the label `is_value`, it sits just above its card, where any number of siblings have room for theirs.
    """

    label: str
    share: float
    cls: str = ""
    attributes: Attributes | None = None
    is_value: bool = False


@dataclass(frozen=True)
class Card:
    """One node, with its origin at the middle of its top edge. `parent` is the index of an earlier card."""

    key: str
    width: float
    height: float
    drawing: Html
    parent: int = -1
    branch: Branch | None = None
    cls: str = ""
    walker: str = ""  # the identity of a traced row that ends here, and walks down from the root


def centres(parents: Sequence[int], widths: Sequence[float]) -> list[float]:
    """Where each card's middle goes, with the root at 0 and each parent midway between its outer children.

    Parents must come before their children, and siblings from left to right.
    """
    children: list[list[int]] = [[] for _ in parents]
    for index, parent in enumerate(parents[1:], 1):
        children[parent].append(index)
    # A subtree's outline is its left and right edge on each level.
    # Siblings are placed as close together as their outlines allow.
    outlines: dict[int, list[tuple[float, float]]] = {}
    offsets = [0.0] * len(parents)
    for index in reversed(range(len(parents))):
        outline = [(-widths[index] / 2, widths[index] / 2)]
        if children[index]:
            first, *others = children[index]
            below = outlines.pop(first)
            for child in others:
                added = outlines.pop(child)
                shift = offsets[child] = (
                    max(a[1] - b[0] for a, b in zip(below, added, strict=False)) + _BETWEEN
                )
                added = [(low + shift, high + shift) for low, high in added]
                shared = [(a[0], b[1]) for a, b in zip(below, added, strict=False)]
                below = shared + below[len(shared) :] + added[len(shared) :]
            middle = offsets[children[index][-1]] / 2
            for child in children[index]:
                offsets[child] -= middle
            outline += [(low - middle, high - middle) for low, high in below]
        outlines[index] = outline
    for index, parent in enumerate(parents[1:], 1):
        offsets[index] += offsets[parent]
    return offsets


def diagram(cards: Sequence[Card], label: str, interactive: bool = False, name: str = "") -> Html:
    """The cards as a tree, in a wrapper that pans if the column is too narrow to read it.

    A second tree in one figure needs a `name`, to keep its keys apart from the first one's.
    """
    values = [card.branch.label if card.branch and card.branch.is_value else "" for card in cards]
    widths = [max(card.width, _pill_width(value)) for card, value in zip(cards, values, strict=True)]
    below = _BELOW + _VALUE_ROOM * any(values)
    xs = centres([card.parent for card in cards], widths)
    low = min(x - room / 2 for x, room in zip(xs, widths, strict=True)) - _MARGIN
    width = max(x + room / 2 for x, room in zip(xs, widths, strict=True)) + _MARGIN - low
    xs = [x - low for x in xs]

    levels: list[int] = []
    heights: dict[int, float] = {}
    for card in cards:
        levels.append(levels[card.parent] + 1 if levels else 0)
        heights[levels[-1]] = max(heights.get(levels[-1], 0), card.height)
    tops = [float(_MARGIN)]
    for level in range(len(heights)):
        tops.append(tops[-1] + heights[level] + below)

    parts, walkers = [], []
    for card, x, level in zip(cards, xs, levels, strict=True):
        if card.branch:
            start = xs[card.parent], tops[level - 1] + cards[card.parent].height
            parts.append(_branch(name + card.key, card.branch, start, (x, tops[level])))
    for card, x, level in zip(cards, xs, levels, strict=True):
        place = at(x, tops[level])
        parts.append(
            el("g", card.drawing, cls=classes("tp-moves", card.cls), style=place, data_key=name + card.key)
        )
        if card.walker:
            walkers.append(
                _walker(cards, card, [(x, tops[level]) for x, level in zip(xs, levels, strict=True)])
            )
    height, wide = tops[-1] - below + _MARGIN, width > 280
    # A window that is too narrow opens on the root, or as near it as still shows where a traced row ends.
    end = next((x for card, x in zip(cards, xs, strict=True) if card.walker), xs[0])
    focus = min(max(xs[0], end - _IN_VIEW), end + _IN_VIEW)
    window = el(
        "div",
        el(
            "div",
            el("span", cls="tp-tree-start", style=f"--x:{px(100 * focus / width)}%"),
            svg(width, height, parts, walkers, label=label, interactive=interactive, cls="tp-tree"),
            cls="tp-tree-sheet",
            style=f"--w:{px(width)}px",
        ),
        cls="tp-scroll tp-tree-window",
        data_pan=True,
        # A keyboard must be able to scroll a tree that a phone cannot show whole.
        **({"tabindex": "0", "role": "group", "aria_label": "Scrolling tree"} if wide else {}),
    )
    hint = el(
        "div",
        "‹ Drag or scroll sideways ›",
        cls="tp-tree-hint",
        style=f"--w:{px(width)}px",
        aria_hidden="true",
    )
    return el(
        "div", window, wide and hint, cls=classes("tp-tree-view", width > _COLUMN and "tp-tree-view--wide")
    )


def _walker(cards: Sequence[Card], end: Card, places: Sequence[tuple[float, float]]) -> Html:
    """A star on top of a card, with the route that leads there from the root."""
    index = cards.index(end)
    x, y = places[index]
    points: list[tuple[float, float]] = []
    while (parent := cards[index].parent) >= 0:
        (x1, y1), (x2, y2) = places[parent], places[index]
        bend = x1 + (_FORK if x2 > x1 else -_FORK), y2 - _BELOW
        points, index = [(x1, y1), *s_curve(bend, (x2, y2)), *points], parent
    star = el("path", d=STAR, cls="tp-star", transform="scale(.7)")
    return el("g", star, cls="tp-walker", style=at(x, y), data_identity=end.walker, data_route=route(points))


def _pill_width(label: str) -> float:
    return text_width(label, SMALL, bold=True) + 12


def _branch(key: str, branch: Branch, start: tuple[float, float], end: tuple[float, float]) -> Html:
    (x1, y1), (x2, y2) = start, end
    x1 += max(-_FORK, min(x2 - x1, _FORK))
    foot = y2 - _VALUE_ROOM * branch.is_value
    bend, middle = px(foot - _BELOW), px(foot - _BELOW / 2)
    curve = f"M{px(x1)} {px(y1)}V{bend}C{px(x1)} {middle} {px(x2)} {middle} {px(x2)} {px(foot)}"
    place = at((x1 + x2) / 2, y2 - _BELOW / 2)
    if branch.is_value:
        curve, place = f"{curve}V{px(y2)}", at(x2, y2 - 16)
    pill = _pill_width(branch.label)
    drawing = (
        f'<path d="{curve}" class="tp-edge tp-moves" stroke-width="{px(1.5 + 9 * branch.share)}"></path>'
        f'<g class="tp-moves" style="{place}">'
        f'<rect x="{px(-pill / 2)}" y="-9.5" width="{px(pill)}" height="19" rx="9.5" class="tp-pill"></rect>'
        f'<text y="3.8">{escape(branch.label)}</text></g>'
    )
    attributes = {"data_key": f"branch:{key}", **(branch.attributes or {})}
    return el("g", Html(drawing), cls=classes("tp-branch", branch.cls), **attributes)


@lru_cache(maxsize=256)
def box(width: float, height: float, radius: float = 7, **more: object) -> Html:
    """A card's outline."""
    return el("rect", x=-width / 2, width=width, height=height, rx=radius, cls="tp-card", **more)
