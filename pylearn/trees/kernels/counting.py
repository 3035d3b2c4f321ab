"""Counting a node's rows into a contingency table for each attribute."""

from __future__ import annotations

import numpy as np

from pylearn.trees.kernels.arrays import BUCKETS, GAP, Sample, Tally
from pylearn.trees.kernels.compiler import subroutine


@subroutine
def weight_of(weights: np.ndarray, row: int) -> float:
    return weights[row] if len(weights) else 1.0


@subroutine
def has_ranges(sample: Sample, attribute: int) -> bool:
    return sample.ordered[attribute] and sample.sizes[attribute] > BUCKETS


@subroutine
def select_classes(tally: Tally, counts: np.ndarray) -> int:
    """Give a column to each class that the node holds, and return their number."""
    classes = 0
    for label in range(len(counts)):
        if counts[label] > 0:
            tally.column[label] = classes
            tally.totals[classes] = counts[label]
            classes += 1
    return classes


@subroutine
def shift_to_fit(span: int, slots: int) -> int:
    shift = 0
    while span >> shift >= slots:
        shift += 1
    return shift


@subroutine
def fit_ranges(sample: Sample, tally: Tally, rows: np.ndarray) -> None:
    """Spread the slots of each attribute with many ranks over the ranks that `rows` hold."""
    for attribute in range(len(sample.sizes)):
        if has_ranges(sample, attribute):
            top = sample.sizes[attribute]
            lowest, highest = top, 0
            for row in rows:
                code = int(sample.codes[np.uintp(row), attribute])
                lowest = min(lowest, top if code == GAP else code)
                highest = max(highest, code)
            tally.base[attribute] = lowest
            tally.shift[attribute] = shift_to_fit(highest - lowest, BUCKETS)


@subroutine
def count(
    sample: Sample, tally: Tally, rows: np.ndarray, classes: int, first: int, last: int
) -> None:
    """Fill the tables of the attributes from `first` up to `last`."""
    table, offset = tally.table, tally.offset
    for slot in range(offset[first], offset[last]):
        for column in range(classes):
            table[slot, column] = 0.0
    ranged = False
    for attribute in range(first, last):
        ranged |= has_ranges(sample, attribute)
    # Unsigned indexes spare numba the test for negative ones, which halves this loop's time.
    for signed_row in rows:
        row = np.uintp(signed_row)
        weight, label = weight_of(sample.weights, row), np.uintp(tally.column[sample.labels[row]])
        for a in range(np.uintp(first), np.uintp(last)):
            slot = int(sample.codes[row, a])
            if ranged and slot != GAP:
                slot = ((slot - tally.base[a]) >> tally.shift[a]) + 1
                slot = min(max(slot, 1), offset[a + np.uintp(1)] - offset[a] - 1)
            table[np.uintp(offset[a] + slot), label] += weight
