"""Top-down induction: take an open node, choose its test, and share out its rows."""

from __future__ import annotations

import math

import numpy as np

from pylearn.trees.kernels.arrays import (
    GAP,
    LEAF,
    RANGES,
    Growth,
    Nodes,
    Policy,
    Sample,
    Scores,
    Sweep,
    Tally,
)
from pylearn.trees.kernels.compiler import Kernel, subroutine
from pylearn.trees.kernels.counting import count, fit_ranges, recount, select_classes, shift_to_fit
from pylearn.trees.kernels.division import divide, route_each_value, route_two_ways
from pylearn.trees.kernels.lookahead import look_ahead
from pylearn.trees.kernels.splits import (
    arrange,
    best_two_way,
    choose,
    multiway_information,
    weight_and_information,
    xlogx,
)

SPARSE = 16  # values are not grouped at a node that has less than a row for so many of them
DOUBT = 2  # a gain of up to so many times its price may be luck


@Kernel
def grow(
    growth: Growth, oldest: int, n_nodes: int, n_routes: int, budget: int
) -> tuple[int, int, int]:
    """Expand nodes from `oldest` on, until none is open, room runs out or `budget` rows are seen.

    After a lopsided split the larger child comes next: its tables are its parent's, less the few
    rows of its sibling.
    """
    sample, policy, tally, sweep, _, _, nodes, routes = growth
    most = len(sweep.order)  # branches or routes, for one node
    node, lines, counted = 0, 0, 0.0
    while oldest < n_nodes <= len(nodes.parent) - most and n_routes <= len(routes) - most:
        if node == 0 and budget <= 0:
            break
        inherits, node = node > 0, node or oldest
        nodes.first_child[node], nodes.first_route[node] = n_nodes, n_routes
        weight, information = weight_and_information(nodes.counts[node], sweep.xlogx)
        if information > 0 and nodes.depth[node] < policy.max_depth:
            rows = sample.rows[nodes.start[node] : nodes.end[node]]
            budget -= len(rows)
            if inherits:
                inherit(sample, tally, nodes, node, rows, lines)
            else:
                lines, counted = select_classes(tally, nodes.counts[node]), weight
                fit_ranges(sample, tally, rows, sample.ranged)
                count(sample, tally, rows, lines, 1.0)
            choose_test(growth, node, lines, weight, information)
        attribute, parent, node = nodes.attribute[node], node, 0
        if attribute != LEAF:
            divide(sample, nodes, routes[n_routes:], parent)
            for child in range(n_nodes, n_nodes + 2 * (not policy.multiway)):
                share, _ = weight_and_information(nodes.counts[child], sweep.xlogx)
                if share > 0.6 * weight and share > counted / 4:  # below that, ranges are too wide
                    node = child
            n_nodes += nodes.branches[parent]
            n_routes += 3 if sample.ordered[attribute] else sample.sizes[attribute]
        while oldest < n_nodes and nodes.first_child[oldest]:
            oldest += 1
    return oldest, n_nodes, n_routes


@subroutine
def inherit(
    sample: Sample, tally: Tally, nodes: Nodes, node: int, rows: np.ndarray, lines: int
) -> None:
    """Turn the tables of a node's parent into its own."""
    parent = nodes.parent[node]
    sibling = 2 * nodes.first_child[parent] + 1 - node
    tested = nodes.attribute[parent]
    zoomed = sample.ordered[tested] and sample.sizes[tested] > RANGES
    if zoomed:  # for now, one range that any rank falls in
        tally.base[tested], tally.shift[tested] = 1, 62
    count(sample, tally, sample.rows[nodes.start[sibling] : nodes.end[sibling]], lines, -1.0)
    if zoomed:
        fit_ranges(sample, tally, rows, nodes.attribute[parent : parent + 1])
        recount(sample, tally, rows, lines, tested)


@subroutine
def choose_test(growth: Growth, node: int, lines: int, weight: float, information: float) -> None:
    """Give a node its attribute and its routes, unless it should stay a leaf."""
    sample, policy, tally, sweep, scores, pairs, nodes, _ = growth
    routes = growth.routes[nodes.first_route[node] :]
    rows = sample.rows[nodes.start[node] : nodes.end[node]]
    score(sample, policy, tally, sweep, scores, lines, weight, information)
    above = node
    while policy.multiway and above > 0:  # an attribute is tested once a path
        above = nodes.parent[above]
        scores.gain[nodes.attribute[above]] = math.nan
    for traced in range(nodes.gains.shape[1]):
        nodes.gains[node, traced] = scores.gain[traced]
    attribute = choose(scores, weight, policy.ratio)
    if attribute == LEAF:
        return
    if policy.multiway:
        nodes.attribute[node] = attribute
        nodes.branches[node] = route_each_value(tally, routes, attribute)
        return

    price, occupied, cut = scores.price[attribute] + math.log2(len(scores.gain)), 0, 0
    gain, stalled = scores.gain[attribute], information >= policy.stalled * weight
    if gain <= DOUBT * price and weight >= policy.heavy and nodes.blind[node] < policy.pairs:
        triples = stalled and nodes.blind[node] < policy.triples
        to_beat = 2 * max(gain - price, 0.0)  # two levels of tests against one
        found = look_ahead(
            sample, tally, sweep, pairs, rows, lines, policy.min_leaf, triples, to_beat
        )
        if found[0] != LEAF:
            attribute, occupied, cut, price = found
    if gain <= price and not cut:
        nodes.blind[node] += 1
        if weight > policy.light and not (stalled and nodes.blind[node] <= policy.patience):
            return
    if not cut:
        occupied, cut = exact_cut(sample, tally, sweep, rows, lines, attribute, policy.min_leaf)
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
