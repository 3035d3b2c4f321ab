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

    # The first child's rows move to the front, and the others' wait in `spare`.
    rows, spare = sample.rows[start : nodes.end[node]], sample.spare_rows
    ordered, cut = sample.ordered[attribute], int(nodes.below[node])
    below, above, n_first, n_others = GAP, sample.sizes[attribute], 0, 0
    for place in range(len(rows)):
        row = row_at(sample.codes, sample.labels, rows, place)
        code = int(sample.codes[row, uintp(attribute)])
        below, above = max(below, code * (code <= cut)), min(above, code + above * (code <= cut))
        branch = routes[uintp((code != GAP) + (code > cut) if ordered else code)]
        label = uintp(sample.labels[row])
        nodes.counts[uintp(first + branch), label] += weight_of(sample.weights, row)
        rows[uintp(n_first)] = spare[uintp(n_others)] = row
        n_first, n_others = n_first + (branch == 0), n_others + (branch != 0)
    nodes.below[node], nodes.above[node] = below, above
    nodes.start[first], nodes.end[first] = start, start + n_first
    if nodes.branches[node] == 2:
        nodes.start[first + 1], nodes.end[first + 1] = start + n_first, nodes.end[node]
        for place in range(n_others):
            rows[uintp(n_first + place)] = spare[place]
    else:
        deal(sample, nodes, routes, node, spare[:n_others])


@subroutine
def deal(sample: Sample, nodes: Nodes, routes: np.ndarray, node: int, rows: np.ndarray) -> None:
    """Sort the rows of a node's later children among them, by counting."""
    attribute, first = nodes.attribute[node], nodes.first_child[node]
    for row in rows:
        nodes.end[first + routes[sample.codes[row, attribute]]] += 1
    start = nodes.end[first]
    for child in range(first + 1, first + nodes.branches[node]):
        nodes.start[child], nodes.end[child], start = start, start, start + nodes.end[child]
    for row in rows:
        child = first + routes[sample.codes[row, attribute]]
        sample.rows[nodes.end[child]] = row
        nodes.end[child] += 1
