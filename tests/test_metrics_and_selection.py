import numpy as np
import pandas as pd
import pytest
import sklearn.metrics as sk
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score

import lrlib
from lrlib import metrics
from lrlib.selection import cross_validate
from tests.problems import problem


def test_regression_metrics_match_scikit_learn_and_do_not_broadcast():
    X, y = problem("linear")
    assert metrics.mse(y[:, None], X[:, 0]) == pytest.approx(
        sk.mean_squared_error(y, X[:, 0])
    )
    assert metrics.rmse(y, X[:, :1]) == pytest.approx(
        sk.root_mean_squared_error(y, X[:, 0])
    )
    assert metrics.r2(y, X[:, 0]) == pytest.approx(sk.r2_score(y, X[:, 0]))
    assert (metrics.r2([2, 2], [2, 2]), metrics.r2([2, 2], [2, 3])) == (1, 0)
    assert metrics.mse(np.uint8([0]), np.uint8([200])) == 40_000


def test_classification_metrics_match_scikit_learn():
    X, y = problem("softmax")
    y = np.array(["a", "b", "c"])[y]
    model = lrlib.SoftmaxRegression().fit(X, y)
    predicted, p, order = model.predict(X), model.predict_proba(X), ["c", "b", "a"]
    assert metrics.accuracy(y, predicted) == sk.accuracy_score(y, predicted)
    assert metrics.log_loss(y, p[:, ::-1], order) == pytest.approx(sk.log_loss(y, p))
    expected = sk.confusion_matrix(y, predicted, labels=order)
    np.testing.assert_array_equal(
        metrics.confusion_matrix(y, predicted, order), expected
    )
    assert metrics.log_loss([0], [[0, 1]], [0, 1]) == np.inf


@pytest.mark.parametrize(
    ("metric", "arguments", "message"),
    [
        (metrics.mse, ([1, 2], [1]), "2 rows"),
        (metrics.accuracy, (["0"], [0]), "text for both"),
        (metrics.accuracy, ([b"0"], [0]), "text for both"),
        (metrics.accuracy, ([0, 1] * 10, np.arange(20) / 20), "not probabilities"),
        (metrics.log_loss, ([0], [[0.9, 0.9]], [0, 1]), "sum to 1"),
        (metrics.log_loss, ([0], [0.9], [0, 1]), "shape"),
        (metrics.confusion_matrix, ([0], [2], [0, 1]), "row 0 of predicted"),
    ],
)
def test_bad_input(metric, arguments, message):
    with pytest.raises(ValueError, match=message):
        metric(*arguments)


def test_cross_validation_matches_scikit_learn_and_leaves_the_model_unfitted():
    X, y = problem("linear")
    model = lrlib.LinearRegression(0.5)
    expected = cross_val_score(
        Ridge(48 * 0.5), X, y, cv=lrlib.data.fold_rows(60, seed=3)
    )
    np.testing.assert_allclose(cross_validate(model, X, y, seed=3), expected)
    assert not hasattr(model, "theta_")


def test_groups_are_held_out_together():
    X, y = problem("linear")
    groups = np.arange(60) % 4
    held_out = cross_validate(
        lrlib.LinearRegression(),
        pd.DataFrame(X, index=groups),
        y,
        folds=4,
        groups=groups,
        metric=lambda _, X, y: X.index.to_numpy().mean(),
    )
    assert sorted(held_out) == [0, 1, 2, 3]


def test_classes_may_be_fractions_or_of_mixed_types():
    assert metrics.accuracy([1.0, 1.0], [0.5, 1.0]) == 0.5
    assert metrics.accuracy(np.arange(20) / 20, np.arange(20) / 20) == 1
    assert metrics.accuracy(["a", 1], [1, 1]) == 0.5


@pytest.mark.parametrize("metric", ["rmse", metrics.rmse, metrics.log_loss])
def test_a_metric_of_predictions_is_explained(metric):
    with pytest.raises(TypeError, match=r"lambda model, X, y"):
        cross_validate(lrlib.LinearRegression(), *problem("linear"), metric=metric)
