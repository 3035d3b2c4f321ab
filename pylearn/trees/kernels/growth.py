"""Top-down induction: take the next open node, choose its test, and share out its rows."""

from __future__ import annotations

import math

from pylearn.trees.kernels.arrays import BUCKETS, GAP, LEAF, TIE, Growth
from pylearn.trees.kernels.compiler import Kernel, subroutine
from pylearn.trees.kernels.counting import count, fit_ranges, select_classes, shift_to_fit
from pylearn.trees.kernels.division import divide, route_each_value, route_two_ways
from pylearn.trees.kernels.splits import (
    arrange,
    choose,
    information,
    score_multiway,
    score_two_way,
    total,
)

MAX_TRIAL_VALUES = 8  # looking ahead tries each value of an attribute that has no more than this
SPARSE = 16  # values are not grouped at a node that has less than a row for so many of them


@Kernel
def grow(growth: Growth, node: int, n_nodes: int, n_routes: int, rows: int) -> tuple[int, int, int]:
    """Expand nodes from `node` on, until none is open, room runs out or `rows` have been seen."""
    sample, nodes = growth.sample, growth.nodes
    most = len(growth.tally.order)  # branches or routes, for one node
    room = len(nodes.parent) - most, len(growth.routes) - most
    while node < n_nodes <= room[0] and n_routes <= room[1] and rows > 0:
        nodes.first_child[node], nodes.first_route[node] = n_nodes, n_routes
        expand(growth, node)
        attribute = nodes.attribute[node]
        if attribute != LEAF:
            n_nodes += nodes.branches[node]
            n_routes += 3 if sample.ordered[attribute] else sample.sizes[attribute]
        rows -= nodes.end[node] - nodes.start[node]
        node += 1
    return node, n_nodes, n_routes


@subroutine
def expand(growth: Growth, node: int) -> None:
    """Split a node by its best test, or leave it a leaf."""
    policy, tally, scores, nodes = growth.policy, growth.tally, growth.scores, growth.nodes
    if nodes.depth[node] >= policy.max_depth:
        return
    attribute, classes = survey(growth, node)
    if attribute == LEAF:
        return
    for traced in range(nodes.gains.shape[1]):
        nodes.gains[node, traced] = scores.gain[traced]
    weight, surplus = total(tally.totals, classes), surplus_of(growth, attribute)
    nodes.price[node] = scores.gain[attribute] - surplus
    if surplus <= 0:
        stalled = information(tally.totals, classes, tally.xlogx) >= policy.stalled * weight
        nodes.blind[node] += 1
        if stalled and weight >= policy.heavy and nodes.blind[node] <= policy.look_aheads:
            if look_ahead(growth, node):
                return
            nodes.attribute[node] = LEAF
            survey(growth, node)
        if weight > policy.light and not (stalled and nodes.blind[node] <= policy.patience):
            return
    if growth.sample.ordered[attribute] or not policy.multiway:
        occupied, cut = best_cut(growth, node, attribute, classes)
        branches = route_two_ways(growth, node, attribute, classes, occupied, cut)
    else:
        branches = route_each_value(growth, node, attribute, classes)
    divide(growth, node, attribute, branches)


@subroutine
def survey(growth: Growth, node: int) -> tuple[int, int]:
    """Score every attribute at a node. Return the best, or LEAF, and the number of classes."""
    sample, policy, tally, scores, nodes, _ = growth
    classes = select_classes(tally, nodes.counts[node])
    if classes < 2:
        return LEAF, classes
    rows, weight = sample.rows[nodes.start[node] : nodes.end[node]], total(tally.totals, classes)
    attributes = len(sample.sizes)
    fit_ranges(sample, tally, rows)
    count(sample, tally, rows, classes, attributes - attributes, attributes)
    for attribute in range(attributes):
        ordered = sample.ordered[attribute]
        if policy.multiway and not ordered:
            score_multiway(tally, scores, attribute, classes)
        elif ordered or sample.sizes[attribute] <= SPARSE * weight:
            score_two_way(tally, scores, attribute, classes, ordered, policy)
        else:
            scores.gain[attribute] = math.nan
    while policy.multiway and node > 0:  # an attribute is tested once a path
        node = nodes.parent[node]
        scores.gain[nodes.attribute[node]] = math.nan
    return choose(scores, weight, policy.ratio), classes


@subroutine
def surplus_of(growth: Growth, attribute: int) -> float:
    """The bits that an attribute's best split gains, beyond those that it takes to name it."""
    scores = growth.scores
    return scores.gain[attribute] - scores.price[attribute] - math.log2(len(scores.gain))


@subroutine
def best_cut(growth: Growth, node: int, attribute: int, classes: int) -> tuple[int, int]:
    """Arrange the slots for the attribute's best split, and return their number and the cut.

    While slots are ranges of ranks, the two beside the cut are counted again in finer ones.
    """
    sample, policy, tally, scores, nodes, _ = growth
    ordered = sample.ordered[attribute]
    while True:
        way, cut = score_two_way(tally, scores, attribute, classes, ordered, policy)
        occupied = arrange(tally, attribute, classes, ordered, way)
        before, after, shift = tally.order[cut - 1], tally.order[cut], tally.shift[attribute]
        finer = shift_to_fit((after - before + 1) << shift, BUCKETS - 2)
        if GAP in (before, after) or finer >= shift:
            return occupied, cut
        tally.base[attribute] += ((before - 1) << shift) - (1 << finer)
        tally.shift[attribute] = finer
        rows = sample.rows[nodes.start[node] : nodes.end[node]]
        count(sample, tally, rows, classes, attribute, attribute + 1)


@subroutine
def look_ahead(growth: Growth, node: int) -> bool:
    """Find the split that pays best together with the splits under it, as parity needs."""
    sample, nodes = growth.sample, growth.nodes
    best, best_attribute, best_trial, trials = -math.inf, LEAF, 0, 0
    for attribute in range(len(sample.sizes)):
        for trial in range(1 if sample.ordered[attribute] else MAX_TRIAL_VALUES):
            if not try_split(growth, node, attribute, trial):
                break
            trials += 1
            surplus = information(nodes.counts[node], nodes.counts.shape[1], growth.tally.xlogx)
            for child in range(nodes.first_child[node], nodes.first_child[node] + 2):
                surplus -= information(
                    nodes.counts[child], nodes.counts.shape[1], growth.tally.xlogx
                )
                following, _ = survey(growth, child)
                if following != LEAF:
                    surplus += max(0.0, surplus_of(growth, following))
            if surplus > best + TIE * (nodes.end[node] - nodes.start[node]):
                best, best_attribute, best_trial = surplus, attribute, trial
    if best <= growth.policy.knob2 * math.log2(max(trials, 2)):
        return False
    nodes.price[node] = math.log2(trials)
    return try_split(growth, node, best_attribute, best_trial)


@subroutine
def try_split(growth: Growth, node: int, attribute: int, trial: int) -> bool:
    """Split a node at an ordered attribute's median, or between one value and the others."""
    sample, policy, tally, _, nodes, _ = growth
    rows, ordered = sample.rows[nodes.start[node] : nodes.end[node]], sample.ordered[attribute]
    classes = select_classes(tally, nodes.counts[node])
    fit_ranges(sample, tally, rows)
    count(sample, tally, rows, classes, attribute, attribute + 1)
    occupied = arrange(tally, attribute, classes, ordered, trial - trial)
    if occupied < 2 or trial >= (occupied if occupied > 2 else 1):
        return False
    if not ordered and occupied > MAX_TRIAL_VALUES:
        return False
    order, table = tally.order, tally.table[tally.offset[attribute] :]
    order[0], order[trial] = order[trial], order[0]
    weight, left, cut = total(tally.totals, classes), total(table[order[0]], classes), 1
    while ordered and cut < occupied - 1 and 2 * left + total(table[order[cut]], classes) < weight:
        left += total(table[order[cut]], classes)
        cut += 1
    if min(left, weight - left) <= policy.min_leaf:
        return False
    divide(growth, node, attribute, route_two_ways(growth, node, attribute, classes, occupied, cut))
    return True
