"""Refuses a part that has no value at a point that the derivation is said to cover.

Algebra would cancel such a part without a trace, and so prove that 0/0 = 1.
"""

from collections.abc import Mapping

import sympy as sp

from lrlib.symbolic.algebra import Undecided, is_zero, split_positive
from lrlib.symbolic.ranges import Ranges


def check_power(base: sp.Expr, exponent: sp.Expr, ranges: Ranges) -> None:
    if exponent.is_negative or (
        ranges.determine(exponent) and not ranges.above_zero(exponent, or_zero=True)
    ):
        _check_divisor(base, ranges)
    if not exponent.is_integer:
        _check_root(base, ranges)


def _check_divisor(divisor: sp.Expr, ranges: Ranges) -> None:
    if is_zero(divisor):
        raise Undecided("It divides by zero.")
    if _turns_on_an_index(_doubtful(divisor, ranges), ranges):
        raise Undecided("It divides by what may be zero for some value of an index.")


def check_log(argument: sp.Expr, ranges: Ranges) -> None:
    doubtful = _doubtful(argument, ranges)
    if doubtful.is_nonpositive:
        raise Undecided("It takes the log of something that is never positive.")
    if _turns_on_an_index(doubtful, ranges):
        raise Undecided(
            "It takes the log of what may not be positive for some value of an index."
        )


def _check_root(base: sp.Expr, ranges: Ranges) -> None:
    doubtful = _doubtful(base, ranges, or_zero=True)
    if doubtful == -1:
        raise Undecided("It takes a root of something negative.")
    if not doubtful.is_nonnegative and _turns_on_an_index(doubtful, ranges):
        raise Undecided(
            "It takes a root of what may be negative for some value of an index."
        )


def check_corners(
    value: sp.Expr, variable: sp.Expr, given: Mapping[sp.Expr, sp.Expr]
) -> None:
    """|u| has no slope where u = 0, though SymPy's formula gives it one."""
    for absolute in value.atoms(sp.Abs):
        [inside] = absolute.args
        if is_zero(inside.xreplace(given)) and sp.diff(inside, variable) != 0:
            raise Undecided("It takes the slope of an absolute value at its corner.")


def _doubtful(expression: sp.Expr, ranges: Ranges, or_zero: bool = False) -> sp.Expr:
    """What is left without the factors that are positive, in range or everywhere."""

    def safe(factor: sp.Expr) -> bool:
        return ranges.positive(factor) or (
            ranges.determine(factor) and ranges.above_zero(factor, or_zero)
        )

    return split_positive(expression, safe)[1]


def _turns_on_an_index(product: sp.Expr, ranges: Ranges) -> bool:
    return any(map(ranges.determine, sp.Mul.make_args(product)))
