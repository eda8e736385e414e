"""The built site, served under a prefix and port unknown at build time, with no special headers."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.reader import PATIENCE, Reader, serve
from tests.helpers import ROOT

# Several browsers share the machine, and no test measures speed.
expect.set_options(timeout=PATIENCE / 3)


@pytest.fixture(scope="session")
def site_dir(tmp_path_factory):
    """Built once for the whole run. Set TREEPRIMER_SITE to test a site that is already built."""
    if built := os.environ.get("TREEPRIMER_SITE"):
        return Path(built).resolve()
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with (shared / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (shared / "built").exists():
            command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", shared / "site"]
            subprocess.run(command, cwd=ROOT, check=True)
            (shared / "built").touch()
    return shared / "site"


@pytest.fixture(scope="session")
def site_url(site_dir):
    with serve(site_dir) as url:
        yield url


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    found = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    return {**browser_type_launch_args, "executable_path": found}


@pytest.fixture
def reader(page, site_url):
    """Drives the site as a student would. A script error, or a request to another host, fails the test."""
    reader = Reader(page, site_url)
    yield reader
    assert reader.faults == []


@pytest.fixture
def home(reader):
    """A reader on the home page, with Python ready."""
    return reader.open("")
