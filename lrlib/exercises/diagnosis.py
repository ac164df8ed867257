"""Names a mistake by making it.

A mistake is a wrong answer with a message. If the student's results equal that
answer's on every input, that is the mistake they made. Slips that only rescale a
result (a sign, a 2, a sum for a mean) are tried too, alone and in combination.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from lrlib._types import Array
from lrlib.exercises.result import Result


class Mistake(NamedTuple):
    """A short name that never changes, what to tell the student, and the wrong answer.

    `answer` has the form of the checker's own: a function, a number or a formula.
    """

    name: str
    message: str
    answer: Any = None


def mistakes_of(
    solution: Callable[..., Any], messages: Mapping[str, str]
) -> list[Mistake]:
    """The mistakes that `solution` makes when its argument `mistake` names one."""
    return [
        Mistake(name, message, partial(solution, mistake=name))
        for name, message in messages.items()
    ]


class Slip(NamedTuple):
    """A mistake that multiplies the result by `factor(N)`, for N examples."""

    name: str
    message: str
    factor: Callable[[int], float]


SIGN = Slip(
    "wrong-sign",
    "The sign is wrong: check each minus, and the order of each subtraction.",
    lambda n: -1,
)
HALF = Slip("missing-factor-2", "A factor of 2 is missing.", lambda n: 0.5)
DOUBLE = Slip("extra-factor-2", "There is a factor of 2 too many.", lambda n: 2)
SUM = Slip(
    "sum-for-mean",
    "You have a sum over the examples where there should be a mean.",
    lambda n: n,
)
TWICE_AVERAGED = Slip(
    "averaged-twice",
    "The result is divided by the number of examples once too often.",
    lambda n: 1 / n,
)

# One result for each input that the checker tries.
Results = Sequence[Array]


def diagnose(
    matches: Callable[[Results], bool],
    right: Results,
    known: Sequence[tuple[Mistake, Results]],
    counts: Sequence[int] | None = None,
    combine: bool = True,
) -> Result | None:
    """The shortest explanation whose results match the student's, if there is one.

    `counts` gives N for each input, where the right result is a mean over examples.
    Without `combine`, a known mistake is never joined to a slip: short formulas are
    often multiples of each other by chance.
    """
    sizes = counts or [1] * len(right)
    for causes, results, slips in sorted(
        _explanations(right, known, counts is not None), key=lambda e: len(e[0])
    ):
        if slips and len(causes) > len(slips) and not combine:
            continue
        for slip in slips:
            results = [r * slip.factor(n) for r, n in zip(results, sizes, strict=True)]
        if causes and matches(results):
            message = " ".join(cause.message for cause in causes)
            return Result(False, message, tuple(cause.name for cause in causes))
    return None


def _explanations(
    right: Results, known: Sequence[tuple[Mistake, Results]], is_mean: bool
) -> Iterator[tuple[list[Mistake | Slip], Results, list[Slip]]]:
    averaging = [None, SUM, TWICE_AVERAGED] if is_mean else [None]
    choices = list(product([None, SIGN], [None, HALF, DOUBLE], averaging))
    # Of two explanations that are equally short, the exercise's own comes first.
    for mistake, results in known:
        yield [mistake], results, []
    for choice in choices:
        slips = [slip for slip in choice if slip]
        yield [*slips], right, slips
    for (mistake, results), choice in product(known, choices[1:]):
        slips = [slip for slip in choice if slip]
        yield [mistake, *slips], results, slips
