"""The columns of anything table-like, as values that Prolog can hold."""

from __future__ import annotations

import datetime
import math
from collections.abc import Mapping, Sequence
from typing import Any

from pylearn.errors import InputError


def plain_columns(table: Any, missing: Any) -> list[Sequence[Any]]:
    """Columns of one length, with `missing` for None and NaN, and dates as ISO 8601 atoms."""
    return [
        column if _is_plain(column) else [_cell(value, missing) for value in column]
        for column in _columns(table)
    ]


def _columns(table: Any) -> list[Sequence[Any]]:
    if type(table).__module__.startswith("pylearn."):
        return _transposed([tuple(row.values()) for row in table])
    if hasattr(table, "columns"):
        import narwhals

        frame = narwhals.from_native(table, eager_only=True)
        return [_with_gaps(frame.get_column(name)) for name in frame.columns]
    rows = table.tolist() if hasattr(table, "tolist") else table
    return _transposed([row if type(row) is tuple else _cells(row) for row in rows])


def _with_gaps(series: Any) -> list[Any]:
    pairs = zip(series.to_list(), series.is_null().to_list(), strict=True)
    return [None if gap else value for value, gap in pairs]


def _cells(row: Any) -> Sequence[Any]:
    if isinstance(row, Mapping):
        raise InputError("a fact's arguments go by position. Pass each row as a tuple, not a dict.")
    return [row] if isinstance(row, str) or not hasattr(row, "__iter__") else list(row)


def _transposed(rows: list[Sequence[Any]]) -> list[Sequence[Any]]:
    if len(set(map(len, rows))) > 1:
        odd = next(at for at, row in enumerate(rows) if len(row) != len(rows[0]))
        raise InputError(
            f"row {odd + 1} has {len(rows[odd])} values, but row 1 has {len(rows[0])}. "
            "Make them the same length. No fact was added."
        )
    return [[row[at] for row in rows] for at in range(len(rows[0]) if rows else 0)]


def _is_plain(column: Sequence[Any]) -> bool:
    types = set(map(type, column))
    return types <= {str, int, bool} or (types == {float} and not math.isnan(sum(column)))


def _cell(value: Any, missing: Any) -> Any:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return missing
    return value.isoformat() if isinstance(value, datetime.date) else value
