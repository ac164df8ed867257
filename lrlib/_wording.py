"""Pieces of messages that several parts of the library need."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TypeVar

Name = TypeVar("Name")


def nearest(word: object, known: Iterable[Name], cutoff: float = 0.6) -> Name | None:
    """The known name most like `word`, whatever the case, or None if none is near.

    `cutoff` is the least likeness that counts, from 0 (anything) to 1 (the same).

    >>> nearest("Rnet", ["area", "rent"]), nearest("town", ["area", "rent"])
    ('rent', None)
    """
    folded = {str(name).casefold(): name for name in known}
    # Comparing takes time quadratic in the length, and the word may be a whole file.
    near = get_close_matches(str(word)[:100].casefold(), folded, n=1, cutoff=cutoff)
    return folded[near[0]] if near else None


def suggest(word: object, known: Iterable[object], cutoff: float = 0.6) -> str:
    """A question to append to a message: a space and the nearest name, or nothing.

    >>> suggest("sead", ["seed", "title"]), suggest("x", ["seed", "title"])
    (" Did you mean 'seed'?", '')
    """
    near = nearest(word, known, cutoff)
    return "" if near is None else f" Did you mean {near!r}?"


def shorten(text: str, limit: int) -> str:
    """At most `limit` characters of the text.

    >>> shorten("regression", 10), shorten("regression", 5)
    ('regression', 'regr…')
    """
    return text if len(text) <= limit else text[: limit - 1] + "…"
