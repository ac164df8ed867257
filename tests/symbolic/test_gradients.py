import numpy as np
import pytest
from bs4 import BeautifulSoup

from lrlib.symbolic import compare_gradients, finite_differences


@pytest.mark.parametrize("shape", [(), (3,), (2, 3), (2, 1, 2)])
def test_finite_differences_have_the_shape_of_theta(shape):
    theta = np.random.default_rng(0).normal(size=shape)
    before = theta.copy()
    found = finite_differences(lambda t: np.sum(np.sin(t)), theta)
    assert found.shape == shape
    np.testing.assert_allclose(found, np.cos(theta), atol=1e-8)
    np.testing.assert_array_equal(theta, before)


def test_differences_are_central_and_accept_integers():
    # For t³ the central difference is 3t² + δ² exactly.
    assert finite_differences(lambda t: t[0] ** 3, [2], nudge=0.5) == [12.25]


@pytest.mark.parametrize(
    ("J", "theta", "nudge", "message"),
    [
        (np.sum, [1.0], 0, "positive"),
        (np.sum, [1.0], np.nan, "positive"),
        (np.sum, [np.nan], 1e-6, "NaN"),
        (np.sum, [1e20], 1e-6, "lost in rounding"),
        (np.sin, [1.0, 2.0], 1e-6, "one number"),
    ],
)
def test_finite_differences_explain_bad_input(J, theta, nudge, message):
    with pytest.raises(ValueError, match=message):
        finite_differences(J, theta, nudge)


def rows(table):
    page = BeautifulSoup(table._repr_html_(), "html.parser")
    return [[cell.text for cell in row.select("th, td")] for row in page.select("tr")]


def test_a_row_for_each_parameter_and_a_column_for_each_method():
    table = compare_gradients({"a": [1, -2.5], "<b>": [1 + 1e-9, -2.5]})
    assert rows(table) == [
        ["", "a", "<b>"],
        [r"\(\theta_{0}\)", "1", "1"],
        [r"\(\theta_{1}\)", "−2.5", "−2.5"],
    ]
    assert repr(table).splitlines()[2].split() == ["θ_1", "-2.5", "-2.5"]


def test_classes_count_from_one():
    gradient = np.arange(4).reshape(2, 2)
    table = compare_gradients({"a": gradient, "b": gradient})
    names = [rf"\(\theta_{{{entry}}}\)" for entry in ("1,0", "1,1", "2,0", "2,1")]
    assert [row[0] for row in rows(table)[1:]] == names


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        ([1, 2], [1, -2], 'For θ_1, "a" gives 2 and "c" gives -2'),
        ([1e6, 1e-3], [1e6, -1e-3], "1 of 2"),
        ([1, 2], [1, 2.001], "disagree"),
        ([1, 1], [[1], [1]], "shape"),
        ([1, 1], [1], "shape"),
        ([np.nan], [np.nan], "nan"),
        ([np.inf], [np.inf], "inf"),
        ([1], [np.inf], "inf"),
    ],
)
def test_disagreement_is_an_assertion_error(a, b, message):
    with pytest.raises(AssertionError, match=message):
        compare_gradients({"a": a, "b": a, "c": b})


@pytest.mark.parametrize("gradients", [{}, {"a": [1]}, {"a": [], "b": []}])
def test_a_comparison_of_nothing_is_refused(gradients):
    with pytest.raises(ValueError, match=r"at least two|shape"):
        compare_gradients(gradients)
