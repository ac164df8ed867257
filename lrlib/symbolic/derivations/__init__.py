"""The book's derivations. Each function proves its chain and returns it.

Those in `__all__` are kept for good. The others each serve one passage of a chapter,
and change with it.
"""

# The chapters reach every derivation as an attribute of this package.
# ruff: noqa: F401

from lrlib.symbolic.derivations.curvature import (
    best_fixed_step,
    logistic_hessian,
    mse_hessian,
    reweighted_squares,
    softmax_curvature,
    softmax_hessian,
)
from lrlib.symbolic.derivations.decisions import (
    changed_balance,
    cheapest_threshold,
    honest_probability,
)
from lrlib.symbolic.derivations.hypothesis_space import bias_trick, hypothesis_partial
from lrlib.symbolic.derivations.log_linear import (
    count_gap,
    entropy_slope,
    feature_gradient,
)
from lrlib.symbolic.derivations.logistic import (
    log_odds,
    logistic_gradient,
    logistic_loss_of_score,
    logistic_objective,
    sigmoid_slope,
)
from lrlib.symbolic.derivations.objective import (
    gaussian_likelihood,
    mse_curvature,
    mse_example_gradient,
    mse_gradient,
)
from lrlib.symbolic.derivations.optimization import normal_equations, step_error
from lrlib.symbolic.derivations.regularization import (
    gaussian_prior,
    penalty_bias_gradient,
    penalty_gradient,
    ridge_equations,
    weight_decay,
)
from lrlib.symbolic.derivations.rounding import (
    central_difference,
    log_sum_exp,
    squared_stretch,
)
from lrlib.symbolic.derivations.softmax import (
    log_partition_gradient,
    shift_invariance,
    softmax_gradient,
    softmax_sums_to_one,
    three_class_gradient,
    two_class_softmax,
)

__all__ = [
    "logistic_gradient",
    "logistic_hessian",
    "mse_gradient",
    "mse_hessian",
    "normal_equations",
    "penalty_bias_gradient",
    "penalty_gradient",
    "softmax_gradient",
    "softmax_hessian",
]
