"""The glossary keeps up with the chapters, and the reference with the library."""

import re
from importlib import import_module

import nbformat
import pytest
from bs4 import BeautifulSoup

from tests.book.contents import CHAPTERS, ROOT

GLOSSARY = (ROOT / "chapters/appendix/glossary.md").read_text(encoding="utf-8")
ENTRIES = dict(re.findall(r"^(.+)\n: (.+)$", GLOSSARY.lower(), flags=re.M))
EMPHASIS = {"it has no minimum", "standardize the features first"}


def bold_terms(page):
    """The short phrases in bold before the exercises, other than sentences."""
    cells = nbformat.read(ROOT / f"{page}.ipynb", as_version=4).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    bold = re.findall(r"\*\*(.+?)\*\*", text.split("{exercise}")[0].lower())
    phrases = {phrase.removesuffix(" of $x$") for phrase in bold} - EMPHASIS
    return {term for term in phrases if len(term.split()) <= 4 and term[-1] not in ".?"}


@pytest.mark.parametrize("page", CHAPTERS)
def test_each_bold_term_has_an_entry_that_links_to_its_chapter(page):
    link = f"../{page.removeprefix('chapters/')}.ipynb"
    terms = bold_terms(page)
    assert terms
    for term in terms:
        forms = (term, term.removesuffix("s"), term.removesuffix("es"), f"{term} total")
        assert any(link in ENTRIES.get(form, "") for form in forms), term


@pytest.mark.parametrize(
    "name",
    ["", ".data", ".figures", ".hypotheses", ".metrics", ".optimizers", ".symbolic"],
)
def test_the_reference_describes_every_public_name(site_dir, name):
    page = site_dir / "chapters/appendix/reference.html"
    html = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")
    described = {
        entry.select_one(".sig-name").text
        for entry in html.select("dl.py")
        if entry.dd.text.strip()
    }
    module = import_module(f"lrlib{name}")
    public = {name for name in module.__all__ if callable(getattr(module, name))}
    assert public and not public - described
