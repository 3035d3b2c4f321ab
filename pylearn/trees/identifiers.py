"""Columns that name rows. A split on one would fit the training rows and no others."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

import numpy as np

from pylearn.data.table import Column, listing

FEW_VALUES = 10  # so few words are an identifier only if none recurs
_DISTINCT = 0.9  # a few rows may share a serial number
_LONG_RUN = 20
_KEY_NAME = re.compile(
    r"(?i:(^|[\W_])(u{0,2}id|key|idx|rowid|serial|#)\W*$|^(row|index|no|nr)\W*$|^id[\W_]|^unnamed)"
    r"|[a-z]I[dD]$"
)
# These end the names of quantities too: "amount paid", "price index".
_KEY_ENDING = re.compile(
    r"(?i)(^$|[\W_](row|no|nr)|id|index|num|.number|nummer|n[uú]m[eé]ro|code|c[oó]digo|号)\W*$"
)


def names_rows(column: Column, values: int) -> bool:
    """Whether a column of words is an identifier: its values recur seldom, or if few, never."""
    if values <= 2:
        return False
    rows = int(np.count_nonzero(~column.gaps()))
    return rows < 2 * values if values > FEW_VALUES else rows == values


def is_serial_number(column: Column) -> bool:
    """Distinct whole numbers may as well be ages or years, so the name must say "key" too.

    If it only hints at that, they must also be a long run of which at most half is absent.
    """
    is_key = bool(_KEY_NAME.search(column.name))
    if column.kind != "numeric" or not (is_key or _KEY_ENDING.search(column.name)):
        return False
    known = column.data[~column.gaps()]
    distinct = np.unique(known)
    if len(distinct) < _DISTINCT * len(known) or np.any(distinct % 1):
        return False
    return is_key or (len(distinct) >= _LONG_RUN and np.ptp(distinct) < 2 * len(distinct))


def notes_on_left_out(columns: Iterable[Column], offered: Collection[str]) -> list[str]:
    """What to tell the user of the columns that hold values but offer no test."""
    names = [one.name for one in columns if one.name not in offered and not one.is_empty()]
    return [f"Left out as identifiers: {listing(names)}."] if names else []
