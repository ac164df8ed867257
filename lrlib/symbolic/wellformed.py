"""Refuses lines that the reader would understand differently from the checker."""

from collections.abc import Collection

import sympy as sp

from lrlib.symbolic.algebra import Undecided
from lrlib.symbolic.nodes import SUMS_AND_PRODUCTS, Named, visible_parts
from lrlib.symbolic.printing import latex


def check_indices(line: sp.Expr, declared: Collection[sp.Symbol]) -> None:
    """No index may be both bound and free, or be bound again inside its own sum."""
    repeated = [p for p in visible_parts(line) if isinstance(p, SUMS_AND_PRODUCTS)]
    if not repeated:
        return
    free = _free(line) | set(declared)
    for part in repeated:
        indices = list(part.variables)
        inside = [
            index
            for inner in visible_parts(part.function)
            if isinstance(inner, SUMS_AND_PRODUCTS)
            for index in inner.variables
        ]
        for index in indices:
            if index in free:
                raise Undecided(
                    f"The index {index} is both bound by a sum or product and free. "
                    "Give the sum another letter."
                )
            if (indices + inside).count(index) > 1:
                raise Undecided(
                    f"The index {index} is bound twice, one inside the other. "
                    "Give the inner sum another letter."
                )


def check_definition(node: Named) -> None:
    """A definition that is shown may not sum over a letter used in its arguments."""
    if not isinstance(node, Named):
        raise TypeError("`where` lists nodes made by named or named_function.")
    passed = _free(sp.Tuple(*node.arguments))
    for part in visible_parts(node.definition):
        if isinstance(part, SUMS_AND_PRODUCTS) and passed & set(part.variables):
            raise ValueError(
                f"In the definition of {latex(node)}, an index would be both bound "
                "and free. Pass another letter."
            )


def _free(tree: sp.Basic) -> set[sp.Basic]:
    if isinstance(tree, sp.Symbol):
        return {tree}
    if isinstance(tree, Named):
        hidden = _free(tree.definition) - set(tree.parameters)
        return hidden.union(*map(_free, tree.arguments))
    if isinstance(tree, SUMS_AND_PRODUCTS):
        ends = [end for limit in tree.limits for end in limit[1:]]
        return (_free(tree.function) - set(tree.variables)).union(*map(_free, ends))
    children = tree.indices if isinstance(tree, sp.Indexed) else tree.args
    return set().union(*map(_free, children))


class Names:
    """The names met so far in one derivation. No two different things print alike."""

    def __init__(self) -> None:
        self._printed: dict[str, sp.Expr] = {}
        self._arrays: dict[str, sp.IndexedBase] = {}

    def check(self, line: sp.Expr) -> None:
        """Add the line's names, and the variables that their definitions hide."""
        for array in line.atoms(sp.IndexedBase):
            self._add(array, sp.latex(array.label), self._arrays)
        for part in (*visible_parts(line), *_free(line)):
            if isinstance(part, sp.exp):
                self._add(sp.E, "e", self._printed)
            elif isinstance(part, sp.Symbol | sp.Indexed | Named | sp.NumberSymbol):
                self._add(part, latex(part), self._printed)
        # A symbol θ_0 would be read as an entry of the array θ, and θ as all of it.
        for text, part in self._printed.items():
            if isinstance(part, sp.Symbol):
                for letter, array in self._arrays.items():
                    if text == letter or text.startswith(f"{letter}_"):
                        raise Undecided(
                            f"The symbol {part} looks like part of the array {array}. "
                            f"Write an entry as {array}[0], or use another letter."
                        )

    @staticmethod
    def _add(part: sp.Expr, text: str, seen: dict[str, sp.Expr]) -> None:
        earlier = seen.setdefault(text.replace("{", "").replace("}", ""), part)
        if earlier != part and not _same_family(earlier, part):
            raise Undecided(
                f"Two different things are both printed as {text}. "
                "Make each symbol or name once, and use it throughout."
            )


def _same_family(a: sp.Expr, b: sp.Expr) -> bool:
    """Whether they differ only in how their arguments, checked in turn, are nested."""
    if isinstance(a, Named) and isinstance(b, Named):
        return bool(a.args[:3] == b.args[:3])
    both_indexed = isinstance(a, sp.Indexed) and isinstance(b, sp.Indexed)
    return both_indexed and bool(a.base == b.base and a.rank == b.rank)
