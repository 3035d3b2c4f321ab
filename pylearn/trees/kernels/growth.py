"""Top-down induction: take an open node, choose its test, and share out its rows.

After a lopsided split the larger child, the heir, comes next. Its tables are its parent's less the
few rows of its sibling, so they need not be counted again.
"""

from __future__ import annotations

import numpy as np

from pylearn.trees.kernels.arrays import LEAF, RANGES, Growth, Nodes, Sample, Tally
from pylearn.trees.kernels.choosing import choose_test
from pylearn.trees.kernels.compiler import Kernel, subroutine
from pylearn.trees.kernels.counting import count, fit_ranges, recount, select_classes
from pylearn.trees.kernels.division import divide
from pylearn.trees.kernels.splits import weight_and_information

LOPSIDED = 0.6  # the least share of its parent's weight that an heir has
DYNASTY = 32  # no more heirs follow each other, so that growing can always pause soon


@Kernel
def grow(
    growth: Growth, oldest: int, n_nodes: int, n_routes: int, budget: int
) -> tuple[int, int, int]:
    """Expand open nodes, `oldest` first, until room runs out or `budget` rows have been seen."""
    sample, policy, tally, sweep, _, _, nodes, routes = growth
    most = len(sweep.order)  # branches or routes, for one node
    heir, lines, counted = 0, 0, 0.0
    while oldest < n_nodes and (heir or budget > 0):
        if n_nodes + most > len(nodes.parent) or n_routes + most > len(routes):
            break
        node = heir or oldest
        nodes.first_child[node], nodes.first_route[node] = n_nodes, n_routes
        rows = sample.rows[nodes.start[node] : nodes.end[node]]
        weight, information = weight_and_information(nodes.counts[node], sweep.xlogx)
        if information > 0 and nodes.depth[node] < policy.max_depth:
            if heir:
                inherit(sample, tally, nodes, heir, rows, lines)
            else:
                lines, counted = select_classes(tally, nodes.counts[node]), weight
                fit_ranges(sample, tally, rows, sample.ranged)
                count(sample, tally, rows, lines, 1.0)
            choose_test(growth, node, lines, weight, information)
        heir, attribute = 0, nodes.attribute[node]
        if attribute != LEAF:
            divide(sample, nodes, routes[n_routes:], node)
            if not policy.multiway and (nodes.depth[node] + 1) % DYNASTY:
                # Ranges fitted to four times as many rows would be too wide.
                heir = heavier(nodes.counts, n_nodes, max(LOPSIDED * weight, counted / 4))
            n_nodes += nodes.branches[node]
            n_routes += 3 if sample.ordered[attribute] else sample.sizes[attribute]
        budget -= len(rows)
        while oldest < n_nodes and nodes.first_child[oldest]:
            oldest += 1
    return oldest, n_nodes, n_routes


@subroutine
def heavier(counts: np.ndarray, first: int, least: float) -> int:
    """Whichever of the two nodes from `first` on weighs more than `least`, or else 0."""
    for child in range(first, first + 2):
        weight = 0.0
        for part in counts[child]:
            weight += part
        if weight > least:
            return child
    return 0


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
