"""What a reader compares, or drags on, fits a laptop's screen. On a phone, a tree opens where it matters."""

import random

import pytest
from playwright.sync_api import expect

HIDDEN_WIDTH = "(box) => box.scrollWidth - box.clientWidth"


@pytest.fixture(autouse=True)
def laptop(reader):
    reader.page.set_viewport_size({"width": 1366, "height": 768})


def test_a_plot_and_its_tree_share_one_screen(reader):
    page = reader.open("first-trees/running/").page
    assert reader.output("star").locator("svg.tp-svg").first.bounding_box()["width"] > 450
    assert page.locator(".tp-pair").bounding_box()["height"] < 680

    reader.open("unit-7/t-02-partitioning/").guess("second-cut-guess")
    reader.slide("cuts", "End")
    assert reader.output("partition-tree").locator(".tp-tree-window").evaluate(HIDDEN_WIDTH) == 0
    assert page.locator(".tp-pair").bounding_box()["height"] < 680


def test_the_home_pages_table_hides_nothing(reader):
    reader.open("").press("Flip row 6 result")
    assert reader.table().locator(".tp-table__scroll").evaluate(HIDDEN_WIDTH) == 0


def paste_a_wide_tree_on_a_phone(reader, path):
    reader.page.set_viewport_size({"width": 375, "height": 700})
    chance = random.Random(10)
    rows = [f"{n % 12}\t{50 + n * 17 % 50}\t{chance.choice(['Pass', 'Fail'])}" for n in range(30)]
    reader.open(path).ready()
    reader.paste("hours, row 1", "\n".join(["sleep\tmark\toutcome", *rows]))


def test_a_tree_that_a_pasted_class_widens_is_centred_on_its_root(reader):
    paste_a_wide_tree_on_a_phone(reader, "first-trees/cuts/")
    window = reader.output("tree").locator(".tp-tree-window")
    assert window.evaluate(HIDDEN_WIDTH) > 40
    is_centred = """(box) => {
        const root = box.querySelector(".tp-tree-start").offsetLeft;
        const wanted = Math.min(Math.max(root - box.clientWidth / 2, 0), box.scrollWidth - box.clientWidth);
        return wanted > 20 && Math.abs(box.scrollLeft - wanted) < 2;
    }"""
    reader.page.wait_for_function(is_centred, arg=window.element_handle())


def test_a_phone_shows_the_leaf_that_a_row_is_traced_to(reader):
    paste_a_wide_tree_on_a_phone(reader, "first-trees/running/")
    window = reader.output("trace").locator(".tp-tree-window")
    assert window.evaluate(HIDDEN_WIDTH) > 100
    for sleep, mark in [("0", "50"), ("11", "99"), ("0", "99"), ("11", "50")]:
        for name, value in (("sleep", sleep), ("mark", mark)):
            reader.output("new-student").get_by_role("textbox", name=name).fill(value)
        window.scroll_into_view_if_needed()
        reader.ready()
        expect(window.locator(".tp-walker")).to_be_in_viewport(ratio=0.9)
