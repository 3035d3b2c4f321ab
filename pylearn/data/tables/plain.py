"""The fast path for columns of ordinary numbers."""

from __future__ import annotations

import re
from itertools import compress

import numpy as np

from pylearn.data.meaning import CODE, GAPS, has_fractions
from pylearn.data.options import ReadOptions
from pylearn.data.table import Column
from pylearn.data.tables.grid import Packed

_PLAIN = b"0123456789.eE+- \0"
_CODE = re.compile(rf"\0 *+(?:{CODE.pattern}) *+\0")
# A point that cannot be one between thousands.
_DECIMAL_POINT = re.compile(r"\.(?![0-9]{3})|\.[0-9]{4}|(?<![0-9])0\.|[0-9]{4}\.")
_GAPS = {*GAPS, " ?", "NA", "NaN", "nan"}


def plain_numbers(column: Column | Packed, options: ReadOptions) -> Column | None:
    """A column of text as numbers, or None if any cell needs a closer look."""
    if options.decimal == "comma":
        return None
    chunks = column.chunks if isinstance(column, Packed) else ["\0".join(column.values)]
    pointed = [chunk for chunk in chunks if "." in chunk]
    if pointed and not any(map(_DECIMAL_POINT.search, pointed)):
        return None
    try:
        numbers = np.concatenate([_numbers(chunk) for chunk in chunks])
    except ValueError:
        return None
    if np.isinf(numbers).any() or np.isnan(numbers).all():
        return None
    if not has_fractions(numbers) and any(_CODE.search(f"\0{chunk}\0") for chunk in chunks):
        return None
    data = numbers if isinstance(column, Packed) else numbers[column.data]
    return Column(column.name, "numeric", data)


def _numbers(chunk: str) -> np.ndarray:
    if not ("\0\0" in f"\0{chunk}\0" or chunk.encode().translate(None, _PLAIN)):
        return np.loadtxt([chunk], delimiter="\0", comments=None, ndmin=1)
    cells = chunk.split("\0")
    present = [cell not in _GAPS for cell in cells]
    if all(present):
        raise ValueError("not plain numbers")
    numbers = np.full(len(cells), np.nan)
    if any(present):
        numbers[present] = _numbers("\0".join(compress(cells, present)))
    return numbers
