"""Enlarge and Save SVG."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.audit import Audit

SVG = "{http://www.w3.org/2000/svg}"


def save(reader, name):
    with reader.page.expect_download() as download:
        reader.output(name).get_by_label("Save SVG").first.click()
    assert download.value.suggested_filename == f"{name}.svg"
    return download.value.path().read_text("utf-8")


def test_an_enlarged_figure_is_bigger_and_still_works(reader):
    page = reader.open("first-trees/").page
    audit, output = Audit(page), reader.output("threshold")
    caption = output.locator("figcaption")
    output.get_by_label("Enlarge").scroll_into_view_if_needed()
    small, words = caption.bounding_box(), caption.inner_text()
    output.get_by_label("Enlarge").press("Enter")
    expect(page.locator(".md-header")).to_be_hidden()
    expect(reader.table()).to_be_visible()
    assert caption.evaluate("(words) => words.getBoundingClientRect().width / words.offsetWidth") > 1.2
    audit.axe("enlarged")
    audit.focus("enlarged")

    handle = output.locator("[data-drag]")
    start = handle.bounding_box()["x"]
    reader.drag(handle, 120)
    page.evaluate("audit.settle()")
    assert caption.inner_text() != words
    assert abs(handle.bounding_box()["x"] - start - 120) < 20
    page.locator('[data-block="feature"]').get_by_role("radio", checked=False).first.click()
    reader.ready()
    expect(reader.cell("threshold")).to_have_attribute("data-staged", "item")
    expect(output).to_be_visible()

    page.keyboard.press("Escape")
    expect(page.locator("[data-staged], [data-projecting]")).to_have_count(0)
    assert caption.bounding_box()["width"] == small["width"]
    audit.assert_clean()


def test_an_upright_phone_offers_save_but_not_enlarge(reader):
    reader.page.set_viewport_size({"width": 375, "height": 700})
    output = reader.open("first-trees/").output("threshold")
    expect(output.get_by_label("Save SVG")).to_be_visible()
    expect(output.get_by_label("Enlarge")).to_be_hidden()
    reader.page.set_viewport_size({"width": 700, "height": 375})
    expect(output.get_by_label("Enlarge")).to_be_visible()


def test_a_saved_figure_stands_alone(reader):
    viewer = reader.page.context.new_page()
    for path, name, words in [
        ("first-trees/", "tree", "attendance ≥ 85"),
        ("first-trees/", "scores", "attendance ≥ 85"),
        ("first-trees/memorising/", "stubborn", "Pass"),
    ]:
        saved = save(reader.open(path), name)
        texts = ["".join(text.itertext()) for text in ElementTree.fromstring(saved).iter(f"{SVG}text")]
        assert any(words in text for text in texts), name
        assert "var(--tp" not in saved and "foreignObject" not in saved
        viewer.set_content(saved)
        lengths = "(all) => all.map((text) => text.getBBox().width)"
        on_page, drawn = (
            place.locator("svg[aria-label] text").evaluate_all(lengths)
            for place in (reader.output(name), viewer)
        )
        assert drawn == pytest.approx(on_page, abs=1.5), name
        outside = """(file) => [...file.querySelectorAll("text")].filter((text) => {
            const [box, all] = [text, file].map((element) => element.getBoundingClientRect());
            return box.left < all.left || box.right > all.right || box.bottom > all.bottom;
        }).map((text) => text.textContent)"""
        assert viewer.locator("body > svg").evaluate(outside) == [], name


def test_a_saved_figure_leaves_out_the_names_of_rows(reader):
    code = """from treeprimer import grow, show
from treeprimer.core.table import About
named = students.described(About("result", row_names=tuple(f"Pupil {n}" for n in range(10))))
show.plane(grow(named, "result"))"""
    output = reader.open("first-trees/").run("your-code", code)
    expect(output.locator("title", has_text="Pupil")).to_have_count(10)
    saved = save(reader, "your-code")
    assert "attendance ≥ 85" in saved and "Pupil" not in saved
