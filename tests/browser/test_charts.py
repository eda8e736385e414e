"""Every chart, in the site's styles, in a desktop column and a phone's, light and dark."""

from pathlib import Path

import material
import pytest

from tests.helpers import ROOT
from tests.views import charts_gallery

THEME = Path(material.__file__).parent / "templates" / "assets" / "stylesheets"

FAULTS = """() => [...document.querySelectorAll("section")].flatMap((section) => {
  const faults = [], edge = section.getBoundingClientRect();
  if (section.scrollWidth > section.clientWidth + 1) faults.push("is wider than its column");
  for (const svg of section.querySelectorAll("svg.tp-svg")) {
    const labels = [...svg.querySelectorAll("text")].filter((text) => text.textContent.trim());
    const boxes = labels.map((text) => text.getBoundingClientRect());
    labels.forEach((text, i) => {
      const a = boxes[i], size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
      if (size < 11) faults.push(`${text.textContent} is too small`);
      if (a.left < edge.left - 1 || a.right > edge.right + 1) faults.push(`${text.textContent} sticks out`);
      boxes.slice(0, i).forEach((b, j) => {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        // A text box includes the space above and below its letters.
        const meet = across > 0 && down > 0.3 * size;
        if (meet) faults.push(`${text.textContent} meets ${labels[j].textContent}`);
      });
    });
  }
  return faults.map((fault) => `${section.dataset.name}: ${fault}`);
})"""


@pytest.fixture(scope="module")
def charts():
    return charts_gallery.splitting() | charts_gallery.evaluating() | charts_gallery.resampling()


@pytest.mark.parametrize(("width", "scheme"), [(640, "default"), (343, "slate")])
def test_charts_are_legible_and_accessible(page, charts, width, scheme):
    sheets = [*THEME.glob("main.*.css"), *sorted((ROOT / "docs" / "stylesheets").glob("*.css"))]
    styles = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    sections = "".join(f'<section data-name="{name}">{chart}</section>' for name, chart in charts.items())
    page.set_content(
        f'<!doctype html><style>{styles}</style><body dir="ltr" data-md-color-scheme="{scheme}">'
        f'<main class="md-typeset" style="width:{width}px">{sections}</main>'
    )
    page.evaluate("document.querySelectorAll('details').forEach((details) => { details.open = true })")
    assert page.evaluate(FAULTS) == []
    page.add_script_tag(path=ROOT / "node_modules" / "axe-core" / "axe.min.js")
    violations = page.evaluate("axe.run('main', {resultTypes: ['violations']})")["violations"]
    assert [(node["html"], node["failureSummary"]) for one in violations for node in one["nodes"]] == []
