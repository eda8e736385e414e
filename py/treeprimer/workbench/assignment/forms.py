"""Where the student makes each decision. Once it is settled, the comparison takes the form's place."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from treeprimer.views.actions import button, toolbar
from treeprimer.views.base.guides import more
from treeprimer.views.base.markup import Child, Html, el, join
from treeprimer.workbench.assignment import comparison, decisions
from treeprimer.workbench.bench import SHARES, Bench
from treeprimer.workbench.jobs import Job
from treeprimer.workbench.method.tuning import DEPTHS, fixable
from treeprimer.workbench.results.parts import aside, choice, fields, labelled, say
from treeprimer.workbench.results.wording import METRICS, SETTINGS, value_text

_PROMPTS = {
    "split": (
        "Why is this split a fair test?",
        "Think how the tree would be used. Do some rows belong together, or come later in time? "
        "Are there enough rows on each side?",
    ),
    "settings": (
        "Why these settings?",
        "Quote the best score and its standard error, and say what a larger or a smaller tree would cost.",
    ),
    "verdict": (
        "What is your evidence?",
        "Compare the tree’s test score with both baselines, and say how much of its lead could be luck.",
    ),
}


def _open_choice(bench: Bench, label: str, key: str, options: Mapping[Any, str]) -> Html:
    """A menu that starts with nothing chosen."""
    return choice(label, key, {"": "Choose…", **options}, bench.pick(key, options, ""))


def _own_words(tag: str, label: str, key: str, *content: Child, **attributes: Any) -> Html:
    """A field that the page saves as it is typed in, without waiting for Python."""
    marks = {"data_bind": key, "data_key": key, "data_own_words": True}
    return el(tag, *content, cls="tp-field", aria_label=label, **marks, **attributes)


def _justify(bench: Bench, decision: str) -> Html:
    (label, hint), key, text = _PROMPTS[decision], f"reason:{decision}", decisions.reason(bench, decision)
    box = _own_words("textarea", label, key, text, rows=4)
    count = (
        f"Use at least {decisions.FEWEST_WORDS} different words ({decisions.different_words(text)} so far)."
    )
    return el(
        "div",
        labelled(label, box, f"{hint} {count}"),
        toolbar(button(f"Settle my {decision}", {"settle": decision}, f"decide:{decision}", primary=True)),
        aside("The workbench then shows its own answer. You can change yours, but the report shows both."),
        cls="tp-bench__reason",
    )


def _settled(decision: str, compared: Child) -> Html:
    change = button(f"Change my {decision}", {f"settled:{decision}": None}, f"decide:{decision}")
    return join(compared, toolbar(change))


def split(bench: Bench, ways: Mapping[str, str]) -> Html:
    if decisions.settled(bench, "split"):
        return _settled("split", comparison.split(bench))
    label, typed = "Name or student number", str(bench.choices.get("student", ""))
    name = _own_words("input", label, "student", type="text", value=typed)
    seed = f"Your seed is {bench.seed}." if bench.student else "It sets the seed that shuffles your rows."
    return join(
        fields(
            labelled(label, name, seed),
            _open_choice(bench, "Pick test rows", "split", ways),
            _open_choice(bench, "Share to test", "share", {share: f"{share}%" for share in SHARES}),
        ),
        _justify(bench, "split"),
    )


def settings_menus(bench: Bench) -> Html | None:
    if decisions.settled(bench, "settings"):
        return None
    offered = {**fixable(bench.study), "max_depth": DEPTHS}

    def values(name: str) -> dict[Any, str]:
        return {value: value_text(name, value) for value in offered[name]}

    required = [name for name in ("criterion", "min_samples_leaf", "max_depth") if len(offered[name]) > 1]
    optional = [name for name in ("ccp_alpha", "class_weight") if len(offered[name]) > 1]
    return join(
        say(
            "Compare settings by cross-validation on the training rows. Then apply the one-standard-error "
            "rule: take the smallest tree that scores within one standard error of the best."
        ),
        fields(_open_choice(bench, SETTINGS[name], f"fix:{name}", values(name)) for name in required),
        more(
            "More settings",
            fields(
                choice("Score by", "metric", METRICS, bench.metric) if bench.study.plan.classes else None,
                [choice(SETTINGS[name], f"fix:{name}", values(name), bench.fixed[name]) for name in optional],
            ),
        ),
    )


def settings(bench: Bench) -> Job[Html]:
    if decisions.settled(bench, "settings"):
        compared = yield from comparison.settings(bench)
        return _settled("settings", (compared, (yield from comparison.depth_curve(bench))))
    if lacking := [name for name in ("criterion", "min_samples_leaf") if name not in bench.fixed]:
        return say(f"Choose “{SETTINGS[lacking[0]]}” to go on. The score at each depth will appear here.")
    return join((yield from comparison.depth_curve(bench)), _justify(bench, "settings"))


def verdict(bench: Bench) -> Job[Html]:
    if decisions.settled(bench, "verdict"):
        return _settled("verdict", (yield from comparison.verdict(bench)))
    menu = _open_choice(bench, "Your verdict", "verdict", decisions.VERDICTS)
    return join(el("div", menu, cls="tp-bench__reason"), _justify(bench, "verdict"))
