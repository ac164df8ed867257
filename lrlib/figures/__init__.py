"""The book's pictures. Each function returns a matplotlib figure that shows itself.

Those in `__all__` draw anyone's data. The others illustrate one place in one chapter,
and change with it.
"""

# ruff: noqa: F401

from lrlib.figures.any_data import misses, mistaken_classes
from lrlib.figures.classifiers import (
    boundary,
    regions,
    training_snapshots,
    vowel_chart,
    vowels,
)
from lrlib.figures.curvature import (
    local_models,
    loss_and_curvature,
    newton_against_descent,
    progress,
    race,
    whitening,
)
from lrlib.figures.diagnostics import (
    error_curves,
    predicted_against_true,
    residual_plot,
    split_lottery,
    validation_curve,
)
from lrlib.figures.evaluation import (
    bootstrap,
    confusion,
    leakage,
    reliability,
    roc_and_precision,
)
from lrlib.figures.fits import curve_fit, extrapolation, penguin_fit, reversal
from lrlib.figures.landscapes import (
    bowl,
    contours,
    convexity,
    descent,
    example_gradients,
    excess_loss,
    scaling,
    step_sizes,
    timings,
)
from lrlib.figures.languages import (
    accuracy_by_length,
    count_gaps,
    ngram_contrast,
    sparsity,
    top_ngrams,
)
from lrlib.figures.lines import (
    line_anatomy,
    noise_bells,
    nudges,
    plane,
    projection,
    residuals,
    two_views,
)
from lrlib.figures.mathematics import (
    bayes_square,
    bell_curve,
    bowl_axes,
    chain_of_nudges,
    coin_likelihood,
    dot_products,
    logarithm,
    matrix_times_vector,
    slices,
)
from lrlib.figures.probabilities import (
    classification_losses,
    line_against_sigmoid,
    sigmoid_curve,
    softmax_steps,
)
from lrlib.figures.rounding import (
    conditioning,
    correct_digits,
    float_line,
    nudge_errors,
    power_columns,
    two_losses,
)
from lrlib.figures.samples import (
    design_matrix,
    folds,
    generating_steps,
    penguins,
    species_shares,
)
from lrlib.figures.sketches import entropy_triangle, last_layer
from lrlib.figures.weights import (
    digit_weights,
    letter_weights,
    prior_and_posterior,
    weight_lengths,
    weight_pairs,
)

__all__ = [
    "confusion",
    "curve_fit",
    "misses",
    "mistaken_classes",
    "progress",
    "reliability",
    "roc_and_precision",
    "validation_curve",
]
