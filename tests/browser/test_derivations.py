"""Derivations typeset in JupyterLab, and fit a phone without scrolling."""

import nbformat

CELLS = [
    """from inspect import getmembers, isfunction
from lrlib.symbolic import compare_gradients, derivations
for name, derive in getmembers(derivations, isfunction):
    classes = (2, 2) if name == "three_class_gradient" else ()
    display(derive(*classes))""",
    'compare_gradients({"SymPy": [1, -2], "finite differences": [1, -2]})',
]
LAYOUT = """width => [...document.querySelectorAll(".lr-derivation")].flatMap(root => {
    root.style.width = `${width}px`;
    return [...root.querySelectorAll(".lr-step")].map(line => ({
        text: line.nextElementSibling.innerText,
        typeset: !line.innerText.includes("displaystyle"),
        scrolls: line.scrollWidth > line.clientWidth,
        beside: line.nextElementSibling.getBoundingClientRect().left
            >= line.getBoundingClientRect().right,
    }));
})"""


def test_derivations_in_jupyterlab(lab, visit):
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(source) for source in CELLS],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    nbformat.write(notebook, lab.root / "derivations.ipynb")
    page = visit(lab.url("derivations.ipynb")).page
    lab.run_all(page)
    page.wait_for_selector(".lr-gradients mjx-container", timeout=120_000)
    page.evaluate("document.fonts.ready")
    assert page.locator("mjx-merror").count() == 0
    for width, beside in ((720, True), (330, False)):
        lines = page.evaluate(LAYOUT, width)
        assert len(lines) > 100
        for line in lines:
            assert line["typeset"] and not line["scrolls"], line
            assert line["beside"] == beside, line
