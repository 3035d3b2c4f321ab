"""Sending rows down a finished tree."""

from __future__ import annotations

import math

import numpy as np
from numpy import uintp

from pylearn.trees.kernels.arrays import ABOVE, BELOW, LEAF, STOP, UNKNOWN
from pylearn.trees.kernels.compiler import Kernel


@Kernel
def descend(
    cells: np.ndarray,
    attribute: np.ndarray,
    threshold: np.ndarray,
    first_child: np.ndarray,
    first_route: np.ndarray,
    routes: np.ndarray,
    moving: np.ndarray,
    reached: np.ndarray,
) -> None:
    """Take the rows in `moving` from the tests in `reached` to the nodes at which they end.

    `cells`, by attribute and row, holds numbers or codes, with NaN for a gap. A node whose
    threshold is NaN takes a code as its outcome. All rows take one step before any takes the next,
    so that the processor can overlap them.
    """
    remaining = len(moving)
    while remaining:
        waiting, remaining = remaining, 0
        for place in range(waiting):
            row = uintp(moving[place])
            node = uintp(reached[row])
            cell, limit = cells[uintp(attribute[node]), row], threshold[node]
            if cell == UNKNOWN:
                continue
            code = int(cell) if math.isnan(limit) and cell > 0 else 0
            outcome = code + BELOW * (cell <= limit) + ABOVE * (cell > limit)
            branch = routes[uintp(first_route[node] + outcome)]
            if branch != STOP:
                reached[row] = child = first_child[node] + branch
                moving[uintp(remaining)] = row
                remaining += attribute[uintp(child)] != LEAF
