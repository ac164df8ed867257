"""The chapters draw every figure. These tests hold what a glance would not show."""

import io

import matplotlib as mpl
import numpy as np
import pytest
from PIL import Image

from lrlib import data, figures
from lrlib.figures.palette import CLASSES


def test_a_figure_shows_itself_sharply_and_leaves_the_settings_alone():
    before = dict(mpl.rcParams.items())
    bundle, metadata = figures.sigmoid_curve()._repr_mimebundle_()
    pixels = Image.open(io.BytesIO(bundle["image/png"])).width
    assert pixels == 2 * metadata["image/png"]["width"]
    assert dict(mpl.rcParams.items()) == before


def test_a_class_keeps_its_colour_whatever_its_company():
    for words in (["had", "head"], ["hid", "had"]):
        (axes,) = figures.vowels(np.eye(2), words).axes
        drawn = {dots.get_label(): dots.get_facecolor()[0] for dots in axes.collections}
        assert mpl.colors.to_hex(drawn["had"]).upper() == CLASSES["had"].colour


def test_no_two_vowels_look_alike():
    assert len({CLASSES[word] for word in data.load_vowels()["word"]}) == 10


def test_the_rings_are_on_the_mistakes():
    X = np.array([[-1.0, 0.0], [1.0, 1.0], [2.0, 2.0]])
    (axes,) = figures.boundary(X, ["had", "had", "head"], np.array([0, 1.0, 0])).axes
    (rings,) = (dots for dots in axes.collections if dots.get_label() == "mistake")
    assert rings.get_offsets().tolist() == [[-1, 0], [2, 2]]


def test_the_posterior_peaks_at_the_ridge_weight():
    x, y = np.array([-1.0, 0.0, 2.0]), np.array([3.5, 4.0, 5.2])
    (axes,) = figures.prior_and_posterior(x, y, noise=0.4, prior=0.2).axes
    slope, density = axes.lines[-1].get_data()
    centred = x - x.mean()
    ridge = centred @ y / (centred @ centred + 0.4**2 / 0.2**2)
    assert abs(slope[density.argmax()] - ridge) < 0.005


def test_reliability_plots_each_bin_at_its_confidence_and_accuracy():
    confidence = np.repeat([0.5, 0.9, 0.1], [20, 10, 3])
    correct = np.arange(33) < 24
    (axes,) = figures.reliability({"model": confidence}, correct).axes
    np.testing.assert_allclose(axes.lines[-1].get_xydata(), [[0.5, 1.0], [0.9, 0.4]])


def test_a_confusion_matrix_takes_lists_and_keeps_class_names_as_text():
    picture = figures.confusion([[3, 1], [0, 2]], ["$$", 7])
    picture._repr_mimebundle_()  # "$$" is no formula, so drawing it as one would raise
    (axes,) = picture.axes
    assert [label.get_text() for label in axes.get_yticklabels()] == ["$$", "7"]
    assert [text.get_text() for text in axes.texts] == ["3", "1", "0", "2"]


def test_a_validation_curve_runs_from_the_smallest_penalty_to_the_largest():
    errors = {1.0: 3.0, 0.01: 2.0, 0.1: 1.0}
    (axes,) = figures.validation_curve(errors, errors, "RMSE").axes
    assert axes.lines[0].get_xydata().tolist() == [[0.01, 2], [0.1, 1], [1, 3]]


def test_progress_draws_every_run():
    (axes,) = figures.progress({name: [2, 1] for name in "abcdefg"}, minimum=0).axes
    assert [line.get_label() for line in axes.lines] == list("abcdefg")


@pytest.mark.parametrize(
    ("draw", "arguments", "cause"),
    [
        (figures.confusion, ([[1, 2], [3, 4]], "abc"), "3 classes need 3 rows"),
        (figures.reliability, ({"few": [0.9] * 9}, [True] * 9), "no bin of ten"),
        (figures.validation_curve, ({0: 1, 1: 2}, {0: 1, 1: 2}, "RMSE"), "above 0"),
    ],
)
def test_what_cannot_be_drawn_is_refused(draw, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        draw(*arguments)
