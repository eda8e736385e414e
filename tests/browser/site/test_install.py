"""Both ways of installing give a command that works far from the checkout, with neither Node nor MkDocs.

With the `site` extra, the wheel also builds a teacher's own site, still without Node.
"""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.browser.reader import Reader, serve
from tests.helpers import ROOT, write_own_site

CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, cwd, env=CLEAN):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree as a repository of its own, so that uncommitted changes are tested too."""
    copy = tmp_path / "repository"
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split(
        "\0"
    ):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    run("git", "init", cwd=copy)
    run("git", "add", "--all", cwd=copy)
    run(
        "git",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "-m",
        "Copy",
        cwd=copy,
    )
    return copy


def from_git(repository):
    return f"git+{repository.as_uri()}"


def from_wheel(repository):
    for name in "node_modules", ".cache":  # The install from git covers a build that starts with neither.
        (ROOT / name).mkdir(exist_ok=True)
        (repository / name).symlink_to(ROOT / name)
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=repository)
    (wheel,) = repository.glob("dist/*-py3-none-any.whl")
    return wheel


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_an_installed_copy_serves_and_exports_the_site(source, repository, tmp_path, page):
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    install, package = [programs / "python", "-m", "pip", "install", "--no-compile"], source(repository)
    run(*install, package, cwd=tmp_path)
    repository.rename(tmp_path / "gone")
    assert "mkdocs" not in run(programs / "python", "-m", "pip", "freeze", cwd=tmp_path)
    alone = CLEAN | {"PATH": str(programs)}

    run(programs / "treeprimer", "export", "public", cwd=tmp_path, env=alone)
    assert (tmp_path / "public/.nojekyll").exists()
    notices = (tmp_path / "public/licences.txt").read_text("utf-8")
    for bundled in (
        "Pyodide",
        "Python",
        "numpy",
        "chardet",
        "python_calamine",
        "xlrd",
        "@codemirror/view",
        "dompurify",
        "Material",
        *("stackframe", "error-stack-parser", "hiwire", "HACL", "LLVM", "mimalloc"),  # inside Pyodide
        *("lunr-languages", "TinySegmenter", "wordcut"),  # the search's language files
    ):
        assert re.search(f"^=+\n{bundled}", notices, re.MULTILINE)

    (tmp_path / "marks.csv").write_text(
        "hours,result\n" + "".join(f"{n % 9},{'Pass' if n % 9 > 4 else 'Fail'}\n" for n in range(60))
    )
    run(programs / "treeprimer", "report", "marks.csv", "--target", "result", cwd=tmp_path, env=alone)
    assert "--tp-paper:" in (tmp_path / "marks-report.html").read_text("utf-8")

    command = [programs / "treeprimer", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, env=alone, stdout=subprocess.PIPE, text=True) as server:
        try:
            reader = Reader(page, re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0])
            reader.open("").type("attendance, row 6", "80")
            assert "attendance ≥ 84" in reader.text()
            assert reader.faults == []
        finally:
            server.terminate()

    if source is from_wheel:
        run(*install, f"{tmp_path / 'gone/dist' / package.name}[site]", cwd=tmp_path)
        write_own_site(tmp_path / "own")
        run(programs / "mkdocs", "build", "--strict", cwd=tmp_path / "own", env=alone)
        with serve(tmp_path / "own/site") as url:
            reader = Reader(page, url).open("")
            reader.type("hours, row 3", "5")
            assert "hours ≥ 5.5" in reader.text()
            assert reader.faults == []
