"""Finding the table in a sheet of rows: titles above it, its header and totals below it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from pylearn.data.frames import made_up_names
from pylearn.data.meaning import GAPS_AMONG_NUMBERS
from pylearn.data.options import ReadOptions
from pylearn.data.table import CellError, Column
from pylearn.data.tables.grid import Grid, Packed, Record, gather, is_blank
from pylearn.data.values import folded, tidy
from pylearn.errors import InputError

HEAD = 200  # the rows in which the layout must show

_FIGURE = re.compile(r"[-+]?[0-9.,]*[0-9]")
_TOTAL = re.compile(r"(grand )?totals?:?|sum:?")


def find_table(source: str, pieces: Iterable[Iterable[Record]], options: ReadOptions) -> Grid:
    """Gather the rows below the header."""
    head, rest = _split_head(iter(pieces), options.header or 0)
    if not head:
        raise InputError("there is no table here. Give a header and some rows.", file=source)
    start = 0 if options.header is not None else _header_position(head)
    line, header = head[start]
    if options.header == 0:
        return gather(source, made_up_names(len(header)), chain([head], rest))
    names = [tidy(cell) for cell in header[: _extent(header)]]
    if options.header is None:
        _check_is_header(source, head[start:])
    check_distinct(names, source, line)
    grid = gather(source, names, chain([head[start + 1 :]], rest))
    grid.columns = _named_columns(grid, line)
    with grid.placing_faults():
        _refuse_repeated_header(grid)
        _refuse_totals(grid)
    return grid


def _split_head(
    pieces: Iterator[Iterable[Record]], first_line: int
) -> tuple[list[Record], Iterable[Iterable[Record]]]:
    """The first rows, from a filled one at or after `first_line`, and the pieces that follow."""
    head: list[Record] = []
    for piece in map(iter, pieces):
        for line, cells in piece:
            if head or (line >= first_line and not is_blank(cells)):
                head.append((line, cells))
            if len(head) == HEAD:
                return head, chain([piece], pieces)
    return head, []


def _extent(cells: Sequence[str]) -> int:
    """The number of cells up to the last that is filled."""
    return max((count for count, cell in enumerate(cells, 1) if cell.strip()), default=0)


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _header_position(head: list[Record]) -> int:
    """The first row that is no title, comment or note.

    A row that may be a faulty header is never passed over, or a row of data would take its place.
    """
    filled = [_filled(cells) for _, cells in head]
    counts = sorted(count for count in filled if count)
    # Gaps make rows look narrow, and a ragged row looks wide: the upper quartile is neither.
    width = counts[len(counts) * 3 // 4]
    first_full = next(position for position, count in enumerate(filled) if count >= width)
    for position, (_, cells) in enumerate(head[:first_full]):
        opening = cells[0].strip() if cells else ""
        title = filled[position] == 0 or (filled[position] == 1 and (opening or width > 2))
        note = opening.startswith("#") or opening.endswith(":")
        set_apart = filled[position] <= max(2, width // 2) and 0 in filled[position:first_full]
        if not (title or note or set_apart):
            return position
    return first_full


def _check_is_header(source: str, head: list[Record]) -> None:
    """Stop if the first of these rows is unlikely to be the header."""
    (line, header), *below = [
        (line, [tidy(cell) for cell in cells[: _extent(cells)]])
        for line, cells in head
        if not is_blank(cells)
    ]
    times = Counter(placed for _, cells in below for placed in enumerate(cells))

    def like_data(cells: list[str], own: int) -> list[bool]:
        """For each cell, whether it is a figure or recurs in its column."""
        recurs = (bool(text) and times[at, text] > own for at, text in enumerate(cells))
        return [
            again or bool(_FIGURE.fullmatch(text))
            for again, text in zip(recurs, cells, strict=True)
        ]

    def refusal(problem: str, line: int) -> InputError:
        remedy = "Give the header's line with --header N, or --header 0 if there is none."
        return InputError(f"{problem}. {remedy}", file=source, line=line)

    if len(below) > 1 and all(len(cells) > len(header) for _, cells in below):
        raise refusal(f"the header names {len(header)} columns, but its rows have more", line)
    # A column named y may well hold y and n.
    signs = like_data([name if len(name) > 1 or name.isdigit() else "" for name in header], 0)
    numbered = header == list(map(str, range(len(header))))
    columns = zip(header, *(cells for _, cells in below), strict=False)
    if signs[-1] and 2 * sum(signs) > len(signs) and not numbered and not any(map(_heads, columns)):
        raise refusal("this looks like a row of data, or the header is repeated further down", line)
    # A note that happens to be as wide as the table leaves the real header looking like a row.
    odd = [(line, cells) for line, cells in below if not any(like_data(cells, 1))]
    if len(odd) == 1 and len(below) > 3 and len(odd[0][1]) == len(header) > 1:
        blanks = [number for number, cells in head if is_blank(cells)]
        # In a table of a few rows, the first may be unlike the others by chance.
        next_row = odd[0] == below[0] and (len(below) > 8 or header[0].startswith("#"))
        if (next_row or blanks[:1] == [odd[0][0] - 1]) and all(odd[0][1]):
            raise refusal(f"this looks like the header, but so does line {line}", odd[0][0])


def _heads(column: Sequence[str]) -> bool:
    """Whether a column is a name above figures alone."""
    name, *cells = column
    named = name[:1].isalpha() and name.lower() not in GAPS_AMONG_NUMBERS
    return named and any(cells) and all(map(_FIGURE.fullmatch, filter(None, cells)))


def check_distinct(names: Sequence[str], source: str, line: int | None = None) -> None:
    for name, times in Counter(names).items():
        if name and times > 1:
            first, second, *_ = (n for n, other in enumerate(names, 1) if other == name)
            message = f"duplicate column name: columns {first} and {second} are both {name!r}."
            raise InputError(f"{message} Rename one.", file=source, line=line)


def _named_columns(grid: Grid, line: int) -> list[Column | Packed]:
    """Drop the columns with no name that are empty, or hold the row labels of pandas and R."""
    for position, column in enumerate(grid.columns):
        if not column.name:
            texts = column.as_nominal().values
            if not is_blank(texts) and (position > 0 or len(texts) < grid.length):
                raise InputError(
                    f"column {position + 1} has values but no name. "
                    "Name it, or give the header's line with --header N.",
                    file=grid.source,
                    line=line,
                )
    return [column for column in grid.columns if column.name]


def _refuse_repeated_header(grid: Grid) -> None:
    """Stop at a row that equals the header, as where files were joined end to end."""
    words = [column for column in grid.columns if isinstance(column, Column)]
    if any(len(one.name) > 1 for one in words) and all(one.name in one.values for one in words):
        alike = np.all([one.data == one.values.index(one.name) for one in words], axis=0)
        if len(words) > 1 and alike.any():
            raise CellError("the header is repeated here. Delete this row.", int(alike.argmax()))


def _refuse_totals(grid: Grid) -> None:
    last = [folded(_last_cell(column)) for column in grid.columns]
    words = [cell for cell in last if cell and not _FIGURE.fullmatch(cell)]
    if words == last[:1] and _TOTAL.fullmatch(words[0]):
        labels = grid.columns[0].as_nominal()
        if np.count_nonzero(labels.data == labels.data[-1]) == 1:
            raise labels.fault(labels.data[-1], "starts a row of totals. Delete that row.")


def _last_cell(column: Column | Packed) -> str:
    if isinstance(column, Packed):
        return column.chunks[-1].rpartition("\0")[2]
    return column.values[column.data[-1]]
