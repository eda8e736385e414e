"""Seeded damage to links and export files. The parsers either refuse with a message or give sound data."""

import json
import subprocess
from random import Random

import pytest

from tests.browser.fixed_lesson import SAVED
from tests.browser.work.test_share_links import LINK, link
from tests.helpers import ROOT

ENTRY = """
import { Refusal } from "./json";
import { readLink, writeLink } from "./share/link";
import { readFile, writeFile } from "./work/file";
import { compare } from "./work/merge";
const refused = (error) => { if (error instanceof Refusal) return error.message; throw error; };
window.parsers = {
    link(text) { try { return readLink(writeLink(readLink(text))); } catch (e) { return refused(e); } },
    async file(text) {
        try {
            const work = await readFile(new Blob([text]));
            const again = await readFile(new Blob([writeFile(work, new Map(), new Date())]));
            const { added, clashing } = compare(again, work);
            if (added.size || clashing.size) throw new Error(`Changed by a round trip: ${text}`);
            return JSON.parse(JSON.stringify(Object.fromEntries(work)));
        } catch (e) { return refused(e); }
    },
};
"""
ODD = [
    None,
    True,
    -1,
    1e308,
    "",
    "x" * 41,
    "\ud83c",
    [],
    {},
    [[]],
    [None],
    {"__proto__": 1},
    {"code": "print(1)"},
]
EXPORT = (SAVED / "export-1.json").read_text("utf-8")


@pytest.fixture(scope="module")
def parse(browser):
    source = "{contents: process.argv[1], resolveDir: 'docs/javascripts'}"
    build = f"require('esbuild').buildSync({{stdin: {source}, bundle: true}})"
    script = subprocess.run(["node", "-e", build, ENTRY], cwd=ROOT, capture_output=True, check=True).stdout
    page = browser.new_page()
    page.add_script_tag(content=script.decode())
    run = "async ([kind, texts]) => JSON.stringify(await Promise.all(JSON.parse(texts).map(parsers[kind])))"
    yield lambda kind, texts: json.loads(page.evaluate(run, [kind, json.dumps(texts)]))
    page.close()


def garbled(text, draw):
    at = draw.randrange(len(text))
    return draw.choice(
        [text[:at], text[:at] + text[at + 1 :], text[:at] + draw.choice('A0_.,"{[%é') + text[at + 1 :]]
    )


def mutated(value, draw):
    """The value with one part, at any depth, dropped or replaced."""
    if not isinstance(value, dict | list) or not value or draw.random() < 0.1:
        return draw.choice(ODD)
    copy = value.copy()
    key = draw.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if draw.random() < 0.1:
        del copy[key]
    else:
        copy[key] = mutated(copy[key], draw)
    return copy


def assert_is_grid(grid):
    assert all(isinstance(column["name"], str) for column in grid["columns"])
    assert all([type(field) for field in row] == [str] * len(grid["columns"]) for row in grid["rows"])


def test_a_garbled_link_is_refused_or_unchanged(parse):
    draw = Random(1)
    whole, bracketed, *results = parse(
        "link", [LINK, LINK + ").", *(garbled(LINK, draw) for _ in range(1500))]
    )
    assert whole["controls"]["depth"] == 4
    assert bracketed == whole
    assert all(isinstance(result, str) or result == whole for result in results)


def test_a_well_formed_link_with_odd_contents_is_refused_or_sound(parse):
    draw = Random(2)
    (whole,) = parse("link", [LINK])
    results = parse(
        "link", [link(mutated(whole["tables"], draw), mutated(whole["controls"], draw)) for _ in range(800)]
    )
    accepted = [result for result in results if not isinstance(result, str)]
    assert 0 < len(accepted) < len(results)
    for grid in (grid for result in accepted for grid in result["tables"].values() if grid is not None):
        assert_is_grid(grid)
        assert all(len(field) <= 40 for row in grid["rows"] for field in row)


def test_a_damaged_file_is_refused_or_sound_and_holds_no_code_to_run(parse):
    draw = Random(3)
    texts = [garbled(EXPORT, draw) for _ in range(400)]
    texts += [json.dumps(mutated(json.loads(EXPORT), draw)) for _ in range(1200)]
    results = parse("file", texts)
    accepted = [result for result in results if not isinstance(result, str)]
    assert 0 < len(accepted) < len(results)
    for key, value in (entry for result in accepted for entry in result.items()):
        if key.startswith("cell/"):
            assert value.keys() <= {"text"}
        elif key.startswith("table/") and value["grid"] is not None:  # None is the lesson's own table.
            assert_is_grid(value["grid"])


def test_endless_nesting_and_endless_numbers_are_refused(parse):
    texts = [EXPORT.replace('"kept"', odd) for odd in ("[" * 100_000 + "]" * 100_000, "1e999")]
    assert all(isinstance(result, str) for result in parse("file", texts))
