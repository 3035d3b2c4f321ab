"""What Python programs hold (data frames, arrays, lists of rows), as a Table."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

import numpy as np

from pylearn.data.series import encode
from pylearn.data.table import Column, Table, find_names
from pylearn.errors import InputError


class Frame(NamedTuple):
    """The columns of an input, not yet encoded."""

    names: list[str] | None  # None if the columns have only positions
    series: Sequence[Any]
    ids: Any
    source: str | None = None
    sparse: bool = False  # whether a row may leave out a gap, as a dict does

    def padded(self, wanted: Sequence[str]) -> Frame:
        """With gaps for the wanted columns that sparse rows all leave out, unless misspelled."""
        if not self.sparse or self.names is None:
            return self
        found = find_names(wanted, self.names)
        spare = {*self.names} - {self.names[position] for position in found if position is not None}
        if spare and len(spare) == len(self.names):
            return self
        absent = [name for name, position in zip(wanted, found, strict=True) if position is None]
        absent = [name for name in absent if not get_close_matches(name, spare, cutoff=0.8)]
        gaps = [np.full(len(self.ids), np.nan)] * len(absent)
        return self._replace(names=[*self.names, *absent], series=[*self.series, *gaps])


def as_table(X: Any) -> Table:
    """Encode X. Columns with no names are called x0, x1 and so on."""
    if isinstance(X, Table):
        return X
    frame = as_frame(X)
    names = frame.names or made_up_names(len(frame.series))
    return Table(tuple(map(encode, names, frame.series)), frame.ids, named=bool(frame.names))


def made_up_names(count: int) -> list[str]:
    return [f"x{position}" for position in range(count)]


def as_frame(X: Any) -> Frame:
    if isinstance(X, Frame):
        return X
    if isinstance(X, Table):
        return Frame(X.names if X.named else None, X.columns, X.ids, X.source)
    keys, series, length = _split(X)
    ids = range(1, length + 1)
    if keys is None or (keys and keys == list(range(len(keys)))):
        return Frame(None, series, ids)
    names = list(map(str, keys))
    for name, times in Counter(names).items():
        if times > 1:
            raise InputError(f"{times} columns are named {name!r}. Rename all but one.")
    return Frame(names, series, ids, sparse=isinstance(X, list | tuple))


def _split(X: Any) -> tuple[list[Any] | None, Sequence[Any], int]:
    """The columns' keys if they have any, their cells, and the number of rows."""
    if "pandas" in sys.modules and isinstance(X, sys.modules["pandas"].DataFrame):
        return list(X.columns), [series for _, series in X.items()], len(X)
    if hasattr(X, "tocsr"):
        raise InputError("sparse input is not supported. Pass X.toarray().")
    if isinstance(X, Mapping):
        return _split_mapping(X)
    if isinstance(X, list | tuple) and (not X or isinstance(X[0], Mapping)):
        return _split_dicts(X)
    if hasattr(type(X), "columns"):
        import narwhals

        frame = narwhals.from_native(X, pass_through=True)
        frame = frame.collect() if isinstance(frame, narwhals.LazyFrame) else frame
        if isinstance(frame, narwhals.DataFrame):
            return frame.columns, [one.to_native() for one in frame.iter_columns()], len(frame)
    return _split_array(np.asanyarray(X, dtype=object if isinstance(X, list | tuple) else None))


def _split_array(array: np.ndarray) -> tuple[list[Any] | None, Sequence[Any], int]:
    if array.ndim == 1 and array.dtype.names:
        return _split_mapping({name: array[name] for name in array.dtype.names})
    if array.ndim != 2:
        raise InputError(
            f"X must be a table, with rows of one length; this has the shape {array.shape}. "
            "Reshape your data, or pass a data frame, a list of dicts or what read_table returns."
        )
    series = list((array if np.ma.isMaskedArray(array) else np.asarray(array)).T)
    # One pass over the whole array finds infinities much faster than a pass down each column.
    if type(array) is np.ndarray and array.dtype == np.float64 and not np.isinf(array).any():
        series = [Column("", "numeric", cells) for cells in series]
    return None, series, len(array)


def _split_dicts(rows: Sequence[Any]) -> tuple[list[Any], Sequence[Any], int]:
    if not all(issubclass(one, Mapping) for one in set(map(type, rows))):
        raise InputError("only some rows of X are dicts. Make each of them one.")
    # Where rows differ in their keys, sorting keeps the rows' order from deciding the columns'.
    layouts = sorted(set(map(tuple, rows)), key=lambda keys: (-len(keys), list(map(str, keys))))
    keys = list(dict.fromkeys(key for layout in layouts for key in layout))
    return keys, [[row.get(key) for row in rows] for key in keys], len(rows)


def _split_mapping(X: Mapping[Any, Any]) -> tuple[list[Any], Sequence[Any], int]:
    if any(isinstance(cells, str) or not hasattr(cells, "__len__") for cells in X.values()):
        raise InputError("X is one row, not a table. Put it in a list: [row].")
    lengths = {len(cells) for cells in X.values()}
    if len(lengths) > 1:
        raise InputError("the columns of X differ in length. Give each a cell for every row.")
    return list(X), list(X.values()), max(lengths, default=0)
