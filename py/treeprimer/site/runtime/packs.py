"""Sorts every Python module into a pack: an archive that the browser imports from in place.

A first visit fetches the three start packs. `treeprimer.kernel.browser.packs`
asks for the others on first import.
"""

import ast
import json
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from treeprimer.reading.files.encodings import ENCODINGS
from treeprimer.site.runtime.cache import Cache, Files, digest
from treeprimer.site.runtime.interpreter import Interpreter, zipped

START_PACKS = ("stdlib", "numpy", "treeprimer")
OWN_LATER = ("classroom", "sklearn", "workbench")
# The modules of `reading` that parse typed values. The rest is fetched when a file or a paste arrives.
TYPED_VALUES = ("__init__", "typed", "numerals")
# The modules of `core` that only forests, boosting and `max_features` need.
ENSEMBLES = ("boosting", "ensemble", "forest", "offers", "stability")
STYLES = "treeprimer/views/stylesheets"

# The build runs these two programs to see which modules they load. Those of the first go in the start packs,
# with all that our own modules import. The standard modules that the second adds go in `stdlib-common`.
START_PROGRAM = """
import bisect, copy, csv, difflib, heapq, html, json, pkgutil, pprint, random, string, textwrap, traceback
import encodings.ascii, encodings.cp437, encodings.latin_1, encodings.unicode_escape, encodings.utf_8_sig
import numpy
repr(numpy.arange(4.0)), str(numpy.ones((2, 2)).mean()), numpy.char, numpy.rec
"""
LATER_PROGRAM = """
import chardet, micropip, python_calamine, xlrd
import numpy.fft, numpy.ma, numpy.polynomial, numpy.random, numpy.typing
import _strptime, decimal, fractions, statistics, timeit
import encodings.utf_16_be, encodings.utf_16_le
chardet.detect(b"Zo\\xeb", include_encodings=["cp1252"])
"""


def build_packs(root: Path, interpreter: Interpreter, cache: Cache) -> Files:
    """Each pack by its name, not yet compressed."""
    own = own_files(root)
    sources = {name: content for name, content in own.items() if name.endswith(".py")}
    at_start, later = _imports(sources, cache)
    codecs = "".join(f"__import__('codecs').lookup({name!r})\n" for name in ENCODINGS)
    started, common = interpreter.trace([START_PROGRAM + at_start, LATER_PROGRAM + later + codecs])

    packs: dict[str, Files] = defaultdict(dict)
    for name, content in interpreter.standard_library().items():
        module = _module(name)
        packs["stdlib" if module in started else "stdlib-common" if module in common else "stdlib-rest"][
            name
        ] = content
    for name, content in interpreter.wheels().items():
        if ".dist-info/" not in name:
            packs[_wheel_pack(name, started)][name] = content
    compiled = interpreter.compile(sources)
    for name, content in (own | compiled).items():
        packs[_own_pack(name)][name] = content
    packs["stdlib"]["sitecustomize.pyc"] = compiled["treeprimer/kernel/browser/boot.pyc"]

    homes = {
        module: [pack, name] if name.endswith(".so") else [pack]
        for pack, files in sorted(packs.items())
        for name in sorted(files)
        if (module := _module(name)) and pack != "stdlib"
    }
    packs["treeprimer"]["treeprimer/kernel/packs.json"] = json.dumps(homes, separators=(",", ":")).encode()
    return {pack: zipped(files) for pack, files in packs.items()}


def own_files(root: Path) -> Files:
    """Our package as the browser gets it: everything but `site`."""
    source = root / "py"
    # The workbench's report carries its own styles.
    styles = {
        f"{STYLES}/{path.name}": path.read_bytes() for path in sorted(root.glob("docs/stylesheets/*.css"))
    }
    return (
        styles
        | {f"{STYLES}/__init__.py": b""}
        | {
            path.relative_to(source).as_posix(): path.read_bytes()
            for path in sorted(source.glob("treeprimer/**/*"))
            if path.is_file()
            and "__pycache__" not in path.parts
            and source / "treeprimer/site" not in path.parents
        }
    )


def _module(name: str) -> str | None:
    if not name.endswith((".pyc", ".so")):
        return None
    return name.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def _own_pack(name: str) -> str:
    match name.split("/"):
        case [_, "datasets", "files", dataset, _, *_]:
            return f"dataset-{dataset}"
        case [_, "views", "stylesheets", _]:
            return "stylesheets"
        case [_, "views" | "exercises", "ensembles", _]:
            return "treeprimer-ensemble-lessons"
        case [_, "views", "trees", "labelled_tree.py" | "labelled_tree.pyc"]:
            return "treeprimer-sklearn"
        case [_, "views", "standalone", _]:
            return "treeprimer-standalone"
        case [_, "core", "convert", _] | [_, "exercises", "export", "in_notebook.py" | "in_notebook.pyc"]:
            return "treeprimer-convert"
        case [_, "views", "multiway", _] | [_, _, _, "multiway.py" | "multiway.pyc" | "id3.py" | "id3.pyc"]:
            return "treeprimer-multiway"
        case [_, "views", "story", _]:
            return "treeprimer-story"
        case [_, "reading", *_, file] if file.partition(".")[0] not in TYPED_VALUES:
            return "treeprimer-reading"
        case [_, "kernel", "tables", "intake.py" | "intake.pyc" | "roles.py" | "roles.pyc"]:
            return "treeprimer-reading"
        case [_, "core", _, file] if file.partition(".")[0] in ENSEMBLES:
            return "treeprimer-ensembles"
        case [_, package, _, *_] if package in OWN_LATER:
            return f"treeprimer-{package}"
    return "treeprimer"


def _wheel_pack(name: str, started: set[str]) -> str:
    match name.split("/"):
        case ["numpy", *_] if _module(name) in started:
            return "numpy"
        case ["numpy", "random", *_]:
            return "numpy-random"
        case ["numpy", *_]:
            return "numpy-rest"
    return name.partition("/")[0]


def _imports(sources: Files, cache: Cache) -> tuple[str, str]:
    """Two programs that import the standard modules we use: those needed at start-up, and all of them."""
    at_start: set[str] = set()
    later: set[str] = set()
    for name, source in sources.items():
        top, anywhere = _imports_of(name, source, cache)
        later.update(anywhere)
        if _own_pack(name) == "treeprimer":
            at_start.update(top)
    return _program(at_start), _program(later)


def _imports_of(name: str, source: bytes, cache: Cache) -> list[list[str]]:
    def scan() -> bytes:
        tree = ast.parse(source, name)
        return json.dumps([list(_imported(tree.body)), list(_imported(ast.walk(tree)))]).encode()

    return json.loads(cache.keep(f"imports-{digest(source)}", scan))


def _imported(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def _program(modules: set[str]) -> str:
    standard = sorted(module for module in modules if module.partition(".")[0] in sys.stdlib_module_names)
    return "".join(f"__import__({module!r})\n" for module in standard)
