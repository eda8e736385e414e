"""Compiles a cell, and finds the names that it reads and binds, which link it to other cells."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from types import CodeType
from typing import Any

from treeprimer.kernel.errors import CELL_PREFIX
from treeprimer.kernel.magics import parse_cell

# A cell that uses one of these can read or change any name, or hidden state, so it cannot be analysed.
REACH_ANYWHERE = frozenset(
    {"globals", "locals", "vars", "dir", "eval", "exec", "setattr", "delattr", "open", "*", "__import__"}
    | {"__builtins__", "__globals__", "__dict__", "set_printoptions", "seterr"}
)
# Modules with no global state that one cell could change for another, except by setting an attribute.
STATELESS = frozenset(
    {"treeprimer", "numpy", "math", "collections", "itertools", "functools", "statistics", "fractions"}
    | {"pprint", "typing"}
)
COROUTINE = 0x80  # the flag on code that awaits


@dataclass(frozen=True)
class Code:
    statements: CodeType
    last: CodeType | None  # the closing expression, whose value is shown
    mentions: frozenset[str]
    binds: frozenset[str]
    imports: frozenset[str]  # bound by its leading imports, even if the rest of the cell fails
    origins: dict[str, str]  # the import path of each such name, unless the cell binds it again
    only_shows: bool  # its closing expression is a call of `show` that binds no name
    unbounded: bool  # it may have side effects that its names do not reveal

    async def run(self, namespace: dict[str, Any], whole: bool = True) -> Any:
        """Run the statements and, if `whole`, the closing expression."""
        value = None
        for part in filter(None, (self.statements, self.last if whole else None)):
            value = eval(part, namespace)
            if part.co_flags & COROUTINE:
                value = await value
        return value


@lru_cache(maxsize=1024)
def compile_cell(name: str, source: str) -> Code:
    filename = f"{CELL_PREFIX}{name}>"
    module = parse_cell(source, filename)
    mentions, binds, unbounded = _names(module)
    opening = takewhile(lambda statement: isinstance(statement, ast.Import | ast.ImportFrom), module.body)
    imports = {name: origin for statement in opening for name, origin in _imported(statement)}
    origins = {name: origin for name, origin in imports.items() if binds.count(name) == 1}
    options: dict[str, Any] = {"flags": ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, "dont_inherit": True}
    last, only_shows = None, False
    if module.body and isinstance(closing := module.body[-1], ast.Expr) and not _is_hidden(closing, source):
        module.body.pop()
        only_shows = origins.get("show") == "treeprimer.show" and _calls_show(closing.value)
        last = compile(ast.Expression(closing.value), filename, "eval", **options)
    statements = compile(module, filename, "exec", **options)
    # The compiler knows which names are local to a function or a comprehension, and so not the page's.
    outer, inner = _compiled_names([statements, last] if last else [statements])
    mentions &= outer | inner
    binds = [name for name in binds if name in outer or (name in inner and ":=" in source) or unbounded]
    return Code(
        statements, last, mentions, frozenset(binds), frozenset(imports), origins, only_shows, unbounded
    )


def _is_hidden(closing: ast.stmt, source: str) -> bool:
    """Whether a semicolon follows, which in a notebook hides the last value."""
    line = re.split(r"\r\n?|\n", source)[(closing.end_lineno or 1) - 1]
    return line.encode()[closing.end_col_offset :].lstrip().startswith(b";")


def _names(module: ast.Module) -> tuple[frozenset[str], list[str], bool]:
    """The names that a cell mentions, those that it binds, and whether it may have other side effects.

    When in doubt a name is included, which costs only a needless re-run.
    """
    mentions: set[str] = set()
    binds: list[str] = []
    attributes: set[str] = set()
    unbounded = False
    for node in _nodes(module):
        if isinstance(node, ast.Name):
            mentions.add(node.id)
            if not isinstance(node.ctx, ast.Load):
                binds.append(node.id)
        elif isinstance(node, ast.Attribute):
            attributes.add(node.attr)
            unbounded |= not isinstance(node.ctx, ast.Load) or node.attr == "random"
        elif isinstance(node, ast.Import | ast.ImportFrom):
            paths = [origin.split(" as ")[0].split(".") for _, origin in _imported(node)]
            unbounded |= any(path[0] not in STATELESS or "random" in path for path in paths)
            binds += [name for name, _ in _imported(node)]
        elif isinstance(node, ast.Global):
            unbounded = True
        elif isinstance(bound := getattr(node, "name", None) or getattr(node, "rest", None), str):
            binds.append(bound)  # def, class, except ... as, and match patterns
    unbounded |= not REACH_ANYWHERE.isdisjoint({*mentions, *binds, *attributes})
    return frozenset(mentions), binds, unbounded


def _compiled_names(parts: list[CodeType]) -> tuple[set[str], set[str]]:
    """The globals and attributes that code uses at its top level, and within what it defines."""
    everything = list(parts)
    for part in everything:
        everything += [constant for constant in part.co_consts if isinstance(constant, CodeType)]
    outer, inner = parts, everything[len(parts) :]
    return {name for part in outer for name in part.co_names}, {
        name for part in inner for name in part.co_names
    }


def _calls_show(expression: ast.expr) -> bool:
    match expression:
        case ast.Call(func=ast.Attribute(value=ast.Name(id="show"))):
            return not any(isinstance(node, ast.NamedExpr) for node in _nodes(expression))
    return False


def _imported(statement: Any) -> list[tuple[str, str]]:
    """Each name that an import binds, and its origin: ("np", "numpy as np")."""
    found = []
    for alias in statement.names:
        path = f"{getattr(statement, 'module', '')}.{alias.name}".strip(".")
        origin = f"{path} as {alias.asname}" if alias.asname else path
        found.append((alias.asname or alias.name.partition(".")[0], origin))
    return found


def _nodes(tree: ast.AST) -> list[ast.AST]:
    """A faster `ast.walk`, which skips contexts, constants and the aliases of imports."""
    found = [tree]
    for node in found:
        for value in vars(node).values():
            if type(value) is list:
                found += [item for item in value if isinstance(item, ast.AST) and type(item) is not ast.alias]
            elif isinstance(value, ast.AST) and not isinstance(value, (ast.expr_context, ast.Constant)):
                found.append(value)
    return found
