"""The figures, claims and challenges of first-trees/index.md and its later parts."""

import pytest

from tests.helpers import done, edited, shown
from treeprimer import Table, datasets, score_question

PAGE = "first-trees/index.md"
RUNNING, CUTS, GROWING, CAUSES = (
    f"first-trees/{part}.md" for part in ("running", "cuts", "growing", "causes")
)
PAGE_OF = {"flip-the-root": CUTS, "another-tree": GROWING}
TEN = datasets.ten_students()


@pytest.mark.parametrize(
    ("challenge", "solution"),
    [
        ("flip-the-root", {"ten_students": edited(TEN, result={8: "Pass"})}),
        ("another-tree", {"built": {"root": "hours ≥ 3.5", "y": "attendance ≥ 85"}}),
    ],
)
def test_a_challenge_is_met_by_its_solution_and_not_before(run_lesson, challenge, solution):
    assert not done(run_lesson(PAGE_OF[challenge]), challenge)
    assert done(run_lesson(PAGE_OF[challenge], **solution), challenge)


@pytest.mark.parametrize(
    ("challenge", "attempt"),
    [
        ("flip-the-root", {"ten_students": edited(TEN, result={8: "Pass"}, hours={1: 0})}),
        ("flip-the-root", {"ten_students": edited(TEN, attendance={6: 80})}),
        ("flip-the-root", {"ten_students": TEN.drop("attendance")}),
        ("another-tree", {"built": {"root": "attendance ≥ 85", "y": "hours ≥ 3"}}),
    ],
)
def test_a_near_miss_does_not_meet_a_challenge(run_lesson, challenge, attempt):
    assert not done(run_lesson(PAGE_OF[challenge], **attempt), challenge)


def test_the_ten_students_give_the_expected_figures(run_lesson):
    page = run_lesson(PAGE)
    tree, splits = page.namespace["tree"], page.namespace["splits"]
    assert (tree.root.question, tree.root.yes.question, tree.score()) == ("attendance ≥ 85", "hours ≥ 3", 1)
    assert sorted(TEN["hours"][tree.root.yes.rows]) == [2, 4, 8, 10, 12]
    assert (len(splits), splits[0].right) == (18, 9)
    assert run_lesson(RUNNING).namespace["path"].answers == (True, True)
    seven = score_question(TEN, "result", "hours ≥ 7", "accuracy")
    assert (seven.yes, seven.no) == ((1, 3), (5, 1))
    ranked = [split.question for split in splits if split.right == 8]
    assert ranked.index("hours ≥ 9.5") < ranked.index("hours ≥ 7")
    assert run_lesson(GROWING).outputs["purer"].state == "ok"


def test_flipping_any_student_changes_the_tree(run_lesson):
    def questions(table):
        return [node.question for node in run_lesson(PAGE, ten_students=table).namespace["tree"].nodes]

    before = questions(TEN)
    for number, result in enumerate(TEN["result"], 1):
        assert questions(edited(TEN, result={number: "Fail" if result == "Pass" else "Pass"})) != before


def test_lunches_stand_in_for_attendance(run_lesson):
    assert "lunches ≥ 170" in shown(run_lesson(CAUSES, record="lunches"), "lunches")


def test_the_smallest_change_in_an_own_class_is_as_fine_as_its_numbers(run_lesson):
    costs = [1.1, 2.3, 3.2, 4.2, 4.5, 5.6, 6.8, 7.4]
    table = Table({"cost": costs, "result": ["Fail"] * 4 + ["Pass"] * 4})
    page = run_lesson(RUNNING, ten_students=table, student={"cost": 4.8})
    assert page.namespace["change"].row["cost"] == 4.3
