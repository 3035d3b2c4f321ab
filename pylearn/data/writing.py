"""Writing CSV that a spreadsheet shows, and never runs."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
# A signed number, and a sign alone, are not formulas.
_HARMLESS = re.compile(r"[+-](([0-9]+[.,]?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)?")


@lru_cache(maxsize=4096)
def _defused(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def csv_text(header: Iterable[Any], rows: Iterable[Iterable[Any]]) -> str:
    """A table as CSV. Text that would run as a formula gets an apostrophe in front."""
    lines: list[str] = []
    # The writer quotes a carriage return only if its own lines end in one.
    csv.writer(SimpleNamespace(write=lines.append), lineterminator="\r\n").writerows(
        [_defused(cell) if isinstance(cell, str) else cell for cell in row]
        for part in ([header], rows)
        for row in part
    )
    return "".join([line[:-2] + "\n" for line in lines])
