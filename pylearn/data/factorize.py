"""Numbering the distinct values of a column, which is most of the cost of encoding it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any

import numpy as np

Factors = tuple[np.ndarray, list[Any]]  # each cell's position among the distinct values, and those


class Numbering:
    """Gives each distinct value the next number, across any number of batches."""

    def __init__(self) -> None:
        self._numbers: dict[Any, int] = defaultdict(count().__next__)

    def __call__(self, cells: Iterable[Any]) -> np.ndarray:
        return np.fromiter(map(self._numbers.__getitem__, cells), np.int32)

    @property
    def values(self) -> list[Any]:
        return list(self._numbers)


def factorize(cells: np.ndarray) -> Factors:
    """Number the cells of a one-dimensional array."""
    number = Numbering()
    return number(cells.tolist()), number.values
