"""Converting a fully grown scikit-learn tree, and drawing it, beside the time that its fit took."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks._cases import make_data
from benchmarks._timing import duration, print_table, race
from treeprimer import from_sklearn, show


def measure() -> Iterator[list[str]]:
    for n_rows in 150, 3_000, 100_000:
        for name, kind, n_classes in (
            ("3 classes", DecisionTreeClassifier, 3),
            ("regression", DecisionTreeRegressor, 0),
        ):
            X, y = make_data(n_rows, 10, n_classes)
            model = kind(random_state=0)
            jobs = (
                partial(model.fit, X, y),
                partial(from_sklearn, model, X, y),
                partial(show.tree, model, X, y),
            )
            times = list(map(duration, race(*jobs)))
            yield [f"{name}, {n_rows:,} x 10", f"{model.tree_.node_count:,}", *times]


def run() -> None:
    print_table(["Tree", "Nodes", "scikit-learn's `fit`", "`from_sklearn`", "`show.tree`"], measure())
