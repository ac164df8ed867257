"""The book's running examples, so that chapters, figures and explorers agree."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from lrlib._settings import check_count, check_number
from lrlib._types import Array
from lrlib.data.datasets import load_penguins, load_vowels
from lrlib.data.splits import split_rows

if TYPE_CHECKING:
    from pandas import DataFrame


def penguin_split() -> tuple[DataFrame, DataFrame]:
    """The penguins that were measured, as (training table, test table).

    >>> [len(table) for table in penguin_split()]
    [256, 86]
    """
    measured = load_penguins().dropna(subset=["flipper_mm", "mass_g"])
    train, test = split_rows(len(measured), test_fraction=0.25, seed=0)
    return measured.iloc[train], measured.iloc[test]


def flipper_and_mass(penguins: DataFrame) -> tuple[Array, Array]:
    """X (N, 1), the flipper's length beyond 20 cm, in cm; and y (N,), the mass in kg.

    >>> X, y = flipper_and_mass(load_penguins().head(1))
    >>> X.tolist(), y.tolist()
    ([[-1.9]], [3.75])
    """
    X = (penguins[["flipper_mm"]].to_numpy(dtype=float) - 200) / 10
    return X, penguins["mass_g"].to_numpy(dtype=float) / 1000


def vowel_split(words: Sequence[str] | None = None) -> tuple[DataFrame, DataFrame]:
    """The recordings of some words (or of all ten), split by speaker.

    The same speakers are held out whichever words are chosen.

    >>> [len(table) for table in vowel_split(["head", "had"])]
    [228, 76]
    """
    vowels = load_vowels()
    if words is not None:
        known = list(vowels["word"].unique())
        if len(words) == 0 or not set(words) <= set(known):
            raise ValueError(f"words must be a list taken from {known}, not {words!r}.")
        vowels = vowels[vowels["word"].isin(words)]
    train, test = split_rows(len(vowels), groups=vowels["speaker"], seed=0)
    return vowels.iloc[train], vowels.iloc[test]


def log_formants(vowels: DataFrame) -> Array:
    """X (N, 2): the natural logarithms of F1 and F2, each measured in Hz.

    >>> log_formants(load_vowels()).shape
    (1520, 2)
    """
    return np.log(vowels[["f1_hz", "f2_hz"]].to_numpy(dtype=float))


def hidden_curve(x: ArrayLike) -> Array:
    """h*(x) = sin 3x: the truth behind the made-up data.

    >>> float(hidden_curve(0.0))
    0.0
    """
    return np.sin(3 * np.asarray(x, dtype=float))


def sample_curve(n: int, noise: float = 0.25, seed: int = 0) -> tuple[Array, Array]:
    """X (n, 1), uniform on [−1, 1]; and y (n,), h*(x) plus normal noise of that s.d.

    >>> X, y = sample_curve(15)
    >>> X.shape, y.shape
    ((15, 1), (15,))
    """
    check_count("n", n)
    check_number("noise", noise)
    random = np.random.RandomState(seed)  # the same draws under every NumPy
    x = random.uniform(-1, 1, size=n)
    return x[:, None], hidden_curve(x) + noise * random.standard_normal(n)
