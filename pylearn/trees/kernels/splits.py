"""Scoring the splits of a node by information gain, from its contingency tables.

A two-way split is a cut in some arrangement of an attribute's slots. Ranks keep their order, with
the gaps at one end or the other. Nominal values are sorted by their share of one class, which for
two classes is known to hold the best subset; values with equal shares stay together, so their
names never matter.
"""

from __future__ import annotations

import math

import numpy as np

from pylearn.trees.kernels.arrays import GAP, TIE, Policy, Scores, Tally
from pylearn.trees.kernels.compiler import subroutine


@subroutine
def xlogx(x: float, known: np.ndarray) -> float:
    whole = int(x)
    return known[whole] if whole == x and whole < len(known) else x * math.log2(max(x, 1e-300))


@subroutine
def total(counts: np.ndarray, classes: int) -> float:
    weight = 0.0
    for column in range(classes):
        weight += counts[column]
    return weight


@subroutine
def information(counts: np.ndarray, classes: int, known: np.ndarray) -> float:
    """The entropy of the classes, times their weight."""
    bits = xlogx(total(counts, classes), known)
    for column in range(classes):
        bits -= xlogx(counts[column], known)
    return bits


@subroutine
def score_multiway(tally: Tally, scores: Scores, attribute: int, classes: int) -> None:
    """Score the split that gives each value a branch."""
    gain = information(tally.totals, classes, tally.xlogx)
    spread = xlogx(total(tally.totals, classes), tally.xlogx)
    for slot in range(tally.offset[attribute], tally.offset[attribute + 1]):
        gain -= information(tally.table[slot], classes, tally.xlogx)
        spread -= xlogx(total(tally.table[slot], classes), tally.xlogx)
    scores.gain[attribute], scores.price[attribute], scores.spread[attribute] = gain, 0.0, spread


@subroutine
def arrange(tally: Tally, attribute: int, classes: int, ordered: bool, way: int) -> int:
    """List the occupied slots in `tally.order` in the `way`-th order, and return their number."""
    order, keys = tally.order, tally.keys
    table = tally.table[tally.offset[attribute] : tally.offset[attribute + 1]]
    occupied = 0
    for place in range(len(table)):
        slot = place + way if ordered else place
        slot = GAP if slot == len(table) else slot
        weight = total(table[slot], classes)
        if weight > 0:
            order[occupied] = slot
            keys[occupied] = place if ordered else table[slot, way] / weight
            occupied += 1
    stride = 0 if ordered else occupied // 2
    while stride:  # Shell's sort, since numba is slow to compile its own
        for next_place in range(stride, occupied):
            slot, key, place = order[next_place], keys[next_place], next_place
            while place >= stride and keys[place - stride] > key:
                order[place], keys[place] = order[place - stride], keys[place - stride]
                place -= stride
            order[place], keys[place] = slot, key
        stride = 1 if stride == 2 else stride * 5 // 11
    return occupied


@subroutine
def sweep(
    tally: Tally, attribute: int, classes: int, occupied: int, min_leaf: float
) -> tuple[float, int, float]:
    """The best cut of `tally.order`: the information left, the slots before it, their weight."""
    left, totals, known = tally.left, tally.totals, tally.xlogx
    whole, weight = total(totals, classes), 0.0
    for column in range(classes):
        left[column] = 0.0
    best = (math.inf, 0, 0.0)
    for cut in range(1, occupied):
        slot, bits = tally.offset[attribute] + tally.order[cut - 1], 0.0
        for column in range(classes):
            weight += tally.table[slot, column]
            left[column] += tally.table[slot, column]
            bits -= xlogx(left[column], known) + xlogx(totals[column] - left[column], known)
        bits += xlogx(weight, known) + xlogx(whole - weight, known)
        allowed = min(weight, whole - weight) > min_leaf
        if bits < best[0] - TIE * whole and allowed and tally.keys[cut] > tally.keys[cut - 1] + TIE:
            best = (bits, cut, weight)
    return best


@subroutine
def score_two_way(
    tally: Tally, scores: Scores, attribute: int, classes: int, ordered: bool, policy: Policy
) -> tuple[int, int]:
    """Score the attribute's best threshold or subset. Return its arrangement and its cut."""
    gaps = total(tally.table[tally.offset[attribute] + GAP], classes) > 0
    ways = 1 + gaps if ordered else (1 if classes == 2 else classes)
    whole, known = total(tally.totals, classes), tally.xlogx
    least, best_way, best_cut, left, occupied = math.inf, 0, 0, 0.0, 0
    for way in range(ways):
        occupied = arrange(tally, attribute, classes, ordered, way)
        bits, cut, weight = sweep(tally, attribute, classes, occupied, policy.min_leaf)
        if bits < least - TIE * whole:
            least, best_way, best_cut, left = bits, way, cut, weight
    scores.gain[attribute] = math.nan
    if best_cut:
        scores.gain[attribute] = information(tally.totals, classes, known) - least
        scores.spread[attribute] = (
            xlogx(whole, known) - xlogx(left, known) - xlogx(whole - left, known)
        )
        # There are 2^(n-1) - 1 ways to group n values in two, and n - 1 places to cut n ranks.
        scores.price[attribute] = (
            math.log2((occupied - 1) * ways)
            if ordered
            else occupied - 1 + math.log2(1 - 0.5 ** (occupied - 1))
        )
    return best_way, best_cut


@subroutine
def choose(scores: Scores, weight: float, ratio: bool) -> int:
    """The attribute with the best net gain, or -1 if none splits. The earlier one wins a tie.

    By gain ratio, only attributes whose net gain is positive and at least average compete, so that
    a split cannot win just by being lopsided.
    """
    best, best_net, positive, positives = -1, -math.inf, 0.0, 0
    for attribute in range(len(scores.gain)):
        net = (scores.gain[attribute] - scores.price[attribute]) / weight
        if net > best_net + TIE:
            best, best_net = attribute, net
        if net > TIE:
            positive, positives = positive + net, positives + 1
    if ratio and positives:
        best_ratio = 0.0
        for attribute in range(len(scores.gain)):
            net = (scores.gain[attribute] - scores.price[attribute]) / weight
            if net > max(TIE, positive / positives - TIE):
                gain_ratio = net * weight / max(scores.spread[attribute], TIE)
                if gain_ratio > best_ratio + TIE:
                    best, best_ratio = attribute, gain_ratio
    return best
