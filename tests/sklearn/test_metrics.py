import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as theirs

from treeprimer.sklearn import metrics as ours

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def agree(name, *arguments, **options):
    try:
        expected = getattr(theirs, name)(*arguments, **options)
    except ValueError:
        with pytest.raises(ValueError):
            getattr(ours, name)(*arguments, **options)
        return
    found = getattr(ours, name)(*arguments, **options)
    if isinstance(expected, str):
        assert found == expected
    elif isinstance(expected, dict):
        assert list(found) == list(expected)
        assert all(found[key] == pytest.approx(expected[key], nan_ok=True) for key in expected)
    else:
        np.testing.assert_allclose(found, expected, rtol=1e-12, strict=True)


@pytest.mark.parametrize("seed", range(40))
def test_scores_for_classes_equal_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    names = [np.arange(4), np.array(["pass", "fail", "a long class name", "b"])][seed % 2]
    actual, predicted = names[rng.integers(0, rng.integers(1, 5), (2, rng.integers(1, 16)))]
    weights = [None, rng.integers(1, 4, len(actual)), rng.integers(1, 9, len(actual)) / 4][seed % 3]
    labels = rng.permutation(names)[: rng.integers(1, 5)].tolist() if seed % 5 < 2 else None
    given = {"sample_weight": weights}
    agree("accuracy_score", actual, predicted, normalize=seed % 4 > 0, **given)
    agree("balanced_accuracy_score", actual, predicted, **given)
    given["labels"] = labels
    agree("confusion_matrix", actual, predicted, normalize=[None, "true", "pred", "all"][seed % 4], **given)
    given["zero_division"] = ["warn", 0, 1, np.nan][seed // 2 % 4]
    agree("classification_report", actual, predicted, digits=seed % 4 + 1, **given)
    agree("classification_report", actual, predicted, output_dict=True, **given)
    name = ["precision_score", "recall_score", "f1_score"][seed // 3 % 3]
    for average in "binary", "micro", "macro", "weighted", None:
        agree(name, actual, predicted, average=average, pos_label=names[1].item(), **given)


@pytest.mark.parametrize("seed", range(12))
def test_scores_for_numbers_equal_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    actual, predicted, weights = rng.random((3, seed + 1))
    actual = np.ones(seed + 1) if seed % 4 == 3 else actual
    for name in "mean_squared_error", "root_mean_squared_error", "mean_absolute_error", "r2_score":
        agree(name, actual, predicted, sample_weight=weights if seed % 2 else None)


def test_lists_series_and_columns_are_accepted():
    actual, predicted = ["a", "b", "b"], ["a", "a", "b"]
    assert ours.accuracy_score(pd.Series(actual, index=[5, 1, 3]), pd.DataFrame(predicted)) == 2 / 3
    agree("classification_report", [True, False], [True, True], target_names=["no", "yes"])
    agree("classification_report", [0, 1], [1, 0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ours.accuracy_score([1, 2], [1]), "inconsistent numbers"),
        (lambda: ours.accuracy_score([0.5], [1]), "continuous"),
        (lambda: ours.accuracy_score(["1"], [1]), "both hold text"),
        (lambda: ours.accuracy_score(["a", None], ["a", "a"]), "missing value"),
        (lambda: ours.r2_score([[1, 2]], [[1, 2]]), "Several outputs"),
        (lambda: ours.accuracy_score(["a", float("nan")], ["a", "nan"]), "missing value"),
        (lambda: ours.f1_score(["a", "b"], ["a", "b"]), r"pos_label=1 .* \['a', 'b'\]"),
        (lambda: ours.f1_score([1], [1], average="mean"), "average must be one of .* not 'mean'"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_zero_out_of_zero_warns():
    with pytest.warns(UserWarning, match="0 out of 0"):
        assert ours.precision_score([0, 1], [0, 0]) == 0


def test_an_unsupported_import_says_so():
    with pytest.raises(ImportError, match="does not support roc_curve"):
        from treeprimer.sklearn.metrics import roc_curve  # noqa: F401
