"""How wrong a model is, and where."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lrlib._types import Array
from lrlib.figures import marks
from lrlib.figures.canvas import legend_above, panel, panels, styled
from lrlib.figures.palette import DATA, HELD_OUT, INK, TRUTH

Errors = Mapping[float, float]


@styled
def predicted_against_true(y: Array, predictions: Mapping[str, Array]) -> Figure:
    """True against predicted mass, with a panel for each named predictor."""
    figure, row = panels(len(predictions), height=3.3, share=True)
    ends = [y.min() - 0.3, y.max() + 0.3]
    for axes, (name, predicted) in zip(row, predictions.items(), strict=True):
        axes.plot(ends, ends, color=TRUTH, lw=1, zorder=1)
        axes.scatter(predicted, y, s=16, marker="D", color=HELD_OUT, alpha=0.8, lw=0)
        axes.set(title=name, xlabel="predicted mass (kg)", aspect="equal")
    row[0].set_ylabel("true mass (kg)")
    return figure


@styled
def split_lottery(errors: Sequence[float], ours: float) -> Figure:
    """The test errors of many random splits, with one of them marked."""
    figure, axes = panel("test RMSE (kg)", "number of splits", height=3.0)
    axes.hist(errors, bins=25, color=HELD_OUT, ec="white")
    axes.axvline(ours, color=INK, lw=1.5)
    axes.text(
        ours, 0.92, "our split ", ha="right", transform=axes.get_xaxis_transform()
    )
    return figure


@styled
def residual_plot(predicted: Array, residuals: Array, species: ArrayLike) -> Figure:
    """Residuals against predicted mass, by species."""
    figure, axes = panel("predicted mass (kg)", "residual (kg)")
    axes.axhline(0, color=INK, lw=1, zorder=1)
    marks.class_points(axes, predicted, residuals, species)
    legend_above(figure, axes)
    return figure


def _two_errors(axes: Axes, training: Errors, held_out: Errors, name: str) -> None:
    for errors, style, colour, label in (
        (held_out, "D-", HELD_OUT, name),
        (training, "o-", DATA, "training"),
    ):
        axes.plot(*np.transpose(sorted(errors.items())), style, c=colour, label=label)
    axes.set_ylim(bottom=0)


@styled
def error_curves(training: Errors, test: Errors, xlabel: str, noise: float) -> Figure:
    """Training and test RMSE against the size of a model, and the noise's level."""
    figure, axes = panel(xlabel, "RMSE")
    _two_errors(axes, training, test, "test")
    axes.axhline(noise, color=TRUTH, ls="--", lw=1.2, label="noise", zorder=1)
    axes.set(xticks=list(training), ylim=(0, 6.4 * noise))
    axes.legend(loc="upper left")
    return figure


@styled
def validation_curve(training: Errors, validation: Errors, ylabel: str) -> Figure:
    """Two errors, each a dict from a positive λ, with the best λ ringed."""
    if min(*training, *validation) <= 0:
        raise ValueError("The axis is logarithmic, so every λ must be above 0.")
    figure, axes = panel(r"$\lambda$", ylabel)
    _two_errors(axes, training, validation, "validation")
    best = min(validation, key=lambda l2: validation[l2])
    axes.plot(best, validation[best], "o", ms=15, mfc="none", mec=INK)
    axes.set(xscale="log", ylim=(0, 1.1 * np.max(list(validation.values()))))
    axes.legend(loc="upper center")
    return figure
