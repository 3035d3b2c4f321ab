"""A table, encoded once into compact columns that every table learner shares."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self, get_args

import numpy as np

from pylearn.data.options import ReadOptions
from pylearn.data.values import date_text, folded, moment_of, plain_number, text_of
from pylearn.engine.terms import Term
from pylearn.errors import InputError, did_you_mean
from pylearn.files import StrPath
from pylearn.render.text import printable, shorten

MISSING = -1
MEMBER_SEPARATOR = ";"

Kind = Literal["nominal", "numeric", "date"]
# Whether letter case tells values apart. A user may choose "keep" or "ignore". Otherwise values
# are "given", by a declaration or a data frame, or are "words", of which short codes are in doubt.
Case = Literal["keep", "ignore", "given", "words"]


class Attribute(NamedTuple):
    """What a model remembers of a column."""

    name: str
    kind: Kind
    values: tuple[str, ...] = ()
    ordered: bool = False
    case: Case = "given"
    sets: bool = False

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Attribute:
        """The inverse of `_asdict`, by way of JSON."""
        name, kind, values, ordered, case, sets = cls(**state)
        texts = all(isinstance(text, str) for text in (name, *values))
        if not texts or kind not in get_args(Kind) or case not in get_args(Case):
            raise ValueError(f"the column {name!r} is not described properly")
        return cls(name, kind, tuple(values), ordered, case, sets)


Schema = tuple[Attribute, ...]


class CellError(InputError):
    """A fault in one cell. Whoever knows where the rows came from adds the place."""

    def __init__(self, message: str, position: int = 0) -> None:
        super().__init__(message)
        self.position = position


def code_type(count: int) -> np.dtype[Any]:
    """The narrowest signed integer type for the codes of `count` values."""
    return np.min_scalar_type(-count - 1)


def find_names(wanted: Iterable[str], names: Sequence[str]) -> list[int | None]:
    """The position of each wanted name: of that very name, or else of the one that folds alike."""
    exact = {name: position for position, name in enumerate(names)}
    alike: dict[str, int | None] = {}
    for position, word in enumerate(map(folded, names)):
        alike[word] = None if word in alike else position
    return [exact[name] if name in exact else alike.get(folded(str(name))) for name in wanted]


def find_name(name: str, names: Sequence[str]) -> int | None:
    return find_names([name], names)[0]


def locate(wanted: Collection[str], names: Sequence[str], source: str | None = None) -> list[int]:
    """The positions of columns that must be there."""
    positions = []
    for name, position in zip(wanted, find_names(wanted, names), strict=True):
        if position is None:
            hint = did_you_mean(str(name), names) or f" The columns are: {listing(names)}."
            raise InputError(f"the column {name!r} is missing.{hint}", file=source)
        positions.append(position)
    return positions


def listing(names: Sequence[str]) -> str:
    """Some names, for a message."""
    return shorten(printable(", ".join(names[:50])), 200)


@dataclass(frozen=True, eq=False)
class Column:
    """One attribute.

    A nominal column's `data` holds positions in `values`, in the narrowest signed integer type,
    with MISSING for a gap. Its values are sorted, unless it is `ordered`, and some may have no
    rows. A numeric column holds floats, and a date column seconds since 1970 as floats, both with
    NaN for a gap.
    """

    name: str
    kind: Kind
    data: np.ndarray
    values: tuple[str, ...] = ()
    ordered: bool = False
    case: Case = "given"
    sets: bool = False  # whether the values were collections, now joined by MEMBER_SEPARATOR

    @property
    def attribute(self) -> Attribute:
        return Attribute(self.name, self.kind, self.values, self.ordered, self.case, self.sets)

    def gaps(self) -> np.ndarray:
        return self.data == MISSING if self.kind == "nominal" else np.isnan(self.data)

    def is_empty(self) -> bool:
        first = replace(self, data=self.data[:1])  # which nearly always spares a look at the rest
        return bool(first.gaps().all() and self.gaps().all())

    def counts(self) -> np.ndarray:
        """How many rows hold each value of a nominal column."""
        return np.bincount(self.data[self.data != MISSING], minlength=len(self.values))

    def spread(self, meanings: Sequence[Any], gap: Any, dtype: Any = object) -> np.ndarray:
        """For each row of a nominal column, the meaning of its value, or `gap`."""
        return np.fromiter((*meanings, gap), dtype, len(meanings) + 1)[self.data]

    def cells(self) -> list[Any]:
        """Each row's text or number, with None for a gap."""
        if self.kind == "nominal":
            return self.spread(self.values, None).tolist()
        return [plain_number(cell) if cell == cell else None for cell in self.data.tolist()]

    def renamed(self, texts: Sequence[str | None], values: Sequence[str] | None = None) -> Self:
        """This column with `texts` for its values: equal ones merge, and None becomes a gap.

        The new column lists `values`, or else the texts in sorted order.
        """
        if values is None:
            values = sorted({text for text in texts if text is not None})
        code_of = {value: code for code, value in enumerate(values)}
        codes = [MISSING if text is None else code_of[text] for text in texts]
        dtype = code_type(len(values))
        unchanged = codes == list(range(len(codes))) and self.data.dtype == dtype
        data = self.data if unchanged else self.spread(codes, MISSING, dtype)
        return replace(self, data=data, values=tuple(values))

    def as_nominal(self) -> Self:
        """This column with its numbers or dates as words."""
        if self.kind == "nominal":
            return self
        distinct = np.unique(self.data)
        write = date_text if self.kind == "date" else text_of
        texts = [write(number) if number == number else None for number in distinct.tolist()]
        return replace(self, kind="nominal", data=distinct.searchsorted(self.data)).renamed(texts)

    def fault(self, code: int, problem: str) -> CellError:
        """An error about the value with this code, at the first row that holds it."""
        message = f"{shorten(self.values[code], 60)!r} in column {self.name!r} {problem}"
        return CellError(message, int(np.argmax(self.data == code)))


def _selected(ids: Any, positions: np.ndarray | slice) -> np.ndarray:
    """Some of the ids, without spelling out a long range to pick a few."""
    if not isinstance(ids, range):
        return _picked(np.asarray(ids), positions)
    if isinstance(positions, slice):
        positions = np.arange(*positions.indices(len(ids)))
    if positions.dtype == bool:
        positions = np.flatnonzero(positions)
    positions = positions.astype(np.int64, copy=False)
    if positions.min(initial=0) < 0:
        positions = positions % len(ids)
    return ids.start + ids.step * positions


def _picked(data: np.ndarray, positions: np.ndarray | slice) -> np.ndarray:
    """`data[positions]`. `take` is a third faster, except that it first copies a strided array."""
    if isinstance(positions, slice) or positions.dtype == bool or not data.flags.c_contiguous:
        return data[positions]
    return data.take(positions)


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Rows described by named columns. `table[positions]` selects rows."""

    columns: tuple[Column, ...]
    ids: Any  # each row's number as users count it: a range or an integer array
    source: str | None = None  # the file it came from
    target: str | None = None  # the name of the class column, which is not among `columns`
    classes: tuple[str, ...] = ()  # the values of that column
    conventions: dict[str, Any] = field(default_factory=dict)  # those that it was read with
    named: bool = True  # False if the names were made up, so that columns match by position

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, positions: Any) -> Self:
        if isinstance(positions, tuple) and positions[1:] == (...,):  # as scikit-learn asks
            positions = positions[0]
        if not isinstance(positions, slice):
            positions = np.atleast_1d(positions) if np.size(positions) else slice(0)
        columns = tuple(replace(one, data=_picked(one.data, positions)) for one in self.columns)
        return replace(self, columns=columns, ids=_selected(self.ids, positions))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """Each row as a dict, with None for a gap."""
        dates = [column.name for column in self.columns if column.kind == "date"]
        for row in self._dicts():
            yield row | {name: moment_of(row[name]) for name in dates if row[name] is not None}

    def _dicts(self) -> Iterator[dict[str, Any]]:
        names = self.names
        for _, *cells in zip(self.ids, *(column.cells() for column in self.columns), strict=True):
            yield dict(zip(names, cells, strict=True))

    def __repr__(self) -> str:
        columns = ", ".join(f"{column.name} ({column.kind})" for column in self.columns)
        return f"<Table of {len(self):,} rows: {columns}>"

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), len(self.columns)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def schema(self) -> Schema:
        return tuple(column.attribute for column in self.columns)

    def column(self, name: str) -> Column:
        return self.columns[locate([name], self.names, self.source)[0]]

    def rows(self) -> Iterator[list[Term]]:
        """Each row as exported programs take it: a list of `Name = Value`, gaps left out."""
        for row in self._dicts():
            yield [Term("=", name, cell) for name, cell in row.items() if cell is not None]

    def read_like(self, path: StrPath, options: ReadOptions) -> tuple[Table, np.ndarray]:
        """Read more labelled rows, with this table's columns and its spelling of the classes."""
        from pylearn.data.tables import read_for_model

        options = replace(options, target=self.target).following(self.conventions)
        return read_for_model(path, options, self.schema, self.classes)
