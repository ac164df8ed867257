"""The Python primer shows the answers that Python really gives."""

import doctest

from tests.book.contents import ROOT


def test_every_answer_is_pythons_own():
    page = (ROOT / "chapters/appendix/python.md").read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(
        page.replace("```", ""), {}, "python.md", None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted) == (0, page.count("\n>>> "))
