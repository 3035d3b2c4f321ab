"""The examples that a concept learner remembers, so that it can go on learning."""

from __future__ import annotations

import base64
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from pylearn.data.schema import conform
from pylearn.data.table import MISSING, Attribute, Column, Schema, Table, code_type


@dataclass(frozen=True)
class Examples:
    table: Table  # its ids are an array, and are distinct
    positive: np.ndarray

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, positions: Any) -> Self:
        return replace(self, table=self.table[positions], positive=self.positive[positions])

    @classmethod
    def none(cls, schema: Schema) -> Self:
        columns = tuple(_column(attribute, "") for attribute in schema)
        return cls(Table(columns, np.empty(0, np.int64)), np.empty(0, bool))

    def extended(self, table: Table, positive: np.ndarray) -> Self:
        """These examples, then a copy of `table`, numbered on if its own ids are taken."""
        old, new = self.table.ids, np.asarray(table.ids)
        if np.isin(old, new).any() or len(np.unique(new)) < len(new):
            new = old.max(initial=0) + np.arange(1, len(table) + 1)
        columns = tuple(map(_joined, self.table.columns, table.columns))
        joined = replace(table, columns=columns, ids=np.concatenate([old, new]))
        return replace(self, table=joined, positive=np.concatenate([self.positive, positive]))

    def alike_across_classes(self) -> np.ndarray:
        """The positions of the only rows that could contradict each other."""
        digests = np.zeros(len(self), np.uint64)
        for column in self.table.columns:
            cells = np.where(column.gaps(), np.inf, column.data + 0.0).view(np.uint64)
            digests = (digests ^ digests >> 29 ^ cells ^ cells >> 32) * 0x9E3779B97F4A7C15
        shared = np.intersect1d(digests[self.positive], digests[~self.positive])
        return np.flatnonzero(np.isin(digests, shared))

    def to_state(self) -> dict[str, Any]:
        return {
            "ids": _packed(self.table.ids, "<i8"),
            "positive": _packed(self.positive, "?"),
            "columns": [_packed(one.data, _cell_type(one.attribute)) for one in self.table.columns],
        }

    @classmethod
    def from_state(cls, state: dict[str, Any], schema: Schema) -> Self:
        pairs = zip(schema, state["columns"], strict=True)
        columns = tuple(_column(attribute, cells) for attribute, cells in pairs)
        ids, positive = _unpacked(state["ids"], "<i8"), _unpacked(state["positive"], "?")
        if len({len(ids), len(positive), *(len(column.data) for column in columns)}) > 1:
            raise ValueError("its columns differ in length")
        return cls(Table(columns, ids), positive)


def _joined(old: Column, new: Column) -> Column:
    # A column that was empty so far may have changed its kind.
    earlier = old if old.kind == new.kind else conform(old, new.attribute)
    return replace(new, data=np.concatenate([earlier.data, new.data]))


def _cell_type(attribute: Attribute) -> np.dtype[Any]:
    native = code_type(len(attribute.values)) if attribute.kind == "nominal" else np.dtype(float)
    return native.newbyteorder("<")


def _column(attribute: Attribute, packed: str) -> Column:
    cells = _unpacked(packed, _cell_type(attribute))
    if attribute.kind == "nominal" and ((cells < MISSING) | (cells >= len(attribute.values))).any():
        raise ValueError(f"a cell of {attribute.name!r} has no value")
    return Column(data=cells, **attribute._asdict())


def _packed(array: np.ndarray, dtype: Any) -> str:
    return base64.b64encode(array.astype(dtype).tobytes()).decode()


def _unpacked(text: str, dtype: Any) -> np.ndarray:
    return np.frombuffer(base64.b64decode(text, validate=True), dtype)
