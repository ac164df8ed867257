"""What lrlib raises and warns."""

import inspect
import warnings


class ConvergenceWarning(UserWarning):
    """An optimizer stopped before it reached the minimum."""


class DivergenceWarning(ConvergenceWarning):
    """An optimizer's steps were so long that the objective rose."""


class SeparationWarning(ConvergenceWarning):
    """The classes are separable, so the objective has no minimum."""


class CollinearityWarning(UserWarning):
    """Some columns repeat what others say, so many weights fit equally well."""


class NotFittedError(ValueError, AttributeError):
    """A model was used before `fit`."""


def warn(message: str, category: type[Warning]) -> None:
    """Warn, pointing at the line that called lrlib."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("lrlib."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
