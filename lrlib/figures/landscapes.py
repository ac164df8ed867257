"""The objective over parameter space, and the optimizers' paths across it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lrlib._types import Array
from lrlib.figures import marks
from lrlib.figures.canvas import blank, legend_above, panel, panels, styled
from lrlib.figures.marks import BIAS, WEIGHT, Landscape
from lrlib.figures.palette import DATA, GD, INK, MODEL, SERIES, SGD
from lrlib.objectives import Objective
from lrlib.optimizers import Path, closed_form

# The part of parameter space around the penguins' best line.
ACROSS, UP = (1.7, 6.5), (-1.7, 2.7)
MSE = "$J$ (kg²)"


def _lowest(J: Landscape) -> Array:
    bias, weight, values = marks.heights(J, ACROSS, UP, n=81)
    return np.array([bias.flat[values.argmin()], weight.flat[values.argmin()]])


def _trail(axes: Axes, objective: Objective, thetas: Array) -> None:
    axes.plot(*thetas.T, "o-", color=GD, ms=3.5, lw=1.2, zorder=3)
    axes.plot(*thetas[0], "o", color=GD, mfc="white", ms=7, zorder=4)
    marks.star(axes, closed_form(objective).theta)


@styled
def contours(J: Landscape) -> Figure:
    """A map of any objective of the penguins' bias and weight."""
    figure, axes = panel(BIAS, WEIGHT, height=3.9)
    marks.contour_map(axes, J, ACROSS, UP, labelled=True)
    marks.star(axes, _lowest(J))
    return figure


@styled
def bowl(J: Landscape) -> Figure:
    """An objective as a surface, and as a map."""
    figure = blank(3.1)
    left, right = figure.subfigures(1, 2, squeeze=False)[0]
    surface: Any = left.add_subplot(projection="3d")
    surface.plot_surface(
        *marks.heights(J, ACROSS, UP, n=21), cmap="Blues", ec=DATA, lw=0.2, vmin=-3
    )
    surface.set(xlabel=r"$\theta_0$", ylabel=r"$\theta_1$", title=MSE)
    surface.set(xticks=[2, 4, 6], yticks=[-1, 0.5, 2], zticks=[0, 5, 10, 15])
    surface.tick_params(pad=-1)
    surface.view_init(elev=24, azim=-60)
    surface.set_box_aspect(None, zoom=0.92)
    axes = right.add_subplot(xlabel=BIAS, ylabel=WEIGHT)
    marks.contour_map(axes, J, ACROSS, UP, labelled=True)
    marks.star(axes, _lowest(J))
    return figure


@styled
def convexity() -> Figure:
    """A convex and a non-convex function, each with a chord."""
    figure, pair = panels(2, height=2.6)
    theta = np.linspace(-1.55, 1.55, 200)
    sketches = {
        "convex": (np.poly1d([1, 0, 0.2]), np.array([-1.2, 0.8])),
        "not convex": (np.poly1d([1, 0, -2, 0.3, 1.5]), np.array([-1.04, 0.96])),
    }
    for axes, (title, (J, ends)) in zip(pair, sketches.items(), strict=True):
        axes.plot(theta, J(theta), color=DATA)
        axes.plot(ends, J(ends), "o-", color=MODEL, lw=1.5)
        axes.set(title=title, xlabel=r"$\theta$", ylabel="$J$", xticks=[], yticks=[])
    pair[1].set_ylim(bottom=0)
    pair[1].text(0.96, 0.55, "false bottom", ha="center", va="top", size=10.5)
    return figure


@styled
def descent(objective: Objective, path: Path | Array) -> Figure:
    """A run on the penguins (a Path, or its θs): on the map, and as J by step."""
    thetas = (path.thetas if isinstance(path, Path) else path)[:51]
    figure, (route, curve) = panels(2)
    marks.contour_map(route, objective.value, ACROSS, UP)
    _trail(route, objective, thetas)
    route.set(xlabel=BIAS, ylabel=WEIGHT)
    curve.plot([objective.value(theta) for theta in thetas], "o-", color=GD, ms=3, lw=1)
    curve.set(xlabel="step", ylabel=MSE, ylim=(0, None))
    return figure


@styled
def step_sizes(objective: Objective, runs: Mapping[float, Path]) -> Figure:
    """The first fifteen steps of runs at several step sizes."""
    rows = (len(runs) + 1) // 2
    figure, grid = panels(2, height=2.7 * rows, rows=rows, share=True)
    for axes, (step, path) in zip(grid, runs.items(), strict=False):
        marks.contour_map(axes, objective.value, (1.2, 7.1), (-2.2, 3.2))
        _trail(axes, objective, path.thetas[:16])
        axes.set_title(rf"$\eta$ = {step:g}")
    figure.supxlabel(BIAS)
    figure.supylabel(WEIGHT)
    return figure


@styled
def scaling(runs: Mapping[str, tuple[Objective, Path]]) -> Figure:
    """Runs on one problem in different units, each on its own map."""
    figure, row = panels(len(runs), height=3.1)
    for axes, (title, (objective, path)) in zip(row, runs.items(), strict=True):
        best = closed_form(objective).theta
        middle = (best + path.thetas[0]) / 2
        reach = 0.75 * np.abs(best - path.thetas[0])
        # At equal scales a ravine would be too thin to see.
        curvatures, directions = np.linalg.eigh(objective.hessian(best))
        ravine = curvatures[1] > 100 * curvatures[0]
        if not ravine:
            reach = np.full(2, reach.max())
            axes.set_aspect("equal")
        low, high = middle - reach, middle + reach
        # A ravine needs a fine grid, and levels that grow by factors.
        grid = marks.heights(objective.value, (low[0], high[0]), (low[1], high[1]), 91)
        rise = grid[2] - objective.value(best)
        levels = np.geomspace(rise.max() / 300, rise.max(), 8)
        axes.contour(
            *grid[:2], rise, levels, colors=marks.CONTOUR, linewidths=1, zorder=1
        )
        if ravine:
            floor = directions[1, 0] / directions[0, 0]
            axes.axline(tuple(best), slope=floor, color=INK, ls="--", lw=0.8, zorder=1)
        _trail(axes, objective, path.thetas[:1001])
        axes.set(title=title, xlabel=BIAS, ylabel=r"weight $\theta_1$")
    return figure


@styled
def example_gradients(objective: Objective, theta: Array) -> Figure:
    """The steps that single examples would take from θ, and the full step."""
    figure, axes = panel(BIAS, WEIGHT, height=3.9)
    marks.contour_map(axes, objective.value, (3.0, 4.9), (-0.35, 1.05))
    step, N = 0.25, len(objective.y)
    for row in np.linspace(0, N - 1, 40).astype(np.intp):
        end = theta - step * objective.batch(np.array([row])).gradient(theta)
        axes.plot(*np.array([theta, end]).T, color=SGD, lw=0.9, alpha=0.7)
        axes.plot(*end, ".", color=SGD, ms=5)
    marks.arrow(axes, theta, theta - step * objective.gradient(theta), GD, width=3)
    marks.star(axes, closed_form(objective).theta)
    axes.plot([], [], ".-", color=SGD, lw=1, label="one bird")
    axes.plot([], [], color=GD, lw=3, label="mean of all")
    legend_above(figure, axes)
    return figure


@styled
def excess_loss(runs: Mapping[str, Path], minimum: float) -> Figure:
    """How far above its minimum J is after each epoch, for named runs."""
    figure, axes = panel("epoch", r"$J - J_{\min}$ (kg²)", height=3.8)
    looks = zip((GD, SGD, INK, *SERIES), ("-", "-", "--") * 3, strict=True)
    for (name, path), (colour, dashes) in zip(runs.items(), looks, strict=False):
        axes.semilogy(path.values - minimum, dashes, color=colour, lw=1.6, label=name)
    axes.legend(loc="upper right")
    return figure


@styled
def timings(series: Mapping[str, Mapping[int, Mapping[str, float]]]) -> Figure:
    """Seconds by size and by job: a log-log panel for each kind of size."""
    figure, row = panels(len(series), height=3.4)
    for axes, (label, by_size) in zip(row, series.items(), strict=True):
        jobs = next(iter(by_size.values()))
        for job, colour, marker in zip(jobs, (INK, GD, SGD), "so^", strict=False):
            times = [1000 * seconds[job] for seconds in by_size.values()]
            axes.loglog(list(by_size), times, marker=marker, color=colour, label=job)
        axes.set_xticks(list(by_size), [f"{size:,}" for size in by_size])
        axes.minorticks_off()
        axes.set_xlabel(label)
    row[0].set_ylabel("time (ms)")
    legend_above(figure, row[0])
    return figure
