"""What tests of every layer share: the repository's folders, and ways to read and edit a lesson."""

import re
from html import unescape
from pathlib import Path

from treeprimer.site.lesson import read_lesson

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"


def blocks_of(path):
    """The blocks of the lesson at this path under docs/."""
    return read_lesson((DOCS / path).read_text("utf-8").split("\n")).blocks


def words(markup, tags=" "):
    """The text of some markup, singly spaced. `tags` is what each tag leaves behind."""
    return " ".join(unescape(re.sub(r"<[^>]+>", tags, markup)).split())


def prose(markup):
    """The text as a sentence reads, in which a tag parts no words."""
    return words(markup, tags="")


def shown(page, name):
    """The words of a block's output."""
    return words(page.outputs[name].html)


def said(page, name):
    """A block's output, read as prose."""
    return prose(page.outputs[name].html)


def done(page, name):
    """Whether an exercise is solved, or a challenge met."""
    return 'data-done="true"' in page.outputs[name].html


def rewritten(page, name, old, new):
    """What a reader enters by changing part of a cell's code."""
    source = next(block.source for block in page.blocks if block.name == name)
    assert old in source
    return {name: {"code": source.replace(old, new)}}


def edited(table, **changes):
    """edited(table, attendance={6: 80}) changes row 6, counting from 1."""
    for column, values in changes.items():
        table = table.with_column(column, [values.get(n, old) for n, old in enumerate(table[column], 1)])
    return table
