"""The course's settings, from mkdocs.yml to pages, papers and the command line."""

import re
from datetime import date, datetime

import pytest
from markdown import markdown

from tests.helpers import DOCS, ROOT
from treeprimer import course
from treeprimer.site.cli import main
from treeprimer.site.course_settings import filled, use_course, use_course_in
from treeprimer.site.lessons.lesson import LessonError


@pytest.fixture(autouse=True)
def our_course_afterwards():
    yield
    use_course_in(ROOT / "mkdocs.yml")


def html(text):
    return markdown(text, extensions=["treeprimer.site.markdown", "toc"])


def test_the_documented_dates_read_as_documented(tmp_path):
    text = (DOCS / "reference/course-settings.md").read_text("utf-8").split("## Dates")[1].split("## ")[0]
    rows = re.findall(r"^\| (`.*`) \| ([a-z].*) \| (.*) \|$", text, re.MULTILINE)
    assert len(rows) == 6
    for examples, due, deadline in rows:
        for written in re.findall("`(.*?)`", examples):
            (tmp_path / "mkdocs.yml").write_text(f"extra:\n  course:\n    quiz:\n      due: {written}")
            use_course_in(tmp_path / "mkdocs.yml")
            assert (course.quiz.due, course.quiz.deadline) == (due, deadline)


@pytest.mark.parametrize(
    ("written", "due"),
    [
        (datetime(2027, 3, 4, 9, 5), "on 4 March 2027 at 09:05"),
        (date(2027, 12, 1), "on 1 December 2027"),
        ("Week 8", "in week 8"),
        ("End of term", "at the end of term"),
        ("Friday 14 March", "on Friday 14 March"),
        ("the last week of term", "in the last week of term"),
    ],
)
def test_other_dates(written, due):
    use_course({"assignment": {"due": written}})
    assert course.assignment.due == due


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ({"unit": "Topic 9"}, "Topic 8, Topic 9, Topic 10, Quiz 9, Quiz 10"),
        ({"unit": 4, "quiz": "Test 01"}, "Unit 3, Unit 4, Unit 5, Test 01, Test 02"),
        ({"unit": "Trees", "next_unit": "Forests"}, "Before Trees, Trees, Forests, Quiz, Quiz 2"),
    ],
)
def test_numbers_follow_the_units(written, names):
    use_course(written)
    keys = "previous_unit", "unit", "next_unit", "quiz", "next_quiz"
    assert filled(", ".join(f"{{{{ course.{key} }}}}" for key in keys)) == names


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("DATA201", "holds settings"),
        ({"quizz": "Test"}, "no setting 'quizz'"),
        ({"quiz": {"week": 3}}, "quiz has no setting 'week'"),
        ({"quiz": {"weight": 120}}, "from 0 to 100"),
        ({"quiz": {"due": "2027-02-30"}}, "no date"),
        ({"quiz": {"due": None}}, "a date or words"),
        ({"unit": ["a"]}, "needs a name"),
    ],
)
def test_a_wrong_setting_is_named(written, reason):
    with pytest.raises(ValueError, match=reason):
        use_course(written)


def test_a_setting_is_plain_text_in_a_page_and_starts_no_python():
    use_course({"quiz": {"name": "Test 2", "weight": "2.5%"}})
    page = html("# {{ course.quiz }}\n\nIt is worth {{course.quiz.weight}}%. Write `{{ course.quiz }}`.")
    assert (
        page == '<h1 id="test-2">Test 2</h1>\n<p>It is worth 2.5%. Write <code>{{ course.quiz }}</code>.</p>'
    )
    with pytest.raises(LessonError, match=r"Line 2: course\.quiz\.due is not set"):
        html("text\n{{ course.quiz.due }}")


def test_a_cell_follows_a_change_of_settings():
    for name in "Test 1", "Test 2":
        use_course({"quiz": name})
        assert f">{name}</pre>" in html("```cell a\nfrom treeprimer import course\nprint(course.quiz)\n```")


def test_the_command_reads_the_site_in_its_folder_and_runs_none_of_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mkdocs.yml").write_text(
        "a: !!python/object/apply:os.mkdir [ran]\nextra: {course: {quiz: Test 2/3}}"
    )
    assert main(["quiz", "quiz.gift", "--variants", "1"]) == 0
    categories = re.findall(r"\$CATEGORY: (.*)", (tmp_path / "quiz.gift").read_text("utf-8"))
    of_the_quiz = [category for category in categories if not category.startswith("Optional tutorials/")]
    assert len(of_the_quiz) == 12 and all(category.startswith("Test 2//3/") for category in of_the_quiz)
    assert not (tmp_path / "ran").exists()


def test_the_command_follows_inherited_settings_and_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("QUIZ_DUE", "Friday")
    (tmp_path / "base.yml").write_text("extra: {course: {code: CS1, quiz: {name: Test 2, due: Monday}}}")
    (tmp_path / "mkdocs.yml").write_text("INHERIT: base.yml\nextra: {course: {quiz: {due: !ENV QUIZ_DUE}}}")
    use_course_in(tmp_path / "mkdocs.yml")
    assert filled("{{ course.code }}, {{ course.quiz }}, {{ course.quiz.due }}") == "CS1, Test 2, on Friday"


def test_no_page_types_out_what_a_setting_gives():
    typed = re.compile(r"\b(?:Unit|Quiz|Assignment) \d|COMP328")
    texts = {path: path.read_text("utf-8") for path in [*DOCS.rglob("*.md"), *ROOT.glob("notebooks/**/*.md")]}
    texts[ROOT / "mkdocs.yml"] = (ROOT / "mkdocs.yml").read_text("utf-8").split("\nnav:\n")[1]
    del texts[DOCS / "reference/course-settings.md"]
    assert [path.name for path, text in texts.items() if typed.search(text)] == []
