"""Turning a tree's nodes into cards: what each shows, which are folded, and which can be pressed."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias
from zlib import crc32

from treeprimer.core.formats import plural
from treeprimer.core.node import Node
from treeprimer.core.stopping import Reason
from treeprimer.core.tree import Tree
from treeprimer.views.actions import Attributes, press
from treeprimer.views.base.marks import colour
from treeprimer.views.base.markup import Html, classes, el, join, px
from treeprimer.views.base.svg import rect, text
from treeprimer.views.base.text_size import fit, text_width, wrap
from treeprimer.views.trees import nodes
from treeprimer.views.trees.layout import LINE, SMALL, TITLE, Branch, Card, box, diagram
from treeprimer.views.trees.node_data import NodeData, Picture

Chooser: TypeAlias = Callable[[Node], "Mapping[str, object] | None"]

_PAD = 7
_TEXT_PAD = 8
_ROOM_TO_ASK = 140
_WIDEST_TITLE = 190
_REASONS = {
    Reason.PURE: "pure",
    Reason.IDENTICAL_ROWS: "identical rows",
    Reason.MAX_DEPTH: "depth limit",
    Reason.MIN_SAMPLES_SPLIT: "too few rows to split",
    Reason.MIN_SAMPLES_LEAF: "a side would be too small",
    Reason.MIN_IMPURITY_DECREASE: "gain too small",
    Reason.MAX_LEAF_NODES: "leaf limit",
    Reason.PRUNED: "pruned",
    Reason.NOT_YET: "not split yet",
    Reason.BY_HAND: "not split yet",
    Reason.AS_FITTED: "a stopping rule",
}


@dataclass(frozen=True)
class Look:
    """How to draw a tree. Most fields are arguments of `tree`; `name` is passed to `diagram`."""

    detail: bool = False
    data: bool = True
    why: bool = False
    select: Chooser | None = None
    select_branch: Chooser | None = None
    selected: Collection[int] = ()
    selected_branches: Collection[int] = ()
    max_leaves: int | None = 8
    ties: bool = True
    name: str = ""
    traced: str = ""  # words that tell the traced row from any other, so that each new one walks down


def draw(
    tree: Tree,
    look: Look,
    end: Node | None = None,
    folds: Mapping[str, Any] | None = None,
    control: str | None = None,
    unfold: Node | None = None,
) -> tuple[Html, int]:
    """Draw a tree with the path to `end` highlighted. Returns the drawing and how many branches are folded.

    The paths to `end` and `unfold` are never folded.
    """
    active = {node.id for node in nodes.lineage(end)} if end is not None else set()
    large = look.max_leaves is not None and tree.n_leaves > look.max_leaves
    needed = active | {node.id for node in nodes.lineage(unfold)} if unfold is not None else active
    opened = _opened(tree, look, needed, folds or {}) if large else None
    rows = NodeData(tree)
    cards: list[Card] = []
    folded = 0
    waiting: list[tuple[Node, int, str, str]] = [(tree.root, -1, "", nodes.root_token(tree))]
    while waiting:
        node, parent, answers, token = waiting.pop()
        key = answers or nodes.ROOT
        shut = not node.is_leaf and opened is not None and node.id not in opened
        folded += shut
        width, height, face = _face(tree, node, rows, look, shut)
        lit = node.id in active
        choice = _choice(look.select, look.selected, node, f"node:{key}", lambda n: _name(tree, n))
        card = el(
            "g",
            face,
            # The button covers the card rather than containing it, so screen readers skip the row numbers.
            rect(-width / 2, 0, width, height, "tp-area", **choice) if choice else None,
            cls=classes("tp-node", _tint(tree, node, rows), shut and "tp-node--folded", lit and "is-active"),
            data_link=token,
            data_lights=nodes.row_tokens(tree, node),
            data_chosen=node.id in look.selected,
            data_holds_marks=look.data and rows.one_by_one,
        )
        if control and large and not node.is_leaf and not lit:
            card += _toggle(node, height, shut, f"{control}.open:{key}")
        branch = None
        if answers:
            choice = _choice(look.select_branch, look.selected_branches, node, f"branch:{key}", _branch_name)
            choice["data_chosen"] = node.id in look.selected_branches
            label = "yes" if answers[-1] == "y" else "no"
            branch = Branch(label, node.size / tree.root.size, "is-active" if lit else "", choice)
        if not node.is_leaf and not shut:
            for child in reversed(node.sides):
                answer = child is node.yes
                below = nodes.side_token(token, nodes.fork(node)[0].wording(answer))
                waiting.append((child, len(cards), answers + "ny"[answer], below))
        room = 10 if control and shut else 0
        aside = "is-aside" * (bool(active) and not lit)
        arrives = look.traced and end is not None and node.id == end.id
        walker = f"traced:{crc32(look.traced.encode(errors='replace')):x}" if arrives else ""
        cards.append(Card(key, width, height + room, card, parent, branch, aside, walker))
    interactive = bool(look.select or look.select_branch or control)
    return diagram(cards, f"A decision tree that predicts {tree.target}", interactive, look.name), folded


def _opened(tree: Tree, look: Look, active: set[int], folds: Mapping[str, Any]) -> set[int]:
    """The ids of the nodes that are unfolded in a large tree.

    They are the first few from the top, any that the reader has opened, and those on the `active` path.
    """
    opened: set[int] = set()
    queue = deque([tree.root])
    while queue and len(opened) + 1 < (look.max_leaves or 0):
        node = queue.popleft()
        if not node.is_leaf:
            opened.add(node.id)
            queue.extend(node.sides)
    for key, wanted in folds.items():
        found = nodes.node_at(tree, key.removeprefix("open:")) if key.startswith("open:") else None
        if found is not None:
            (opened.add if wanted else opened.discard)(found.id)
    return opened | active


def _face(tree: Tree, node: Node, rows: NodeData, look: Look, shut: bool) -> tuple[float, float, Html]:
    """A node's size and contents: a title, the picture of its rows, and notes."""
    whole = nodes.verdict(tree, node) if node.is_leaf else nodes.fork(node)[0].asked
    titles = title_lines(whole, 100) if node.is_leaf else _asking(node, 84 if shut else _ROOM_TO_ASK)
    picture = Picture(0, 0, Html(""))
    if look.data:
        picture = rows.summary(node) if shut and node.size else rows.picture(node)
    widths = [text_width(title, TITLE, bold=True) for title in titles]
    # Leaves stand side by side, so narrow ones keep a small tree within a phone's width.
    notes = _notes(tree, node, rows, look, shut, max(68, picture.width, *widths) if node.is_leaf else 200)
    return card_face(whole, tuple(titles), picture, tuple(notes), node.is_leaf)


@lru_cache(maxsize=256)  # an edit leaves most cards as they were
def card_face(
    whole: str, titles: tuple[str, ...], picture: Picture, notes: tuple[str, ...], is_leaf: bool
) -> tuple[float, float, Html]:
    """A card's width, height and drawing. `titles` are the lines of `whole`, perhaps cut short."""
    widths = [text_width(title, TITLE, bold=True) for title in titles]
    widths += [text_width(note, SMALL) for note in notes]
    width = max(52, picture.width + 2 * _PAD, max(widths) + 2 * _TEXT_PAD)

    parts, y = [], 3.0
    for title in titles:
        y += LINE
        parts.append(text(0, y, title, "tp-title"))
    y += 3
    if picture.height:
        parts.append(el("g", picture.drawing, transform=f"translate(0 {px(y + 4)})"))
        y += picture.height + 4
    for note in notes:
        y += LINE
        parts.append(text(0, y - 2, note, "tp-muted"))
    tooltip = any("…" in title for title in titles) and el("title", whole)
    return width, y + _PAD, join(tooltip, box(width, y + _PAD, 13 if is_leaf else 5), parts)


def _asking(node: Node, room: float) -> list[str]:
    """A question on one line or, if it is long, with its feature on lines of its own."""
    question = nodes.fork(node)[0]
    whole = question.asked
    if text_width(whole, TITLE, bold=True) <= room:
        return [whole]
    rest = whole[len(question.feature) :].strip()
    if rest in ("", "?"):
        return title_lines(whole, _ROOM_TO_ASK)
    # A threshold is never cut short, because that would change its meaning.
    ending = [rest] if question.op in "≥≤" else title_lines(rest, _ROOM_TO_ASK)
    return title_lines(question.feature, _ROOM_TO_ASK) + ending


def title_lines(words: str, room: float) -> list[str]:
    """Words on up to three lines. A card widens, up to a point, rather than break or lose a word."""
    lengths = [text_width(word, TITLE, bold=True) for word in words.split()]
    longest = max([length for length in lengths if length < _WIDEST_TITLE], default=0)
    width = max(room, longest + 0.01, text_width(words, TITLE, bold=True) / 2.2)
    return fit(words, min(width, _WIDEST_TITLE), 3, TITLE, bold=True)


def _notes(tree: Tree, node: Node, rows: NodeData, look: Look, shut: bool, room: float) -> list[str]:
    notes = []
    counted = look.data and not rows.one_by_one
    if not node.size:
        notes.append("no rows")
    elif node.is_leaf and counted and node.counts:
        right = node.counts[tree.classes.index(node.prediction)]
        notes.append(f"{right:,} of {node.size:,}")
    elif (node.is_leaf and counted) or (look.detail and (counted or not look.data)):
        notes.append(plural(node.size, "row"))
    if look.detail and node.size:
        notes += wrap(nodes.impurity_words(tree, node), room, SMALL)
    if shut:
        notes.append(f"{(tree.structure.span.item(node.id) + 1) // 2:,} leaves")
    elif look.ties and look.data and rows.one_by_one and not node.is_leaf and node.ties:
        notes.append(f"tied with {plural(len(node.ties), 'other')}")
    if look.why and node.reason and node.size:
        notes += wrap(_REASONS[node.reason], room, SMALL)
    return notes


def _tint(tree: Tree, node: Node, rows: NodeData) -> str:
    if not node.is_leaf:
        return ""
    if not tree.classes:
        return "tp-node--leaf"
    if node.tied:
        return "tp-node--leaf tp-node--tied"
    return f"tp-node--leaf {colour(rows.slots[tree.classes.index(node.prediction)])}"


def _choice(
    chooser: Chooser | None, chosen: Collection[int], node: Node, key: str, name: Callable[[Node], str]
) -> Attributes:
    assign = chooser(node) if chooser else None
    return {} if assign is None else press(key, name(node), assign, node.id in chosen)


def _name(tree: Tree, node: Node) -> str:
    """A node's label for screen readers. It omits the kind of node, which an exercise may be asking for."""
    answers = ", ".join(["yes" if answer else "no" for _, answer in nodes.steps(node)])
    shown = nodes.verdict(tree, node) if node.is_leaf else nodes.fork(node)[0].asked
    return f"{shown} ({nodes.mix(tree, node)}), {f'after {answers}' if answers else 'at the top'}"


def _branch_name(node: Node) -> str:
    question, answer = nodes.steps(node)[-1]
    return f"{question.asked} {'yes' if answer else 'no'}"


def _toggle(node: Node, y: float, shut: bool, target: str) -> Html:
    label = f"{'Open' if shut else 'Fold'} the branches of {node.question}"
    return el(
        "g",
        el("circle", r=13, cls="tp-area"),
        el("circle", r=7.5, cls="tp-pill"),
        el("path", d="M-3.5 0h7" + "M0 -3.5v7" * shut, cls="tp-cut"),
        transform=f"translate(0 {px(y + 2)})",
        cls="tp-toggle",
        aria_expanded=str(not shut).lower(),
        **press(target, label, {target: shut}),
    )
