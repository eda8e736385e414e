"""Imports point one way, and the core needs nothing but numpy."""

import ast
import sys
from importlib.util import resolve_name

import pytest

from tests.helpers import ROOT

SOURCE = ROOT / "py"
MAY_USE = {
    "core": set(),
    "datasets": {"core"},
    "reading": {"core"},
    "views": {"core", "datasets", "reading"},
    "sklearn": {"core", "views", "datasets"},
    "exercises": {"core", "views", "datasets", "reading"},
    "workbench": {"core", "views", "datasets", "reading"},
    "kernel": {"core", "views", "datasets", "reading", "exercises"},
    "site": {"core", "views", "datasets", "reading", "exercises", "workbench", "kernel"},
}
FRONTS = {"show": "views", "ask": "exercises", "teach": "exercises"}


def imports(layer):
    for path in (SOURCE / "treeprimer" / layer).rglob("*.py"):
        package = ".".join(path.relative_to(SOURCE).parts[:-1])
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((path.name, f"{module}.{alias.name}".split(".")) for alias in node.names)


def test_every_layer_has_a_place():
    assert {path.parent.name for path in SOURCE.glob("treeprimer/*/__init__.py")} == MAY_USE.keys()


@pytest.mark.parametrize("layer", MAY_USE)
def test_imports_point_down(layer):
    used = {(file, FRONTS.get(name[1], name[1])) for file, name in imports(layer) if name[0] == "treeprimer"}
    assert {
        (file, other) for file, other in used if other in MAY_USE.keys() - MAY_USE[layer] - {layer}
    } == set()


def test_the_core_needs_only_numpy():
    assert {name[0] for _, name in imports("core")} - sys.stdlib_module_names <= {"numpy", "treeprimer"}
