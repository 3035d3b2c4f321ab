"""Encoding what Python programs hold (data frames, arrays, lists) as a Table.

Values are taken as given: no text is trimmed, folded or read as a number.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from pylearn.data.factorize import factorize
from pylearn.data.table import Column, Table
from pylearn.data.values import seconds_of, text_of
from pylearn.errors import InputError


def as_table(X: Any, only: Sequence[str] | None = None) -> Table:
    """Encode X. With `only`, leave out the named columns that no one will ask for."""
    if isinstance(X, Table):
        return X
    names, series, length = _split(X)
    named = names is not None
    names = [f"x{position}" for position in range(len(series))] if names is None else names
    for name, times in Counter(names).items():
        if times > 1:
            raise InputError(f"{times} columns are named {name!r}. Rename all but one.")
    wanted = set(only if named and only is not None and set(only) <= set(names) else names)
    pairs = zip(names, series, strict=True)
    columns = tuple(encode(name, cells) for name, cells in pairs if name in wanted)
    return Table(columns, range(1, length + 1), named=named)


def _split(X: Any) -> tuple[list[str] | None, list[Any], int]:
    """The columns' names if they have any, their cells, and the number of rows."""
    if hasattr(X, "tocsr"):
        raise InputError("sparse input is not supported. Pass X.toarray().")
    if isinstance(X, Mapping):
        return _split_mapping(X)
    if isinstance(X, list | tuple) and X and all(isinstance(row, Mapping) for row in X):
        keys = dict.fromkeys(key for row in X for key in row)
        return list(map(str, keys)), [[row.get(key) for row in X] for key in keys], len(X)
    if hasattr(X, "columns"):
        import narwhals

        frame = narwhals.from_native(X, pass_through=True)
        if isinstance(frame, narwhals.DataFrame):
            named = frame.columns != list(range(len(frame.columns)))
            series = [column.to_native() for column in frame.iter_columns()]
            return list(map(str, frame.columns)) if named else None, series, len(frame)
    array = np.asarray(X, dtype=object if isinstance(X, list | tuple) else None)
    if array.ndim == 1 and array.dtype.names:
        return _split_mapping({name: array[name] for name in array.dtype.names})
    if array.ndim != 2:
        raise InputError(
            f"X must be a table, with rows of one length; this has the shape {array.shape}. "
            "Reshape your data, or pass a data frame, a list of dicts or what read_table returns."
        )
    return None, list(array.T), len(array)


def _split_mapping(X: Mapping[Any, Any]) -> tuple[list[str], list[Any], int]:
    if any(isinstance(cells, str) or not hasattr(cells, "__len__") for cells in X.values()):
        raise InputError("X is one row, not a table. Put it in a list: [row].")
    lengths = {len(cells) for cells in X.values()}
    if len(lengths) > 1:
        raise InputError("the columns of X differ in length. Give each a cell for every row.")
    return list(map(str, X)), list(X.values()), max(lengths, default=0)


def encode(name: str, cells: Any) -> Column:
    """Encode one column: a series, an array or a list."""
    if isinstance(cells, list | tuple):
        cells = np.fromiter(cells, object, len(cells))
    cells = np.asarray(cells)
    if cells.dtype.kind == "c":
        raise InputError(f"Complex data not supported, as in column {name!r}. Pass real numbers.")
    if cells.dtype.kind in "fiu":
        return numeric(name, cells)
    if cells.dtype.kind == "M":
        return Column(name, "date", (cells - np.datetime64(0, "s")) / np.timedelta64(1, "s"))
    if cells.dtype.kind == "m":
        return numeric(name, cells / np.timedelta64(1, "s"))
    return _from_objects(name, *factorize(cells))


def numeric(name: str, numbers: np.ndarray) -> Column:
    data = numbers.astype(np.float64, copy=False)
    if numbers.dtype.kind == "f" and np.isinf(data).any():
        row = np.argmax(np.isinf(data)) + 1
        raise InputError(f"row {row}: column {name!r} holds infinity. Use a number, or NaN.")
    return Column(name, "numeric", data)


def is_gap(value: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return value is None or (pandas is not None and value is pandas.NA) or bool(value != value)


def _from_objects(name: str, codes: np.ndarray, objects: list[Any]) -> Column:
    """A column of numbers if all its objects are numbers, of dates if dates, else of words."""
    column = Column(name, "nominal", codes)
    objects = [None if is_gap(value) else value for value in objects]
    types = set(map(type, objects)) - {type(None)}
    if types and all(issubclass(one, Real | Decimal) and one is not bool for one in types):
        numbers = [np.nan if value is None else value for value in objects]
        return numeric(name, column.spread(numbers, np.nan, float))
    if types and all(issubclass(one, date) for one in types):
        seconds = [np.nan if value is None else seconds_of(value) for value in objects]
        return replace(column, kind="date", data=column.spread(seconds, np.nan, float))
    return column.renamed([None if value is None else text_of(value) for value in objects])
