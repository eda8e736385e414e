"""Written answers, which the reader judges against a model."""

from __future__ import annotations

from dataclasses import dataclass

from treeprimer.exercises import card, saved
from treeprimer.exercises.prose import inline, paragraphs
from treeprimer.views.actions import button, checkbox
from treeprimer.views.markup import Html, el

LONGEST_ANSWER = 4000


@dataclass(frozen=True)
class Writing:
    """An answer in the reader's own words, which they compare with a model answer and a checklist."""

    prompt: str
    model: str
    checklist: tuple[str, ...]
    hints: tuple[str, ...] = ()

    def render(self, name: str, state: object) -> Html:
        """The reader's text, and once they ask, what to compare it with."""
        text = saved.texts(state).get("text", "")
        asked = saved.flag(state, "compare")
        comparing = asked and bool(text.strip())
        ticks = [saved.flag(state, f"tick{place}") for place in range(len(self.checklist))]
        # A browser drops one newline at the start of a text area.
        box = el(
            "textarea",
            "\n" * text.startswith("\n") + text,
            cls="tp-field",
            rows=4,
            maxlength=LONGEST_ANSWER,
            aria_label="Your answer",
            data_bind=f"{name}.text",
            data_key="text",
        )
        if comparing:
            outcome = f"You have ticked {sum(ticks)} of {len(ticks)}. This one is yours to judge."
            compare = button("Hide the model answer", {f"{name}.compare": None}, "compare")
        else:
            outcome = "Write your own answer first." if asked else ""
            compare = button(
                "Compare with a model answer", {f"{name}.compare": True}, "compare", primary=True
            )
        done = bool(text.strip()) and (comparing or any(ticks))
        return card.card(
            "In your own words",
            self.prompt,
            box,
            card.actions(compare, card.help_button(name, state, self.hints, False)),
            card.help_given(state, self.hints),
            el("div", self._comparison(name, ticks) if comparing else None),
            card.verdict(outcome),
            badge="Compared" if done else None,
            data_exercise=name,
            data_done=card.truth(done),
        )

    def _comparison(self, name: str, ticks: list[bool]) -> list[Html]:
        boxes = [
            el(
                "label",
                checkbox(f"{name}.tick{place}", f"tick{place}", ticked),
                el("span", inline(point)),
                cls="tp-ex-option",
            )
            for place, (point, ticked) in enumerate(zip(self.checklist, ticks, strict=True))
        ]
        return [
            card.aside("A model answer", paragraphs(self.model)),
            el("fieldset", el("legend", "Tick what your answer does"), boxes, cls="tp-ex-options"),
        ]
