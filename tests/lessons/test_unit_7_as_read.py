"""Unit 7 as a student meets it: its order, its links, its options, and its wording after an edit."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from tests.helpers import ROOT, said
from treeprimer import ask, datasets
from treeprimer.exercises import activities, bank

UNIT = ROOT / "docs" / "unit-7"
EIGHT = datasets.eight_students()
WITH_CLUB = EIGHT.with_column("club", ["choir" if passed == "Yes" else "chess" for passed in EIGHT["passed"]])
ALL_PASS = EIGHT.with_column("passed", ["Yes"] * 8)
WITHOUT_3 = EIGHT.take([0, 1, 3, 4, 5, 6, 7])


def test_each_lesson_ends_by_pointing_at_the_next():
    order = re.findall(r"unit-7/([\w-]+\.md)", (ROOT / "mkdocs.yml").read_text("utf-8"))
    for page, following in pairwise(order[1 : order.index("quiz.md") + 1]):
        if page not in ("notebook.md", "summary.md"):
            assert f"({following})" in (UNIT / page).read_text("utf-8")[-200:], page


def test_every_link_to_the_glossary_finds_its_term():
    terms = re.findall(r"^## (.+)", (UNIT / "glossary.md").read_text("utf-8"), re.M)
    linked = {
        anchor
        for path in UNIT.glob("*.md")
        for anchor in re.findall(r"glossary\.md#([\w-]+)", path.read_text("utf-8"))
    }
    assert "standard-error" in linked
    assert linked <= {term.lower().replace(" ", "-") for term in terms}


def test_right_options_are_not_given_away_by_place_or_length(run_lesson, monkeypatch):
    asked, choice = {}, ask.choice

    def record(prompt, options, right, **more):
        asked[prompt] = (list(options), right)
        return choice(prompt, options, right, **more)

    monkeypatch.setattr(ask, "choice", record)
    for path in UNIT.glob("*.md"):
        if "ask.choice" in path.read_text("utf-8"):
            run_lesson(f"unit-7/{path.name}")
    places = Counter(options.index(right) for options, right in asked.values())
    longest = [right for options, right in asked.values() if max(options, key=len) == right]
    assert len(asked) > 10
    assert {0, 1, 2} <= set(places) and max(places.values()) <= len(asked) / 2
    assert len(longest) <= len(asked) / 3


def test_any_of_the_four_trees_can_be_the_one_that_pruning_keeps():
    assert {bank.problem("alpha", seed).key for seed in range(60)} == {f"Tree {name}" for name in "ABCD"}


def test_activity_2_gives_its_student_a_value_for_an_added_column(run_lesson):
    page = run_lesson("unit-7/activities.md", eight_students=WITH_CLUB)
    assert "take this student to have club choir" in said(page, "your-trace")
    unedited = run_lesson("unit-7/activities.md", **{"your-tree": {"decision": activities.SPLIT}})
    assert "6 hours" in said(unedited, "your-trace")
    assert "take this student" not in said(unedited, "your-trace")


def test_the_activities_invent_no_root_for_a_pure_table(run_lesson):
    page = run_lesson("unit-7/activities.md", eight_students=ALL_PASS)
    assert "asks nothing" in said(page, "your-tree") and "Reset" in said(page, "your-tree")
    assert page.outputs["both-criteria"].state == page.outputs["criteria-in-words"].state == "note"


@pytest.mark.parametrize(("table", "tied"), [(EIGHT, False), (WITHOUT_3, True)])
def test_comparing_the_criteria_owns_up_to_a_tie(run_lesson, table, tied):
    assert ("is a tie" in activities.comparison(table, "passed").model) is tied
    page = run_lesson("unit-7/worked-example.md", eight_students=table)
    assert ("breaks a tie" in said(page, "both-criteria")) is tied


def test_an_added_column_is_not_counted_as_changed_students(run_lesson):
    page = run_lesson("unit-7/worked-example.md", eight_students=WITH_CLUB)
    assert "original columns" in said(page, "flip-the-root")


def test_empty_sides_are_described_as_empty(run_lesson):
    one = {"no-fail": 0, "no-pass": 0}
    text = said(run_lesson("unit-7/t-04.md", **one), "my-split")
    assert "One side is empty" in text and "0.500" not in text
    both = run_lesson("unit-7/t-04.md", **one, **{"yes-fail": 0, "yes-pass": 0})
    assert "Move a slider" in said(both, "my-split")


def test_the_tree_to_tune_starts_worse_than_the_workflows(run_lesson):
    names = run_lesson("unit-7/t-06.md").namespace
    assert names["my_score"] < names["scores"].mean()


@pytest.mark.parametrize("depth", [4, 99])
def test_shuffling_the_students_number_moves_under_two_students(run_lesson, depth):
    names = run_lesson("unit-7/t-07.md", depth=depth).namespace
    assert abs(names["losses"]["number"].mean) * len(names["unseen"]) < 2
