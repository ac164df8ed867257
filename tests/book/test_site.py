"""The built site, read as files."""

import functools
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.book.contents import CHAPTERS, NOTEBOOKS, PAGES


@functools.cache
def parse(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture
def html(site_dir, page):
    return parse(site_dir / f"{page}.html")


def addresses(html, selector):
    return [tag.get("href") or tag["src"] for tag in html.select(selector)]


@pytest.mark.parametrize("page", [*PAGES, "search"])
def test_internal_links_lead_somewhere(site_dir, page, html):
    source = site_dir / f"{page}.html"
    links = [urlsplit(address) for address in addresses(html, "[href], [src]")]
    internal = [link for link in links if not (link.scheme or link.netloc)]
    assert internal
    for link in internal:
        target = (source.parent / unquote(link.path)).resolve() if link.path else source
        assert target.is_relative_to(site_dir) and target.is_file(), link.geturl()
        if link.fragment and target.suffix == ".html":
            assert parse(target).find(id=unquote(link.fragment)), link.geturl()


@pytest.mark.parametrize("page", [*PAGES, "search"])
def test_a_page_loads_nothing_from_another_host(html):
    loaded = addresses(html, "[src], link[href]:not([rel=canonical])")
    assert loaded
    assert not [address for address in loaded if urlsplit(address).netloc]


def test_a_style_sheet_loads_nothing_from_another_host(site_dir):
    sheets = list(site_dir.rglob("*.css"))
    foreign = re.compile(r"""(url\(|@import)\s*["']?(https?:)?//""")
    assert sheets
    assert not [sheet for sheet in sheets if foreign.search(sheet.read_text("utf-8"))]


@pytest.mark.parametrize("page", PAGES)
def test_no_output_needs_a_kernel_or_shows_as_a_bare_object(html):
    assert not html.select("script[type*='jupyter.widget'], .output.stderr")
    for output in html.select(".output.text_plain"):
        assert not re.match(r"\s*\[?<.*(at 0x|Figure size|Axes)", output.text)


@pytest.mark.parametrize("page", PAGES)
def test_only_chapters_are_numbered(page, html):
    number = html.select_one("article section h1 .section-number")
    if page in CHAPTERS:
        assert number.text.strip() == f"{int(Path(page).name[:2])}."
    else:
        assert number is None


@pytest.mark.parametrize("page", CHAPTERS)
def test_figures_equations_and_exercises_are_numbered_by_chapter(page, html):
    chapter = int(Path(page).name[:2])
    for selector, label, fewest in [
        ("figcaption .caption-number", "Figure {}.{}.", 5),
        (".exercise > .admonition-title .caption-number", "Exercise {}.{}", 3),
        (".eqno", "({}.{})", 0),
    ]:
        found = [tag.text.strip(" #") for tag in html.select(selector)]
        assert len(found) >= fewest, selector
        assert found == [label.format(chapter, n + 1) for n in range(len(found))]


@pytest.mark.parametrize("page", sorted(set(NOTEBOOKS) - set(CHAPTERS)))
def test_an_appendix_counts_its_own_figures(html):
    found = [tag.text.strip() for tag in html.select("figcaption .caption-number")]
    assert found == [f"Figure {n + 1}." for n in range(len(found))]


@pytest.mark.parametrize("page", CHAPTERS)
def test_every_picture_is_in_a_figure_and_has_alt_text(html):
    pictures = html.select("article img[src*='_images/']")
    assert pictures
    for picture in pictures:
        assert picture.find_parent("figure"), picture["alt"]
        # Given no alt text, Sphinx writes the file's name.
        assert not picture["alt"].endswith(".png")
