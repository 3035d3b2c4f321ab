"""Encoding one column that a Python program holds: a series, an array or a list.

Values are taken as given: no text is trimmed, folded or read as a number.
"""

from __future__ import annotations

import sys
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from pylearn.data.factorize import factorize
from pylearn.data.table import MEMBER_SEPARATOR, MISSING, Column
from pylearn.data.values import seconds_of, text_of
from pylearn.errors import InputError

_LONG = 50_000  # cells, from which a look at Arrow's buffers pays
_COLLECTIONS = (set, frozenset, list, tuple, np.ndarray)


def encode(name: str, cells: Any) -> Column:
    if isinstance(cells, Column):
        return cells if cells.name == name else replace(cells, name=name)
    if numbered := number_words(cells):
        return _words(name, *numbered)
    array = as_array(cells)
    match array.dtype.kind:
        case "f" | "i" | "u":
            return _numeric(name, array)
        case "m":
            return _numeric(name, array / np.timedelta64(1, "s"))
        case "M":
            return Column(name, "date", (array - np.datetime64(0, "s")) / np.timedelta64(1, "s"))
        case "c":
            raise InputError(f"Complex data not supported, as in column {name!r}.")
        case "O":
            return _from_objects(name, array)
    return _nominal(name, array)


def is_gap(value: Any) -> bool:
    if value is None or type(value) is str:
        return value is None
    if "pandas" in sys.modules and value is sys.modules["pandas"].NA:
        return True
    return isinstance(value, Hashable) and bool(value != value)


def _library(cells: Any) -> str:
    """The data frame library of which these cells are a series, if any."""
    for library in ("pandas", "polars"):
        if library in sys.modules and isinstance(cells, sys.modules[library].Series):
            return library
    return ""


def number_words(cells: Any) -> tuple[np.ndarray, list[Any], bool] | None:
    """Have a series of words number them itself, which spares making an object of each.

    The result is the codes, with MISSING for a gap, the values, and whether those are in order.
    """
    match _library(cells):
        case "pandas":
            return _number_pandas(cells.array)
        case "polars":
            return _number_polars(cells)
    return None


def _number_pandas(cells: Any) -> tuple[np.ndarray, list[Any], bool] | None:
    if cells.dtype.name == "category":
        return cells.codes, cells.categories.tolist(), bool(cells.ordered)
    if cells.dtype.type is not str or cells.dtype.storage != "pyarrow":
        return None
    if (fixed := _fixed_width(cells.__arrow_array__())) is not None:
        codes, encoded = factorize(fixed)
        return codes, [text.decode() for text in encoded], False
    codes, values = cells.factorize()
    return codes, values.tolist(), False


def _fixed_width(strings: Any) -> np.ndarray | None:
    """Arrow strings that are short codes of one length, as a view of their bytes; else None."""
    if len(strings) < _LONG or strings.num_chunks > 1 or strings.null_count:
        return None
    chunk = strings.chunk(0).cast("large_string")
    _, offsets, data = chunk.buffers()
    starts = np.frombuffer(offsets, np.int64, len(chunk) + 1, 8 * chunk.offset)
    width = starts[1] - starts[0]
    if not 1 <= width <= 4 or any((np.diff(part) != width).any() for part in (starts[:99], starts)):
        return None
    return np.frombuffer(data, f"V{width}", len(chunk), starts[0])


def _number_polars(cells: Any) -> tuple[np.ndarray, list[Any], bool] | None:
    polars = sys.modules["polars"]
    if cells.dtype not in (polars.String, polars.Categorical, polars.Enum):
        return None
    coded = cells
    if cells.dtype != polars.Enum:
        # The first rows nearly always hold every value, which saves a pass.
        for sample in (cells[:2048], cells):
            values = sample.unique().drop_nulls().cast(polars.String)
            coded = cells.cast(polars.Enum(values), strict=False)
            if coded.null_count() == cells.null_count():
                break
    codes = coded.to_physical()
    if codes.null_count():
        codes = codes.cast(polars.Int32).fill_null(MISSING)
    return codes.to_numpy(), coded.dtype.categories.to_list(), False


def as_array(cells: Any) -> np.ndarray:
    """The cells as an array of one dimension or more, in which a gap is None or NaN."""
    if isinstance(cells, list | tuple):
        return np.fromiter(cells, object, len(cells))
    if np.ma.isMaskedArray(cells):
        return np.where(np.ma.getmaskarray(cells), np.array(None), cells.data)
    if _library(cells) == "polars" and cells.dtype.is_nested():
        return as_array(cells.to_list())
    if _library(cells) == "pandas" and getattr(cells.dtype, "tz", None):
        cells = cells.dt.tz_convert(None)
    return np.asarray(cells)


def _numeric(name: str, numbers: np.ndarray) -> Column:
    data = numbers.astype(np.float64, copy=False)
    if numbers.dtype.kind not in "iu" and np.isinf(data).any():
        row = np.argmax(np.isinf(data)) + 1
        raise InputError(f"row {row}: column {name!r} holds infinity. Use a number, or NaN.")
    return Column(name, "numeric", data)


def _nominal(name: str, cells: np.ndarray) -> Column:
    with suppress(TypeError):  # from a cell that cannot be hashed
        codes, values = factorize(cells)
        if not any(isinstance(value, _COLLECTIONS) for value in values):
            return _words(name, codes, values)
    texts = np.fromiter((_joined(name, cell) for cell in cells), object, len(cells))
    sets = any(isinstance(cell, _COLLECTIONS) for cell in cells)
    return replace(_words(name, *factorize(texts)), sets=sets)


def _joined(name: str, cell: Any) -> str | None:
    """The text of a cell that may be a collection, whose order does not matter."""
    if not isinstance(cell, _COLLECTIONS):
        return None if is_gap(cell) else text_of(cell)
    members = sorted({text_of(member) for member in cell if not is_gap(member)})
    if any(MEMBER_SEPARATOR in member for member in members):
        raise InputError(
            f"a member of {cell!r} in column {name!r} holds {MEMBER_SEPARATOR!r}. Join each set "
            "into a string with another separator, and declare that in set_valued."
        )
    return MEMBER_SEPARATOR.join(members)


def _words(name: str, codes: np.ndarray, values: list[Any], ordered: bool = False) -> Column:
    texts = [None if is_gap(value) else text_of(value) for value in values]
    order = [text for text in dict.fromkeys(texts) if text is not None] if ordered else None
    return Column(name, "nominal", codes, ordered=ordered).renamed(texts, order)


def _from_objects(name: str, cells: np.ndarray) -> Column:
    """A column of numbers if all its objects are numbers, of dates if dates, else of words."""
    if any(isinstance(cell, str) for cell in cells[:16]):
        return _nominal(name, cells)
    types = set(map(type, cells))
    if types - {int, float, type(None)}:
        cells = np.fromiter((None if is_gap(cell) else cell for cell in cells), object, len(cells))
        types = set(map(type, cells))
    types.discard(type(None))
    if types - {bool} and all(issubclass(one, Real | Decimal) for one in types):
        return _numeric(name, cells)
    if types and all(issubclass(one, date) for one in types):
        seconds = [None if cell is None else seconds_of(cell) for cell in cells]
        return Column(name, "date", np.array(seconds, float))
    return _nominal(name, cells)
