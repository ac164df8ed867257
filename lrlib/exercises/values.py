"""Reading whatever a student gives as numbers, and writing values into messages."""

import inspect
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np

from lrlib._types import Array
from lrlib._wording import shorten

_LONGEST_ITERATOR = 100_000


def as_numbers(value: Any) -> Array | None:
    """A float array from numbers in any container, or None if it is anything else."""
    if isinstance(value, Iterator):
        value = list(islice(value, _LONGEST_ITERATOR))
    try:
        array = np.asarray(value.toarray() if hasattr(value, "toarray") else value)
        if array.dtype.kind == "c" and not array.imag.any():
            array = array.real
        if array.dtype.kind not in "biufO":
            return None
        # NumPy would read None as NaN, and "3" as 3.
        if array.dtype.kind == "O" and any(
            item is None or isinstance(item, str | bytes) for item in array.flat
        ):
            return None
        numbers = array.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None
    # SymPy has no flat vectors, so its single column or row stands for one.
    if getattr(value, "is_Matrix", False) and 1 in numbers.shape:
        return numbers.ravel()
    return numbers


def is_blank(value: object) -> bool:
    """Whether the starter's `...` is still there, alone or in a list."""
    parts = value if isinstance(value, list | tuple) else [value]
    return any(part is ... for part in parts)


def kind_of(value: object) -> str:
    """What sort of thing a value is, in words that fit after "is"."""
    if value is None:
        return "`None`"
    if isinstance(value, str):
        return "text"
    if isinstance(value, Mapping):
        return "a dictionary"
    if getattr(value, "free_symbols", None):
        return "a formula with symbols in it"
    if callable(value):
        return "a function"
    if (numbers := as_numbers(value)) is not None:
        return size_of(numbers.shape)
    if isinstance(value, list | tuple | np.ndarray):
        return "a list whose items differ in length, or are not all real numbers"
    return f"of type `{shorten(type(value).__name__, 40)}`"


def size_of(shape: tuple[int, ...]) -> str:
    """A shape in words."""
    return f"an array of shape {shape}" if shape else "a single number"


def show(value: object) -> str:
    """A value as a student would type it, cut short if it is long."""
    if isinstance(value, np.ndarray | np.generic):
        text = np.array2string(
            np.asarray(value),
            separator=", ",
            threshold=60,
            formatter={"float_kind": _digits},
        )
        return shorten(text, 800)
    if inspect.isfunction(value):
        return inspect.getdoc(value) or "a function"
    return shorten(repr(value), 800)


def labelled(values: Mapping[str, object]) -> str:
    """A line `name = value` for each, with the rows of a matrix kept in line."""
    return "\n".join(
        f"{name} = " + show(value).replace("\n", "\n" + " " * (len(name) + 3))
        for name, value in values.items()
    )


def _digits(number: Any) -> str:
    # What tells large inputs apart is often in their last digits.
    return f"{number + 0:.{7 if abs(number) < 1e6 else 12}g}"
