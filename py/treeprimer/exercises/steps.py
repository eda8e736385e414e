"""Marking a hand calculation as a teacher would: step by step, forgiving rounding and naming the slip."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING

from treeprimer.exercises.problem import BLANK, Mark
from treeprimer.reading.numerals import numeral, tidy
from treeprimer.reading.typed import typed_number
from treeprimer.views.markup import fixed, rounded

if TYPE_CHECKING:
    from treeprimer.exercises.form import Form
    from treeprimer.exercises.saved import Answers

NOISE = 1e-9
# A slip is usually made on rounded figures too, so it is recognised a little further off than an answer.
_SLIP_SLACK = 3


@dataclass(frozen=True)
class Slip:
    """A typical mistake. `rule` gives its result from the earlier steps that its own step needs."""

    name: str
    message: str
    rule: Callable[..., float]

    @classmethod
    def giving(cls, result: float, name: str, message: str) -> Slip:
        """A slip whose result depends on no earlier step."""
        return cls(name, message, lambda: float(result))


@dataclass(frozen=True)
class Step:
    """One line of working.

    `value` is the key. `rule` takes the results of the steps in `needs` and gives this step's result:
    first worked exactly, then by each way of rounding as you go.
    """

    key: str
    label: str
    value: float
    working: str = ""
    needs: tuple[str, ...] = ()
    rule: Callable[..., Sequence[float]] | None = None
    slips: tuple[Slip, ...] = ()
    places: int = 3
    unit: str = ""

    @property
    def text(self) -> str:
        """The key as it goes on paper."""
        return fixed(self.value, self.places) + ("%" if self.unit == "%" else "")

    def near(self, given: float, values: Iterable[float], slack: int = 1) -> bool:
        """Whether the given number is one of these values, to this step's number of places."""
        exact = self.places == 0 and self.unit != "%"
        tolerance = 0 if exact else slack * 0.5 / 10**self.places
        return any(abs(given - value) <= tolerance + NOISE for value in values)

    def read(self, text: str) -> float:
        """The number meant by `5/8`, `0.625`, `0,625` or `62.5%`."""
        text = tidy(text).removeprefix("=").removesuffix("bits").removesuffix("bit").strip()
        whole = 100 if self.unit == "%" else 1
        top, slash, bottom = text.partition("/")
        if slash:
            if not (divisor := typed_number(bottom)):
                raise ValueError("A fraction cannot have 0 underneath.")
            return whole * typed_number(top) / divisor
        number = numeral(text)
        if number and number.point is not None and number.comma is not None and "," in text:
            # Only "1,000" and its kind could be either, and the step knows whether it asked for decimals.
            return number.comma if self.places else number.point
        return typed_number(text) * (whole / 100 if text.endswith("%") else 1)


@dataclass(frozen=True)
class Calculation:
    """Steps in order, of which the last is the answer. `hidden` steps are left to the reader's own paper."""

    steps: tuple[Step, ...]
    hidden: frozenset[str] = frozenset()

    @property
    def asked(self) -> tuple[Step, ...]:
        """The steps that have a field."""
        return tuple(step for step in self.steps if step.key not in self.hidden)

    @property
    def answers(self) -> Answers:
        """What to put in each field for full marks."""
        return {step.key: step.text for step in self.asked}

    @property
    def key(self) -> str:
        """The final answer."""
        return self.steps[-1].text

    @property
    def solution(self) -> tuple[str, ...]:
        """Each step with its arithmetic."""
        return tuple(
            f"{step.label}: {step.working + ' = ' if step.working else ''}**{step.text}**"
            for step in self.steps
        )

    def answer_only(self) -> Calculation:
        """The same calculation with a field for the last step alone. Earlier slips are still recognised."""
        return replace(self, hidden=frozenset(step.key for step in self.steps[:-1]))

    def accepted(self, step: Step, right: Mapping[str, float] | None = None) -> set[float]:
        """Every result that correct working can reach. `right` narrows it to the reader's earlier results."""
        right = right or {}
        inputs = [
            {need.value, rounded(need.value, need.places)}
            | (
                {right[need.key]}
                if need.key in right
                else {rounded(value, need.places) for value in self.accepted(need, right)}
            )
            for need in self._needs(step)
        ]
        return {step.value, *(value for values in product(*inputs) for value in _results(step, values))}

    def slips(self, step: Step) -> list[tuple[Slip, float]]:
        """Where each slip leads at this step, whether it is made here or carried from an earlier one."""
        keys = [need.value for need in self._needs(step)]
        found = [(slip, value) for slip in step.slips for value in _attempt(slip.rule, keys)]
        slipped = {need.key: self.slips(need) for need in self._needs(step)}
        earlier = {slip.name: slip for results in slipped.values() for slip, _ in results}
        for name, slip in earlier.items():
            inputs = [
                next((value for made, value in slipped[need.key] if made.name == name), need.value)
                for need in self._needs(step)
            ]
            # Two slips can always end alike, as a lost minus and a backwards gain do. The nearer is kept.
            for value in _results(step, inputs)[:1]:
                if all(abs(value - other) > NOISE for _, other in found):
                    found.append((slip, value))
        return found

    def is_clear(self) -> bool:
        """Whether every slip leads to a number of its own, so that none is accepted or taken for another."""
        for step in self.asked:
            accepted = self.accepted(step)
            slips = [(slip.name, rounded(value, step.places)) for slip, value in self.slips(step)]
            for name, value in slips:
                others = [other for other_name, other in slips if other_name != name]
                if step.near(value, [*accepted, *others], _SLIP_SLACK + 1):
                    return False
        return True

    def mark(self, answers: Answers) -> dict[str, Mark]:
        """A mark for each step. A slip costs the step where it is first made, and no later one."""
        marks: dict[str, Mark] = {}
        typed: dict[str, float] = {}
        right: dict[str, float] = {}
        for step in self.asked:
            text = answers.get(step.key, "")
            if not text.strip():
                marks[step.key] = BLANK
                continue
            try:
                typed[step.key] = step.read(text)
            except ValueError:
                example = (
                    "a number such as 0.25, or a fraction such as 1/4" if step.places else "a whole number"
                )
                marks[step.key] = Mark("wrong", f"That could not be read. Type {example}.")
                continue
            mark = self._judge(step, typed, right)
            if mark.slip and any(mark.slip == earlier.slip for earlier in marks.values()):
                mark = Mark("carried", "This is the same slip as above, so it counts only once.", mark.slip)
            if mark.status == "right":
                right[step.key] = typed[step.key]
            marks[step.key] = mark
        return marks

    def fields(self, form: Form) -> str:
        """A line for each step."""
        return form.lines(self.asked)

    def _needs(self, step: Step) -> list[Step]:
        return [next(earlier for earlier in self.steps if earlier.key == key) for key in step.needs]

    def _judge(self, step: Step, typed: Mapping[str, float], right: Mapping[str, float]) -> Mark:
        given = typed[step.key]
        if step.near(given, self.accepted(step, right)):
            if step.near(given, [step.value]):
                return Mark("right")
            return Mark(
                "right", f"Right for the rounded figures. With no rounding on the way it is {step.text}."
            )
        theirs = [typed.get(need.key, need.value) for need in self._needs(step)]
        follows_a_slip = any(key in typed and key not in right for key in step.needs)
        if follows_a_slip and step.near(given, _results(step, theirs)):
            return Mark("carried", "Right method: this follows from your earlier figure. Fix that one first.")
        made_here = [(slip, value) for slip in step.slips for value in _attempt(slip.rule, theirs)]
        # A slip that happens to reach the right answer explains no wrong one.
        slips = [pair for pair in self.slips(step) + made_here if not step.near(pair[1], [step.value])]
        if slips:
            slip, value = min(slips, key=lambda pair: abs(pair[1] - given))
            if step.near(given, [value], _SLIP_SLACK if step.places else 1):
                return Mark("wrong", slip.message, slip.name)
        if step.places > 1 and abs(given - step.value) < 10 ** (1 - step.places):
            return Mark("wrong", f"Very close. Keep {step.places} decimal places all the way through.")
        return Mark("wrong", "Not yet. Work this one through again.")


def _attempt(rule: Callable[..., float], inputs: Sequence[float]) -> list[float]:
    """The rule's result, or nothing when a reader's figures lead to the log of a negative or the like."""
    try:
        return [rule(*inputs)]
    except (ValueError, ArithmeticError):
        return []


def _results(step: Step, inputs: Sequence[float]) -> Sequence[float]:
    try:
        return step.rule(*inputs) if step.rule else [step.value]
    except (ValueError, ArithmeticError):
        return []
