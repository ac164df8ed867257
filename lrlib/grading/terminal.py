"""Words for the instructor: counting things, and printing a line."""

from rich.console import Console


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def say(text: str) -> None:
    """Print a line. A student's text in it can be neither markup nor an escape."""
    printable = "".join(c if c.isprintable() else " " for c in text)
    Console(markup=False, highlight=False, emoji=False, soft_wrap=True).print(printable)
