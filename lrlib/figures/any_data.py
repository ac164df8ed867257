"""Pictures of a reader's own data, whose names and units we cannot know."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lrlib import metrics
from lrlib.figures.canvas import panels, styled
from lrlib.figures.evaluation import confusion
from lrlib.figures.palette import HELD_OUT, INK, TRUTH


@styled
def misses(y: ArrayLike, predicted: ArrayLike, target: str) -> Figure:
    """A numeric target against its predictions, and the residuals beside them."""
    y, predicted = np.asarray(y, dtype=float), np.asarray(predicted, dtype=float)
    figure, (fit, rest) = panels(2, height=3.2)
    ends = [predicted.min(), predicted.max()]
    fit.plot(ends, ends, color=TRUTH, lw=1)
    rest.axhline(0, color=INK, lw=1)
    for axes, height, name in ((fit, y, "true"), (rest, y - predicted, "residual")):
        axes.scatter(predicted, height, s=12, marker="D", c=HELD_OUT, alpha=0.7, lw=0)
        axes.set(xlabel="predicted", ylabel=name)
        axes.locator_params(nbins=4)
    figure.suptitle(str(target), size=11.5, parse_math=False)
    return figure


def mistaken_classes(y: ArrayLike, predicted: ArrayLike) -> Figure:
    """The confusion matrix of every class that was seen or predicted."""
    classes = np.union1d(np.asarray(y), np.asarray(predicted))
    counts = metrics.confusion_matrix(y, predicted, classes)
    return confusion(counts, classes.tolist())
