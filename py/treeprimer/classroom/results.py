"""A class's results: one row for each student, the slips that they share, and the files left out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from statistics import fmean

from treeprimer.classroom.attempts import carries_on
from treeprimer.classroom.catalogue import Catalogue, Entry, slip_key
from treeprimer.classroom.homework import Homework, Refused, student_key
from treeprimer.classroom.lesson_work import mark_lesson_work
from treeprimer.classroom.marking import COUNTING, Marked, mark_homework
from treeprimer.classroom.submissions import Pile, Skipped, Submission
from treeprimer.core.formats import listed
from treeprimer.exercises.kinds.choice import Choice

LESSON_WORK = "Work in the lessons"
_SLIP_TITLES = {
    "natural-log": "Used ln for log₂",
    "base-10-log": "Used log₁₀ for log₂",
    "lost-minus": "Lost the minus sign",
    "gini-for-entropy": "Gave Gini impurity for entropy",
    "entropy-for-gini": "Gave entropy for Gini impurity",
    "sum-of-squares": "Did not subtract from 1",
    "unweighted": "Left out the weights",
    "weighted-as-gain": "Gave the weighted impurity as the gain",
    "backwards": "Subtracted the wrong way round",
    "whole-table": "Used the whole table",
    "minority": "Counted the minority",
    "side-size": "Counted the whole side",
    "equal-is-yes": "Answered no on the threshold",
}
_NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, eq=False)
class Row:
    """One student's marked attempts, by exercise, and anything that their teacher should know."""

    submission: Submission
    tries: Mapping[str, Sequence[Marked]]
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        """Moodle's name for the student, which they cannot choose, or else their own."""
        return (self.submission.moodle or (self.submission.student,))[0]

    def score(self, entry: Entry, counting: str) -> float:
        tries = self.tries[entry.id]
        return COUNTING[counting](tries).score if tries else 0.0


@dataclass
class SharedSlip:
    """A slip or a wrong choice, with the students who made it in any attempt."""

    name: str  # the marker's, such as "natural-log", or "" for a wrong choice
    chosen: str  # the wrong option, if it is the same for every student
    advice: str
    page: tuple[str, str]  # the title and address of the page that teaches it
    rows: dict[Row, None] = field(default_factory=dict)
    exercises: set[str] = field(default_factory=set)

    @property
    def title(self) -> str:
        if self.chosen:
            return f"Chose “{self.chosen.rstrip('.')}”"
        if not self.name or self.name.startswith("slip-"):  # An author's slips are only numbered.
            return "A typical wrong answer"
        return _SLIP_TITLES.get(self.name, self.name.replace("-", " ").capitalize())


@dataclass(frozen=True)
class Results:
    """`counting` is the attempt that gives each mark. `missing` counts exercises that the site has lost."""

    homework: Homework | None
    entries: Sequence[Entry]
    rows: Sequence[Row]
    skipped: Sequence[Skipped]
    missing: int = 0
    counting: str = "best"

    @property
    def title(self) -> str:
        return self.homework.title if self.homework else LESSON_WORK

    @property
    def out_of(self) -> int:
        return sum(entry.is_marked for entry in self.entries)

    def total(self, row: Row) -> float:
        return sum(row.score(entry, self.counting) for entry in self.entries)

    def percent(self, row: Row) -> float:
        return 100 * self.total(row) / self.out_of if self.out_of else 0.0

    def mean(self, entry: Entry) -> float:
        return fmean(row.score(entry, self.counting) for row in self.rows)

    def labels(self, exercises: set[str]) -> str:
        """Some exercises by their numbers: "Q1 and Q3"."""
        return listed(f"Q{number}" for number, entry in enumerate(self.entries, 1) if entry.id in exercises)

    def slips(self, catalogue: Catalogue) -> list[SharedSlip]:
        """The commonest first."""
        found: dict[tuple[str, str], SharedSlip] = {}
        for entry in self.entries:
            for row in self.rows:
                for name, option, advice in _slips_in(row.tries[entry.id]):
                    chosen = "" if entry.has_variants else option
                    # The marker's own slips mean the same in every exercise. An author's belong to theirs.
                    is_general = name and not name.startswith("slip-")
                    key = slip_key(advice), "" if is_general else entry.id + chosen
                    if key not in found:
                        found[key] = SharedSlip(name, chosen, advice, catalogue.teacher_of(key[0], entry))
                    found[key].rows[row] = None
                    found[key].exercises.add(entry.id)
        return sorted(found.values(), key=lambda slip: -len(slip.rows))


def _slips_in(tries: Sequence[Marked]) -> Iterator[tuple[str, str, str]]:
    for one in tries:
        if one.problem is None or one.is_other_version:
            continue
        wrong = {key: mark for key, mark in one.marks.items() if mark.status == "wrong"}
        yield from ((mark.slip, "", mark.message) for mark in wrong.values() if mark.slip)
        for part in one.problem.parts:
            if isinstance(part, Choice) and part.field in wrong:
                yield "", part.given(one.attempt.answers)[part.field].answer, wrong[part.field].message


def on_offer(pile: Pile) -> list[tuple[Homework | None, int]]:
    """What the files can be marked as, with the number of each, the likeliest first. None is lesson work.

    A homework comes first even if exports outnumber its files, because exports are marked with it.
    """
    counts = Counter(submission.homework for submission in pile.submissions)
    return sorted(counts.items(), key=lambda pair: (pair[0] is None, -pair[1]))


async def mark_class(catalogue: Catalogue, pile: Pile, homework: Homework | None) -> Results:
    """Mark the files of one homework, and any exports on its exercises. With None, mark all lesson work."""
    wanted = homework.exercises if homework else tuple(catalogue.entries)
    entries = [catalogue.entries[one] for one in wanted if one in catalogue.entries]
    chosen, skipped = _one_for_each_student(pile, homework)
    rows = []
    for submission in chosen:
        try:
            rows.append(
                Row(submission, {one.id: await _tries(catalogue, submission, one) for one in entries})
            )
        except Refused as refusal:
            skipped.append(Skipped(submission.path, "damaged", str(refusal)))
    missing = len(wanted) - len(entries)
    if homework is None:
        entries = [entry for entry in entries if any(row.tries[entry.id] for row in rows)]
    rows.sort(key=lambda row: row.name.casefold())
    results = Results(
        homework, entries, rows, sorted([*pile.skipped, *skipped], key=lambda one: one.path), missing
    )
    _add_notes(results)
    return results


async def _tries(catalogue: Catalogue, submission: Submission, entry: Entry) -> list[Marked]:
    if submission.homework is None:
        return await mark_lesson_work(catalogue, entry, submission.work)
    attempts = submission.attempts[entry.id]
    return await mark_homework(catalogue, submission.homework, submission.student, entry, attempts)


def _one_for_each_student(pile: Pile, homework: Homework | None) -> tuple[list[Submission], list[Skipped]]:
    """Each student's latest file for this homework or, failing that, their latest export."""
    with_homework = {
        (one.path, one.digest) for one in pile.submissions if homework and one.homework == homework
    }
    exports = {(one.path, one.digest) for one in pile.submissions if one.homework is None}
    candidates, skipped = [], []
    for one in pile.submissions:
        if one.homework == homework or (one.homework is None and (one.path, one.digest) not in with_homework):
            candidates.append(one)
        elif one.homework and (one.path, one.digest) not in exports:
            skipped.append(
                Skipped(one.path, "foreign", f"It is for another homework, “{one.homework.title}”.")
            )
    candidates.sort(key=lambda one: (one.homework is not None, one.saved or _NEVER), reverse=True)
    # Moodle's word on who sent a file stands, so two students may share a name, or even a file.
    in_moodle: dict[str, str] = {}
    for one in reversed(candidates):
        if one.moodle:
            in_moodle |= dict.fromkeys([student_key(one.student), one.digest], one.moodle[1])
    kept: dict[str, Submission] = {}
    namesakes: dict[str, list[str]] = {}  # the keys in `kept` of those who typed each name
    for one in sorted(candidates, key=lambda one: (one.homework is None, one.saved is None)):
        who = student_key(one.student)
        if one.moodle:
            who = one.moodle[1]
        elif one.homework and who in in_moodle:
            who = in_moodle[who]
        elif one.homework:
            keys = namesakes.setdefault(who, [])
            later = next((key for key in keys if carries_on(kept[key].attempts, one.attempts)), None)
            who = later or (one.digest if keys else who)
            keys += [] if later else [who]
        else:  # A file's name is weak evidence, so only a copy of an export counts as the same student's.
            who = in_moodle.get(one.digest) or (who if who in kept else one.digest)
        if (first := kept.setdefault(who, one)) is not one:
            later = "later file" if first.homework == one.homework else "homework file"
            how = (
                "is the same as" if first.digest == one.digest else f"gives way to the same student’s {later}"
            )
            skipped.append(Skipped(one.path, "repeated", f"It {how} {first.path}, which is marked."))
    return list(kept.values()), skipped


def _add_notes(results: Results) -> None:
    by_name: dict[str, list[Row]] = {}
    for row in results.rows:
        by_name.setdefault(student_key(row.submission.typed_name) * bool(row.submission.homework), []).append(
            row
        )
    for row in results.rows:
        submission = row.submission
        if submission.homework is None and results.homework:
            row.notes.append("From a Your work export, so the figures are the lesson’s.")
        if submission.homework:
            twins = [other for other in by_name[student_key(submission.typed_name)] if other is not row]
            if twins and submission.moodle:
                names = listed(twin.name for twin in twins[:3])
                row.notes.append(f"Typed the same name as {names}, so had the same figures.")
            elif twins:
                row.notes.append(
                    "Other answers were handed in under the same name, perhaps by another student. "
                    f"These are from {submission.path}{_when(submission)}."
                )
        if changed := {
            name for name, tries in row.tries.items() if any(one.is_other_version for one in tries)
        }:
            why = (
                "The lesson, or the name in the file," if submission.homework else "The lesson or their table"
            )
            row.notes.append(
                f"Answered another version of {results.labels(changed)}. {why} has changed since."
            )


def _when(submission: Submission) -> str:
    return f", saved {submission.saved:%d %b %Y, %H:%M} UTC" if submission.saved else ""
