"""The closed form of linear regression, as a textbook gives it."""

import numpy as np

from lrlib._types import Array
from lrlib.objectives import SQUARED, Objective, check_objective
from lrlib.optimizers.path import Path


def closed_form(objective: Objective) -> Path:
    """Solve the normal equations (XᵀX + NλI₀)θ = Xᵀy, where I₀ spares the bias."""
    check_objective(objective)
    if objective.loss != SQUARED:
        raise ValueError("Only the squared loss has a closed form. Try newton.")
    X1, y = objective.X1, objective.y
    N, M = objective.X.shape
    I_0 = np.diag([0] + [1] * M)
    path = Path(objective)
    theta = solve(X1.T @ X1 + N * objective.l2 * I_0, X1.T @ y)
    return path.jump_to(theta)


def solve(A: Array, b: Array) -> Array:
    """np.linalg.solve for a symmetric A, but it refuses one that is singular.

    Rounding seldom leaves a singular matrix exactly so, and NumPy then returns
    nonsense without a word.
    """
    if not np.isfinite(A).all():
        raise ValueError("XᵀX overflows. Rescale the columns of X.")
    scale = np.sqrt(np.diag(A))
    if scale.all():
        eigenvalues = np.linalg.eigvalsh(A / np.outer(scale, scale))
        if eigenvalues[0] > 1e-15 * eigenvalues[-1]:
            return np.asarray(np.linalg.solve(A, b), dtype=float)
    raise np.linalg.LinAlgError(
        "The normal equations are singular, or too nearly so to solve: a column of X "
        "is constant or a combination of others, or the columns outnumber the rows. "
        "Drop a column, set l2 above 0, or use LinearRegression's default solver."
    )
