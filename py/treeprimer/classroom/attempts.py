"""A student's attempts at a homework, and the file that hands them in. The file holds no marks."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from treeprimer.classroom.homework import Homework, Refused
from treeprimer.exercises.page import saved, versions

if TYPE_CHECKING:
    from treeprimer.exercises.marking.problem import Problem

FORMAT = "tree-primer-homework"
VERSION = 1
MOST_CHECKS = 100  # of one exercise
MOST_FIELDS = 200
LONGEST_ANSWER = 20_000


@dataclass(frozen=True)
class Attempt:
    """The answers at one Check, the hints taken by then, and the `question_hash` of what was asked."""

    answers: Mapping[str, str]
    hints: int = 0
    question: str = ""

    @classmethod
    def checked(cls, fields: object) -> Attempt:
        """The attempt that storage or a file describes."""
        answers = saved.texts(saved.entries(fields).get("answers"))
        if len(answers) > MOST_FIELDS or any(
            len(key) + len(text) > LONGEST_ANSWER for key, text in answers.items()
        ):
            raise Refused(f"It has an answer of over {LONGEST_ANSWER:,} characters or {MOST_FIELDS} fields.")
        given = {key: text for key, text in answers.items() if text.strip()}
        return cls(given, saved.count(fields, "hints"), saved.texts(fields).get("question", ""))


Attempts = Mapping[str, Sequence[Attempt]]  # by exercise, oldest first


def question_hash(problem: Problem) -> str:
    return versions.key("", problem.identity).removeprefix("~")


def checks(state: object) -> list[Attempt]:
    """The attempts that the homework page has recorded for one exercise."""
    return _attempts(saved.entries(state).get("attempts", []))


def made(homework: Homework, work: object) -> Attempts:
    """Every attempt in the homework page's saved work. Answers changed since the last Check are one more."""
    found = {}
    for exercise in homework.exercises:
        state = saved.entries(work).get(exercise)
        attempts, latest = checks(state), Attempt.checked(state)
        if latest.answers and not (attempts and attempts[-1].answers == latest.answers):
            attempts.append(latest)
        found[exercise] = attempts
    return found


def carries_on(later: Attempts, earlier: Attempts) -> bool:
    """Whether one file starts with all the answers of another, as the same student's next file does."""
    return all(
        [one.answers for one in later[exercise][: len(tries)]] == [one.answers for one in tries]
        for exercise, tries in earlier.items()
    )


def write_file(homework: Homework, student: str, attempts: Attempts, time: str) -> str:
    contents = {
        "format": FORMAT,
        "version": VERSION,
        "homework": homework.fields,
        "student": student,
        "saved": time,
        "attempts": attempts,
    }
    return json.dumps(contents, default=vars, ensure_ascii=False, indent=1) + "\n"


def in_file(homework: Homework, written: object) -> Attempts:
    """The attempts in a handed-in file."""
    if not isinstance(written, dict):
        raise Refused("Its answers are missing.")
    return {exercise: _attempts(written.get(exercise, [])) for exercise in homework.exercises}


def _attempts(written: object) -> list[Attempt]:
    if not isinstance(written, list) or not all(
        isinstance(saved.entries(one).get("answers"), dict) for one in written
    ):
        raise Refused("Its answers are not in the form that this site writes.")
    if len(written) > MOST_CHECKS + 1:
        raise Refused(f"It has over {MOST_CHECKS} attempts at one exercise.")
    return [attempt for attempt in map(Attempt.checked, written) if attempt.answers]
