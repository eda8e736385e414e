"""What the reader does in Unit 7's first four tutorials."""

import re

from playwright.sync_api import expect

from treeprimer.exercises.code_tasks import TASKS

LIT = re.compile("is-lit")


def test_picking_leaves_and_pointing_at_a_rule(reader):
    card = reader.open("unit-7/t-01/").page.locator('[data-exercise="pick-leaves"]')
    leaves = card.get_by_role("button", name=re.compile("^(Pass|Fail)"))
    expect(leaves).to_have_count(3)
    for leaf in leaves.all():
        leaf.press("Enter")
        reader.ready()
    reader.press("Check", card)
    reader.expect_done("pick-leaves")

    rules = reader.output("rules")
    rule = rules.locator("li").last
    leaf = rules.locator(".tp-node--leaf").filter(has_text="Pass")
    rule.hover()
    expect(leaf).to_have_class(LIT)
    reader.page.mouse.move(0, 0)
    expect(rule).not_to_have_class(LIT)
    leaf.hover()
    expect(rule).to_have_class(LIT)


def test_moving_the_star_moves_the_path(reader):
    reader.open("unit-7/t-02/")
    expect(reader.output("path")).to_contain_text("predicts Pass")
    reader.drag(reader.output("plane").locator("[data-drag*='student.hours']"), 0, 60)
    expect(reader.output("path")).to_contain_text("predicts Fail")
    expect(reader.output("plane")).to_contain_text("predicts Fail")


def test_changing_the_mix_and_writing_entropy(reader):
    reader.open("unit-7/t-03/").output("curve").locator("[data-drag]").press("ArrowRight")
    expect(reader.output("curve-working")).to_contain_text("0.811 bits")
    for _ in range(4):
        reader.press("Add one Merit")
    expect(reader.output("three-classes")).to_contain_text("1.585 bits")
    reader.run("my-entropy", TASKS["entropy"].solution)
    reader.expect_done("entropy-check")


def test_ranking_by_gini_and_writing_the_search(reader):
    reader.open("unit-7/t-04/").page.get_by_role("radio", name="Gini", exact=True).check()
    expect(reader.output("candidates")).to_contain_text("gains 0.320")
    for label in ("No side: Pass", "Yes side: Fail"):
        reader.page.get_by_role("slider", name=label).press("Home")
        reader.ready()
    reader.page.get_by_role("slider", name="Yes side: Pass").press("ArrowRight")
    reader.expect_done("whole-bit")
    reader.run("my-gain", TASKS["information_gain"].solution)
    reader.run("my-search", TASKS["best_split"].solution)
    reader.expect_done("search-check")
    expect(reader.output("use-my-search")).to_have_text("('attendance', 85.0)")
