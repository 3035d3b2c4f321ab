"""Numbering the distinct values of a column, which is most of the cost of encoding it."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any

import numpy as np

_SHORT = 1024  # an array that a dict numbers as fast as anything
_WIDEST = 64  # bytes in a cell, above which the dict is faster
_BLOCK = 16_384  # cells whose temporaries stay in the processor's cache
_SLOT_BITS = 14
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class Numbering:
    """Gives each distinct value the next number, across any number of batches."""

    def __init__(self) -> None:
        self._numbers: dict[Any, int] = defaultdict(count().__next__)

    def __call__(self, cells: Iterable[Any]) -> np.ndarray:
        return np.fromiter(map(self._numbers.__getitem__, cells), np.int32)

    def __len__(self) -> int:
        return len(self._numbers)

    @property
    def values(self) -> list[Any]:
        return list(self._numbers)


def factorize(cells: np.ndarray) -> tuple[np.ndarray, list[Any]]:
    """Each cell's position among the distinct values, and those values.

    A dict costs 30 ns a cell, so a hash table of the cells' bytes stands in front of it and answers
    for a whole block at once. The bytes of an object are its address.
    """
    number = Numbering()
    if len(cells) <= _SHORT or cells.dtype.kind not in "biufUSVO" or cells.itemsize > _WIDEST:
        return number(cells.tolist()), number.values
    codes = np.empty(len(cells), np.int32)
    cached_keys = np.zeros((len(_words(cells[:1])), 1 << _SLOT_BITS), np.uint64)
    cached_codes = np.full(1 << _SLOT_BITS, -1, np.int32)
    start, size = 0, 256
    while start < len(cells):
        block, found = cells[start : start + size], codes[start : start + size]
        keys = _words(block)
        slots = _slots(keys)
        stale = cached_codes.take(slots, out=found, mode="wrap") < 0
        for word, cached in zip(keys, cached_keys, strict=True):
            stale |= cached.take(slots, mode="wrap") != word
        if len(missed := np.flatnonzero(stale)):
            found[missed] = number(block[missed].tolist())
            # Where cells share a slot, its key and its code must be those of the same cell.
            newcomers = missed[np.unique(slots[missed[:256]], return_index=True)[1]]
            cached_keys[:, slots[newcomers]] = keys[:, newcomers]
            cached_codes[slots[newcomers]] = found[newcomers]
        start, size = start + size, min(32 * size, _BLOCK)
    return codes, number.values


def _words(cells: np.ndarray) -> np.ndarray:
    """The cells' bytes as integers: a row for each word, a column for each cell."""
    size = math.gcd(cells.itemsize, 8)
    return np.frombuffer(cells.tobytes(), f"u{size}").reshape(len(cells), -1).T


def _slots(keys: np.ndarray) -> np.ndarray:
    mixed = keys[0] * _GOLDEN
    for word in keys[1:]:
        mixed ^= mixed >> np.uint64(32)
        mixed += word
        mixed *= _GOLDEN
    return (mixed >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
