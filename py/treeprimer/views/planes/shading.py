"""A plane coloured by what any model predicts, and by how sure it is."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from treeprimer.core.formats import fixed, rounded_text
from treeprimer.core.table import Table
from treeprimer.core.values.classes import as_classes
from treeprimer.views.base.marks import colour, slots
from treeprimer.views.base.markup import Html, el, px
from treeprimer.views.base.svg import Frame

if TYPE_CHECKING:
    from treeprimer.views.planes.axis import Dimension

_LEVELS = 6


def shading(
    plot: Frame,
    axes: Sequence[Dimension],
    model: Callable[[Table], Any],
    names: Sequence[str],
    others: Mapping[str, Any],
) -> Html:
    """A model's predictions over a grid, in a stronger colour where it is more confident.

    All the cells of one colour and strength are drawn as one SVG path.
    """
    counts = [
        len(axis.names) or 1 if axis.banded else cells for axis, cells in zip(axes, (72, 56), strict=True)
    ]
    edges = [np.linspace(*axis.drawn, count + 1) for axis, count in zip(axes, counts, strict=True)]
    across, up = (grid.ravel() for grid in np.meshgrid(*[(ends[1:] + ends[:-1]) / 2 for ends in edges]))
    columns: dict[str, Any] = {name: np.full(len(up), value) for name, value in others.items()}
    for axis, places in zip(axes, (across, up), strict=True):
        if axis.column:
            columns[axis.column] = (
                np.array(axis.names)[places.round().astype(np.intp)] if axis.names else places
            )
    shares = _shares(np.asarray(model(Table(columns))), names, len(up))
    even = 1 / max(2, len(names))
    likeliest = shares.argmax(axis=1)
    surest = shares[np.arange(len(shares)), likeliest]
    depths = np.floor((surest - even) / (1 - even) * _LEVELS + 0.5 + 1e-9).astype(np.intp)
    paints = np.where(depths > 0, likeliest * (_LEVELS + 1) + depths, 0).reshape(counts[::-1])

    # Neighbouring cells with the same colour and strength are merged into one rectangle, measured in cells.
    starts = np.flatnonzero(np.diff(paints, axis=1, prepend=-1))
    rows, firsts = np.divmod(starts, counts[0])
    runs = np.stack([firsts, rows, np.diff(starts, append=paints.size), firsts], axis=1)
    painted = paints.ravel()[starts]
    slot_of = slots(names)
    drawn = []
    for paint in sorted(set(painted.tolist()) - {0}):
        kind, depth = divmod(paint, _LEVELS + 1)
        style = f"--shade:{fixed(depth / _LEVELS, 2)}"
        own = runs[painted == paint]
        data = "M%d %dh%dv1H%dz" * len(own) % tuple(own.ravel().tolist())
        drawn.append(el("path", d=data, cls=f"tp-shade {colour(slot_of[kind])}", style=style))
    (left, right), (bottom, top) = plot.x(edges[0][[0, -1]]), plot.y(edges[1][[0, -1]])
    cell = f"{rounded_text((right - left) / counts[0], 6)} {rounded_text((top - bottom) / counts[1], 6)}"
    return el("g", drawn, transform=f"translate({px(left)} {px(bottom)}) scale({cell})")


def _shares(answers: Any, names: Sequence[str], rows: int) -> Any:
    """A probability for each row and class.

    `answers` holds class labels, probabilities for every class, or the probability of the last class.
    """
    if answers.shape == (rows,) and answers.dtype.kind != "f":
        classes = as_classes(names)
        place = {answer: classes.find(answer) for answer in set(answers.tolist())}
        places = np.array([place[answer] for answer in answers.tolist()])
        return (places[:, None] == np.arange(len(classes))).astype(float)
    if answers.shape == (rows,) and len(names) <= 2:
        return np.stack([1 - answers, answers], axis=1)[:, -len(names) :]
    if answers.shape != (rows, len(names)):
        raise ValueError(
            f"shade must give a class for each of the {rows} rows, or a probability for each of the "
            f"{len(names)} classes, but it gave an array of shape {answers.shape}."
        )
    return answers
