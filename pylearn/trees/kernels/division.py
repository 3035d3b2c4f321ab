"""Giving a node its test, and sharing out its rows among its children.

A test has outcomes: a nominal attribute's codes, or GAP, BELOW and ABOVE for a threshold. A node's
routes give the branch for each outcome.
"""

from __future__ import annotations

from pylearn.trees.kernels.arrays import ABOVE, BELOW, GAP, LEAF, STOP, Growth
from pylearn.trees.kernels.compiler import subroutine
from pylearn.trees.kernels.counting import weight_of
from pylearn.trees.kernels.splits import total


@subroutine
def route_each_value(growth: Growth, node: int, attribute: int, classes: int) -> int:
    """Give each value a branch, and the gaps one more if the node has any."""
    tally, routes = growth.tally, growth.routes[growth.nodes.first_route[node] :]
    values = growth.sample.sizes[attribute] - 1
    for value in range(values):
        routes[1 + value] = value
    gaps = total(tally.table[tally.offset[attribute] + GAP], classes) > 0
    routes[GAP] = values if gaps else STOP
    return values + gaps


@subroutine
def route_two_ways(
    growth: Growth, node: int, attribute: int, classes: int, occupied: int, cut: int
) -> int:
    """Send `tally.order[:cut]` one way and the rest the other. Absent outcomes go with most."""
    tally, routes = growth.tally, growth.routes[growth.nodes.first_route[node] :]
    ordered, left = growth.sample.ordered[attribute], 0.0
    for place in range(cut):
        left += total(tally.table[tally.offset[attribute] + tally.order[place]], classes)
    for outcome in range(3 if ordered else growth.sample.sizes[attribute]):
        routes[outcome] = 2 * left < total(tally.totals, classes) * (1 - 1e-12)
    for place in range(occupied):
        if not ordered or tally.order[place] == GAP:
            routes[tally.order[place]] = place >= cut
    if ordered:
        routes[BELOW], routes[ABOVE] = 0, 1
        last = tally.order[cut - 1]
        highest = tally.base[attribute] + (last << tally.shift[attribute]) - 1
        growth.nodes.below[node] = GAP if last == GAP else highest
    return 2


@subroutine
def divide(growth: Growth, node: int, attribute: int, branches: int) -> None:
    """Make the node's children, and sort its rows among them by its routes."""
    sample, nodes = growth.sample, growth.nodes
    routes, first = growth.routes[nodes.first_route[node] :], nodes.first_child[node]
    nodes.attribute[node], nodes.branches[node] = attribute, branches
    for child in range(first, first + branches):
        nodes.parent[child], nodes.depth[child] = node, nodes.depth[node] + 1
        nodes.attribute[child], nodes.blind[child], nodes.end[child] = LEAF, nodes.blind[node], 0
        for label in range(nodes.counts.shape[1]):
            nodes.counts[child, label] = 0.0

    start, end = nodes.start[node], nodes.end[node]
    ordered, cut = sample.ordered[attribute], nodes.below[node]
    below, above = GAP, sample.sizes[attribute]
    for place in range(start, end):
        row = sample.rows[place]
        code = int(sample.codes[row, attribute])
        below, above = max(below, code * (code <= cut)), min(above, code if code > cut else above)
        child = first + routes[(code != GAP) + (code > cut) if ordered else code]
        nodes.end[child] += 1
        nodes.counts[child, sample.labels[row]] += weight_of(sample.weights, row)
        sample.spare_rows[place] = row
    nodes.below[node], nodes.above[node] = below, above

    place = start
    for child in range(first, first + branches):
        size = nodes.end[child]
        nodes.start[child] = nodes.end[child] = place
        place += size
    for row in sample.spare_rows[start:end]:
        code = int(sample.codes[row, attribute])
        child = first + routes[(code != GAP) + (code > cut) if ordered else code]
        sample.rows[nodes.end[child]] = row
        nodes.end[child] += 1
