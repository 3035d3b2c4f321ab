"""Numbering the distinct values of a column, which is most of the cost of encoding it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any

import numpy as np

_SHORT = 1024  # an array that a dict numbers as fast as anything
_BLOCK = 32_768  # cells whose temporaries stay in the processor's cache
_SLOT_BITS = 14
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class Numbering:
    """Gives each distinct value the next number, across any number of batches."""

    def __init__(self) -> None:
        self._numbers: dict[Any, int] = defaultdict(count().__next__)

    def __call__(self, cells: Iterable[Any]) -> np.ndarray:
        return np.fromiter(map(self._numbers.__getitem__, cells), np.int32)

    @property
    def values(self) -> list[Any]:
        return list(self._numbers)


def factorize(cells: np.ndarray) -> tuple[np.ndarray, list[Any]]:
    """Each cell's position among the distinct values, and those values.

    A dict costs 30 ns a cell, so a hash table of the cells' bytes stands in front of it and answers
    for a whole block at once. The bytes of an object are its address.
    """
    number = Numbering()
    if len(cells) <= _SHORT or cells.dtype.kind not in "biufUSO":
        return number(cells.tolist()), number.values
    codes = np.empty(len(cells), np.int32)
    cached_keys = np.zeros(1 << _SLOT_BITS, _keys(cells[:1]).dtype)
    cached_codes = np.full(1 << _SLOT_BITS, -1, np.int32)
    start, size = 0, 128
    while start < len(cells):
        block, found = cells[start : start + size], codes[start : start + size]
        keys = _keys(block)
        slots = _slots(keys)
        cached_codes.take(slots, out=found, mode="wrap")
        missed = np.flatnonzero((cached_keys.take(slots) != keys) | (found < 0))
        if len(missed):
            found[missed] = number(block[missed].tolist())
            # Where cells share a slot, its key and its code must be those of the same cell.
            newcomers = missed[:512][np.unique(slots[missed[:512]], return_index=True)[1]]
            cached_keys[slots[newcomers]] = keys[newcomers]
            cached_codes[slots[newcomers]] = found[newcomers]
        start, size = start + size, min(16 * size, _BLOCK)
    return codes, number.values


def _keys(cells: np.ndarray) -> np.ndarray:
    """The cells' bytes: as integers if they fit, and else as text."""
    size = cells.itemsize
    return np.frombuffer(cells.tobytes(), f"u{size}" if size in (1, 2, 4, 8) else f"S{size}")


def _slots(keys: np.ndarray) -> np.ndarray:
    if keys.dtype.kind == "S":
        words = keys.view("u1" if keys.itemsize % 4 else "u4").reshape(len(keys), -1)
        keys = np.einsum(
            "ij,j", words, np.full(words.shape[1], 0x01000193, "u4").cumprod(dtype="u4")
        )
    return (keys * _GOLDEN >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
