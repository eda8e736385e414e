"""The parts that figures are drawn from: text, scales, axes and the wrapper."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias, TypeVar

import numpy as np

from treeprimer.core.formats import number
from treeprimer.views.base.markup import Child, Html, classes, el, escape, in_reading_order, join, px
from treeprimer.views.base.text_size import FONT, fit, text_width

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

WIDTH = 420
"""The width of a plot in SVG units. At this width, text of size `FONT` is 11 pixels high on a phone."""
TICK_LINE = 15
"""The line height of a tick's label."""

Ticks: TypeAlias = Sequence[tuple[float, str]]
Position = TypeVar("Position", float, np.ndarray)


def text(x: float, y: float, words: Child, cls: str = "", anchor: str = "middle", **more: object) -> Html:
    """A label whose baseline is at `y`. Classes: tp-muted, tp-strong, tp-halo, tp-tinted."""
    return el("text", words, x=x, y=y, cls=cls or None, text_anchor=anchor, **more)


def line(x1: float, y1: float, x2: float, y2: float, cls: str, **more: object) -> Html:
    """A straight line. Classes: tp-grid, tp-axis, tp-cut, tp-curve."""
    return polyline([(x1, y1), (x2, y2)], cls, **more)


def polyline(points: Iterable[tuple[float, float]], cls: str = "tp-curve", **more: object) -> Html:
    """A line through the points, in the colour `--c` or else the accent colour."""
    data = "L".join([f"{px(x)} {px(y)}" for x, y in points])
    return el("path", d=data and "M" + data, cls=cls, **more)


def rect(x: float, y: float, width: float, height: float, cls: str, **more: object) -> Html:
    """A rectangle from one corner; a negative width or height runs the other way."""
    x, y = min(x, x + width), min(y, y + height)
    return el("rect", x=x, y=y, width=abs(width), height=abs(height), cls=cls, **more)


def at(x: float, y: float) -> str:
    """A `style` that positions a group. With the class `tp-moves`, a change of position is animated."""
    return f"transform:translate({px(x)}px,{px(y)}px)"


def route(points: Iterable[tuple[float, float]]) -> str:
    """A `data-route`: the points, in the drawing's own units, that a mark passes on the way to its place."""
    return ",".join([f"{px(x)} {px(y)}" for x, y in points])


def s_curve(start: tuple[float, float], end: tuple[float, float]) -> list[tuple[float, float]]:
    """Points along a branch: the cubic curve that leaves `start` and reaches `end` going straight down."""
    (x1, y1), (x2, y2) = start, end
    return [
        (x1 + (x2 - x1) * t * t * (3 - 2 * t), y1 + (y2 - y1) * t * (1.5 - 1.5 * t + t * t))
        for t in (0, 0.2, 0.4, 0.6, 0.8, 1)
    ]


def nice_step(span: float, count: int = 5) -> float:
    """1, 2 or 5 times a power of ten: the step that cuts `span` into about `count` pieces."""
    rough = span / count if span > 0 else 1.0
    power = math.floor(math.log10(rough))
    lead = rough / 10.0**power
    return float(f"{1 if lead < 1.45 else 2 if lead < 3.2 else 5 if lead < 7.1 else 10}e{power}")


def nice_domain(low: float, high: float, count: int = 5) -> tuple[float, float]:
    """Round numbers that enclose `low` and `high`, and are never equal."""
    if high - low <= abs(high) * 1e-12:
        room = max(1.0, abs(high) * 1e-3)
        low, high = low - room, high + room
    step = nice_step(high - low, count)
    return _multiple(math.floor(low / step + 1e-9), step), _multiple(math.ceil(high / step - 1e-9), step)


def _multiple(times: int, step: float) -> float:
    return float(f"{times * step:.15g}")


@dataclass(frozen=True)
class Scale:
    """A linear map from data values (`low` to `high`) to SVG units (`start` to `end`)."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: Position) -> Position:
        return self.start + (value - self.low) * (self.end - self.start) / (self.high - self.low or 1.0)

    def clamped(self, value: float) -> float:
        """The position of a value, or of the nearer end if the value is out of range."""
        return self(min(max(value, self.low), self.high))

    def all_clamped(self, values: ArrayLike) -> list[float]:
        """The same for many values at once."""
        return self(np.minimum(np.maximum(values, self.low), self.high)).tolist()

    def ticks(self, count: int = 5, label: Callable[[float], str] | None = None) -> Ticks:
        """About `count` round values, each with its label."""
        step = nice_step(self.high - self.low, count)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        decimals = max(0, -math.floor(math.log10(step) + 1e-9))
        values = [_multiple(times, step) for times in range(first, last + 1)]
        return [(value, label(value) if label else number(value, decimals)) for value in values]


@dataclass(frozen=True)
class Frame:
    """A plot's two scales and its drawn axes. Make one with `frame`."""

    x: Scale
    y: Scale
    width: float
    height: float
    axes: Html

    def area(self, cls: str = "tp-area", **more: object) -> Html:
        """A rectangle over the whole plot area, invisible by default, for catching clicks."""
        x, y = self.x, self.y
        return rect(x.start, y.end, x.end - x.start, y.start - y.end, cls, **more)

    def svg(self, *children: Child, label: str, interactive: bool = False) -> Html:
        """The axes with the children drawn over them."""
        size = self.width, self.height
        return svg(*size, self.axes, children, label=label, interactive=interactive)


def frame(
    x_domain: tuple[float, float],
    y_domain: tuple[float, float],
    x_label: str = "",
    y_label: str = "",
    *,
    x_ticks: Ticks | None = None,
    y_ticks: Ticks | None = None,
    y_format: Callable[[float], str] | None = None,
    height: float = 260,
    right: float = 16,
    top: float = 0,
    grid: bool = True,
) -> Frame:
    """Lay out a plot. The y label is written horizontally above its axis, and `top` adds room above that.

    Ticks are (value, label) pairs, and are round numbers unless given. A label can have several lines, and
    the plot grows to hold them. Labels that would touch are left out.
    """
    bottom = height - (45 if x_label else 27)
    y = Scale(*y_domain, bottom, top + (32 if y_label else 12))
    y_ticks = y.ticks(5 if height > 200 else 3, y_format) if y_ticks is None else y_ticks
    left = left_margin(y_ticks)
    x = Scale(*x_domain, left, WIDTH - right)
    x_ticks = x.ticks(6) if x_ticks is None else x_ticks
    height += TICK_LINE * max([label.count("\n") for _, label in x_ticks], default=0)

    axes = _axes(x, y, tuple(x_ticks), tuple(y_ticks), x_label, y_label, height, top, grid)
    return Frame(x, y, WIDTH, height, axes)


@lru_cache(maxsize=64)  # a drag seldom changes the axes
def _axes(
    x: Scale,
    y: Scale,
    x_ticks: Ticks,
    y_ticks: Ticks,
    x_label: str,
    y_label: str,
    height: float,
    top: float,
    grid: bool,
) -> Html:
    left, bottom = x.start, y.start
    labels = _labels_below(x, x_ticks, bottom + 21) + _labels_beside(y, y_ticks, left - 8)
    stubs = "".join(f"M{px(x(value))} {px(bottom)}v4" for value, _ in x_ticks)
    rules = "".join(f"M{px(left)} {px(y(value))}H{px(x.end)}" for value, _ in y_ticks)
    x_label = fit(x_label, x.end - left, 1, bold=True)[0]
    y_label = fit(y_label, WIDTH - 4, 1, bold=True)[0]
    return el(
        "g",
        grid and el("path", d=rules, cls="tp-grid"),
        el("path", d=f"M{px(left)} {px(bottom)}H{px(x.end)}{stubs}", cls="tp-axis"),
        el("g", Html(labels), cls="tp-muted", text_anchor="middle"),
        x_label and text((left + x.end) / 2, height - 6, x_label, "tp-strong"),
        y_label and text(1, top + 15, y_label, "tp-strong", "start"),
        aria_hidden="true",
        cls="tp-axes",
    )


def left_margin(y_ticks: Ticks) -> float:
    """The left margin that a plot needs for these labels on its y axis."""
    return 12 + max([text_width(words) for _, label in y_ticks for words in label.split("\n")], default=4)


def _labels_below(x: Scale, ticks: Ticks, baseline: float) -> str:
    drawn, free = "", dict[int, float]()  # for each line of labels, the x at which free space starts
    for value, label in ticks:
        for order, words in enumerate(label.split("\n")):
            half = text_width(words) / 2
            middle = min(max(x(value), half), WIDTH - half)
            if words and middle - half >= free.get(order, -math.inf):
                drawn += (
                    f'<text x="{px(middle)}" y="{px(baseline + order * TICK_LINE)}">{escape(words)}</text>'
                )
                free[order] = middle + half + 5
    return drawn


def _labels_beside(y: Scale, ticks: Ticks, end: float) -> str:
    drawn, free = "", math.inf
    for value, label in sorted(ticks):
        lines = label.split("\n")
        reach = (len(lines) - 1) * TICK_LINE / 2
        if y(value) + reach <= free:
            for order, words in enumerate(lines):
                place = f'x="{px(end)}" y="{px(y(value) - reach + order * TICK_LINE)}" dy=".35em"'
                drawn += f'<text {place} text-anchor="end">{escape(words)}</text>'
            free = y(value) - reach - FONT
    return drawn


def svg(
    width: float, height: float, *children: Child, label: str, interactive: bool = False, cls: str = ""
) -> Html:
    """A drawing that scales with its column. Set `interactive` if anything in it can take focus."""
    return el(
        "svg",
        children,
        viewBox=f"0 0 {px(width)} {px(height)}",
        cls=classes("tp-svg", cls or "tp-plot"),
        style=f"--w:{px(width)}px",
        role="group" if interactive else "img",
        aria_label=label,
    )


def figure(
    *children: Child, caption: Child, description: Child = None, cls: str = "", **more: object
) -> Html:
    """A finished figure.

    `caption` is the short text that everyone sees, and that is read out when it changes. `description`
    gives screen readers whatever else the drawing shows.
    """
    said = join(caption)
    words = (
        said and el("span", said, data_announce=True),
        description and el("div", description, cls="tp-sr"),
    )
    whole = el("figure", children, el("figcaption", words), cls=classes("tp-figure", cls), **more)
    return in_reading_order(whole)
