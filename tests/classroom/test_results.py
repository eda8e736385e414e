"""Marking a class: own figures, attempts, exports, Moodle's zip, the CSV and the command."""

import csv
import io
import json
import math
import re
from dataclasses import replace

import pytest

from tests.classroom.course import (
    CHOICE,
    CODE,
    ENTROPY,
    GAIN,
    HOMEWORK,
    SAVED,
    catalogue,
    exercise,
    export,
    handed_in,
    left_out,
    main,
    problem,
    results_of,
    totals,
    zipped,
)
from tests.exercises.student import answer, checked, press
from treeprimer import ask, datasets
from treeprimer.classroom.gradebook import gradebook_csv
from treeprimer.classroom.homework import Homework
from treeprimer.classroom.pages import teacher
from treeprimer.exercises import bank
from treeprimer.exercises.activities import both_criteria
from treeprimer.kernel.tables.grid import grid_of

ADA = "Ada Lovelace_123456_assignsubmission_file_/"


def entropy_working(student, log=math.log2):
    """Worked from the prompt's counts, with no help from the marker."""
    asked = problem(ENTROPY, student)
    counts = [int(count) for count in re.findall(r"\d+", asked.prompt)]
    shares = [count / sum(counts) for count in counts]
    terms = [-share * log(share) for share in shares]
    return dict(zip(asked.answers, (f"{value:.3f}" for value in (*shares, *terms, sum(terms))), strict=True))


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_figures_follow_the_student_and_not_their_capitals():
    assert problem(GAIN, "Ada Lovelace").identity == problem(GAIN, "  ada  LOVELACE").identity
    assert problem(GAIN, "Zoë").identity == problem(GAIN, "Zoe\u0308").identity
    assert len({repr(problem(GAIN, f"2027{number}").identity) for number in range(30)}) > 25


def test_each_attempt_is_marked_and_the_teacher_chooses_which_counts():
    slipped, right = entropy_working("Ada", math.log), entropy_working("Ada")
    results = results_of(
        {"a.json": handed_in("Ada", {ENTROPY: [slipped, right, dict.fromkeys(list(right)[:1], "9")]})}
    )
    marks = {how: totals(replace(results, counting=how))["Ada"] for how in ("first", "best", "last")}
    assert marks == {"first": round(1 - 1 / len(right), 3), "best": 1, "last": 0}
    assert results.out_of == 3


def test_a_files_own_marks_are_ignored_and_a_friends_answers_do_not_fit():
    assert problem(GAIN, "Ada").key != problem(GAIN, "Bea").key
    copied = json.loads(handed_in("Ada", {GAIN: [problem(GAIN, "Ada").answers]}))
    copied |= {"student": "Bea", "score": 3, "marks": {GAIN: 1}}
    claimed = export(
        {
            f"done/{ENTROPY}": True,
            f"block/{CHOICE}": {"0~1": {"choice": "x", "record": {"verdict": "Correct."}}},
        }
    )
    results = results_of({"bo.json": json.dumps(copied).encode(), "Cy.json": claimed})
    assert totals(results)["Bea"] < 1 and totals(results)["Cy"] == 0
    assert "another version of Q2" in results.rows[0].notes[0]


def test_a_slip_counts_once_for_a_student_and_leads_to_where_it_is_taught():
    def natural_log(student):
        [part] = problem(GAIN, student).parts
        return {part.steps[0].key: f"{part.steps[0].value * math.log(2):.3f}"}

    files = {f"{name}.json": handed_in(name, {GAIN: [natural_log(name)] * 2}) for name in ("Ada", "Bo")}
    files["Cy.json"] = handed_in("Cy", {ENTROPY: [entropy_working("Cy", math.log10)]})
    slips = results_of(files).slips(catalogue())
    assert [(slip.name, len(slip.rows)) for slip in slips] == [("natural-log", 2), ("base-10-log", 1)]
    assert slips[0].page[1].startswith("unit-7/t-03")


def test_moodles_zip_with_damaged_repeated_and_foreign_files():
    files = {
        f"{ADA}new.json": handed_in("ada", time="2027-03-02T00:00:00Z"),
        f"{ADA}old.json": handed_in(
            "Ada L", {CHOICE: [problem(CHOICE, "").answers], GAIN: [problem(GAIN, "Ada L").answers]}
        ),
        f"{ADA}tree-primer-work.json": export({}),
        "Ada Lovelace_7_assignsubmission_file_flat.json": handed_in("ada"),
        "Bo_8_assignsubmission_file/mine.zip": zipped({"a.json.txt": b"\xef\xbb\xbf" + handed_in("Bo")}),
        "Cy_9_assignsubmission_file_/cut.json": handed_in("Cy")[:200],
        "Di_10_assignsubmission_file_/essay.docx": zipped({"word/document.xml": "<w/>"}),
        "Ed_11_assignsubmission_file_/last.json": handed_in("Ed", homework=replace(HOMEWORK, title="Week 6")),
        "__MACOSX/._x.json": b"",
    }
    results = results_of(
        {"class.zip": zipped(files), "emailed.json": handed_in("BO", time="2027-02-01T00:00:00Z")}
    )
    names = list(files)
    assert left_out(results) == {
        names[1]: "repeated",
        names[2]: "repeated",
        names[5]: "damaged",
        names[6]: "foreign",
        names[7]: "foreign",
        "emailed.json": "repeated",
    }
    rows = csv_rows(gradebook_csv(results))
    assert [(row["Full name"], row["Identifier"], row["Total"], row["Grade"]) for row in rows] == [
        ("Ada Lovelace", "Participant 123456", "1", "33.3"),
        ("Ada Lovelace", "Participant 7", "1", "33.3"),
        ("Bo", "Participant 8", "1", "33.3"),
    ]
    assert ["same figures" in row["Notes"] for row in rows] == [True, True, False]


def test_two_students_who_type_one_name_are_both_marked():
    right, wrong = problem(GAIN, "Sam").answers, dict.fromkeys(problem(GAIN, "Sam").answers, "9")
    results = results_of(
        {
            "first.json": handed_in("Sam", {GAIN: [wrong]}, time="2027-03-01T00:00:00Z"),
            "other.json": handed_in("sam", {GAIN: [dict.fromkeys(wrong, "8")]}, time="2027-03-02T00:00:00Z"),
            "again.json": handed_in("Sam", {GAIN: [wrong, right]}, time="2027-03-03T00:00:00Z"),
        }
    )
    assert left_out(results) == {"first.json": "repeated"}
    marked = {row.submission.path: results.total(row) for row in results.rows}
    assert marked.keys() == {"again.json", "other.json"}
    assert marked["again.json"] == 1 > marked["other.json"]
    assert all(row.submission.path in row.notes[0] for row in results.rows)


@pytest.mark.parametrize("name", ['=HYPERLINK("x")', "+1", "@a", '<img src=x onerror="alert(1)">', 'a";=1+1'])
def test_names_and_code_stay_text(name, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')  # <script>"
    cell = f"cell/unit-7/t-03/#{catalogue().entries[CODE].starter.name}"
    results = results_of(
        {"a.json": handed_in(name, {CODE: [{"code": code}]}), "zz.json": export({cell: {"code": code}})}
    )
    assert csv_rows(gradebook_csv(results))[0]["Student"] == "'" * (name[0] in "=+@") + name
    pages = [
        teacher.overview(results, [], [], "name", "/"),
        *(teacher.working(results, row) for row in results.rows),
    ]
    assert not re.search("<img|<script", "".join(pages))
    assert all("&lt;script&gt;" in page for page in pages[1:])
    assert not (tmp_path / "ran").exists()


def test_an_export_is_marked_on_the_question_that_each_answer_was_given_to():
    entropy, grid = exercise(ENTROPY), grid_of(datasets.eight_students())
    another = answer(entropy, press(entropy, {}, "Try another"), entropy.another(1).answers)
    table = datasets.eight_students().take(list(range(1, 8)))
    grid["rows"] = grid["rows"][1:]
    name = "unit-7/activities/#both-criteria"

    edited = both_criteria(table, "passed")
    assert edited.problem.answers != exercise(name).problem.answers
    work = {f"block/{ENTROPY}": another, f"block/{name}@own": answer(edited, {}, edited.problem.answers)}
    files = {
        "Ada/tree-primer-work-2027-03-01.json": export({**work, "table/eight_students@own": {"grid": grid}}),
        "Bo/tree-primer-work-2027-03-01.json": export(work),  # whose table is gone
        "Cy.json": export({f"block/{ENTROPY}": checked(entropy.problem.answers)}, version=1),
    }
    results = results_of(files, None)
    assert [entry.id for entry in results.entries] == [ENTROPY, name]
    assert totals(results) == {"Ada": 2, "Bo": 1, "Cy": 1}
    assert [bool(row.notes) for row in results.rows] == [False, True, False]


def test_the_quiz_in_an_export_is_marked_question_by_question():
    state = answer(ask.quiz(), {"paper": 41}, bank.problem("gini", 41).answers, "gini")
    state = answer(ask.quiz(), state, {"answer": "9"}, "alpha")
    results = results_of(
        {"Ada.json": export({"block/unit-7/quiz/#quiz": {"attempt": 1, "best": 12, "last": state}})}, None
    )
    assert (totals(results), results.out_of) == ({"Ada": 1}, 2)


def test_answers_saved_by_version_1_are_marked():
    stored = json.loads((SAVED / "answers-1.json").read_text("utf-8"))
    work = {key.split(":", 2)[2]: json.loads(text)["value"] for key, text in stored.items()}
    results = results_of({"Ada.json": export(work, version=1)}, None)
    marks = {entry.id: results.rows[0].score(entry, "best") for entry in results.entries}
    assert marks["unit-7/activities/#both-criteria"] == marks["unit-7/activities/#your-trace"] == 1
    assert "Both pick studied." in teacher.working(results, results.rows[0])


@pytest.mark.parametrize("name", ["homework-1.json", "homework-export-2.json"])
def test_the_saved_link_and_files_keep_their_marks(name):
    homework = Homework.from_link((SAVED / "homework-link-1.txt").read_text("utf-8"))
    assert homework == HOMEWORK
    results = results_of({name: (SAVED / name).read_bytes()}, homework)
    assert (totals(results), left_out(results)) == ({"Zoë Adams": 1}, {})
    assert [slip.name for slip in results.slips(catalogue())] == ["natural-log"]


def test_the_command_writes_the_csv_and_replaces_nothing_unasked(tmp_path, monkeypatch, capsys):
    (tmp_path / "exercises.json").write_text(catalogue().to_json(), "utf-8")
    (folder := tmp_path / "week").mkdir()
    monkeypatch.chdir(tmp_path)
    command = ["marks", "week", "--site", "."]
    (folder / "notes.txt").write_text("hello")
    assert main(command) == 1 and not (tmp_path / "week-marks.csv").exists()
    (folder / ADA).mkdir()
    (folder / ADA / "a.json").write_bytes(handed_in("0012"))
    assert main(command) == 0
    [row] = csv_rows((tmp_path / "week-marks.csv").read_text("utf-8"))
    assert (row["Student"], row["Full name"], row["Total"], row["Out of"]) == (
        "0012",
        "Ada Lovelace",
        "1",
        "3",
    )
    assert "Not marked (foreign): notes.txt" in capsys.readouterr().out
    assert [main(command), main([*command, "--force"]), main(["marks", "nowhere"])] == [1, 0, 1]
    assert (
        main(
            [
                "quiz",
                "q.txt",
                "--site",
                ".",
                "--variants",
                "2",
                "--homework",
                f"https://a.org/{HOMEWORK.fragment}",
            ]
        )
        == 0
    )
    assert (tmp_path / "q.txt").read_text("utf-8").count("[html]") == 5


def test_a_student_cannot_name_a_file_as_someone_elses():
    files = {
        "Ada_7_assignsubmission_file_Bo_8_assignsubmission_file_a.json": handed_in("Ada"),
        "Cy_9_assignsubmission_file_/a.zip": zipped({"Bo_8_assignsubmission_file_/a.json": handed_in("Cy")}),
    }
    results = results_of(
        {"class.zip": zipped(files), "Di.zip": zipped({"tree-primer-work-1.json": export({})})}
    )
    assert [(row.name, row.submission.moodle) for row in results.rows] == [
        ("Ada", ("Ada", "7")),
        ("Cy", ("Cy", "9")),
        ("Di", None),
    ]
