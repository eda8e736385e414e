"""Compiles a cell, and finds the names through which it can touch other cells."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from types import CodeType
from typing import Any

from treeprimer.kernel.errors import CELL_PREFIX

# With these a cell can reach any name, or state that no name stands for.
REACH_ANYWHERE = frozenset(
    {"globals", "locals", "vars", "dir", "eval", "exec", "setattr", "delattr", "open", "*", "__import__"}
    | {"__builtins__", "__globals__", "__dict__", "set_printoptions", "seterr"}
)
# These hold no state that one cell could leave for another, short of assigning to their attributes.
STATELESS = frozenset(
    {"treeprimer", "numpy", "math", "collections", "itertools", "functools", "statistics", "fractions"}
)
COROUTINE = 0x80  # the flag on code that awaits


@dataclass(frozen=True)
class Code:
    statements: CodeType
    last: CodeType | None  # the closing expression, whose value is shown
    mentions: frozenset[str]
    binds: frozenset[str]
    imports: frozenset[str]  # bound by its opening lines, whatever happens after them
    unbounded: bool  # its effects cannot be told from its names

    async def run(self, namespace: dict[str, Any]) -> Any:
        value = None
        for part in filter(None, (self.statements, self.last)):
            value = eval(part, namespace)
            if part.co_flags & COROUTINE:
                value = await value
        return value


@lru_cache(maxsize=1024)
def compile_cell(name: str, source: str) -> Code:
    filename = f"{CELL_PREFIX}{name}>"
    module = ast.parse(source, filename)
    mentions, binds, unbounded = _names(module)
    opening = takewhile(lambda statement: isinstance(statement, ast.Import | ast.ImportFrom), module.body)
    imports = frozenset(name for statement in opening for name in _imported(statement))
    options: dict[str, Any] = {"flags": ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, "dont_inherit": True}
    last = None
    if module.body and isinstance(closing := module.body[-1], ast.Expr):
        module.body.pop()
        last = compile(ast.Expression(closing.value), filename, "eval", **options)
    return Code(compile(module, filename, "exec", **options), last, mentions, binds, imports, unbounded)


def _names(module: ast.Module) -> tuple[frozenset[str], frozenset[str], bool]:
    """Err on the side of too many names: that only costs a needless re-run."""
    mentions: set[str] = set()
    binds: set[str] = set()
    attributes: set[str] = set()
    unbounded = False
    for node in _nodes(module):
        if isinstance(node, ast.Name):
            mentions.add(node.id)
            if not isinstance(node.ctx, ast.Load):
                binds.add(node.id)
        elif isinstance(node, ast.Attribute):
            attributes.add(node.attr)
            unbounded |= not isinstance(node.ctx, ast.Load) or node.attr == "random"
        elif isinstance(node, ast.Import | ast.ImportFrom):
            paths = [
                f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".") for alias in node.names
            ]
            unbounded |= any(path[0] not in STATELESS or "random" in path for path in paths)
            binds.update(_imported(node))
        elif isinstance(node, ast.Global):
            unbounded = True
        elif isinstance(bound := getattr(node, "name", None) or getattr(node, "rest", None), str):
            binds.add(bound)  # def, class, except ... as, and match patterns
    unbounded |= not REACH_ANYWHERE.isdisjoint(mentions | binds | attributes)
    return frozenset(mentions), frozenset(binds), unbounded


def _imported(statement: Any) -> list[str]:
    return [alias.asname or alias.name.partition(".")[0] for alias in statement.names]


def _nodes(module: ast.Module) -> list[ast.AST]:
    """What `ast.walk` finds, less the leaves that name nothing, in a third of its time."""
    found: list[ast.AST] = [module]
    for node in found:
        for value in vars(node).values():
            if type(value) is list:
                found += [item for item in value if isinstance(item, ast.AST)]
            elif isinstance(value, ast.AST) and not isinstance(value, (ast.expr_context, ast.Constant)):
                found.append(value)
    return found
