"""Choosing a node's test, once its contingency tables are filled."""

from __future__ import annotations

import math

import numpy as np

from pylearn.trees.kernels.arrays import (
    GAP,
    LEAF,
    RANGES,
    Growth,
    Policy,
    Sample,
    Scores,
    Sweep,
    Tally,
)
from pylearn.trees.kernels.compiler import subroutine
from pylearn.trees.kernels.counting import recount, shift_to_fit
from pylearn.trees.kernels.division import route_each_value, route_two_ways
from pylearn.trees.kernels.lookahead import look_ahead
from pylearn.trees.kernels.splits import (
    arrange,
    best_attribute,
    best_two_way,
    multiway_information,
    xlogx,
)

SPARSE = 16  # values are not grouped at a node that has less than a row for so many of them
DOUBT = 2  # a gain of up to so many times its price may be luck


@subroutine
def choose_test(growth: Growth, node: int, lines: int, weight: float, information: float) -> None:
    """Give a node its attribute and its routes, unless it should stay a leaf."""
    sample, policy, tally, sweep, scores, pairs, nodes, _ = growth
    routes = growth.routes[nodes.first_route[node] :]
    score(sample, policy, tally, sweep, scores, lines, weight, information)
    above = node
    while policy.multiway and above > 0:  # an attribute is tested once a path
        above = nodes.parent[above]
        scores.gain[nodes.attribute[above]] = math.nan
    for traced in range(nodes.gains.shape[1]):
        nodes.gains[node, traced] = scores.gain[traced]
    attribute = best_attribute(scores, weight, policy.ratio)
    if attribute == LEAF:
        return
    if policy.multiway:
        nodes.attribute[node] = attribute
        nodes.branches[node] = route_each_value(tally, routes, attribute)
        return

    # A two-way split should gain more than it takes to name it. If in doubt, look ahead.
    rows, min_leaf = sample.rows[nodes.start[node] : nodes.end[node]], policy.min_leaf
    gain, price = scores.gain[attribute], scores.price[attribute] + math.log2(len(scores.gain))
    stalled, occupied, cut = information >= policy.stalled * weight, 0, 0
    if gain <= DOUBT * price and weight >= policy.heavy and nodes.blind[node] < policy.pairs:
        triples = stalled and weight >= policy.triples and nodes.blind[node] == 0
        to_beat = 2 * max(gain - price, 0.0)  # two levels of tests against one
        found = look_ahead(sample, tally, sweep, pairs, rows, lines, min_leaf, triples, to_beat)
        if found[0] != LEAF:
            attribute, occupied, cut, price = found
    if not cut:
        nodes.blind[node] += gain <= price
        hopeful = weight <= policy.light or (stalled and nodes.blind[node] <= policy.patience)
        if gain <= price and not hopeful:
            return
        occupied, cut = exact_cut(sample, tally, sweep, rows, lines, attribute, min_leaf)
    ordered, order = sample.ordered[attribute], sweep.order[:occupied]
    nodes.below[node] = route_two_ways(tally, routes, attribute, ordered, order, cut)
    nodes.attribute[node], nodes.branches[node], nodes.price[node] = attribute, 2, price


@subroutine
def score(
    sample: Sample,
    policy: Policy,
    tally: Tally,
    sweep: Sweep,
    scores: Scores,
    lines: int,
    weight: float,
    information: float,
) -> None:
    """Score the best split of every attribute."""
    known = sweep.xlogx
    for a in range(len(sample.sizes)):
        ordered, remaining = sample.ordered[a], math.inf
        if policy.multiway:
            remaining = multiway_information(tally, known, a, lines)
        elif ordered or sample.sizes[a] <= SPARSE * weight:
            best = best_two_way(tally, sweep, a, ordered, lines, policy.min_leaf)
            remaining, scores.price[a], left, _, _ = best
            scores.spread[a] = (
                xlogx(weight, known) - xlogx(left, known) - xlogx(weight - left, known)
            )
        scores.gain[a] = information - remaining if remaining < math.inf else math.nan


@subroutine
def exact_cut(
    sample: Sample,
    tally: Tally,
    sweep: Sweep,
    rows: np.ndarray,
    lines: int,
    attribute: int,
    min_leaf: float,
) -> tuple[int, int]:
    """Arrange the slots for the attribute's best split, and return their number and the cut.

    While slots are ranges of ranks, the two beside the cut are counted again in finer ones.
    """
    ordered, first = sample.ordered[attribute], tally.offset[attribute]
    while True:
        _, _, _, way, cut = best_two_way(tally, sweep, attribute, ordered, lines, min_leaf)
        occupied = arrange(tally, sweep, attribute, ordered, way)
        before, after = sweep.order[cut - 1] - first, sweep.order[cut] - first
        shift = tally.shift[attribute]
        finer = shift_to_fit((after - before + 1) << shift, RANGES - 2)
        if min(before, after) == GAP or finer >= shift:
            return occupied, cut
        tally.base[attribute] += ((before - 1) << shift) - (1 << finer)
        tally.shift[attribute] = finer
        recount(sample, tally, rows, lines, attribute)
