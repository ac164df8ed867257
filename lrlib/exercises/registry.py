"""Finds the checkers: each module of `checkers/` holds a dict called CHECKERS."""

import importlib
import pkgutil
from functools import cache
from typing import Protocol

from lrlib._wording import suggest
from lrlib.exercises import checkers as folder
from lrlib.exercises.guard import attempt, explain_error
from lrlib.exercises.result import NOT_ATTEMPTED, Result


class Checker(Protocol):
    """Knows one exercise's answer, and the mistakes that lead to other answers."""

    def judge(self, answer: object) -> Result: ...


@cache
def checkers() -> dict[str, Checker]:
    """Every checker by its id, in the order of the modules' names."""
    found: dict[str, Checker] = {}
    for module in pkgutil.iter_modules(folder.__path__, f"{folder.__name__}."):
        for name, checker in importlib.import_module(module.name).CHECKERS.items():
            if name in found:
                raise ValueError(f"{module.name} reuses the id {name!r}. Rename it.")
            found[name] = checker
    return found


def ids() -> list[str]:
    """The id of every checked exercise, in the book's order.

    >>> "mse-gradient" in ids()
    True
    """
    return list(checkers())


def check(id: str, answer: object) -> Result:
    """Judge an answer: a function, a number, an array, a letter or a SymPy expression.

    A wrong answer never raises, whatever it does. An unknown id does.

    >>> def gradient(theta, X1, y):
    ...     return 2 * X1.T @ (y - X1 @ theta) / len(y)
    >>> result = check("mse-gradient", gradient)
    >>> result.passed, result.mistakes
    (False, ('wrong-sign',))
    """
    if not isinstance(id, str):
        raise TypeError(
            'The exercise\'s id comes first, in quotes: check("mse-gradient", answer).'
        )
    if id not in checkers():
        raise ValueError(
            f"No checked exercise has the id {id[:100]!r}."
            f"{suggest(id, ids(), cutoff=0)} lrlib.exercises.ids() lists them all."
        )
    if answer is ...:
        return NOT_ATTEMPTED
    # Even reading an answer can run the student's code, through __array__ or __eq__.
    outcome = attempt(lambda: checkers()[id].judge(answer))
    if outcome.error is not None:
        return explain_error(outcome.error)
    result: Result = outcome.value
    return result
