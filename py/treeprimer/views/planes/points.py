"""A table's rows as points on a plane."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from treeprimer.core.formats import fixed
from treeprimer.views import actions
from treeprimer.views.base.marks import marks, name_tip, numbered, slots
from treeprimer.views.base.markup import Html, el, join, px
from treeprimer.views.base.svg import Frame, Scale, at
from treeprimer.views.planes.axis import MOST_NUMBERED
from treeprimer.views.planes.spacing import huddle, spread

if TYPE_CHECKING:
    from treeprimer.core.table import Table
    from treeprimer.views.planes.axis import Dimension, Span
    from treeprimer.views.planes.regions import Box

MOST_DRAWN = 3000
HIT_AREA = el("circle", r=15, cls="tp-area")
"""An invisible circle that makes a point large enough to touch."""

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def is_numbered(table: Table) -> bool:
    """Whether a table is small enough for each point to carry its row's number."""
    return len(table) <= MOST_NUMBERED and table.row_numbers.max(initial=0) < 100


def _spots(plot: Frame, axes: Sequence[Dimension], table: Table) -> dict[int, Span]:
    """Where each row belongs on the plot. A row with a missing value is left out."""
    across, up = (axis.places(table) for axis in axes)
    rows = np.flatnonzero((across == across) & (up == up))
    rows = rows[:: max(1, -(-len(rows) // MOST_DRAWN))]
    spots = zip(plot.x.all_clamped(across[rows]), plot.y.all_clamped(up[rows]), strict=True)
    return dict(zip(rows.tolist(), spots, strict=True))


def _sharing(spots: Mapping[int, Span]) -> dict[Span, list[int]]:
    """The rows on each spot."""
    together: dict[Span, list[int]] = {}
    for row, spot in spots.items():
        together.setdefault(spot, []).append(row)
    return together


def _bands(plot: Frame, axes: Sequence[Dimension]) -> list[float]:
    """How wide a category's band is in each direction, or 0 for numbers."""
    return [abs(s(1) - s(0)) if axis.banded else 0 for axis, s in zip(axes, (plot.x, plot.y), strict=True)]


def small_positions(plot: Frame, axes: Sequence[Dimension], table: Table) -> dict[int, Span]:
    """Where each row's small mark goes. Rows with the same values are jittered, so that all can be seen."""
    bands, placed = [band * 0.8 for band in _bands(plot, axes)], _spots(plot, axes, table)
    for (x, y), rows in _sharing(placed).items():
        if len(rows) == 1 and not any(bands):
            continue
        for place, row in enumerate(rows):
            if any(bands):
                right, down = (row * 0.7549 % 1 - 0.5) * bands[0], (row * 0.5698 % 1 - 0.5) * bands[1]
            else:
                reach, angle = min(9, 2.6 * math.sqrt(place)), place * _GOLDEN_ANGLE
                right, down = reach * math.cos(angle), reach * math.sin(angle)
            placed[row] = x + right, y + down
    return placed


def numbered_positions(
    plot: Frame, axes: Sequence[Dimension], table: Table, boxes: Sequence[Box]
) -> dict[int, Span] | None:
    """Where each row's numbered mark goes, clear of the others and on its own side of every cut.

    `boxes` are the leaves' regions. Returns None if a category's band is too small for its rows' marks.
    """
    spots, bands = _spots(plot, axes, table), _bands(plot, axes)
    if not all(bands):
        drawn = [((plot.x(a), plot.x(b)), (plot.y(c), plot.y(d))) for (a, b), (c, d) in boxes]
        return dict(zip(spots, spread(list(spots.values()), drawn, bands), strict=True))
    placed: dict[int, Span] = {}
    for (x, y), rows in _sharing(spots).items():
        offsets = huddle(len(rows), *bands)
        if offsets is None:
            return None
        placed |= {row: (x + right, y + down) for row, (right, down) in zip(rows, offsets, strict=True)}
    return dict(sorted(placed.items()))


def stems(plot: Frame, axes: Sequence[Dimension], table: Table, placed: Mapping[int, Span]) -> Html | None:
    """A line from each mark that was moved to avoid an overlap, back to its true position."""
    data = ""
    for row, spot in _spots(plot, axes, table).items():
        x, y = placed[row]
        a, b = (here if axis.banded else true for axis, here, true in zip(axes, (x, y), spot, strict=True))
        if (a, b) != (x, y):
            data += f"M{px(x)} {px(y)}L{px(a)} {px(b)}"
    return el("path", d=data, cls="tp-axis") if data else None


def row_slots(table: Table, target: str, names: Sequence[str]) -> list[int]:
    """Each row's class slot. A row with no class is grey."""
    codes, found = table.codes(target)
    slot_of = dict(zip(map(str, names), slots(names), strict=True))
    return np.array([*(slot_of.get(name, 7) for name in found), 7])[codes].tolist()


def cloud(placed: Mapping[int, Span], slot_of: Sequence[int], hollow: bool = False) -> Html:
    """Many points, as one path for each class."""
    groups: dict[int, list[Span]] = {}
    for row, point in placed.items():
        groups.setdefault(slot_of[row], []).append(point)
    radius = 3.2 if len(placed) <= 120 else 2.6 if len(placed) <= 600 else 1.8
    cls = "tp-cloud tp-mark--hollow" if hollow else "tp-cloud"
    return join(marks(slot, groups[slot], radius, cls) for slot in sorted(groups))


def graded(placed: Mapping[int, Span], table: Table, target: str, hollow: bool = False) -> Html:
    """Points whose target is a number. A higher value has a stronger colour."""
    values = table[target]
    known = values[values == values]
    depth = Scale(float(known.min()), float(known.max()), 0, 5) if len(known) else Scale(0, 1, 0, 5)
    groups: dict[int, list[Span]] = {}
    for row, point in placed.items():
        groups.setdefault(round(depth(values[row])) if values[row] == values[row] else 0, []).append(point)
    cls = "tp-cloud tp-mark--hollow" if hollow else "tp-cloud tp-mark--graded"
    return join(marks(1, groups[n], 2.8, cls, style=f"--shade:{fixed(n / 5, 1)}") for n in sorted(groups))


def grips(
    plot: Frame, axes: Sequence[Dimension], targets: Sequence[actions.Target], values: Sequence[float | None]
) -> list[actions.Attributes | None]:
    """How a drag or a click sets each of the two columns. It is None for a column that is not numeric."""
    return [
        actions.axis(target, Scale(*axis.reach, *map(scale, axis.reach)), axis.step, value)
        if axis.kind == "number"
        else None
        for axis, scale, target, value in zip(axes, (plot.x, plot.y), targets, values, strict=True)
    ]


def pins(
    plot: Frame,
    axes: Sequence[Dimension],
    table: Table,
    target: str,
    placed: Mapping[int, Span],
    slot_of: Sequence[int],
    leaves: Mapping[int, str],
    drag: bool,
) -> Html:
    """Numbered points. Each highlights its row and leaf. With `drag`, moving one edits the table."""
    drawn = []
    columns = [axis.column for axis in axes]
    for row, (x, y) in placed.items():
        label, pupil = table.row_numbers.item(row), table.row_name(row)
        attributes: actions.Attributes = {"data_key": f"point:{label}"}
        if drag and table.name:
            facts = ", ".join(
                [f"{name} {table.text(name, row) or 'missing'}" for name in (*columns, target) if name]
            )
            fields = [actions.field(table.name, label - 1, name) for name in columns]
            values = [None if axis.banded else table[axis.column].item(row) for axis in axes]
            who = f"Row {label}, {pupil}" if pupil else f"Row {label}"
            attributes = actions.drag(f"point:{label}", f"{who}: {facts}", *grips(plot, axes, fields, values))
        point = el(
            "g",
            name_tip(pupil),
            HIT_AREA,
            numbered(slot_of[row], label),
            cls="tp-point tp-row tp-moves",
            style=at(x, y),
            data_link=actions.row_token(table.name, label),
            data_lights=leaves.get(row),
            **attributes,
        )
        drawn.append(point)
    return join(drawn)
