"""The names that programs and handed-out notebooks may rely on."""

import ast
import re
from importlib import import_module
from pathlib import Path

import nbformat
import numpy as np
import pytest

TESTS = Path(__file__).parent
LISTED = [
    line.rpartition(".")[::2]
    for line in (TESTS / "public_names.txt").read_text(encoding="utf-8").split()
]


@pytest.mark.parametrize("name", sorted({module for module, _ in LISTED}))
def test_a_module_offers_exactly_its_listed_names(name):
    module = import_module(name)
    assert sorted(module.__all__) == sorted(n for m, n in LISTED if m == name)
    assert all(hasattr(module, public) for public in module.__all__)


def test_a_new_loss_needs_only_public_names():
    manual = (TESTS.parent / "docs/extending.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", manual, flags=re.DOTALL)
    names = {}
    exec(example, names)
    np.testing.assert_allclose(names["theta"], [0, np.log(2)], atol=1e-8)


def library_names(source):
    """The dotted names under lrlib that some code imports, or reaches by attribute."""
    nodes = list(ast.walk(ast.parse(source)))
    imported = {"lrlib": "lrlib"} | {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.startswith("lrlib")
        for alias in node.names
    }
    dotted = [ast.unparse(node) for node in nodes if isinstance(node, ast.Attribute)]
    # What follows a call or an index belongs to its result, not to the library.
    dotted = [name for name in dotted if re.fullmatch(r"[\w.]+", name)]
    return set(imported.values()) | {
        f"{imported[first]}.{rest}"
        for first, rest in (name.split(".", 1) for name in dotted)
        if first in imported
    }


def is_public(name):
    modules = {module for module, _ in LISTED}
    inside = max((m for m in modules if f"{name}.".startswith(f"{m}.")), key=len)
    first = name.removeprefix(f"{inside}.").split(".")[0]
    return name in modules or (inside, first) in LISTED


def test_a_name_that_is_not_listed_is_found():
    names = library_names("from lrlib import figures as f\nf.bowl(f.misses().axes)")
    assert [name for name in names if not is_public(name)] == ["lrlib.figures.bowl"]


@pytest.mark.parametrize(
    "path",
    [
        *sorted(TESTS.parent.glob("assignments/*/*.ipynb")),
        TESTS.parent / "chapters/appendix/your-own-data.ipynb",
    ],
    ids=lambda path: path.stem,
)
def test_a_notebook_that_people_keep_calls_only_public_names(path):
    cells = nbformat.read(path, as_version=4).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    for cell in cells:
        code += re.findall(r"```python\n(.*?)```", cell.source, flags=re.DOTALL)
    names = library_names("\n".join(code))
    assert len(names) > 1
    assert not [name for name in names if not is_public(name)]
