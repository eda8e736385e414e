import re

from tests.helpers import ROOT
from treeprimer import show


def test_the_reference_lists_every_figure_and_nothing_else():
    page = (ROOT / "docs/reference/figures.md").read_text("utf-8")
    members = re.search(r"members: \[(.*?)\]", page, re.DOTALL)[1]
    assert sorted(re.findall(r"\w+", members)) == dir(show)
