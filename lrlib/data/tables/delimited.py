"""From the bytes of a CSV or TSV file to a grid: its encoding and its separator."""

import codecs
import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from lrlib._wording import shorten
from lrlib.data.tables.cells import is_number, is_word
from lrlib.data.tables.grid import Grid, check_cells, tidy

# UTF-32 comes first because its mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What other encodings look like when they are taken for Windows-1252.
_GARBLED = re.compile(
    r"""\ufffd | [^\0-\x7f\xa0]{4}                   # another script
    | (?<![A-Za-zÀ-ÿ]) [À-ÿ]{2,3} (?![A-Za-zÀ-ÿ])  # a short word in one
    | [ÂÃ][^\0-\x7fÀ-ÿ]                            # UTF-8, in part of the file
    | [a-z][À-ÖØ-ÞŠŽŸŒ] | [A-Z][ŠŽŸŒ][a-z]         # a capital inside a word
    | [A-Za-z][£¥³¹¿¯¼¾ƒ†‡ˆ‰˜‚„‹›][a-z]            # a symbol for a letter
    | [¢-©¬¯³¶¸¹¼-¾ƒ†‡ˆ‰›˜][À-ÿ] | [£¥¯][a-z]{2}""",
    re.VERBOSE,
)
# A tie goes to the first: commas turn up inside cells far more often than tabs do.
_SEPARATORS = "\t;|,"
_NO_SEPARATOR = "\x1f"


def read_delimited(data: bytes, separator: str | None, encoding: str | None) -> Grid:
    text = _decode(data, encoding).lstrip("\ufeff").rstrip("\x1a")
    if re.match(r'\s*(<[!?]|<html|<table|\[\s*\{|\{\s*")', text, re.IGNORECASE):
        raise ValueError("This is HTML, XML or JSON. Save the table as CSV or xlsx.")
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', text, re.IGNORECASE):
        separator, text = separator or declared[1], text[declared.end() :]
    separator = separator or _find_separator(text)
    if separator == " ":
        text = re.sub(r"(?m)^[ \t]+|(?<![ \t])[ \t]+(?=\r|$)", "", text)
    unquoted = re.sub(r'"[^"]*"', "", text)
    check_cells(unquoted.count(separator) + max(map(unquoted.count, "\r\n")))
    try:
        return _split(text, separator, quotes=True)
    except ValueError as error:
        # Many programs that write tabs give quotation marks no special meaning.
        if separator == "\t" and isinstance(error.__cause__, csv.Error):
            return _split(text, separator, quotes=False)
        raise


def _decode(data: bytes, encoding: str | None) -> str:
    marked = (name for mark, name in _MARKS.items() if data.startswith(mark))
    encoding = encoding or next(marked, None) or _unmarked_utf16(data[:2000])
    if encoding:
        try:
            return data.decode(encoding)
        except (UnicodeError, LookupError) as error:
            raise ValueError(
                f"The text cannot be read as {encoding} ({error}). "
                "Pass another encoding=, or save the file as CSV UTF-8."
            ) from None
    if data.startswith((b"\x1f\x8b", b"%PDF", b"PAR1")) or (
        len(re.findall(rb"[\x01-\x08\x0e-\x19]", data[:2000])) > 3
    ):
        raise ValueError("This is not text. Unpack it, or save it as CSV or xlsx.")
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    text = data.decode("cp1252", errors="replace")
    if garbled := _GARBLED.search(text):
        at = garbled.start()
        raise ValueError(
            f"The text is not UTF-8, and as Western European text line "
            f"{len(data[: at + 1].splitlines())} has {text[max(at - 8, 0) : at + 8]!r}."
            ' Pass encoding="cp1252" if that is right, or else "cp1250" (Central '
            'European), "cp1251" (Cyrillic), "mac_roman", "gbk", "cp932" (Japanese) '
            "or whichever it was saved in."
        )
    return text


def _unmarked_utf16(start: bytes) -> str | None:
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(even - odd) <= len(start) / 5:
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _find_separator(text: str) -> str:
    """The separator that gives the most rows one and the same number of cells."""
    start = text.lstrip("\r\n")[:1_000_000]
    lines = [line for line in islice(io.StringIO(start, None), 200) if line.strip()]
    one_name = lines[1:] and not set(lines[0]) & set(_SEPARATORS)
    if one_name and all(not is_word(line.strip()) for line in lines[1:]):
        return _NO_SEPARATOR  # Any commas are inside the numbers.
    lines = [line for line in lines if not line.startswith("#")] or lines
    agreement = dict.fromkeys(_SEPARATORS, 0.0)
    for separator in _SEPARATORS:
        with suppress(csv.Error):
            rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
            widths = [len(row) for row in rows]
            split = Counter(width for width in widths if width > 1)
            # A separator in a few cells of a single column is part of the text.
            if split and (widths[0] > 1 or 2 * split.total() >= len(widths)):
                agreement[separator] = max(split.values()) / len(widths)
    if any(agreement.values()):
        return max(agreement, key=agreement.__getitem__)
    words = [line.split() for line in lines]
    if len({len(row) for row in words}) == 1 and sum(map(is_number, words[-1])) > 1:
        first = shorten(lines[0].strip(), 60)
        raise ValueError(
            f"No comma, semicolon or tab divides {first!r}. Pass "
            'separator=" " if spaces do, or separator="," if it is a single column.'
        )
    return _NO_SEPARATOR


def _split(text: str, separator: str, quotes: bool) -> Grid:
    # pandas' parser cannot say which line a cell was on, and the messages need that.
    reader = csv.reader(
        io.StringIO(text, newline=None),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    grid, line = Grid(separator=separator), 1
    try:
        for cells in reader:
            if cells and not (len(cells) == 1 and cells[0].startswith("```")):
                grid.add(line, list(map(tidy, cells)))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"The row that starts on line {line} cannot be split into cells ({error}). "
            "Look there for a quotation mark that is not closed, or pass separator=."
        ) from error
    return grid
