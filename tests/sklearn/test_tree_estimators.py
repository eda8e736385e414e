"""The estimators as people use them: inputs, mistakes, printing, and inside scikit-learn's own tools."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from scipy import sparse
from sklearn import base, ensemble, model_selection, pipeline, preprocessing
from sklearn import tree as theirs
from sklearn.datasets import load_iris

from treeprimer import datasets
from treeprimer.sklearn.exceptions import NotFittedError
from treeprimer.sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text, plot_tree

X, y = load_iris(return_X_y=True)
TEN = datasets.ten_students()


def fit(X, y, weights=None, **settings):
    return DecisionTreeClassifier(**settings).fit(X, y, weights)


def words(figure):
    return " ".join(re.sub("<[^>]+>", " ", figure).split())


def test_inside_a_real_pipeline_and_grid_search():
    def search(model):
        steps = pipeline.make_pipeline(preprocessing.StandardScaler(), model)
        grid = {"decisiontreeclassifier__max_depth": [1, 2, None]}
        return model_selection.GridSearchCV(steps, grid, scoring="roc_auc_ovr", error_score="raise").fit(X, y)

    mine, real = (
        search(DecisionTreeClassifier(random_state=0)),
        search(theirs.DecisionTreeClassifier(random_state=0)),
    )
    assert mine.cv_results_["mean_test_score"].tolist() == real.cv_results_["mean_test_score"].tolist()
    assert mine.predict(X).tolist() == real.predict(X).tolist()
    assert ensemble.AdaBoostClassifier(DecisionTreeClassifier(max_depth=1)).fit(X, y).score(X, y) > 0.9


@pytest.mark.parametrize("kind", [DecisionTreeClassifier, DecisionTreeRegressor])
def test_settings_clone_print_and_pickle(kind):
    real = getattr(theirs, kind.__name__)(max_depth=2, ccp_alpha=0.1)
    model = base.clone(kind().set_params(max_depth=2, ccp_alpha=0.1))
    assert (model.get_params(), repr(model)) == (real.get_params(), repr(real))
    assert base.is_classifier(model) == base.is_classifier(real)
    assert not isinstance(model, base.BaseEstimator)
    with pytest.raises(NotFittedError, match="Call fit"):
        model.predict(X)
    assert pickle.loads(pickle.dumps(model.fit(X, y))).predict(X).tolist() == model.predict(X).tolist()


def test_lists_frames_and_tables_give_one_tree():
    frame = pd.DataFrame({name: TEN[name] for name in TEN.columns})
    features = frame[["hours", "attendance"]]
    models = [
        fit(features, frame["result"]),
        fit(features, frame[["result"]]),
        fit(TEN.drop("result"), TEN["result"]),
        fit(features.to_numpy().astype(str).tolist(), list(TEN["result"])),
    ]
    assert len({export_text(model) for model in models}) == 1
    assert models[0].feature_names_in_.tolist() == ["hours", "attendance"]
    with pytest.raises(ValueError, match="feature names should match"):
        models[0].predict(features[["attendance", "hours"]])


def test_refitting_forgets_the_old_tree():
    model = fit(pd.DataFrame({"x": [1, 2]}), ["a", "b"])
    assert model.predict([[2]]) == "b"
    assert model.fit([[1], [2]], ["d", "c"]).predict([[2]]) == "c"
    assert not hasattr(model, "feature_names_in_")


def test_traps():
    assert fit([[1], [2], [9]], [0, 0, 1], [1, 0, 1]).tree_.threshold[0] == 5
    assert fit([[1], [1]], ["pass", "fail"]).predict([[1]]) == "fail"
    assert fit([[80], [90]], [0, 1]).predict([[85]]) == 0
    assert fit([[0, 0], [1, 1]], [0, 1]).tree_.feature[0] == 0
    assert fit([[1], [2], [None], [pd.NA]], [0, 0, 1, 1]).tree_.threshold[0] == np.inf
    assert (
        fit(np.arange(100)[:, None], np.arange(100) < 1, min_samples_leaf=0.07).tree_.n_node_samples[1] == 8
    )
    assert fit([[1], [2]], ["0", "1"], class_weight={"0": 3}).tree_.value[0, 0].tolist() == [0.75, 0.25]
    with pytest.warns(UserWarning, match="regression"):
        fit(np.arange(30)[:, None], np.arange(30))


@pytest.mark.parametrize("random_state", [None, 0])
def test_a_thousand_levels(random_state):
    line, labels = np.arange(1100)[:, None], np.arange(1100) % 2
    model = fit(line, labels, random_state=random_state)
    assert (model.get_depth(), model.score(line, labels)) == (1099, 1)
    assert export_text(model, max_depth=2000).count("class:") == 1100
    assert "truncated branch of depth 1089" in export_text(model)


def test_cutting_back_equals_refitting():
    model = fit(X[::2], y[::2])
    assert model.can_cut_back("max_depth") and not fit(X, y, random_state=0).can_cut_back("max_depth")
    refitted = [fit(X[::2], y[::2], **s).predict(X).tolist() for s in ({"max_depth": 2}, {"ccp_alpha": 0.3})]
    assert [p.tolist() for p in model.predict_cut_back(X, [2], [0.3])] == refitted


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: fit([1, 2], [0, 1]), "Expected a 2D array"),
        (lambda: fit([[1], [2, 3]], [0, 1]), "same number of values"),
        (lambda: fit([["maths"], ["art"]], [0, 1]), "'maths'.*treeprimer.grow"),
        (lambda: fit([[1e39], [1]], [0, 1]), "too large for float32"),
        (lambda: fit([[1], [2]], [0.5, 1.5]), "DecisionTreeRegressor"),
        (lambda: fit([[1], [2]], ["a", np.nan]), "y contains NaN"),
        (lambda: fit([[1], [2]], [0]), "2 rows but y has 1"),
        (lambda: fit([[1], [2]], [[0, 1], [1, 0]]), "not supported"),
        (lambda: fit(sparse.csr_matrix(X), y), "not supported"),
        (lambda: fit(X, y, splitter="random"), "not supported"),
        (lambda: fit(X, y, monotonic_cst=[1, 0, 0, 0]), "not supported"),
        (lambda: DecisionTreeRegressor(criterion="poisson").fit(X, y), "not supported"),
        (lambda: fit(X, y, max_depth=0), "max_depth must be a whole number of at least 1.*not 0"),
        (lambda: fit(X, y, max_leaf_nodes=1), "max_leaf_nodes must be a whole number of at least 2.*not 1"),
        (lambda: fit(X, y, random_state=-1), "random_state must be .*not -1"),
        (lambda: fit(X, y, np.zeros(150)), "weight is zero"),
        (lambda: fit(X, y).score(X, y, np.zeros(150)), "weight is zero"),
        (lambda: fit(X, y, class_weight={7: 2}), "0, 1 or 2, not 7"),
        (lambda: fit(X, y).predict([[1, 2]]), "X has 2 features"),
        (lambda: fit(X, y).set_params(maxdepth=2), "Did you mean 'max_depth'"),
        (lambda: export_text(fit(X, y), feature_names=["a"]), "must contain 4 names, not 1"),
    ],
)
def test_mistakes_are_named(act, message):
    with pytest.raises((ValueError, TypeError), match=message):
        act()


@pytest.mark.parametrize(
    "settings", [{}, {"proportion": True, "node_ids": True}, {"label": "root", "max_depth": 1}]
)
def test_plot_tree_has_scikit_learns_labels(settings):
    figure = Figure()
    FigureCanvasAgg(figure)
    names = {"feature_names": list("abcd"), "class_names": ["x", "y", "z"], **settings}
    real = theirs.DecisionTreeClassifier(max_depth=3, random_state=0).fit(X, y)
    boxes = [box.get_text() for box in theirs.plot_tree(real, ax=figure.subplots(), **names)]
    drawn = words(plot_tree(fit(X, y, max_depth=3, random_state=0), filled=True, **names)).replace(
        "&lt;", "<"
    )
    assert len(boxes) > 6
    for box in boxes:
        assert " ".join(box.split()) in drawn


def test_plot_tree_stays_truthful():
    assert "&lt;= 0.002" in plot_tree(fit([[0.001], [0.003]], [0, 1]), precision=2)
    assert "x[0] is not missing" in plot_tree(fit([[1], [2], [None], [None]], [0, 0, 1, 1]))
    lone = plot_tree(fit([[1]], ["R&D <1>"]), class_names=["R&D <1>"], filled=True)
    assert "R&amp;D &lt;1&gt;" in lone and "<1>" not in lone
    assert "value = 1.5" in plot_tree(DecisionTreeRegressor().fit([[1], [2]], [1, 2]), filled=True)
    with pytest.warns(UserWarning, match="must follow the sorted classes"):
        plot_tree(fit([[1], [2]], ["fail", "pass"]), class_names=["Pass", "Fail"])


@pytest.mark.parametrize("line", ["ensemble import RandomForestClassifier", "tree import export_graphviz"])
def test_what_is_left_out_says_so(line):
    with pytest.raises(ImportError, match="not supported"):
        exec(f"from treeprimer.sklearn.{line}")
