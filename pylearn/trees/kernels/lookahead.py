"""Looking ahead: finding a split that gains nothing until other attributes are known too.

Each attribute is reduced to a few groups: its values, or the quarters of its ranks. One pass counts
the classes for every pair of groups. A candidate sets one value, or the ranks up to one quarter,
against the rest, and is scored together with all the groups of a second attribute.
"""

from __future__ import annotations

import math

import numpy as np
from numpy import uintp

from pylearn.trees.kernels.arrays import GAP, LEAF, TIE, Pairs, Sample, Sweep, Tally
from pylearn.trees.kernels.compiler import foresee, subroutine
from pylearn.trees.kernels.counting import row_at, slot_of, weight_of
from pylearn.trees.kernels.splits import xlogx

MAX_GROUPS = 8  # a nominal attribute with more values at the node takes no part
QUARTERS = 4
ENOUGH_ROWS = 2048  # of a larger node, about so many are counted
_PRIME, _LOTS = 2**31 - 1, 2**16 - 1


@subroutine
def look_ahead(
    sample: Sample,
    tally: Tally,
    sweep: Sweep,
    pairs: Pairs,
    rows: np.ndarray,
    lines: int,
    min_leaf: float,
    triples: bool,
    to_beat: float,
) -> tuple[int, int, int, float]:
    """The attribute to split, or LEAF; its slots and cut in `sweep.order`; and the split's price.

    The split must gain `to_beat` bits beyond chance and its price. If no pair does, `triples` tries
    the pairs again among the rows of each single group.
    """
    groups = make_groups(sample, tally, pairs, lines)
    variety = 1.0  # rows that are alike are drawn together, so a draw needs many kinds of them
    for a in range(len(sample.sizes)):
        variety = min(variety * max(pairs.first[a + 1] - pairs.first[a], 1), 1e18)
    if 2 * ENOUGH_ROWS < len(rows) < 32 * variety:
        rows = sample.spare_rows[: thin(sample, tally, pairs.lots, rows)]
    best, chosen, price = to_beat, -1, math.log2(max(groups, 1))
    steps = len(rows) * len(sample.sizes) ** 2 // 2 + 6 * groups**2 * lines  # of one pass
    for given in range(-1, groups if triples else 0):
        foresee(steps * (1 if given < 0 else groups))
        count_pairs(sample, tally, pairs, rows, lines, given)
        surplus, group = best_pair(sample.ordered, pairs, sweep.xlogx, lines)
        surplus -= price * (2 if given < 0 else 3)
        if surplus > best + TIE * len(rows):
            best, chosen = surplus, group if given < 0 else given
            if given < 0:
                break
    if chosen < 0:
        return LEAF, 0, 0, 0.0
    attribute, occupied, cut = arrange_group(sample, tally, sweep, pairs, chosen, min_leaf)
    return attribute, occupied, cut, price


@subroutine
def arrange_group(
    sample: Sample, tally: Tally, sweep: Sweep, pairs: Pairs, group: int, min_leaf: float
) -> tuple[int, int, int]:
    """List the slots of a candidate in `sweep.order`, and then its attribute's other slots.

    Returns the attribute, or LEAF if a side is too light; the number of slots; and the cut.
    """
    attribute = 0
    while pairs.first[attribute + 1] <= group:
        attribute += 1
    lowest = pairs.first[attribute] if sample.ordered[attribute] else group
    occupied, cut = 0, 0
    for inside in (True, False):
        cut, weight = occupied, 0.0
        for slot in range(tally.offset[attribute], tally.offset[attribute + 1]):
            if tally.mass[slot] > 0 and (lowest <= pairs.group[slot] <= group) == inside:
                sweep.order[occupied] = slot
                occupied, weight = occupied + 1, weight + tally.mass[slot]
        if weight <= min_leaf:
            return LEAF, 0, 0
    return attribute, occupied, cut


@subroutine
def make_groups(sample: Sample, tally: Tally, pairs: Pairs, lines: int) -> int:
    """Put the occupied slots in groups, and return how many there are."""
    whole, groups = 0.0, 0
    for line in range(lines):
        whole += tally.totals[line]
    for attribute in range(len(sample.sizes)):
        first, end = tally.offset[attribute] + GAP, tally.offset[attribute + 1]
        made, quarter, before = 0, -1, 0.0
        for slot in range(first, end):
            if tally.mass[slot] > 0:
                reached = int(QUARTERS * (before + tally.mass[slot] / 2) / whole)
                made += not sample.ordered[attribute] or reached > quarter
                quarter, before = reached, before + tally.mass[slot]
                pairs.group[slot] = groups + made - 1
        if 2 <= made <= MAX_GROUPS:
            groups += made
        else:
            for slot in range(first, end):
                pairs.group[slot] = -1
        pairs.first[attribute + 1] = groups
    return groups


@subroutine
def thin(sample: Sample, tally: Tally, lots: np.ndarray, rows: np.ndarray) -> int:
    """Copy some of the rows to `sample.spare_rows`, and return how many.

    A row's lot is a hash of how common its values are, so neither the order of the rows nor the
    names of the values matter. If that draws too few, all are taken.
    """
    kept, limit = 0, 1 + _LOTS * ENOUGH_ROWS // len(rows)
    for place in range(len(rows)):
        row = row_at(sample.codes, sample.labels, rows, place)
        if lots[row] == 0:
            key = 0.0
            for a in range(len(sample.sizes)):
                slot = slot_of(sample.codes[row, a], tally.base[a], tally.shift[a])
                key += tally.mass[uintp(tally.offset[a] + slot)] * (a + 1)
            mixed = int(min(key, 1e18)) % _PRIME * 48271 % _PRIME
            lots[row] = 1 + mixed * mixed % _PRIME % _LOTS
        sample.spare_rows[uintp(kept)] = row
        kept += int(lots[row]) <= limit
    if kept >= ENOUGH_ROWS // 2:
        return kept
    for place in range(len(rows)):
        sample.spare_rows[place] = rows[place]
    return len(rows)


@subroutine
def count_pairs(
    sample: Sample, tally: Tally, pairs: Pairs, rows: np.ndarray, lines: int, given: int
) -> None:
    """Fill the lower triangle of `pairs.joint` from the rows in group `given`, or from all."""
    held, joint = pairs.held, pairs.joint
    for line in range(lines):
        for group in range(pairs.first[-1]):
            for other in range(group + 1):
                joint[line, group, other] = 0.0
    for index in range(len(rows)):
        row, size, wanted = row_at(sample.codes, sample.labels, rows, index), 0, given < 0
        for a in range(len(sample.sizes)):
            slot = tally.offset[a] + slot_of(sample.codes[row, a], tally.base[a], tally.shift[a])
            held[size] = group = pairs.group[uintp(slot)]
            size, wanted = size + (group >= 0), wanted or group == given
        weight, line = weight_of(sample.weights, row), tally.line[sample.labels[row]]
        for place in range(size if wanted else 0):
            cells = joint[line, uintp(held[place])]
            for other in range(place + 1):
                cells[uintp(held[other])] += weight


@subroutine
def best_pair(
    ordered: np.ndarray, pairs: Pairs, known: np.ndarray, lines: int
) -> tuple[float, int]:
    """The most that any candidate gains beyond chance, and its group."""
    joint, first = pairs.joint, pairs.first
    best, best_group = 0.0, -1
    for a in range(len(ordered)):
        for group in range(first[a], first[a + 1] - (ordered[a] or first[a + 1] - first[a] == 2)):
            lowest = first[a] if ordered[a] else group
            for b in range(len(ordered)):
                if b != a:
                    gain = pair_gain(joint, known, lines, lowest, group, first[b], first[b + 1])
                    # By chance, each degree of freedom gains a little less than a bit.
                    surplus = gain - max(2 * (first[b + 1] - first[b]) - 1, 0) * (lines - 1)
                    if surplus > best + 1e-9:
                        best, best_group = surplus, group
    return best, best_group


@subroutine
def pair_gain(
    joint: np.ndarray, known: np.ndarray, lines: int, low: int, high: int, start: int, end: int
) -> float:
    """The gain of splitting off the groups `low` to `high`, then by each from `start` to `end`."""
    gain, whole = 0.0, 0.0
    for line in range(lines):
        weight = 0.0
        for other in range(start, end):
            weight += joint[line, other, other]
        gain, whole = gain - xlogx(weight, known), whole + weight
    for other in range(start, end):
        left, right = 0.0, 0.0
        for line in range(lines):
            inside = 0.0
            for group in range(low, high + 1):
                inside += joint[line, max(group, other), min(group, other)]
            outside = joint[line, other, other] - inside
            gain += xlogx(inside, known) + xlogx(outside, known)
            left, right = left + inside, right + outside
        gain -= xlogx(left, known) + xlogx(right, known)
    return gain + xlogx(whole, known)
