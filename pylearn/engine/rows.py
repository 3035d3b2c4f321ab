"""The rows of anything table-like, as values that Prolog can hold."""

from __future__ import annotations

import datetime
from collections.abc import Mapping, Sequence
from typing import Any

from pylearn.errors import InputError

_READY = frozenset((str, int, bool))


def plain_rows(table: Any, missing: Any) -> list[Sequence[Any]]:
    """Rows of one width, with `missing` for None and NaN, and dates as ISO 8601 atoms."""
    rows = [row if type(row) is tuple else _cells(row) for row in _iterate(table)]
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InputError(
                f"row {number + 1} has {len(row)} values, but row 1 has {len(rows[0])}. "
                "Make them the same length. No fact was added."
            )
        if not _READY.issuperset(map(type, row)):
            rows[number] = [_cell(value, missing) for value in row]
    return rows


def _iterate(table: Any) -> Any:
    if type(table).__module__.startswith("pylearn."):
        return (tuple(row.values()) for row in table)
    if hasattr(table, "columns"):
        import narwhals

        frame = narwhals.from_native(table, eager_only=True)
        columns = [frame.get_column(name) for name in frame.columns]
        gapped = (
            [None if gap else v for v, gap in zip(c.to_list(), c.is_null().to_list(), strict=True)]
            for c in columns
        )
        return zip(*gapped, strict=True)
    return table.tolist() if hasattr(table, "tolist") else table


def _cells(row: Any) -> Sequence[Any]:
    if isinstance(row, Mapping):
        raise InputError("a fact's arguments go by position. Pass each row as a tuple, not a dict.")
    return [row] if isinstance(row, str) or not hasattr(row, "__iter__") else list(row)


def _cell(value: Any, missing: Any) -> Any:
    if value is None or (isinstance(value, float) and value != value):
        return missing
    return value.isoformat() if isinstance(value, datetime.date) else value
