"""Run lint, types and tests: python3 scripts/test.py [--quick] [ARGUMENTS FOR PYTEST]

--quick leaves out the browser tests and the tests marked slow, so it needs no built site and no browser.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

from _setup import PYTHON, ROOT, run, set_up

# The headless shell comes first: it builds no browser window for each test.
CHROMIUM_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
QUICK = ["--ignore=tests/browser", "-m", "not slow"]


def provide_chromium() -> None:
    """Point CHROMIUM at a browser on this computer, or else install Playwright's own."""
    if setting := os.environ.get("CHROMIUM"):
        os.environ["CHROMIUM"] = shutil.which(setting) or sys.exit(
            f"CHROMIUM is {setting}, which is no program."
        )
    elif found := next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None):
        os.environ["CHROMIUM"] = found
    else:
        failure = (
            "No Chromium was found, and none could be downloaded. Install it, or set CHROMIUM to its path."
        )
        run(PYTHON, "-m", "playwright", "install", "chromium", failure=failure)


def main() -> None:
    set_up()
    arguments = sys.argv[1:]
    if "--quick" in arguments:
        arguments.remove("--quick")
        arguments = [*QUICK, *arguments]
    else:
        provide_chromium()
    checks: dict[str, list[str | Path]] = {
        "ruff check": [PYTHON, "-m", "ruff", "check"],
        "ruff format": [PYTHON, "-m", "ruff", "format", "--check"],
        "mypy": [PYTHON, "-m", "mypy"],
        "biome": ["node", "node_modules/@biomejs/biome/bin/biome", "check"],
        "tsc": ["node", "node_modules/typescript/bin/tsc"],
    }
    if shutil.which("actionlint"):
        checks["actionlint"] = ["actionlint"]
    # Three workers keep two cores busy, since browser tests spend part of their time waiting.
    checks["pytest"] = [PYTHON, "-m", "pytest", "-n", "3", "--dist", "worksteal", *arguments]
    failed = []
    for name, command in checks.items():
        print(f"\n== {name}", flush=True)
        if subprocess.run(command, cwd=ROOT).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"\nFailed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
