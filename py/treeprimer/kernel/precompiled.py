"""Each dataclass writes its methods as source and compiles them, which is most of our import time.

The build does that compiling ahead, and the browser looks the bytecode up by its source.
"""

from __future__ import annotations

import dataclasses
import marshal
from typing import Any


def share_bytecode(known: dict[str, bytes]) -> None:
    """Make dataclasses take their bytecode from `known`, and add to it whatever is new."""

    def run(source: str, *namespaces: dict[str, Any]) -> None:
        if source not in known:
            known[source] = marshal.dumps(compile(source, "<string>", "exec", dont_inherit=True))
        exec(marshal.loads(known[source]), *namespaces)

    vars(dataclasses).update(exec=run)
