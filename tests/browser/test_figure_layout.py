"""Figures as a browser lays them out, on a bare page with the site's stylesheets."""

import random

import pytest

from tests.helpers import ROOT
from treeprimer import Table, datasets, grow, show
from treeprimer.views.standalone import styled

STYLES = "".join(path.read_text("utf-8") for path in sorted(ROOT.glob("docs/stylesheets/*.css")))
STUDENT = {"hours": 7, "attendance": 86}

FAULTS = """() => [...document.querySelectorAll("svg.tp-svg")].flatMap((svg) => {
  const faults = [];
  const labels = [...svg.querySelectorAll("text")].map((text) => [text, text.getBoundingClientRect()]);
  labels.forEach(([text, a], index) => {
    const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
    if (size < 11) faults.push(`small: ${text.textContent} at ${size}`);
    const card = text.closest(".tp-node")?.querySelector(".tp-card").getBoundingClientRect();
    if (card && (a.left < card.left || a.right > card.right)) faults.push(`spills: ${text.textContent}`);
    for (const [other, b] of labels.slice(0, index)) {
      // A text's box is taller than its letters.
      const [across, down] = [Math.min(a.right, b.right) - Math.max(a.left, b.left),
                              Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)];
      if (across > 0 && down > size * 0.3) faults.push(`overlap: ${text.textContent}, ${other.textContent}`);
    }
  });
  return faults;
})"""


def open_figures(page, figures, width, scheme="default"):
    page.set_content(
        f'<html lang="en"><title>Figures</title><style>{STYLES}</style><body data-md-color-scheme="{scheme}" '
        f'style="font-family:sans-serif;background:var(--tp-paper);color:var(--tp-ink)">'
        f'<main style="width:{width}px"><h1>Figures</h1>{"".join(figures)}</main>'
    )


def random_tree(seed):
    chance = random.Random(seed)

    def name():
        return "".join(chance.choices("WMmi l_R&<aeost", k=chance.choice([3, 9, 50]))).strip() + "x"

    rows = chance.choice([12, 24, 200])
    columns = {name(): [chance.gauss(0, 1e4) for _ in range(rows)] for _ in range(2)}
    columns[name()] = chance.choices([name() for _ in range(3)], k=rows)
    columns["target"] = chance.choices([name() for _ in range(3)] if seed % 4 else range(9999), k=rows)
    return grow(Table(columns), "target")


def lesson_figures():
    ten, simulated = (
        grow(table, "result") for table in (datasets.ten_students(), datasets.simulated_class())
    )
    eight = grow(datasets.eight_students(), "passed")
    return [
        show.tree(eight, detail=True, why=True, control="view"),
        show.tree(simulated, control="view"),
        show.tree(simulated),
        show.trace(ten, STUDENT),
        show.plane(ten, student=STUDENT, control="student"),
        show.plane(eight),
        show.plane(simulated, lonely=True),
        show.inputs(simulated, STUDENT, "student"),
        show.rules(ten, STUDENT),
        show.growth(ten, 0, "step"),
        show.builder(ten, {"root": "hours ≥ 7", "compare": True}, "built"),
        show.table(eight.table, "passed"),
    ]


@pytest.mark.parametrize("width", [343, 640])
def test_labels_are_legible_and_never_overlap(page, width):
    trees = [show.tree(random_tree(seed), detail=seed % 2, why=seed % 3, max_leaves=16) for seed in range(8)]
    open_figures(page, trees + lesson_figures(), width)
    assert page.evaluate(FAULTS) == []
    assert page.evaluate("document.querySelector('main').scrollWidth") == width


def test_a_wide_tree_opens_on_its_root_and_says_that_it_pans(page):
    wide = show.tree(grow(datasets.simulated_class(), "result"))
    open_figures(page, [wide, show.tree(grow(datasets.eight_students(), "passed"), detail=True)], 343)
    page.wait_for_function("document.querySelector('[data-pan]').scrollLeft > 0")
    root = page.locator(".tp-card").first.bounding_box()
    assert 8 < root["x"] < 351 - root["width"]
    assert [hint.bounding_box()["height"] > 0 for hint in page.locator(".tp-tree-hint").all()] == [
        True,
        False,
    ]


@pytest.mark.parametrize("scheme", ["default", "slate"])
def test_figures_pass_axe(page, scheme):
    open_figures(page, lesson_figures(), 343, scheme)
    page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    violations = page.evaluate("axe.run().then((found) => found.violations)")
    assert [(found["id"], found["nodes"][0]["html"][:200]) for found in violations] == []


def test_a_figure_with_its_own_styles_looks_as_it_does_on_the_site(page):
    looks = """() => [...document.querySelectorAll(".tp-svg *")].map((part) => {
      const { fill, stroke, strokeWidth, fontSize } = getComputedStyle(part);
      return [fill, stroke, strokeWidth, fontSize].join();
    })"""
    figures = lesson_figures()[2:5]
    open_figures(page, figures, 736)
    on_site = page.evaluate(looks)
    page.set_content("".join(map(styled, figures)))
    assert page.evaluate(looks) == on_site
