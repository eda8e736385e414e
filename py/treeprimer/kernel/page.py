"""Runs a page. What it shows always equals running its blocks top to bottom in a fresh namespace."""

from __future__ import annotations

import io
import sys
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

from treeprimer.core.errors import DataError
from treeprimer.kernel import host
from treeprimer.kernel.blocks import Block, Output
from treeprimer.kernel.code import compile_cell
from treeprimer.kernel.display import Screen, inline_html, note_html, plotting, problem_html
from treeprimer.kernel.errors import TIME_LIMIT, NeedsDownload, TooMuchPrinted, diagnose
from treeprimer.kernel.inputs import FrozenState, control_value, table_value
from treeprimer.kernel.library import library_kept
from treeprimer.kernel.reuse import Footprint, is_frozen, plan

Check = Callable[[], Awaitable[bool]]

HELD = "This cell was stopped, so it is skipped until you run it again. Reset brings back the original."


@dataclass(frozen=True)
class Missing:
    """Stands for a name that a failed block would have defined, with the reason to show in its place."""

    reason: str


@dataclass
class Result:
    """One block's last run."""

    entered: Any
    output: Output
    footprint: Footprint
    bound: dict[str, Any] = field(default_factory=dict)
    deleted: Collection[str] = ()


class Page:
    """A page's blocks and their last results, which are reused wherever that changes nothing.

    `entered` maps a block's name to what the reader gave it: {"grid", "earlier"} for a table, a value
    for a control, {"code", "held"} for a cell, and a dict for an exercise.
    """

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = tuple(blocks)
        self.namespace: dict[str, Any] = {}
        self.results: dict[str, Result] = {}
        self._owed: set[int] = set()
        self._missing: dict[str, Missing] = {}
        self._sources: dict[str, str] = {}

    @property
    def outputs(self) -> dict[str, Output]:
        return {name: result.output for name, result in self.results.items()}

    @property
    def is_current(self) -> bool:
        return not self._owed

    async def run(
        self, entered: Mapping[str, Any], first: Collection[str] | None = None, give_up: Check | None = None
    ) -> None:
        """Bring the outputs up to date. Given `first`, put off whatever those blocks do not need.

        `give_up` is asked after each block that runs.
        """
        footprints = [self._footprint(block, entered.get(block.name)) for block in self.blocks]
        changed = {
            index
            for index, block in enumerate(self.blocks)
            if block.name not in self.results or self.results[block.name].entered != entered.get(block.name)
        }
        if changed or self._owed:
            # An error's advice may suggest any name on the page.
            failed = {name for name, result in self.results.items() if result.output.state == "error"}
            changed |= {index for index, block in enumerate(self.blocks) if block.name in failed}
        wanted = None if first is None else {i for i, block in enumerate(self.blocks) if block.name in first}
        self._owed, later = plan(footprints, changed | self._owed, wanted)
        self.namespace.clear()
        self.namespace.update(__name__="__main__", display=_display)
        self._missing.clear()
        # If this loop is cut short, by a download say, everything is still owed at the next call.
        for index, block in enumerate(self.blocks):
            if index in later and block.kind not in ("table", "control"):
                continue
            if index in self._owed:
                self.results[block.name] = result = await self._run_block(block, entered.get(block.name))
                if _blames_another(block, result.output):
                    return  # Every other caller of that cell's function would loop too, so hold it first.
                if give_up and await give_up():
                    return
            self._replay(self.results[block.name])
        self._owed = later

    def _footprint(self, block: Block, entered: Any) -> Footprint:
        """The block's ties as it now stands, joined with those of its last run."""
        last = self.results.get(block.name)
        if last and (block.kind != "cell" or last.entered == entered):
            return last.footprint
        new = _written_footprint(block, entered)
        old = last.footprint if last else Footprint()
        binds = new.binds | old.binds
        return Footprint(new.reads | old.reads, binds, binds, new.unbounded or old.unbounded)

    def _replay(self, result: Result) -> None:
        for name in result.deleted:
            self.namespace.pop(name, None)
        for name, value in result.bound.items():
            if isinstance(value, Missing):
                self._missing[name] = value
                self.namespace.pop(name, None)
            else:
                self._missing.pop(name, None)
                self.namespace[name] = value

    async def _run_block(self, block: Block, entered: Any) -> Result:
        footprint = _written_footprint(block, entered)
        before = dict(self.namespace)
        if block.kind in ("table", "control"):
            value, output = (table_value if block.kind == "table" else control_value)(block, entered)
            self.namespace[block.variable] = value
        elif block.guard and self.results[block.guard[0]].output.data is not block.guard[1]:
            return Result(entered, Output("skipped"), replace(footprint, replaces=frozenset()))
        elif block.kind == "cell" and entered and entered.get("held"):
            output = Output("held", note_html(HELD))
        else:
            output = await self._execute(block, entered, footprint)

        if output.state == "ok":
            footprint = replace(footprint, reads=footprint.reads - footprint.replaces)
        else:
            footprint = replace(footprint, replaces=frozenset())
        names = self.namespace if footprint.unbounded else footprint.binds & self.namespace.keys()
        bound = {name: self.namespace[name] for name in names if name != "__builtins__"}
        footprint = replace(footprint, shares=frozenset(n for n in bound if not _is_settled(bound[n])))
        if output.state != "ok":
            reason = output.data if output.state == "note" else _waiting_for(block)
            bound |= {name: Missing(reason) for name in footprint.binds - self.namespace.keys()}
        return Result(entered, output, footprint, bound, before.keys() - self.namespace.keys())

    async def _execute(self, block: Block, entered: Any, footprint: Footprint) -> Output:
        self._sources[block.name] = source = _source(block, entered)
        screen = Screen()
        streams = sys.stdin, sys.stdout, sys.stderr
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), screen, screen
        if block.kind != "value":
            host.notify(block.name)
        try:
            with library_kept() if footprint.unbounded else nullcontext():
                host.set_deadline(TIME_LIMIT)
                try:
                    value = await compile_cell(block.name, source).run(self.namespace)
                    return self._present(block, entered, value, screen)
                finally:
                    host.set_deadline(None)
        except NeedsDownload:
            raise
        except BaseException as error:
            return self._failure(block, error, screen, edited=source != block.source)
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams
            if backend := plotting():
                backend.discard()
            if host.awaited:  # A bare `except:` in the cell may have swallowed the request.
                raise NeedsDownload(*host.awaited)

    def _present(self, block: Block, entered: Any, value: Any, screen: Screen) -> Output:
        if block.kind == "when":
            return Output(data=bool(value))
        if block.kind == "value":
            return Output(html=inline_html(value))
        if block.kind == "exercise":
            state = entered if isinstance(entered, dict) else {}
            if hasattr(value, "result"):
                self.namespace[block.variable] = value.result(state)
            return Output(html=value.render(block.name, state))
        if backend := plotting():
            backend.finish(value, screen)
        elif value is not None:
            screen.show(value)
        return Output(html=screen.html())

    def _failure(self, block: Block, error: BaseException, screen: Screen, edited: bool) -> Output:
        if isinstance(error, NameError) and error.name in self._missing:
            reason = self._missing[error.name].reason
            return Output("note", note_html(reason), reason)
        if isinstance(error, DataError) and not edited:
            return Output("note", screen.html() + note_html(str(error)), str(error))
        problem = diagnose(error, self._sources, self.namespace)
        if isinstance(error, ImportError) and block.kind == "cell":
            from treeprimer.kernel.real import offer

            if offered := offer(error, problem, self._sources[block.name], screen):
                return offered
        runaway = isinstance(error, KeyboardInterrupt | TooMuchPrinted)
        data = {"cell": problem.cell, "line": problem.line}
        return Output("held" if runaway else "error", screen.html() + problem_html(problem, block.name), data)


def _written_footprint(block: Block, entered: Any) -> Footprint:
    """The ties that can be read from a block's text. A name it may leave as it was counts as read."""
    guard = frozenset([f"?{block.guard[0]}"] if block.guard else [])
    own = frozenset(filter(None, [f"?{block.name}" if block.kind == "when" else block.variable]))
    if block.kind in ("table", "control"):
        return Footprint(binds=own)
    source = _source(block, entered)
    # If the reader's version fails, it is to blame for whatever the author's version would have defined.
    binds = own if source == block.source else _written_footprint(block, None).binds
    try:
        code = compile_cell(block.name, source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Footprint(guard | binds, binds)
    binds |= code.binds
    replaces = frozenset() if guard else code.imports
    return Footprint(code.mentions | guard | binds, binds, unbounded=code.unbounded, replaces=replaces)


def _source(block: Block, entered: Any) -> str:
    return entered.get("code", block.source) if block.kind == "cell" and entered else block.source


def _blames_another(block: Block, output: Output) -> bool:
    return output.state == "held" and output.data is not None and output.data["cell"] not in ("", block.name)


def _is_settled(value: object) -> bool:
    if isinstance(value, FrozenState):
        return all(map(is_frozen, value.values()))
    return is_frozen(value)


def _waiting_for(block: Block) -> str:
    return f"This needs the cell “{block.name}” above, which did not finish. Fix it or reset it."


def _display(*values: object) -> None:
    """Show values from the middle of a cell, as a notebook's display() does."""
    if isinstance(sys.stdout, Screen):
        sys.stdout.show(*values)
