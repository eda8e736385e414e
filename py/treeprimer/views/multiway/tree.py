"""A tree with one branch for each value, in the cards and layout of every other tree."""

from __future__ import annotations

from treeprimer.core.formats import listed, plural
from treeprimer.core.models.multiway import MultiwayNode
from treeprimer.views.actions import press
from treeprimer.views.base.marks import colour, legend, slots
from treeprimer.views.base.markup import Html, classes, el, join
from treeprimer.views.base.svg import figure, rect
from treeprimer.views.base.text_size import shorten
from treeprimer.views.trees.cards import card_face, title_lines
from treeprimer.views.trees.layout import SMALL, Branch, Card, diagram
from treeprimer.views.trees.node_data import Picture, class_bar, huddle
from treeprimer.views.trees.nodes import FEW_ROWS
from treeprimer.views.words import mix

_MOST_LEAVES = 16
_MOST_RULES = 400
_WIDEST_LABEL = 150


def multiway_tree(root: MultiwayNode, at: str | None = None, *, control: str | None = None) -> Html:
    """Draw a tree from `grow_multiway`. A wide tree has its lower branches folded.

    Args:
        root: The tree.
        at: The address of a node to mark as chosen. Its branches are never folded.
        control: The name of a state control. Pressing a node sets it to that node's address.
    """
    chosen = None if at is None else root.at(at)
    opened = _opened(root, chosen)
    cards: list[Card] = []
    waiting, folded = [(root, -1, "root")], False
    while waiting:
        node, parent, key = waiting.pop()
        shut = bool(node.children) and node not in opened
        folded |= shut
        width, height, face = _face(node, shut)
        button = None
        if control:
            name = f"{_title(node)} ({mix(node.group.counts, node.classes)}), {node.address or 'at the top'}"
            action = press(f"node:{key}", name, {control: node.address}, node is chosen)
            button = rect(-width / 2, 0, width, height, "tp-area", **action)
        drawing = el(
            "g",
            face,
            button,
            cls=classes("tp-node", _tint(node), shut and "tp-node--folded"),
            data_chosen=node is chosen,
        )
        label = shorten(node.group.label, _WIDEST_LABEL, SMALL, bold=True)
        branch = Branch(label, len(node.group.rows) / len(root.group.rows), is_value=True)
        if not shut:
            below = [(child, len(cards), f"{key}.{place}") for place, child in enumerate(node.children)]
            waiting += reversed(below)
        cards.append(Card(key, width, height, drawing, parent, branch if parent >= 0 else None))
    rules = "\n".join(repr(root).splitlines()[:_MOST_RULES])
    as_text = el("summary", "The tree as rules"), el("pre", rules, tabindex="0")
    return figure(
        diagram(cards, f"A decision tree that predicts {root.grower.target}", bool(control)),
        legend(root.classes),
        el("details", as_text, cls="tp-outline"),
        caption=_summary(root) + " Press a dashed node to open it." * (folded and bool(control)),
    )


def _opened(root: MultiwayNode, chosen: MultiwayNode | None) -> set[MultiwayNode]:
    """The root, the path to the chosen node, and as many others from the top as there is room for."""
    opened, shown, leaves = set(), {root}, 1
    for node in root.walk():
        is_needed = node is root or (chosen is not None and chosen.path[: len(node.path)] == node.path)
        if node.children and node in shown and (is_needed or leaves + len(node.children) <= _MOST_LEAVES + 1):
            opened.add(node)
            shown.update(node.children)
            leaves += len(node.children) - 1
    return opened


def _is_tied(node: MultiwayNode) -> bool:
    return node.group.counts.count(max(node.group.counts)) > 1


def _title(node: MultiwayNode) -> str:
    if node.feature is not None:
        return f"{node.feature.removesuffix('?')}?"
    return node.classes.name(node.prediction) + " (tie)" * _is_tied(node)


def _tint(node: MultiwayNode) -> str:
    if node.children:
        return ""
    slot = slots(node.classes)[node.classes.index(node.prediction)]
    return f"tp-node--leaf {'tp-node--tied' if _is_tied(node) else colour(slot)}"


def _face(node: MultiwayNode, shut: bool) -> tuple[float, float, Html]:
    table, outcomes, of_class = node.grower.table, node.grower.outcomes, slots(node.classes)
    rows, counts = node.group.rows, node.group.counts
    notes = []
    picture: Picture
    if len(table) <= FEW_ROWS and table.row_numbers.max() < 100:
        marked = [(row, of_class[outcomes[row]]) for row in sorted(rows, key=outcomes.__getitem__)]
        picture = huddle(table, marked, 7 if node.children else 3)
    else:
        picture = class_bar(of_class, counts)
        notes.append(plural(len(rows), "row") if node.children else f"{max(counts):,} of {len(rows):,}")
    if shut:
        notes.append(f"{node.n_leaves:,} leaves")
    elif len(node.best) > 1:
        notes.append(f"tied with {plural(len(node.best) - 1, 'other')}")
    title = _title(node)
    return card_face(title, tuple(title_lines(title, 120)), picture, tuple(notes), not node.children)


def _summary(root: MultiwayNode) -> Html:
    leaves = [node for node in root.walk() if not node.children]
    right = sum(max(leaf.group.counts) for leaf in leaves)
    unseen = [
        f"“{node.address} and {node.feature} = {value}” predicts {node.classes.name(node.prediction)}"
        for node in root.walk()
        if node is not root and node.feature and node.grower.table.kind(node.feature) == "category"
        for value in node.grower.table.codes(node.feature)[1]
        if all(value != child.group.label for child in node.children)
    ]
    return join(
        f"The tree has {plural(len(leaves), 'leaf', 'leaves')}, and gets {right:,} of ",
        f"{plural(len(root.group.rows), 'training row')} right.",
        0 < len(unseen) <= 3
        and f" A value that no row at a node has gets that node’s most common class: {listed(unseen)}.",
    )
