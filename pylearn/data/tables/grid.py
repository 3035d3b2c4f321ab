"""The cells of a file, gathered by column, before they are given a meaning."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np

from pylearn.data.factorize import Numbering, factorize
from pylearn.data.options import ReadOptions
from pylearn.data.table import CellError, Column, code_type
from pylearn.data.tables.blocks import Block
from pylearn.errors import InputError, LimitError
from pylearn.files import read_text

MAX_COLUMNS = 100_000
MAX_CELLS = 1_000_000_000
_MOST_NUMBERED = 400

Record = tuple[int, Sequence[str]]  # the line on which a row starts, and its cells


@dataclass(frozen=True)
class Packed:
    """A column of many distinct texts, kept as strings of NUL-separated cells."""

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
    # The rows of bare separators that were skipped: how many rows came before each, and its line.
    hollow: list[tuple[int, int]] = field(default_factory=list)
    decimal: str = "point"  # the decimal mark that is usual in this kind of file
    target: str | None = None  # the class column, if the file names one

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def with_hollow_rows(self) -> Grid:
        """This grid with a row of gaps for each row of bare separators that has data below it."""
        hollow = [(before, line) for before, line in self.hollow if before < self.length]
        if not hollow or self.lines is None:
            return self
        places, lines = zip(*hollow, strict=True)
        return replace(
            self,
            columns=[_with_blanks(column.as_nominal(), places) for column in self.columns],
            length=self.length + len(places),
            lines=np.insert(self.lines, places, lines).tolist(),
        )

    @contextmanager
    def placing_faults(self) -> Iterator[None]:
        """Give an error about a cell its file, line and row."""
        try:
            yield
        except CellError as error:
            line = self.lines[error.position] if self.lines else None
            message = f"row {error.position + 1}: {error}"
            raise InputError(message, file=self.source, line=line) from None


def _with_blanks(column: Column, places: Sequence[int]) -> Column:
    codes = np.insert(column.data, places, len(column.values))
    return text_column(column.name, codes, (*column.values, ""))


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


def gather(source: str, names: Sequence[str], pieces: Iterable[Iterable[Record]]) -> Grid:
    """Turn rows into columns, a batch at a time, so that few cells exist as strings at once."""
    width = len(names)
    check_size(source, 0, width)
    lines = array("q")
    hollow: list[tuple[int, int]] = []
    gatherers = [_Gatherer(name) for name in names]
    for piece in pieces:
        if isinstance(piece, Block) and piece.fits(width):
            lines.frombytes(piece.lines.tobytes())
            check_size(source, len(lines), width)
            for position, gatherer in enumerate(gatherers):
                gatherer.add_bytes(piece.column(position))
            continue
        rows = _whole_rows(source, width, piece, lines, hollow)
        while batch := list(islice(rows, min(512, 2_000_000 // width))):
            check_size(source, len(lines), width)
            for gatherer, cells in zip(gatherers, zip(*batch, strict=True), strict=True):
                gatherer.add(cells)
    if not lines:
        raise InputError("the table has no rows. Add some below its header.", file=source)
    return Grid(source, [gatherer.column() for gatherer in gatherers], len(lines), lines, hollow)


def is_blank(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip()


def _whole_rows(
    source: str,
    width: int,
    records: Iterable[Record],
    lines: array[int],
    hollow: list[tuple[int, int]],
) -> Iterator[Sequence[str]]:
    """The rows that are not blank, without trailing separators. See Grid for the lists."""
    for line, cells in records:
        if len(cells) != width or not cells[0].strip():
            if is_blank(cells):
                hollow += [(len(lines), line)] if len(cells) >= width else []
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
    """Numbers a column's texts as they come, until there are so many that it packs them."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._number = Numbering()
        self._codes: list[np.ndarray] = []
        self._chunks: list[str] = []

    def add(self, cells: Sequence[str]) -> None:
        if self._chunks:
            self._chunks.append("\0".join(cells))
        else:
            self._keep(self._number(cells))

    def add_bytes(self, cells: np.ndarray) -> None:
        if self._chunks:
            self._chunks.append(b"\0".join(cells.tolist()).decode())
        else:
            codes, distinct = factorize(cells)
            self._keep(self._number(map(bytes.decode, distinct)).take(codes))

    def _keep(self, codes: np.ndarray) -> None:
        self._codes.append(codes.astype(code_type(len(self._number))))
        if len(self._number) > _MOST_NUMBERED:
            texts = np.array(self._number.values, object)
            self._chunks = ["\0".join(texts[np.concatenate(self._codes)])]
            self._number, self._codes = Numbering(), []

    def column(self) -> Column | Packed:
        if self._chunks:
            return Packed(self._name, self._chunks)
        return text_column(self._name, np.concatenate(self._codes), self._number.values)
