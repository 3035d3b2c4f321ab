"""Plain text that lines up in a terminal, whatever the script."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from unicodedata import category, east_asian_width

# Characters that would move the cursor, reorder the line, or be illegal in XML.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Spell control characters as escapes such as `\\n`, so that users' text stays one line."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def width(text: str) -> int:
    """The terminal columns that `text` fills: two for 信, none for a combining accent."""
    if text.isascii():
        return len(text)
    return sum(
        2 if east_asian_width(character) in "WF" else 1
        for character in text
        if category(character) not in ("Mn", "Me", "Cf")
    )


def pad(text: str, columns: int, align: str = "l") -> str:
    """Fill `text` out to `columns`, aligned left ("l") or right ("r")."""
    filling = " " * (columns - width(text))
    return filling + text if align == "r" else text + filling


def shorten(text: str, columns: int) -> str:
    """Cut `text` to at most `columns`, ending in "…" if anything was cut."""
    return text if width(text) <= columns else text[: _fitting(text, columns - 1)] + "…"


def wrap(line: str, columns: int) -> list[str]:
    """Break a line into pieces of at most `columns`, after a space or a comma if possible."""
    pieces: list[str] = []
    start = 0
    while True:
        window = line[start : start + 4 * columns]
        end = max(1, _fitting(window, columns))
        if start + end >= len(line):
            return [*pieces, window]
        gap = max(window.rfind(" ", 0, end + 1), window.rfind(",", 0, end))
        if gap > end // 3:
            end = gap + 1
        pieces.append(window[:end].rstrip(" "))
        start += end


def _fitting(text: str, columns: int) -> int:
    """How many characters from the start of `text` fit in `columns`."""
    for count, character in enumerate(text):
        columns -= width(character)
        if columns < 0:
            return count
    return len(text)


def table(header: Sequence[object], rows: Iterable[Sequence[object]], align: str = "") -> str:
    """Lay out rows under a ruled header, or under none if `header` is empty.

    `align` has an "l" or an "r" for each column; its last letter serves for the remaining ones.
    """
    lines = [[printable(str(cell)) for cell in row] for row in (header, *rows) if len(row)]
    widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
    if header:
        lines.insert(1, ["-" * columns for columns in widths])
    aligned = sides(align, len(widths))
    return "\n".join("  ".join(map(pad, line, widths, aligned)).rstrip() for line in lines)


def sides(align: str, columns: int) -> str:
    """Spell a table's `align` out, with one letter for each column."""
    return align.ljust(columns, align[-1:] or "l")[:columns]
