"""`lrlib mark`, from the address that it prints to the totals that it leaves."""

import os
import re
import signal
import subprocess
import sys
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.grading.quiz import assigned, code, hand_in, lrlib, rows, write_quiz

ANSWER = """Since $a < b$:

$$
x^2 \\href{javascript:window.ran=1}{y}
$$

<script>window.ran = 1</script> <img src=x onerror="window.ran = 1">
[link](javascript:window.ran=1)"""


def test_marking_a_written_answer(visit, tmp_path):
    quiz, out = write_quiz(tmp_path / "quiz"), tmp_path / "the marks"
    key = assigned(quiz, tmp_path / "key", "--key")
    work = key.setting(why=ANSWER).adding(code("middle = 5"), before="why_statement")
    name = "<img src=x onerror=ran=1>"
    lrlib(
        "grade", quiz, hand_in(tmp_path / "in", {f"{name}.ipynb": work}), "--out", out
    )
    assert rows(out / "grades.csv")[name]["status"].startswith("review")

    program = [sys.executable, "-c", "from lrlib.cli import app; app()"]
    # Like a browser in a terminal, this one stays until `lrlib mark` has gone.
    stays = tmp_path / "stays"
    stays.write_text("#!/bin/sh\nexec >&- 2>&-\nwhile kill -0 $PPID; do sleep 1; done")
    stays.chmod(0o755)
    with subprocess.Popen(
        [*program, "mark", out],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"BROWSER": str(stays)},
    ) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            assert urlsplit(address).hostname == "127.0.0.1"
            stranger = visit(address.partition("?")[0]).page
            assert urlsplit(stranger.url).path == "/login"

            seen = visit(address)
            page = seen.page
            page.get_by_role("link", name="Submission #1").click()
            answer = page.locator(".nbgrader_cell", has=page.locator("#why"))
            expect(answer.locator("mjx-container")).to_have_count(2, timeout=60_000)
            expect(answer).to_contain_text("<script>window.ran = 1</script>")
            expect(answer.locator("a, img")).to_have_count(0)
            expect(page.get_by_text("secret rubric line")).to_be_visible()
            page.wait_for_function(
                "formgrader.loaded && formgrader.grades.loaded "
                "&& formgrader.comments.loaded"
            )
            for field, value, api in (
                ("#why", "2.5", "grade"),
                ("#why-comment", "Say why.", "comment"),
            ):
                with page.expect_response(f"**/api/{api}/*"):
                    page.fill(field, value)
                    page.locator(field).blur()
            with page.expect_response("**/api/grade/*"):
                page.get_by_role("button", name="Resolve").first.click()
            assert page.evaluate("window.ran") is None
            assert seen.foreign_requests == []
        finally:
            server.send_signal(signal.SIGINT)
            printed = server.communicate(timeout=120)[0]

    assert server.returncode == 0 and "1 student: 1 graded" in printed
    assert rows(out / "grades.csv")[name]["total"] == "11.5"
    assert rows(out / "canvas.csv", "Student")[name]["A quiz"] == "11.5"
    assert "Say why." in next((out / "feedback").iterdir()).read_text("utf-8")
