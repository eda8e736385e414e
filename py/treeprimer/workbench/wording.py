"""The sentences that describe a study, in the page and in the report alike."""

from __future__ import annotations

from typing import Any

import numpy as np

from treeprimer.core.table import Table
from treeprimer.views.criteria import brief, metric_name, metric_text
from treeprimer.views.markup import fixed, number, percent, plural
from treeprimer.views.words import listed
from treeprimer.workbench.findings import Findings
from treeprimer.workbench.study import FOLDS, Study
from treeprimer.workbench.tuning import Trial, Tuning

SETTINGS = {
    "max_depth": "Maximum depth",
    "min_samples_leaf": "Fewest rows in a leaf",
    "ccp_alpha": "Pruning (alpha)",
    "criterion": "Criterion",
    "class_weight": "Class weights",
}
KINDS = {"number": "Number", "category": "Category", "date": "Date"}


def called(name: str) -> str:
    """A column's name within a sentence. A long one, such as a survey's question, needs quotation marks."""
    return f"“{name}”" if name.count(" ") > 2 or name.endswith((".", "?", "!", ":")) else name


def all_called(names: list[str]) -> str:
    return listed(map(called, names), most=4)


def size_of(table: Table) -> str:
    return f"{plural(len(table), 'row')} and {plural(len(table.columns), 'column')}"


def value_text(name: str, value: Any) -> str:
    """The value of one of a tree's settings."""
    if value is None:
        return "no limit" if name == "max_depth" else "none"
    if isinstance(value, str):
        return "Gini" if value == "gini" else value.replace("_", " ")
    return number(value, 9) if value else "none"


def margin(amount: float, metric: str) -> str:
    """A difference between scores."""
    return f"{fixed(100 * amount, 1)} points" if metric.endswith("accuracy") else brief(amount)


def with_spread(value: float, spread: float, metric: str) -> str:
    shown = metric_text(value, metric)
    if spread < 1e-12 * max(abs(value), 1e-300):
        # A few rows that all agree would show as ± 0, a certainty that they cannot give.
        return shown
    if shown.endswith("%"):
        return f"{shown} ± {fixed(100 * spread, 1)}"
    return f"{shown} ± {number(spread, max(len(shown.partition('.')[2]), 1 if spread < 10 else 0))}"


def split_strategy(study: Study) -> str:
    plan, train, test = study.plan, len(study.train_rows), len(study.test_rows)
    target = called(plan.target)
    if not plan.ordered:
        mix = "mix" if plan.classes else "spread"
        how = f"drawn at random with seed {plan.seed}, with about the same {mix} of {target} in both"
    else:
        how = f"the latest by {called(plan.date)}" if plan.date else "the last in the table"
    words = f"{plural(train, 'row')} train the tree. The other {test:,} are kept for the test: {how}."
    if study.set_aside:
        words += f" {plural(study.set_aside, 'row has', 'rows have')} no {target}, and so no part in either."
    return words


def stray_classes(study: Study) -> str | None:
    """A warning about classes so rare that they are more likely slips of the keyboard."""
    if not study.plan.classes:
        return None
    codes, names = study.table.codes(study.target)
    sizes = np.bincount(codes[codes >= 0]).tolist()
    pairs = zip(names, sizes, strict=True)
    rare = [f"“{name}” ({plural(size, 'row')})" for name, size in pairs if size <= min(2, max(sizes) / 10)]
    if not rare:
        return None
    return (
        f"Too rare a value of {called(study.target)} to learn: {listed(rare, most=5)}. "
        "If that is a typing slip, mend the file."
    )


def search_account(study: Study, tuning: Tuning) -> str:
    def described(trial: Trial) -> str:
        leaves = plural(round(trial.leaves), "leaf", "leaves")
        return f"{metric_text(trial.held_out.mean, tuning.metric)} with about {leaves}"

    method = f"{FOLDS}-fold cross-validation on the training rows"
    if study.plan.ordered:
        method += ", each fold learning only from earlier rows"
    name = metric_name(tuning.metric)
    if len(tuning.candidates) == 1:
        return f"Every setting was fixed by hand. In {method}, the {name} was {described(tuning.best)}."
    words = (
        f"{len(tuning.candidates):,} combinations of settings were compared by {method}. "
        f"The best {name} was {described(tuning.best)}"
    )
    if tuning.chosen is tuning.best:
        return f"{words}, and no smaller tree came within one standard error of it."
    error = margin(tuning.best.held_out.standard_error, tuning.metric)
    simplest = described(tuning.chosen)
    return f"{words}. The simplest tree within one standard error ({error}) of that scores {simplest}."


def why_balanced(study: Study) -> str | None:
    """Why accuracy would mislead, if it would."""
    if not study.lopsided:
        return None
    name, share = study.lopsided
    return (
        f"{percent(share)} of the training rows have {called(study.target)} “{name}”, "
        "so accuracy would reward always answering that. Balanced accuracy counts every class alike."
    )


def verdict(found: Findings) -> tuple[bool, str, str]:
    """Whether the tree clearly beats both baselines on the test rows, a headline, and the reason."""
    majority, stump, tree = found.tested
    plan, metric = found.study.plan, found.metric
    constant = (
        f"always answering {found.stump.root.prediction}" if plan.classes else "always answering the mean"
    )
    own, none, one = (metric_text(score.value, metric) for score in (tree, majority, stump))
    rows = plural(len(found.study.test_rows), "test row")
    scores = (
        f"On the {rows} its {metric_name(metric)} is {own}, "
        f"against {none} for {constant} and {one} for a single question."
    )
    if found.tree.n_leaves == 1:
        return False, "The tree asks no questions, so it does not beat the baselines.", scores
    if found.tree.n_leaves == 2:
        scores += " The tree asks only one question itself."
    for other, name in (majority, constant), (stump, "a single question"):
        if tree.lead(other) <= 0:
            return False, f"The tree does not beat {name}.", scores
        if not tree.beats(other):
            luck = f" With {rows}, a lead of {margin(tree.lead(other), metric)} could be luck."
            return False, f"The tree does not clearly beat {name}.", scores + luck
    return True, "The tree beats both baselines.", scores


def warnings(found: Findings, giveaways: list[str], left_out: dict[str, str], looks: int) -> list[str]:
    """Reasons to distrust the test score."""
    target, test_rows, said = called(found.study.target), len(found.study.test_rows), []
    if leaks := [name for name in giveaways if name in found.asked]:
        said.append(
            f"The tree asks about {all_called(leaks)}, which alone predicts {target} almost perfectly. "
            f"If that is only known once {target} is, the score will not hold in real use."
        )
    if names := [name for name in found.asked if name in left_out]:
        said.append(f"The tree asks about {all_called(names)}, which looks like an identifier.")
    if found.repeated > test_rows / 20:
        said.append(
            f"{found.repeated:,} of the {test_rows:,} test rows are identical to a training row. "
            "If they are copies of one record, the test is too easy."
        )
    if strays := stray_classes(found.study):
        said.append(strays)
    if looks > 1:
        said.append(
            f"{looks} different trees have been scored on test rows from this table. "
            "Picking among them by that score makes it optimistic."
        )
    return said


def limitations(found: Findings) -> list[str]:
    """What else a careful reader of the results should know."""
    study, tuning, said = found.study, found.tuning, []
    if len(study.test_rows) < 100:
        said.append(f"There are only {len(study.test_rows)} test rows, so every test score is rough.")
    if study.plan.classes:
        counts = dict(zip(found.tree.classes, found.tree.root.counts, strict=True))
        said_ever = {leaf.prediction for leaf in found.tree.leaves}
        rarest, commonest = min(counts, key=counts.__getitem__), max(counts.values())
        if counts[rarest] * 3 < commonest and found.metric == "accuracy":
            share = percent(counts[rarest] / len(study.train_rows))
            said.append(
                f"Only {share} of the training rows are {rarest}, so accuracy can hide mistakes on it."
            )
        if found.metric == "balanced_accuracy" and (why := why_balanced(study)):
            said.append(why)
        if never := [name for name in study.table.codes(study.target)[1] if name not in said_ever]:
            said.append(f"The tree never predicts {listed(never, 'or', most=5)}.")
    else:
        said.append("The tree predicts in steps, and never beyond the values it was trained on.")
    if study.set_aside:
        said.append(
            f"{plural(study.set_aside, 'row')} had no {called(study.target)}. "
            "If such rows differ from the rest, the scores do not speak for them."
        )
    if "max_depth" not in tuning.fixed and found.tree.depth == tuning.grid["max_depth"][-1]:
        said.append("The tree is as deep as the search goes, so a deeper one might do better.")
    if not study.plan.ordered:
        said.append(
            "A random split assumes that rows are independent, and that new rows will be like these. "
            "Several rows about one person, or a trend over time, would make the score too good."
        )
    return [*said, "The rules describe patterns in this table. They do not show what causes what."]
