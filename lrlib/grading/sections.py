"""Finds the section of the book that teaches a problem."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from lrlib._wording import suggest
from lrlib.grading.errors import GradingError


class Section(NamedTuple):
    """A title such as "Objective: The gradient", and a page under the site's root."""

    title: str
    page: str


def find_section(course: Path, reference: str, place: str) -> Section:
    """The section that `03-objective#the-gradient` or `03-objective` refers to."""
    chapters = {path.stem: path for path in (course / "chapters").glob("*.ipynb")}
    chapter, _, anchor = reference.partition("#")
    if chapter not in chapters:
        advice = suggest(chapter, chapters)
        raise GradingError(f"{place}: the book has no chapter {chapter!r}.{advice}")
    headings = [
        heading
        for cell in json.loads(chapters[chapter].read_bytes())["cells"]
        if cell["cell_type"] == "markdown"
        for heading in re.findall(r"^#+ (.+)", "".join(cell["source"]), re.MULTILINE)
    ]
    page = f"chapters/{chapter}.html"
    if not anchor:
        return Section(headings[0], page)
    anchors = {re.sub("[^a-z0-9]+", "-", h.lower()).strip("-"): h for h in headings}
    if anchor not in anchors:
        advice = suggest(anchor, anchors)
        raise GradingError(f"{place}: {chapter} has no section {anchor!r}.{advice}")
    return Section(f"{headings[0]}: {anchors[anchor]}", f"{page}#{anchor}")
