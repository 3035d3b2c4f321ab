"""CSV, TSV and their relatives."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from pylearn.data.options import ReadOptions
from pylearn.data.tables.grid import Grid, Record, is_blank, load_text
from pylearn.data.tables.layout import HEAD, find_table
from pylearn.errors import InputError, LimitError

_SEPARATORS = "\t;,|"  # a tie goes to the earlier, as it is the rarer inside a value
_HINT = re.compile(r'"?sep=([^"\n])"?[,;\t]*(?=\n)', re.IGNORECASE)  # Excel's first line
_BLOCK = 1 << 16


def read(source: str, options: ReadOptions) -> Grid:
    text = load_text(source, options)
    separator = options.separator
    if hint := _HINT.match(text):
        separator, text = separator or hint[1], text[hint.end() :]
    separator = separator or max(_SEPARATORS, key=lambda mark: _fitness(source, text, mark))
    grid = find_table(source, _records(source, text, separator), options)
    grid.decimal = "comma" if separator == ";" else "point"
    return grid


def _fitness(source: str, text: str, separator: str) -> tuple[bool, int, int]:
    """How well a separator does: whether most rows get one width, how soon, and how many."""
    widths = []
    with suppress(InputError, LimitError):
        for _, cells in islice(_records(source, text, separator), HEAD):
            if not is_blank(cells):
                widths.append(len(cells))
    split = Counter(width for width in widths if width > 1)
    if not split:
        return False, -HEAD, separator == ","
    [(width, rows)] = split.most_common(1)
    # A header may lack the trailing separator of its rows, or have one that they lack.
    first = next(n for n, found in enumerate(widths) if found > 1 and abs(found - width) <= 1)
    return 2 * rows >= len(widths) > 1, -first, rows


def _records(source: str, text: str, separator: str) -> Iterator[Record]:
    lines = chain.from_iterable(map(io.StringIO, _blocks(text, separator)))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            message = f"a cell is longer than the limit of {csv.field_size_limit():,} characters."
            raise LimitError(f"{message} Is a quote left open?", file=source, line=line) from None
        message = 'a quote is left open, or text follows it. Write a quote in a value as "".'
        raise InputError(message, file=source, line=line) from None


def _blocks(text: str, separator: str) -> Iterator[str]:
    """The text in pieces of whole lines, without the padding after a closing quote."""
    padding = re.compile(rf'"(?<!"") ++(?=[{re.escape(separator)}\n]|\Z)')
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        block = text[start:end]
        yield padding.sub('"', block) if '" ' in block else block
        start = end
