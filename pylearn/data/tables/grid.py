"""The cells of a file, gathered by column, before they are given a meaning."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

import numpy as np

from pylearn.data.factorize import Numbering
from pylearn.data.options import ReadOptions
from pylearn.data.table import CellError, Column, code_type
from pylearn.errors import InputError, LimitError
from pylearn.files import read_text

MAX_COLUMNS = 100_000
MAX_CELLS = 1_000_000_000

Record = tuple[int, Sequence[str]]  # the line on which a row starts, and its cells


@dataclass(frozen=True)
class Packed:
    """A long column in which few texts repeat, kept as strings of NUL-separated cells."""

    name: str
    chunks: list[str]

    def as_nominal(self) -> Column:
        number = Numbering()
        codes = [number(chunk.split("\0")) for chunk in self.chunks]
        return text_column(self.name, np.concatenate(codes), number.values)


def text_column(name: str, codes: np.ndarray, texts: Sequence[str]) -> Column:
    """A column of raw text. Its case, "words", tells it from those whose type was declared."""
    return Column(name, "nominal", codes.astype(code_type(len(texts))), tuple(texts), case="words")


@dataclass
class Grid:
    source: str
    columns: list[Column | Packed]
    length: int
    lines: Sequence[int] | None = None  # where each row starts, if the file has lines
    decimal: str = "point"  # the decimal mark that is usual in this kind of file
    target: str | None = None  # the class column, if the file names one

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @contextmanager
    def placing_faults(self) -> Iterator[None]:
        """Give an error about a cell its file, line and row."""
        try:
            yield
        except CellError as error:
            line = self.lines[error.position] if self.lines else None
            message = f"row {error.position + 1}: {error}"
            raise InputError(message, file=self.source, line=line) from None


def load_text(source: str, options: ReadOptions) -> str:
    remedy = "Name its encoding with --encoding, such as cp1252 or utf-16."
    text = read_text(source, options.encoding, remedy=remedy)
    if (position := text.find("\0")) >= 0:
        line = text.count("\n", 0, position) + 1
        message = f"not {options.encoding} text: it holds a NUL character. {remedy}"
        raise InputError(message, file=source, line=line)
    return text


def check_size(source: str, rows: int, width: int) -> None:
    if width > MAX_COLUMNS:
        message = f"{width:,} columns are more than the limit of {MAX_COLUMNS:,}. Keep fewer."
        raise LimitError(message, file=source)
    if rows * width > MAX_CELLS:
        raise LimitError(f"more than the limit of {MAX_CELLS:,} cells. Use a sample.", file=source)


def gather(source: str, names: Sequence[str], records: Iterable[Record]) -> Grid:
    """Turn rows into columns, a batch at a time, so that few cells exist as strings at once."""
    check_size(source, 0, len(names))
    batch_size = min(512, 2_000_000 // len(names))
    lines = array("q")
    rows = _whole_rows(source, len(names), records, lines)
    gatherers = [_Gatherer(name) for name in names]
    while batch := list(islice(rows, batch_size)):
        check_size(source, len(lines), len(names))
        for gatherer, cells in zip(gatherers, zip(*batch, strict=True), strict=True):
            gatherer.add(cells)
    if not lines:
        raise InputError("the table has no rows. Add some below its header.", file=source)
    return Grid(source, [gatherer.column() for gatherer in gatherers], len(lines), lines)


def is_blank(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip()


def _whole_rows(
    source: str, width: int, records: Iterable[Record], lines: array[int]
) -> Iterator[Sequence[str]]:
    """The rows that are not blank, without trailing separators. Their lines go to `lines`."""
    for line, cells in records:
        if len(cells) != width or not cells[0].strip():
            if is_blank(cells):
                continue
            if len(cells) < width or not is_blank(cells[width:]):
                raise InputError(
                    f"row {len(lines) + 1} has {len(cells)} cell{'s' * (len(cells) != 1)}, but "
                    f"there are {width} columns. Give it a cell for each, and put quotes around "
                    "a value that holds the separator.",
                    file=source,
                    line=line,
                )
            cells = cells[:width]
        lines.append(line)
        yield cells


class _Gatherer:
    """Numbers a column's texts as they come, unless the first batch shows that few repeat."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._number = Numbering()
        self._codes = array("i")
        self._chunks: list[str] = []

    def add(self, cells: Sequence[str]) -> None:
        if self._chunks or (not self._codes and len(set(cells)) > max(16, 0.75 * len(cells))):
            self._chunks.append("\0".join(cells))
        else:
            self._codes.frombytes(self._number(cells).tobytes())

    def column(self) -> Column | Packed:
        if self._chunks:
            return Packed(self._name, self._chunks)
        return text_column(self._name, np.asarray(self._codes), self._number.values)
