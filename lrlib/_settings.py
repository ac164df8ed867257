"""Checking a setting that is a single number, such as `l2` or `max_iter`."""

import sys
from numbers import Integral, Real
from typing import Any


def check_number(name: str, value: Any, *, positive: bool = False) -> None:
    """Refuse a setting unless it is a finite number, not negative."""
    # Python's whole numbers can be too large to become floats.
    huge = isinstance(value, int) and abs(value) > sys.float_info.max
    if isinstance(value, Real) and not huge:
        number = float(value)
        if 0 < number <= sys.float_info.max or (number == 0 and not positive):
            return
    rule = "above 0" if positive else "that is not negative"
    raise ValueError(f"{name} must be a finite number {rule}, not {value!r:.60}.")


def check_count(name: str, value: Any, least: int = 1) -> None:
    """Refuse a setting unless it is a whole number, `least` or more."""
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(
            f"{name} must be a whole number, {least} or more, not {value!r:.60}."
        )
