"""Python in the browser is whole, though it arrives in pieces."""

import re

import pytest

EVERY_MODULE = """
import json, pkgutil, sys
homes = json.loads(pkgutil.get_data("treeprimer.kernel", "packs.json"))
import chardet, micropip, python_calamine, xlrd
for name in homes:
    if name.startswith("treeprimer") and "matplotlib" not in name:
        __import__(name)
import asyncio, decimal, email.message, fractions, sqlite3, statistics, tomllib, unittest, xml.dom.minidom
import numpy as np
print(np.linalg.det(np.eye(2)), np.fft.fft([1, 1]).real, np.median([1, 3]), "é".encode("cp850"))
print("treeprimer.site" in homes)
"""


def test_our_package_and_the_libraries_all_import(reader):
    output = reader.open("").run("tree", EVERY_MODULE)
    assert output.inner_text().split("\n")[:2] == ["1.0 [2. 0.] 2.0 b'\\x82'", "False"]


def test_our_own_source_can_be_read(reader):
    code = "import inspect, treeprimer\nprint(inspect.getsource(treeprimer.entropy))"
    assert "def entropy(" in reader.open("").run("tree", code).inner_text()


@pytest.mark.parametrize("endless", ["while True: pass", "time.sleep(1000)"])
def test_a_deadline_interrupts_without_shared_memory(reader, endless):
    code = f"""import time
from treeprimer.kernel.browser import host
host.set_deadline(0.2)
try:
    {endless}
except KeyboardInterrupt:
    host.set_deadline(None)
    print("interrupted")"""
    assert reader.open("").run("tree", code).inner_text().strip() == "interrupted"
    assert not reader.page.evaluate("crossOriginIsolated")


def test_a_traceback_into_our_package_shows_its_source(reader):
    code = """import traceback
try:
    students["nothing"]
except Exception:
    print(traceback.format_exc())"""
    shown = reader.open("").run("tree", code).inner_text()
    assert re.search(r'treeprimer/core/table\.py", line \d+, in __getitem__\n +\w', shown), shown


def test_a_running_call_hears_that_it_is_outdated_and_the_next_does_not(home):
    answers = home.page.evaluate("""async () => {
      const { python } = treePrimerPython;
      const ask = () => python.call("treeprimer.kernel.browser.host:is_outdated");
      // This call looks only once, so it can end before the message arrives.
      let heard = false;
      for (let tries = 0; tries < 50 && !heard; tries++) {
        const answer = ask();
        python.outdate();
        heard = await answer;
      }
      return [heard, await ask()];
    }""")
    assert answers == [True, False]
