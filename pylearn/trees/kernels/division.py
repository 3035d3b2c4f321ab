"""Giving a node its routes, and sharing out its rows among its children.

A test has outcomes: a nominal attribute's codes, or GAP, BELOW and ABOVE for a threshold. A node's
routes give the branch for each outcome.
"""

from __future__ import annotations

import numpy as np
from numpy import uintp

from pylearn.trees.kernels.arrays import ABOVE, BELOW, GAP, LEAF, STOP, Nodes, Sample, Tally
from pylearn.trees.kernels.compiler import subroutine
from pylearn.trees.kernels.counting import row_at, weight_of


@subroutine
def route_each_value(tally: Tally, routes: np.ndarray, attribute: int) -> int:
    """Give each value a branch, and the gaps one more if the node has any. Return how many."""
    values = tally.offset[attribute + 1] - tally.offset[attribute] - 1
    for value in range(values):
        routes[1 + value] = value
    gaps = tally.mass[tally.offset[attribute] + GAP] > 0
    routes[GAP] = values if gaps else STOP
    return values + gaps


@subroutine
def route_two_ways(
    tally: Tally, routes: np.ndarray, attribute: int, ordered: bool, order: np.ndarray, cut: int
) -> int:
    """Send the slots `order[:cut]` one way and the others the other. Absent outcomes go with most.

    Returns the last code below the threshold, if there is one.
    """
    first, lead = tally.offset[attribute], 0.0
    for place in range(len(order)):
        lead += tally.mass[order[place]] * (1 if place < cut else -1)
    for outcome in range(3 if ordered else tally.offset[attribute + 1] - first):
        routes[outcome] = lead < 0
    for place in range(len(order)):
        if not ordered or order[place] - first == GAP:
            routes[order[place] - first] = place >= cut
    if ordered:
        routes[BELOW], routes[ABOVE] = 0, 1
    last = order[cut - 1] - first
    return GAP if last == GAP else tally.base[attribute] + (last << tally.shift[attribute]) - 1


@subroutine
def divide(sample: Sample, nodes: Nodes, routes: np.ndarray, node: int) -> None:
    """Make the node's children, and sort its rows among them by its routes."""
    attribute, first, start = nodes.attribute[node], nodes.first_child[node], nodes.start[node]
    for child in range(first, first + nodes.branches[node]):
        nodes.parent[child], nodes.depth[child] = node, nodes.depth[node] + 1
        nodes.attribute[child], nodes.blind[child] = LEAF, nodes.blind[node]
    rows, spare = sample.rows[start : nodes.end[node]], sample.spare_rows
    ordered, cut = sample.ordered[attribute], int(nodes.below[node])
    below, above = GAP, sample.sizes[attribute]
    two_way, n_left, n_right = nodes.branches[node] == 2, 0, 0
    for place in range(len(rows)):
        row = row_at(sample.codes, sample.labels, rows, place)
        code = int(sample.codes[row, uintp(attribute)])
        below, above = max(below, code * (code <= cut)), min(above, code + above * (code <= cut))
        branch = routes[uintp((code != GAP) + (code > cut) if ordered else code)]
        child = uintp(first + branch)
        nodes.counts[child, uintp(sample.labels[row])] += weight_of(sample.weights, row)
        rows[uintp(n_left)] = spare[uintp(n_right)] = row
        n_left, n_right = n_left + (branch == 0), n_right + (branch != 0)
        if not two_way:
            nodes.end[child] += 1
    nodes.below[node], nodes.above[node] = below, above

    # The first child's rows are in place. The others' wait in `spare`.
    nodes.start[first], nodes.end[first] = start, start + n_left
    if two_way:
        nodes.start[first + 1], nodes.end[first + 1] = start + n_left, nodes.end[node]
        for place in range(n_right):
            rows[uintp(n_left + place)] = spare[place]
        return
    start += n_left
    for later in range(first + 1, first + nodes.branches[node]):
        nodes.start[later], nodes.end[later], start = start, start, start + nodes.end[later]
    for place in range(n_right):
        later = first + routes[sample.codes[spare[place], attribute]]
        sample.rows[nodes.end[later]] = spare[place]
        nodes.end[later] += 1
