"""Work that only the browser's own Python can do: compile its bytecode, and say what an import loads."""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from treeprimer.site.runtime.cache import Cache, Files, digest
from treeprimer.site.runtime.node import BuildError, run_node

PLATFORM = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--only-binary=:all:"]
UNUSED_ENDINGS = (".pyi", ".pxd", ".pyx", ".h", ".c", ".a", ".pc", ".ini", ".typed", "/")
UNUSED_PARTS = ("/tests/", "/_examples/", "/include/", ".data/scripts/", "numpy/f2py/", "numpy/_pyinstaller/")

# The header marks each .pyc as unchecked (PEP 552), because most packs leave out the source.
COMPILE = """
import importlib.util, marshal, zipfile
header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
with zipfile.ZipFile("/job/in") as sources, zipfile.ZipFile("/job/out", "w") as compiled:
    for name in sources.namelist():
        code = compile(sources.read(name), name, "exec", dont_inherit=True)
        compiled.writestr(name + "c", header + marshal.dumps(code))
"""

# The locked interpreter compresses, so that a pack has the same bytes, and so the same name, on any system.
COMPRESS = """
import zipfile
from compression.zstd import CompressionParameter, compress
options = {CompressionParameter.compression_level: 19, CompressionParameter.checksum_flag: 1}
with zipfile.ZipFile("/job/in") as plain, zipfile.ZipFile("/job/out", "w") as compressed:
    for name in plain.namelist():
        compressed.writestr(name, compress(plain.read(name), options=options))
"""

TRACE = """
import json, site, sys, zipfile
zipfile.ZipFile("/job/in").extractall(site.getsitepackages()[0])
loaded = []
for program in {programs!r}:
    exec(program, {{}})
    loaded.append(sorted(sys.modules))
with open("/job/out", "w") as out:
    json.dump(loaded, out)
"""


def zipped(files: Files, compression: int = zipfile.ZIP_STORED) -> bytes:
    """An archive, the same bytes for the same files on any day and any system."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 0
            archive.writestr(entry, files[name], compression)
    return buffer.getvalue()


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def download_wheels(lock: Path, folder: Path) -> list[Path]:
    options = ["--no-deps", "--require-hashes", "-r", str(lock), "--dest", str(folder), *PLATFORM]
    done = subprocess.run([sys.executable, "-m", "pip", "download", *options], capture_output=True)
    if done.returncode:
        raise BuildError(f"The browser's wheels did not download:\n{done.stderr.decode()}")
    return sorted(folder.glob("*.whl"))


class Interpreter:
    """Pyodide and the locked wheels, as installed in a checkout."""

    def __init__(self, root: Path, cache: Cache) -> None:
        self.root = root
        self.cache = cache
        self.folder = root / "node_modules/pyodide"
        self.lock = root / "requirements/browser.txt"
        self.version = digest((self.folder / "package.json").read_bytes(), COMPILE)
        self.key = digest(self.version, self.lock.read_bytes(), *UNUSED_ENDINGS, *UNUSED_PARTS)

    def standard_library(self) -> Files:
        def make() -> bytes:
            return self._as_bytecode(unzipped((self.folder / "python_stdlib.zip").read_bytes()))

        return unzipped(self.cache.keep(f"stdlib-{self.key}", make))

    def wheels(self) -> Files:
        return unzipped(self.cache.keep(f"wheels-{self.key}", lambda: self._as_bytecode(self._wheel_files())))

    def compile(self, sources: Files) -> Files:
        """The .pyc of each source file. Only files that changed are compiled again."""
        keys = {name + "c": f"pyc-{digest(self.version, name, source)}" for name, source in sources.items()}
        changed = {name: source for name, source in sources.items() if not self.cache.get(keys[name + "c"])}
        if changed:
            for name, code in unzipped(self._run(COMPILE, changed)).items():
                self.cache.put(keys[name], code)
        return {name: self.cache.get(key) or b"" for name, key in keys.items()}

    def compress(self, files: Files) -> Files:
        """Each file as one Zstandard frame with a checksum. Only files that changed are compressed again."""
        keys = {name: f"zstd-{digest(self.version, COMPRESS, content)}" for name, content in files.items()}
        changed = {name: content for name, content in files.items() if not self.cache.get(keys[name])}
        if changed:
            for name, frame in unzipped(self._run(COMPRESS, changed)).items():
                self.cache.put(keys[name], frame)
        return {name: self.cache.get(key) or b"" for name, key in keys.items()}

    def trace(self, programs: Iterable[str]) -> list[set[str]]:
        """The modules that are loaded after each program, when they run one after another."""
        source = TRACE.format(programs=list(programs))
        loaded = self.cache.keep(
            f"trace-{digest(self.key, source)}", lambda: self._run(source, self.wheels())
        )
        return [set(names) for names in json.loads(loaded)]

    def _as_bytecode(self, files: Files) -> bytes:
        used = {
            name: content
            for name, content in files.items()
            if not name.endswith(UNUSED_ENDINGS) and not any(part in name for part in UNUSED_PARTS)
        }
        sources = {name: used.pop(name) for name in list(used) if name.endswith(".py")}
        return zipped(used | unzipped(self._run(COMPILE, sources)))

    def _wheel_files(self) -> Files:
        with TemporaryDirectory() as folder:
            files: Files = {}
            for wheel in download_wheels(self.lock, Path(folder)):
                files |= unzipped(wheel.read_bytes())
            return files

    def _run(self, source: str, files: Files) -> bytes:
        with TemporaryDirectory() as folder:
            Path(folder, "in").write_bytes(zipped(files))
            run_node("pyodide.mjs", self.root, {"folder": folder, "source": source})
            return Path(folder, "out").read_bytes()
