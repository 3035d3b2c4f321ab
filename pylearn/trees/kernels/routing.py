"""Sending rows down a finished tree."""

from __future__ import annotations

import math

import numpy as np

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
    reached: np.ndarray,
) -> None:
    """Fill `reached` with the node at which each row ends.

    `cells`, by attribute and row, holds numbers or codes, with NaN for a gap. A node whose
    threshold is NaN takes a code as its outcome.
    """
    for row in range(len(reached)):
        node = 0
        while attribute[node] != LEAF:
            cell, limit = cells[attribute[node], row], threshold[node]
            if cell == UNKNOWN:
                break
            if math.isnan(limit) and not math.isnan(cell):
                outcome = int(cell)
            else:
                outcome = BELOW * (cell <= limit) + ABOVE * (cell > limit)
            branch = routes[first_route[node] + outcome]
            if branch == STOP:
                break
            node = first_child[node] + branch
        reached[row] = node
