"""CSV, TSV and their relatives."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from pylearn.data.options import ReadOptions
from pylearn.data.tables.blocks import regular_block
from pylearn.data.tables.grid import Grid, Record, is_blank, load_text
from pylearn.data.tables.layout import HEAD, find_table
from pylearn.errors import InputError, LimitError

_SEPARATORS = "\t;,|"  # a tie goes to the earlier, as it is the rarer inside a value
_HINT = re.compile(r'"?sep=([^"\n])"?[,;\t]*(?=\n)', re.IGNORECASE)  # Excel's first line


def read(source: str, options: ReadOptions) -> Grid:
    text = load_text(source, options)
    separator = options.separator
    if hint := _HINT.match(text):
        separator, text = separator or hint[1], text[hint.end() :]
    separator = separator or max(_SEPARATORS, key=lambda mark: _fitness(source, text, mark))
    grid = find_table(source, _pieces(source, text, separator), options)
    grid.decimal = "comma" if separator == ";" else "point"
    return grid


def _fitness(source: str, text: str, separator: str) -> tuple[bool, int, int]:
    """How well a separator does: whether most rows get one width, how soon, and how many."""
    widths = []
    with suppress(InputError, LimitError):
        for _, cells in islice(_records(source, _cuts(text), separator), HEAD):
            if not is_blank(cells):
                widths.append(len(cells))
    split = Counter(width for width in widths if width > 1)
    if not split:
        return False, -HEAD, separator == ","
    [(width, rows)] = split.most_common(1)
    # A header may lack the trailing separator of its rows, or have one that they lack.
    first = next(n for n, found in enumerate(widths) if found > 1 and abs(found - width) <= 1)
    return 2 * rows >= len(widths) > 1, -first, rows


def _pieces(source: str, text: str, separator: str) -> Iterator[Iterable[Record]]:
    """The file's rows, a few megabytes at a time, as a Block wherever they are regular."""
    cuts = _cuts(text)
    line = 1
    for cut in cuts:
        block = regular_block(line, cut, separator)
        if block and line > 1:
            yield block
        else:
            # After an irregular quote, a cut may fall inside a cell: the parser takes the rest.
            rest = cuts if '"' in cut and not block else ()
            yield _records(source, chain([cut], rest), separator, line)
        line += cut.count("\n")


def _cuts(text: str) -> Iterator[str]:
    """The text in parts of whole lines. The first is short: it shows the layout."""
    start, size = 0, 1 << 17
    while start < len(text):
        end = text.find("\n", start + size) + 1 or len(text)
        yield text[start:end]
        start, size = end, 1 << 21


def _records(source: str, cuts: Iterable[str], separator: str, first: int = 1) -> Iterator[Record]:
    after_quote = re.compile(rf'"(?<!"") ++(?=[{re.escape(separator)}\n]|\Z)')
    unpadded = (after_quote.sub('"', cut) if '" ' in cut else cut for cut in cuts)
    lines = chain.from_iterable(map(io.StringIO, unpadded))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = first
    try:
        for cells in reader:
            yield line, cells
            line = first + reader.line_num
    except csv.Error as error:
        if "field limit" in str(error):
            message = f"a cell is longer than the limit of {csv.field_size_limit():,} characters."
            raise LimitError(f"{message} Is a quote left open?", file=source, line=line) from None
        message = 'a quote is left open, or text follows it. Write a quote in a value as "".'
        raise InputError(message, file=source, line=line) from None
