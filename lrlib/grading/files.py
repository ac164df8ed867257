"""Writing a file in one step."""

import os
from pathlib import Path


def write(path: Path, text: str) -> None:
    """Replace the file, so that an interrupted run leaves the old one or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}.partial")
    try:
        partial.write_text(text, encoding="utf-8", errors="replace", newline="")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
