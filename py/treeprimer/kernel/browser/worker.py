"""The Python half of the browser's worker: it receives each call as JSON and answers in JSON."""

from __future__ import annotations

import asyncio
import gc
import json
import pkgutil
import sys
import time
from collections.abc import Awaitable
from importlib import import_module
from traceback import format_exc
from typing import Any

from treeprimer import course
from treeprimer.kernel.browser import host
from treeprimer.kernel.browser.packs import PackFinder
from treeprimer.kernel.errors import NeedsDownload

# Our own references, which keep working if a cell replaces `json.dumps` or the like.
_dumps, _loads = json.dumps, json.loads
_real_sleep = time.sleep
SLEEP_STEP = 0.002  # seconds


def install(folder: str, services: Any, course_settings: str = "{}") -> None:
    """Import from the packs in `folder`. `services` holds a JavaScript function for each in `host`."""
    homes = _loads(pkgutil.get_data("treeprimer.kernel", "packs.json") or b"")
    sys.meta_path.append(PackFinder(folder, homes))
    vars(host).update(services.to_py())
    vars(time).update(sleep=_sleep)
    course.use(_loads(course_settings))


def started() -> None:
    """Finish the start-up imports, and turn on the garbage collector, which boot.py turned off.

    The objects made so far are never freed, so the collector is told to skip them.
    """
    import treeprimer.kernel.browser.session  # noqa: F401

    gc.freeze()
    gc.enable()


def _sleep(seconds: float) -> None:
    """Replaces `time.sleep`. It takes short steps, as the time limit is checked only between them."""
    end = time.monotonic() + seconds
    _real_sleep(min(seconds, SLEEP_STEP))
    while (left := end - time.monotonic()) > 0:
        _real_sleep(min(left, SLEEP_STEP))


def to_bytes(buffer: Any) -> bytes:
    """A JavaScript buffer's contents, for `dispatch`."""
    return buffer.to_bytes()


def dispatch(target: str, arguments: str, data: bytes | None = None) -> bytes | Awaitable[bytes]:
    """Call "package.module:function". The answer holds its `value`, its `error`, or the packs it `needs`.

    It is bytes, as Pyodide converts a string one character at a time, with tens of bytes of garbage for each.
    A call that awaits nothing is answered at once, which saves two turns of the event loop.
    """
    answer, loop = _answer(target, arguments, data), asyncio.get_event_loop()
    task = asyncio.Task(answer, loop=loop, eager_start=True)  # type: ignore[call-arg]  # new in Python 3.12
    return task.result() if task.done() else task


async def _answer(target: str, arguments: str, data: bytes | None) -> bytes:
    host.awaited.clear()
    try:
        keywords = _loads(arguments)
        if data is not None:
            keywords["data"] = data
        try:
            module, function = target.split(":")
            value = getattr(import_module(module), function)(**keywords)
            if isinstance(value, Awaitable):
                value = await value
        finally:
            host.set_deadline(None)
        return _dumps({"value": value}, allow_nan=False).encode()
    except NeedsDownload as download:
        return _dumps({"needs": download.args}).encode()
    except BaseException as error:
        failure = {"kind": type(error).__name__, "message": str(error), "traceback": format_exc()}
        return _dumps({"error": failure}).encode()
