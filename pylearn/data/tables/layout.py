"""Finding the table in a sheet of rows: titles above it, its header and totals below it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, dropwhile, islice

import numpy as np

from pylearn.data.frames import made_up_names
from pylearn.data.options import ReadOptions
from pylearn.data.table import Column
from pylearn.data.tables.grid import Grid, Packed, Record, gather, is_blank
from pylearn.data.values import folded, tidy
from pylearn.errors import InputError

HEAD = 200  # the rows in which the layout must show

_FIGURE = re.compile(r"[-+]?[0-9.,]*[0-9]")
_TOTAL = re.compile(r"(grand )?totals?:?|sum:?")


def find_table(source: str, records: Iterable[Record], options: ReadOptions) -> Grid:
    """Gather the rows below the header."""
    first = options.header or 0
    records = dropwhile(lambda record: record[0] < first or is_blank(record[1]), records)
    head = list(islice(records, HEAD))
    if not head:
        raise InputError("there is no table here. Give a header and some rows.", file=source)
    start = 0 if options.header is not None else _header_position(head)
    line, header = head[start]
    if options.header == 0:
        return gather(source, made_up_names(len(header)), chain(head, records))
    names = [tidy(cell) for cell in header[: _extent(header)]]
    below = [cells for _, cells in head[start + 1 :] if not is_blank(cells)]
    if options.header is None:
        _check_is_header(names, below, source, line)
    check_distinct(names, source, line)
    grid = gather(source, names, chain(head[start + 1 :], records))
    grid.columns = _named_columns(grid, line)
    _refuse_totals(grid)
    return grid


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


def _check_is_header(names: list[str], below: list[Sequence[str]], source: str, line: int) -> None:
    def like_data(position: int) -> bool:
        column = (tidy(cells[position]) for cells in below if position < len(cells))
        name = names[position]
        return bool(name and (_FIGURE.fullmatch(name) or name in column))

    remedy = "Give the header's line with --header N, or --header 0 if there is none."
    if len(below) > 1 and all(_extent(cells) > len(names) for cells in below):
        message = f"the header names {len(names)} columns, but the rows below it have more cells."
        raise InputError(f"{message} {remedy}", file=source, line=line)
    positions = range(len(names))
    counted = names == [str(position) for position in positions]
    if like_data(positions[-1]) and 2 * sum(map(like_data, positions)) > len(names) and not counted:
        message = "this looks like a row of data, or a header that is repeated further down."
        raise InputError(f"{message} {remedy}", file=source, line=line)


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


def _refuse_totals(grid: Grid) -> None:
    last = [folded(_last_cell(column)) for column in grid.columns]
    words = [cell for cell in last if cell and not _FIGURE.fullmatch(cell)]
    if words == last[:1] and _TOTAL.fullmatch(words[0]):
        labels = grid.columns[0].as_nominal()
        if np.count_nonzero(labels.data == labels.data[-1]) == 1:
            with grid.placing_faults():
                raise labels.fault(labels.data[-1], "starts a row of totals. Delete that row.")


def _last_cell(column: Column | Packed) -> str:
    if isinstance(column, Packed):
        return column.chunks[-1].rpartition("\0")[2]
    return column.values[column.data[-1]]
