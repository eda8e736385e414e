"""What First trees says about its tables is true, and its challenges can be met."""

import pytest

from tests.helpers import done, edited, shown
from treeprimer import datasets, nearest_neighbours, score_question, straight_line

TEN = datasets.ten_students()


@pytest.fixture
def run(run_lesson):
    return lambda name, **entered: run_lesson(f"first-trees/{name}.md", **entered)


@pytest.mark.parametrize(
    ("lesson", "challenge", "solution"),
    [
        ("index", "flip-the-root", {"ten_students": edited(TEN, result={8: "Pass"})}),
        ("index", "another-tree", {"built": {"root": "hours ≥ 3.5", "y": "attendance ≥ 85"}}),
        ("memorising", "impossible", {"ten_students": edited(TEN, hours={6: 8}, attendance={6: 88})}),
        ("depth", "best-depth", {"depth": 4}),
        ("staircase", "one-question", {"angle": 0}),
        ("staircase", "one-question", {"angle": 90}),
        ("staircase", "find-the-weight", {"weight": 4}),
    ],
)
def test_a_challenge_is_met_by_its_solution_and_not_before(run, lesson, challenge, solution):
    assert not done(run(lesson), challenge)
    assert done(run(lesson, **solution), challenge)


@pytest.mark.parametrize(
    ("lesson", "challenge", "attempt"),
    [
        ("index", "flip-the-root", {"ten_students": edited(TEN, result={8: "Pass"}, hours={1: 0})}),
        ("index", "flip-the-root", {"ten_students": edited(TEN, attendance={6: 80})}),
        ("index", "flip-the-root", {"ten_students": TEN.drop("attendance")}),
        ("index", "another-tree", {"built": {"root": "attendance ≥ 85", "y": "hours ≥ 3"}}),
        ("memorising", "impossible", {"ten_students": edited(TEN, result={1: "Pass", 5: "Pass", 9: "Fail"})}),
        ("depth", "best-depth", {"depth": 10}),
    ],
)
def test_a_near_miss_does_not_meet_a_challenge(run, lesson, challenge, attempt):
    assert not done(run(lesson, **attempt), challenge)


def test_the_ten_students_give_the_expected_figures(run):
    page = run("index")
    tree, splits = page.namespace["tree"], page.namespace["splits"]
    assert (tree.root.question, tree.root.yes.question, tree.score()) == ("attendance ≥ 85", "hours ≥ 3", 1)
    assert sorted(TEN["hours"][tree.root.yes.rows]) == [2, 4, 8, 10, 12]
    assert (len(splits), splits[0].right) == (18, 9)
    assert page.namespace["path"].answers == (True, True)
    seven = score_question(TEN, "result", "hours ≥ 7", "accuracy")
    assert (seven.yes, seven.no) == ((1, 3), (5, 1))
    ranked = [split.question for split in splits if split.right == 8]
    assert ranked.index("hours ≥ 9.5") < ranked.index("hours ≥ 7")
    assert page.outputs["purer"].state == "ok"


def test_flipping_any_student_changes_the_tree(run):
    def questions(table):
        return [node.question for node in run("index", ten_students=table).namespace["tree"].nodes]

    before = questions(TEN)
    for number, result in enumerate(TEN["result"], 1):
        assert questions(edited(TEN, result={number: "Fail" if result == "Pass" else "Pass"})) != before


def test_lunches_stand_in_for_attendance(run):
    assert "lunches ≥ 170" in shown(run("index", record="lunches"), "lunches")


def test_the_deep_tree_memorises(run):
    found = run("memorising").namespace
    shallow, deep, unseen = found["shallow"], found["deep"], found["unseen"]
    assert (shallow.depth, deep.depth) == (2, 10)
    assert deep.score() > shallow.score() > shallow.score(unseen) > deep.score(unseen)
    assert shallow.score() - shallow.score(unseen) < 0.05
    (hours,) = [one for one in found["lonely_rule"].conditions if one.feature == "hours"]
    assert (hours.high - hours.low) * 60 < 10


def test_random_results_are_memorised_and_predict_nothing(run):
    deals = [run("memorising", deal=deal).namespace for deal in range(1, 11)]
    assert all(deal["fooled"].score() > 0.95 for deal in deals)
    assert sum(deal["on_new"] for deal in deals) / len(deals) == pytest.approx(0.5, abs=0.05)


def test_held_out_accuracy_rises_then_falls(run):
    found = run("depth").namespace
    curves = found["curves"]
    train, held = ([one.mean for one in scores] for scores in (curves.train, curves.held_out))
    assert (found["close_enough"], curves.best) == (3, 4)
    assert train == sorted(set(train))
    assert held[:4] == sorted(set(held[:4]))
    assert held[3:] == sorted(held[3:], reverse=True) and held[4] < held[3]
    assert found["found"].best != curves.best
    one, nine = (nearest_neighbours(found["known"], "result", k, rescale=True).score() for k in (1, 9))
    assert one > 0.99 and nine < 0.9


def test_minutes_change_the_neighbour_and_not_the_tree(run):
    hours, minutes = (run("strengths", unit=unit).namespace for unit in ("hours", "minutes"))
    assert (hours["twin"].label, minutes["twin"].label) == ("Fail", "Pass")
    assert hours["answer"].prediction == minutes["answer"].prediction
    assert minutes["answer"].tree.root.yes.question == "minutes ≥ 180"


def test_a_subject_column_is_asked_about_when_it_helps(run):
    def with_subjects(subjects):
        return run("strengths", ten_students=TEN.with_column("subject", subjects))

    assert not done(run("strengths"), "ask-about-words")
    assert not done(with_subjects(["art"] * 10), "ask-about-words")
    assert done(with_subjects(["art" if r == "Pass" else "maths" for r in TEN["result"]]), "ask-about-words")

    without, full = (run("strengths", columns=columns).namespace for columns in ("numbers", "all"))
    assert "subject is maths" in full["bigger"].text()
    assert full["bigger"].score(full["unseen"]) > without["bigger"].score(full["unseen"])
    for tree in (without["bigger"], full["bigger"]):
        twigs = [node for node in tree.nodes if node.depth == 2 and not node.is_leaf]
        assert any(node.yes.prediction == node.no.prediction for node in twigs)


def test_more_students_make_a_finer_and_longer_staircase(run):
    found = [run("staircase", size=size).namespace for size in (50, 200, 800)]
    small, middle, large = (one["steps"] for one in found)
    newcomers = found[0]["newcomers"]
    assert small.score() == middle.score() == large.score() == 1
    assert 4 * small.n_leaves < 2 * middle.n_leaves < large.n_leaves
    assert small.score(newcomers) < middle.score(newcomers) < large.score(newcomers) < 1
    for_hours, for_attendance = straight_line(found[0]["tilted"], "result").weights
    assert for_hours / for_attendance == pytest.approx(4, abs=0.25)
