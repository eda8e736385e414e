"""Lets a module list each of its public names once, as `from somewhere import name as name`.

Type checkers and editors take that form to mean "public". Reading the same lines from the module's source
gives it its `__all__`, and lets it put off an import under `if TYPE_CHECKING` until the name is used.
"""

import re
import sys
from importlib.util import resolve_name

# Parsing the source instead would add 30 ms to every start in the browser.
EXPORT = re.compile(r"^ *from (\S+) import \(?\s*(\w+) as \2\b", re.MULTILINE)


def exports(module_name: str) -> dict[str, str]:
    """Each public name of a module, and the module that defines it."""
    module = sys.modules[module_name]
    source = module.__spec__.loader.get_source(module_name)  # type: ignore[union-attr]
    return {name: resolve_name(home, module.__package__) for home, name in EXPORT.findall(source)}
