"""The one grower. It runs the kernel in short turns, so that it can show progress and stop."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pylearn.model import Stop
from pylearn.progress import progress
from pylearn.trees.kernels.arrays import LEAF, Growth, Nodes, Policy
from pylearn.trees.kernels.compiler import NeedsCompilingError
from pylearn.trees.kernels.growth import grow
from pylearn.trees.training import TrainingSet
from pylearn.trees.tree import Tree
from pylearn.trees.workspace import start_growth, with_room

_TURN_CELLS = 20_000_000  # counted between looks at the clock
_PLAIN_TURNS = 8  # uncompiled, a level of the tree takes so many


class Grown(NamedTuple):
    tree: Tree
    price: np.ndarray  # the bits that it takes to name each node's test
    gains: np.ndarray  # by node and feature, in bits over all the node's rows; NaN for no split


@dataclass
class Grower:
    """Grows trees on rows of one training set. Once stopped, it leaves open nodes as leaves."""

    data: TrainingSet
    policy: Policy
    trace: bool = False
    deadline: float = math.inf
    stopped: Stop | None = field(default=None, init=False)

    def grow(self, rows: np.ndarray | None = None) -> Grown:
        """Grow a tree on these rows, or on all."""
        rows = np.arange(len(self.data), dtype=np.int32) if rows is None else rows.astype(np.int32)
        try:
            return self._grow(rows, grow.for_job(len(rows) * len(self.data.features)))
        except NeedsCompilingError:
            return self._grow(rows, grow.for_job(math.inf))

    def _grow(self, rows: np.ndarray, expand: Callable[..., tuple[int, int, int]]) -> Grown:
        growth = start_growth(self.data, rows, self.policy, self.trace)
        oldest, n_nodes, n_routes = 0, 1, 0
        waiting, width = len(rows), len(self.data.features)
        try:
            with progress("Growing the tree", waiting) as advance:
                while oldest < n_nodes and width and not self.stopped:
                    growth = with_room(growth, n_nodes, n_routes)
                    turn = _TURN_CELLS // width if grow.compiled else len(rows) // _PLAIN_TURNS
                    oldest, n_nodes, n_routes = expand(growth, oldest, n_nodes, n_routes, turn + 1)
                    before, waiting = waiting, _rows_in_open_nodes(growth.nodes)
                    advance(before - waiting)
                    if oldest < n_nodes and time.monotonic() > self.deadline:
                        self.stopped = "timeout"
        except KeyboardInterrupt:
            self.stopped = "interrupt"
        return self._finish(growth, n_nodes, n_routes)

    def _finish(self, growth: Growth, n_nodes: int, n_routes: int) -> Grown:
        """The tree of the first `n_nodes`. Ctrl-C may have left later ones half made."""
        nodes = growth.nodes
        undone = nodes.first_child >= n_nodes
        nodes.attribute[undone], nodes.branches[undone] = LEAF, 0
        order = _breadth_first(nodes)
        attribute = nodes.attribute[order]
        tree = Tree(
            tuple(self.data.features),
            attribute,
            self.data.thresholds(attribute, nodes.below[order], nodes.above[order]),
            nodes.branches[order],
            nodes.first_route[order],
            growth.routes[:n_routes].copy(),
            nodes.counts[order],
        )
        return Grown(tree, nodes.price[order], nodes.gains[order])


def _rows_in_open_nodes(nodes: Nodes) -> int:
    return int((nodes.end - nodes.start)[nodes.first_child == 0].sum())


def _breadth_first(nodes: Nodes) -> np.ndarray:
    levels = [np.zeros(1, np.intp)]
    while len(levels[-1]):
        branches = nodes.branches[levels[-1]]
        places = branches.cumsum() - branches  # of each node's first child, in the next level
        shifts = nodes.first_child[levels[-1]] - places
        levels.append(shifts.repeat(branches) + np.arange(branches.sum()))
    return np.concatenate(levels)
