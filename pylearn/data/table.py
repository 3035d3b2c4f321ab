"""A table, encoded once into compact columns that every table learner shares."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

import numpy as np

MISSING = -1


@dataclass(frozen=True, eq=False)
class Column:
    """One attribute.

    A nominal column's `data` holds positions in `values`, in the narrowest signed integer type,
    with MISSING for a gap. A numeric column holds floats, and a date column seconds since 1970
    as floats, both with NaN for a gap.
    """

    name: str
    kind: Literal["nominal", "numeric", "date"]
    data: np.ndarray
    values: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    ids: Any  # each row's number as users count it: a range or an integer array
    source: str | None = None  # the file it came from
    target: str | None = None  # the name of the class column, which is not among `columns`

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, positions: Any) -> Self:
        columns = tuple(replace(column, data=column.data[positions]) for column in self.columns)
        return replace(self, columns=columns, ids=np.asarray(self.ids)[positions])
