"""What to tell someone who lacks the `book` or the `teach` extra."""

import importlib.util
import sys
import tomllib

from lrlib.course.files import course_root


def missing_extra(extra: str, module: str | None) -> str:
    """A message with a command that works in any folder, however lrlib was installed.

    It names the extra's packages, since there may be no wheel or checkout to name.
    """
    text = (course_root() / "pyproject.toml").read_text(encoding="utf-8")
    packages = tomllib.loads(text)["project"]["optional-dependencies"][extra]
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    install = f"{python} -m pip install"
    if not importlib.util.find_spec("pip"):  # uv's environments have none
        install = f"uv pip install --python {python}"
    quoted = " ".join(f'"{package}"' for package in packages)
    return (
        f"This command needs the [{extra}] extra, and {module} is missing. "
        f"Install it with:\n\n  {install} {quoted}"
    )
