"""Counting a node's rows into a contingency table for each attribute.

The hot loops index by unsigned integers, which spares numba its test for negative ones.
"""

from __future__ import annotations

import numpy as np
from numpy import uintp

from pylearn.trees.kernels.arrays import GAP, RANGES, Sample, Tally
from pylearn.trees.kernels.compiler import prefetch, subroutine


@subroutine
def weight_of(weights: np.ndarray, row: int | uintp) -> float:
    return weights[row] if len(weights) else 1.0


@subroutine
def row_at(codes: np.ndarray, labels: np.ndarray, rows: np.ndarray, place: int) -> uintp:
    """`rows[place]`. Deep in a large tree rows lie far apart, so a later one is sent for."""
    coming = int(rows[uintp(min(place + 24, len(rows) - 1))])
    prefetch(codes, coming * codes.shape[1])
    prefetch(codes, (coming + 1) * codes.shape[1] - 1)
    prefetch(labels, coming)
    return uintp(rows[uintp(place)])


@subroutine
def slot_of(code: int, base: int, shift: int) -> int:
    return GAP if code == GAP else ((int(code) - base) >> shift) + 1


@subroutine
def shift_to_fit(span: int, slots: int) -> int:
    shift = 0
    while span >> shift >= slots:
        shift += 1
    return shift


@subroutine
def select_classes(tally: Tally, counts: np.ndarray) -> int:
    """Give a line to each class that the node holds, empty it, and return their number."""
    lines = 0
    for label in range(len(counts)):
        if counts[label] > 0:
            tally.line[label] = lines
            tally.totals[lines] = 0.0
            for slot in range(len(tally.mass)):
                tally.table[lines, slot] = 0.0
            lines += 1
    return lines


@subroutine
def fit_ranges(sample: Sample, tally: Tally, rows: np.ndarray, attributes: np.ndarray) -> None:
    """Spread the slots of these attributes over the ranks that `rows` hold."""
    lowest, highest = tally.base, tally.shift
    for attribute in attributes:
        lowest[attribute], highest[attribute] = sample.sizes[attribute], GAP
    for place in range(len(rows) if len(attributes) else 0):
        row = row_at(sample.codes, sample.labels, rows, place)
        for attribute in attributes:
            at = uintp(attribute)
            code = int(sample.codes[row, at])
            if code != GAP and code < lowest[at]:
                lowest[at] = code
            if code > highest[at]:
                highest[at] = code
    for attribute in attributes:
        tally.shift[attribute] = shift_to_fit(highest[attribute] - lowest[attribute], RANGES)


@subroutine
def count(sample: Sample, tally: Tally, rows: np.ndarray, lines: int, sign: float) -> None:
    """Add rows to the tables of all attributes, or with a `sign` of -1 take them out."""
    codes, offset, ranged = sample.codes, tally.offset, len(sample.ranged) > 0
    for place in range(len(rows)):
        row = row_at(sample.codes, sample.labels, rows, place)
        line = uintp(tally.line[uintp(sample.labels[row])])
        weight, cells = sign * weight_of(sample.weights, row), tally.table[line]
        tally.totals[line] += weight
        if ranged:
            for a in range(codes.shape[1]):
                slot = slot_of(codes[row, a], tally.base[a], tally.shift[a])
                cells[uintp(offset[a] + slot)] += weight
        else:
            for a in range(codes.shape[1]):
                cells[uintp(offset[a] + codes[row, a])] += weight
    for slot in range(len(tally.mass)):
        tally.mass[slot] = tally.table[0, slot]
    for other in range(1, lines):
        for slot in range(len(tally.mass)):
            tally.mass[slot] += tally.table[uintp(other), slot]


@subroutine
def recount(sample: Sample, tally: Tally, rows: np.ndarray, lines: int, attribute: int) -> None:
    """Fill one attribute's table after its ranges have moved. The end slots take what is beyond."""
    first, base, shift = tally.offset[attribute], tally.base[attribute], tally.shift[attribute]
    for slot in range(first, first + RANGES + 1):
        tally.mass[slot] = 0.0
        for line in range(lines):
            tally.table[line, slot] = 0.0
    for place in range(len(rows)):
        row = row_at(sample.codes, sample.labels, rows, place)
        code, weight = sample.codes[row, attribute], weight_of(sample.weights, row)
        slot = first + min(max(slot_of(code, base, shift), int(code != GAP)), RANGES)
        tally.table[uintp(tally.line[uintp(sample.labels[row])]), uintp(slot)] += weight
        tally.mass[uintp(slot)] += weight
