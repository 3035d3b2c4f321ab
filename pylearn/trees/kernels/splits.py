"""Scoring the splits of a node by information gain, from its contingency tables.

A two-way split is a cut in some arrangement of an attribute's slots. Ranks keep their order, with
the gaps at one end or the other. Nominal values are sorted by their share of one class, which for
two classes is known to hold the best subset; values with equal shares stay together, so their
names do not matter. Only if all the shares are equal are they parted, as a last resort.
"""

from __future__ import annotations

import math

import numpy as np
from numpy import uintp

from pylearn.trees.kernels.arrays import GAP, LEAF, TIE, Scores, Sweep, Tally
from pylearn.trees.kernels.compiler import subroutine

MANY_VALUES, TOP = 64, 3  # so many values are sorted by only the commonest few classes


@subroutine
def xlogx(x: float, known: np.ndarray) -> float:
    whole = int(x)
    return known[uintp(whole)] if whole == x and whole < len(known) else x * math.log2(x)


@subroutine
def weight_and_information(totals: np.ndarray, known: np.ndarray) -> tuple[float, float]:
    """The sum of the classes' weights, and their entropy times that sum."""
    weight, bits = 0.0, 0.0
    for part in totals:
        weight, bits = weight + part, bits - xlogx(part, known)
    return weight, bits + xlogx(weight, known)


@subroutine
def multiway_information(tally: Tally, known: np.ndarray, attribute: int, lines: int) -> float:
    """The information left if each value gets a branch."""
    bits = 0.0
    for slot in range(tally.offset[attribute], tally.offset[attribute + 1]):
        if tally.mass[slot] > 0:
            bits += xlogx(tally.mass[slot], known)
            for line in range(lines):
                bits -= xlogx(tally.table[line, slot], known)
    return bits


@subroutine
def arrange(tally: Tally, sweep: Sweep, attribute: int, ordered: bool, way: int) -> int:
    """List the occupied slots in `sweep.order`, and return their number.

    For ranks, `way` 0 puts the gaps first and 1 last. For values, it is the line to sort by.
    """
    order, keys, first = sweep.order, sweep.keys, tally.offset[attribute]
    gaps_last = ordered and way == 1
    occupied = 0
    for slot in range(first + gaps_last, tally.offset[attribute + 1]):
        order[uintp(occupied)] = slot
        occupied += tally.mass[uintp(slot)] > 0
    order[occupied] = first + GAP
    if ordered:
        return occupied + gaps_last
    for place in range(occupied):
        keys[place] = tally.table[way, uintp(order[place])] / tally.mass[uintp(order[place])]
    stride = occupied // 4 + 1
    while stride:  # Shell's sort, since numba is slow to compile its own
        for next_place in range(stride, occupied):
            slot, key, place = order[next_place], keys[next_place], next_place
            while place >= stride and keys[uintp(place - stride)] > key:
                order[place], keys[place] = order[place - stride], keys[place - stride]
                place -= stride
            order[place], keys[place] = slot, key
        stride = 1 if stride == 2 else stride * 5 // 11
    return occupied


@subroutine
def best_two_way(
    tally: Tally, sweep: Sweep, attribute: int, ordered: bool, lines: int, min_leaf: float
) -> tuple[float, float, float, int, int]:
    """The attribute's best threshold or subset.

    Returns the information left (infinite if there is no split), the bits that name the split, the
    weight of its left side, its arrangement, and how many slots lie before the cut.
    """
    left, keys, known, whole = sweep.left, sweep.keys, sweep.xlogx, 0.0
    for line in range(lines):
        whole += tally.totals[line]
    gaps = tally.mass[tally.offset[attribute] + GAP] > 0
    ways = 1 + gaps if ordered else (1 if lines == 2 else lines)
    least, best_weight, best_way, best_cut, cuts = math.inf, 0.0, 0, 0, 0
    for way in range(ways):
        if cuts > MANY_VALUES and not ordered and heavier_lines(tally.totals, lines, way) >= TOP:
            continue
        cuts, weight = arrange(tally, sweep, attribute, ordered, way) - 1, 0.0
        for line in range(lines):
            left[line] = 0.0
        for place in range(cuts):
            slot = uintp(sweep.order[place])
            weight += tally.mass[slot]
            bits = xlogx(weight, known) + xlogx(whole - weight, known)
            for line in range(lines):
                left[line] += tally.table[line, slot]
                bits -= xlogx(left[line], known) + xlogx(tally.totals[line] - left[line], known)
            better = bits < least - TIE * whole and min(weight, whole - weight) > min_leaf
            if better and (ordered or keys[place] < keys[place + 1] or keys[0] == keys[cuts]):
                least, best_weight, best_way, best_cut = bits, weight, way, place + 1
    if ordered:
        return least, math.log2(max(cuts * ways, 1)), best_weight, best_way, best_cut
    # With n places to cut, there are 2^n - 1 ways to put values in two groups. A value with one row
    # always fits its group and is no evidence, so beyond a few such values each is charged twice.
    single = 0
    for place in range(cuts + 1):
        single += tally.mass[uintp(sweep.order[place])] <= 1
    price = cuts + math.log2(1 - 0.5 ** max(cuts, 1)) + max(single - 2, 0)
    return least, price, best_weight, best_way, best_cut


@subroutine
def heavier_lines(totals: np.ndarray, lines: int, line: int) -> int:
    """How many lines weigh more than this one, or as much and come before it."""
    heavier = 0
    for other in range(lines):
        heavier += totals[other] > totals[line] or (totals[other] == totals[line] and other < line)
    return heavier


@subroutine
def best_attribute(scores: Scores, weight: float, ratio: bool) -> int:
    """The attribute with the best net gain, or LEAF if none splits. The earlier one wins a tie.

    By gain ratio, only attributes whose net gain is positive and at least average compete, so that
    a split cannot win just by being lopsided.
    """
    best, best_net, positive, positives, tie = LEAF, -math.inf, 0.0, 0, TIE * weight
    for attribute in range(len(scores.gain)):
        net = scores.gain[attribute] - scores.price[attribute]
        if scores.gain[attribute] <= tie:
            net = -1e300  # the last resort
        if net > best_net + tie:
            best, best_net = attribute, net
        if net > tie:
            positive, positives = positive + net, positives + 1
    best_ratio = 0.0
    for attribute in range(len(scores.gain) if ratio and positives else 0):
        net = scores.gain[attribute] - scores.price[attribute]
        if net > max(tie, positive / positives - tie):
            gain_ratio = net / max(scores.spread[attribute], tie)
            if gain_ratio > best_ratio + TIE:
                best, best_ratio = attribute, gain_ratio
    return best
