"""Class labels of any type, and their numbers."""

import math
from collections.abc import Collection

import numpy as np
from numpy.typing import ArrayLike

from lrlib._types import Array, Indices, Labels
from lrlib.data.checks import as_flat, is_missing


def as_labels(y: ArrayLike, name: str = "y") -> Labels:
    """y as an array (N,) of labels, none of them missing or infinite."""
    labels = as_flat(y, name)
    if labels.dtype.kind in "fcmM":
        bad = np.flatnonzero(~np.isfinite(labels)).tolist()
    elif labels.dtype.kind in "OT":
        bad = _unusable_objects(labels, name)
    else:
        bad = []
    if bad:
        what = "NaN (a missing value)" if is_missing(labels[bad[0]]) else "infinity"
        raise ValueError(f"{name} has {what} in row {bad[0]}. Drop that row first.")
    return labels


def number_classes(y: ArrayLike) -> tuple[Labels, Indices]:
    """The sorted classes (K,) in y, and the number of each example's class (N,)."""
    labels = as_labels(y)
    classes, numbers = number_labels(labels)
    if len(classes) < 2:
        raise ValueError(
            f"y has only one class, {classes.tolist()[0]!r}. A classifier needs "
            "examples of two or more classes."
        )
    if looks_continuous(classes.tolist(), len(labels)):
        raise ValueError(
            f"y looks continuous: its {len(labels)} rows hold {len(classes)} different "
            "numbers, not a few classes. To predict a number, use LinearRegression."
        )
    return classes, numbers


def number_labels(labels: Labels) -> tuple[Labels, Indices]:
    """The distinct labels, sorted, and where each label (N,) stands among them."""
    if labels.dtype.kind == "O":
        distinct = _sorted_objects(labels)
        return distinct, positions(labels, distinct)
    if labels.dtype == int and 0 <= labels.min() <= labels.max() < 1000:
        present = np.bincount(labels) > 0  # the usual labels need no sorting
        return np.flatnonzero(present), (present.cumsum() - 1)[labels]
    distinct = np.unique(labels)
    return distinct, np.searchsorted(distinct, labels)


def looks_continuous(distinct: Collection[object], N: int) -> bool:
    """Whether the distinct values in N rows are measurements rather than classes."""
    many = len(distinct) > max(10, N / 2)
    return many and any(isinstance(value, float) and value % 1 for value in distinct)


def positions(labels: Labels, classes: ArrayLike, name: str = "y") -> Indices:
    """Where each label (N,) stands among the classes (K,)."""
    known = as_labels(classes, "classes").tolist()
    position = {label: k for k, label in enumerate(known)}
    if len(position) < len(known):
        raise ValueError(f"classes names a class twice: {known}.")
    given = labels.tolist()
    found = np.array([position.get(label, -1) for label in given], dtype=np.intp)
    if found.min() < 0:
        row = int(found.argmin())
        raise ValueError(
            f"The label in row {row} of {name} is {given[row]!r}, not one of {known}."
        )
    return found


def indicators(numbers: Indices, K: int) -> Array:
    """One-hot rows (N, K), from the number of each example's class (N,)."""
    return np.equal.outer(numbers, np.arange(K)).astype(float)


def _unusable_objects(labels: Labels, name: str) -> list[int]:
    """The rows that are missing or infinite."""
    try:
        distinct = set(labels)
    except TypeError:
        row = next(i for i, label in enumerate(labels) if not _can_hash(label))
        raise ValueError(
            f"{name} has {labels[row]!r:.60} in row {row}, which cannot be a label. "
            "Give each example one number or one text."
        ) from None
    if not any(map(_is_unusable, distinct)):
        return []
    return [row for row, label in enumerate(labels) if _is_unusable(label)]


def _can_hash(label: object) -> bool:
    try:
        hash(label)
    except TypeError:
        return False
    return True


def _is_unusable(label: object) -> bool:
    return is_missing(label) or (isinstance(label, float) and math.isinf(label))


def _sorted_objects(labels: Labels) -> Labels:
    distinct = set(labels)
    try:
        ordered = sorted(distinct)
    except TypeError:  # such as numbers beside text
        ordered = sorted(distinct, key=repr)
    return np.fromiter(ordered, dtype=object)
