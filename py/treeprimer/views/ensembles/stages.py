"""Scores against the number of trees."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache

from treeprimer.core.errors import DataError
from treeprimer.core.formats import brief, listed, number, percent, plural
from treeprimer.views.actions import axis, place
from treeprimer.views.base.guides import dot, handle, key, ring, sample, swatch
from treeprimer.views.base.markup import Child, Html, el
from treeprimer.views.base.svg import Scale, figure, frame, nice_domain, polyline

_LINES = ("tp-line--main", "tp-line--second", "tp-line--third")


def stages(
    curves: Mapping[str, Iterable[float]],
    at: int | None = None,
    control: str | None = None,
    *,
    measure: str = "Accuracy",
    limits: tuple[float, float] | None = None,
    lowest: bool = False,
) -> Html:
    """Scores against the number of trees: `show.stages({"test": forest.staged_scores(test)}, k, "k")`.

    Args:
        curves: Up to three curves by name, each with a score for 1 tree, 2 trees and so on.
        at: The number of trees at which the marker stands.
        control: The control that holds `at`. Dragging the marker, or clicking the plot, sets it.
        measure: What the scores are. "Accuracy" is printed as a percentage.
        limits: The lowest and highest score to show, to keep the axis still while the curves change.
        lowest: Whether to ring the lowest point of the first curve.
    """
    scores = {name: [float(value) for value in values] for name, values in curves.items()}
    known = [value for values in scores.values() for value in values if math.isfinite(value)]
    if not known or len(scores) > len(_LINES) or len({len(values) for values in scores.values()}) > 1:
        raise DataError(f"Give 1 to {len(_LINES)} curves of scores, all of the same length.")
    first, is_share = next(iter(scores.values())), measure == "Accuracy"
    count = len(first)

    def said(value: float) -> str:
        return "unknown" if math.isnan(value) else percent(value, 1) if is_share else brief(value)

    plot = frame(
        (0, count * 1.02),
        limits or nice_domain(min(known), max(known)),
        "Number of trees",
        measure,
        x_ticks=Scale(0, count, 0, 1).ticks(min(count, 5)),
        y_format=(lambda share: f"{number(100 * share, 1)}%") if is_share else None,
        height=270 if at is None else 296,
        top=0 if at is None else 26,
    )
    x, y = plot.x, plot.y
    drawn: list[Child] = [
        _curve(x, y, tuple(values), cls) for values, cls in zip(scores.values(), _LINES, strict=False)
    ]
    now = count if at is None else min(max(int(at), 1), count)
    if at is not None:
        moving = axis(control, Scale(1, count, x(1), x(count)), 1, now) if control and count > 1 else None
        drawn += [
            plot.area(**place(x=moving)) if moving else None,
            handle(plot, x(now), plural(now, "tree"), moving, "Number of trees", title=measure),
            [
                dot(x(now), y.clamped(values[now - 1]), cls)
                for values, cls in zip(scores.values(), _LINES, strict=False)
                if math.isfinite(values[now - 1])
            ],
        ]
    entries: list[Child] = [
        (swatch(cls), name, el("strong", f" {said(values[now - 1])}"))
        for (name, values), cls in zip(scores.items(), _LINES, strict=False)
    ]
    readings = listed(f"{said(values[now - 1])} ({name})" for name, values in scores.items())
    caption = f"With {plural(now, 'tree')}, the {measure.lower()} is {readings}."
    if lowest:
        least, best = min((value, n) for n, value in enumerate(first, 1) if math.isfinite(value))
        drawn.append(ring(x(best), y.clamped(least)))
        entries.append((sample(ring(0, 0)), f"lowest: {said(least)}, with {plural(best, 'tree')}"))
    label = f"{measure} with 1 to {count:,} trees."
    drawing = plot.svg(drawn, label=label, interactive=bool(control) and at is not None)
    return figure(drawing, key(*entries), caption=caption)


@lru_cache(maxsize=8)  # dragging the handle leaves the curves as they were
def _curve(x: Scale, y: Scale, values: tuple[float, ...], cls: str) -> Html:
    points = [(x(n), y.clamped(value)) for n, value in enumerate(values, 1) if math.isfinite(value)]
    return polyline(points, f"tp-curve {cls}")
