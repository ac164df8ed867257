"""Holding rows out: one split, or folds for cross-validation."""

from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from lrlib._types import Indices
from lrlib.data.labels import as_labels, number_labels


def _shuffled_units(n: int, groups: ArrayLike | None, seed: int) -> Indices:
    """Number the groups (or the rows) in a random order; give each row its number."""
    if not isinstance(n, Integral):
        given = n if isinstance(n, Real) else type(n).__name__
        raise ValueError(f"n must be the number of rows, such as len(y), not {given}.")
    if groups is None:
        units = unit_of_row = np.arange(n)
    else:
        units, unit_of_row = number_labels(as_labels(groups, "groups"))
        if len(unit_of_row) != n:
            raise ValueError(
                f"groups has {len(unit_of_row)} values. Give one group for each of "
                f"the {n} rows."
            )
    if len(units) < 2:
        raise ValueError(
            f"Holding data out needs two or more rows or groups, not {len(units)}."
        )
    # NumPy promises that RandomState, unlike default_rng, never changes its stream,
    # so a seed holds out the same rows under every version.
    return np.random.RandomState(seed).permutation(len(units))[unit_of_row]


def split_rows(
    n: int,
    test_fraction: float = 0.25,
    *,
    groups: ArrayLike | None = None,
    seed: int = 0,
) -> tuple[Indices, Indices]:
    """Split the row numbers 0 … n − 1 at random into (training rows, test rows).

    With `groups` (n,), the fraction counts groups, and no group is on both sides.

    >>> train, test = split_rows(8, 0.25)
    >>> len(train), len(test)
    (6, 2)
    """
    if not isinstance(test_fraction, Real) or not 0 < test_fraction < 1:
        raise ValueError(
            f"test_fraction must be between 0 and 1, not {test_fraction!r:.60}."
        )
    unit = _shuffled_units(n, groups, seed)
    n_units = int(unit.max()) + 1
    held_out = unit < min(max(round(test_fraction * n_units), 1), n_units - 1)
    return np.flatnonzero(~held_out), np.flatnonzero(held_out)


def fold_rows(
    n: int, folds: int = 5, *, groups: ArrayLike | None = None, seed: int = 0
) -> list[tuple[Indices, Indices]]:
    """(training rows, validation rows) for each fold; every row is held out once.

    >>> [len(held_out) for _, held_out in fold_rows(7, folds=3)]
    [3, 2, 2]
    """
    unit = _shuffled_units(n, groups, seed)
    if not isinstance(folds, int | np.integer) or not 2 <= folds <= unit.max() + 1:
        raise ValueError(
            f"folds must be a whole number from 2 to {unit.max() + 1}, the number of "
            f"{'rows' if groups is None else 'groups'}, not {folds}."
        )
    fold = unit % folds
    return [
        (np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(folds)
    ]
