"""A fitted function among its data."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from pandas import DataFrame

from lrlib._types import Array
from lrlib.data import hidden_curve
from lrlib.figures import marks
from lrlib.figures.canvas import legend_above, panel, styled
from lrlib.figures.marks import FLIPPER, MASS, Hypothesis
from lrlib.figures.palette import HELD_OUT, INK, MODEL, SERIES, SKY, TRUTH


def _draw(axes: Axes, hypotheses: Mapping[str, Hypothesis], x: Array) -> None:
    for position, (name, h) in enumerate(hypotheses.items()):
        colour = SERIES[(position + 1) % len(SERIES)]
        axes.plot(x, h(x[:, None]), color=colour, label=name, zorder=1.8)


@styled
def penguin_fit(X: Array, y: Array, hypotheses: Mapping[str, Hypothesis]) -> Figure:
    """Named functions of X (N, 1) among the penguins."""
    figure, axes = panel(FLIPPER, MASS)
    marks.points(axes, X, y, faint=True)
    _draw(axes, hypotheses, np.linspace(X.min(), X.max(), 300))
    axes.legend(loc="upper left")
    return figure


@styled
def curve_fit(
    X: Array,
    y: Array,
    hypotheses: Mapping[str, Hypothesis] | None = None,
    held_out: tuple[Array, Array] | None = None,
    truth: Hypothesis = hidden_curve,
) -> Figure:
    """Made-up data X (N, 1) and y, with their true function and named hypotheses.

    Each hypothesis is a function of such an X. `truth` is a function of a flat x.
    """
    figure, axes = panel("$x$", "$y$")
    x = np.linspace(min(-1, X.min()), max(1, X.max()), 1000)
    axes.plot(x, truth(x), "--", color=TRUTH, lw=1.5, label="$h^*$", zorder=1.5)
    marks.points(axes, X, y, label="training data")
    if held_out is not None:
        axes.scatter(
            *held_out, s=12, marker="D", color=HELD_OUT, lw=0, label="new data"
        )
    # The data set the range, so that a wild fit leaves the picture.
    axes.margins(x=0.02, y=0.15)
    axes.set_ylim(axes.get_ylim())
    _draw(axes, hypotheses or {}, x)
    legend_above(figure, axes, columns=4)
    return figure


@styled
def extrapolation(X: Array, y: Array, h: Hypothesis) -> Figure:
    """A function of the flipper, drawn far beyond the penguins."""
    figure, axes = panel("flipper length (cm)", MASS)
    x = np.linspace(-13, 8, 100)
    axes.axvspan(20 + X.min(), 20 + X.max(), color=SKY, alpha=0.15, lw=0)
    axes.axhline(0, color=INK, lw=0.8)
    marks.points(axes, 20 + X, y, faint=True)
    axes.plot(20 + x, h(x[:, None]), color=MODEL)
    axes.text(20 + (X.min() + X.max()) / 2, 0.5, "range of\nthe data", ha="center")
    axes.set_xticks([10, 15, 20, 25])
    return figure


@styled
def reversal(table: DataFrame, alone: Array, beside: Array) -> Figure:
    """Mass on bill depth: θ for the depth alone, and θ with a Gentoo indicator."""
    figure, axes = panel("bill depth (mm)", MASS, height=3.9)
    depth, gentoo = table["bill_depth_mm"], table["species"] == "Gentoo"
    marks.class_points(axes, depth, table["mass_g"] / 1000, table["species"], size=18)
    ends = np.array([depth.min(), depth.max()])
    axes.plot(ends, alone[0] + alone[1] * ends, "--", color=INK, label="depth alone")
    for flag, label in ((False, "with the indicator"), (True, "")):
        ends = depth[gentoo == flag].agg(["min", "max"]).to_numpy()
        mass = beside[0] + beside[1] * ends + beside[2] * flag
        axes.plot(ends, mass, color=INK, label=label)
    legend_above(figure, axes)
    return figure
