"""Moving tables into Prolog as bit-sliced columns, and sets of rows back."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from pylearn.concepts.conditions import Conjunction
from pylearn.data.background import Background
from pylearn.data.table import Column, Schema, Table
from pylearn.engine import KnowledgeBase, Term

_WORD_BYTES = 128  # see concepts/bitsets.pl
_ROWS_IN_ONE_CALL = 5_000


class Store:
    """A learner's private place in Prolog; see concepts/store.pl."""

    def __init__(self, schema: Schema, background: Background) -> None:
        self.kb = KnowledgeBase(timeout=math.inf)
        self.length = 0  # how many examples Prolog has
        links = [Term("kind_of", *link) for link in background.kinds]
        orders = [
            Term("ordered", attribute.name, background.ordered[attribute.name])
            for attribute in schema
            if attribute.kind == "nominal" and attribute.name in background.ordered
        ]
        self.call("store:open_store", links, orders)

    def call(self, step: str, *arguments: Any, timeout: float | None = None) -> Any:
        return self.kb.call(f"concepts/{step}", self.kb.module, *arguments, timeout=timeout)

    def add(self, table: Table, positive: np.ndarray) -> None:
        self.call("store:add_examples", self.batch(table), words(positive), words(~positive))
        self.length += len(table)

    def batch(self, table: Table, tested: Iterable[Conjunction] | None = None) -> Term:
        """A table for one call: all of it, or only the columns that are `tested`."""
        names = {one.attribute for conditions in tested or () for one in conditions}
        columns = (_sliced(one) for one in table.columns if tested is None or one.name in names)
        if len(table) > _ROWS_IN_ONE_CALL:
            columns = (self.call("store:send_ahead", column) for column in columns)
        return Term("batch", len(table), list(columns))


def _sliced(column: Column) -> Term:
    """A column coded as concepts/columns.pl describes."""
    known = ~column.gaps()
    if column.kind == "nominal":
        coding: Any = Term("words", column.values)
        codes, width = column.data, max(len(column.values) - 1, 0).bit_length()
    else:
        magnitudes = np.abs(column.data).view(np.int64)
        signed = np.where(column.data < 0, -magnitudes, magnitudes)
        coding, codes, width = "numbers", signed.view(np.uint64) ^ np.uint64(1 << 63), 64
    planes = [words(codes >> bit & 1 == 1) for bit in reversed(range(width))]
    return Term("column", column.name, coding, words(known), planes)


def words(rows: np.ndarray) -> list[int]:
    """A Boolean array as a set of rows, in the form in which it crosses."""
    packed = np.packbits(rows, bitorder="little").tobytes().rstrip(b"\0")
    starts = range(0, len(packed), _WORD_BYTES)
    return [int.from_bytes(packed[start : start + _WORD_BYTES], "little") for start in starts]


def mask(rows: Sequence[int], length: int) -> np.ndarray:
    """The converse of `words`."""
    packed = b"".join(word.to_bytes(_WORD_BYTES, "little") for word in rows)
    return np.unpackbits(np.frombuffer(packed, np.uint8), count=length, bitorder="little") == 1
