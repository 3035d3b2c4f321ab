"""The one grower. It gives the kernel its arrays and runs it in short turns."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from pylearn.progress import progress
from pylearn.trees.kernels.arrays import (
    LEAF,
    RANGES,
    Growth,
    Nodes,
    Pairs,
    Policy,
    Sample,
    Scores,
    Sweep,
    Tally,
)
from pylearn.trees.kernels.growth import grow
from pylearn.trees.kernels.lookahead import MAX_GROUPS, QUARTERS
from pylearn.trees.training import TrainingSet
from pylearn.trees.tree import Tree

_TURN_CELLS = 20_000_000  # counted between looks at the clock
_COUNTS = np.arange(1, 2**15)
_XLOGX = np.append(0.0, _COUNTS * np.log2(_COUNTS))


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
    stopped: Literal["timeout", "interrupt"] | None = field(default=None, init=False)

    def grow(self, rows: np.ndarray | None = None) -> Grown:
        """Grow a tree on these rows, or on all."""
        rows = np.arange(len(self.data), dtype=np.int32) if rows is None else rows.astype(np.int32)
        growth = self._start(rows)
        oldest, n_nodes, n_routes = 0, 1, 0
        turn = _TURN_CELLS // max(len(self.data.features), 1)
        try:
            with progress("Growing the tree", len(rows)) as advance:
                kernel, waiting = grow.for_work(self._steps(growth)), len(rows)
                while oldest < n_nodes and self.data.features and not self.stopped:
                    growth = _with_room(growth, n_nodes, n_routes)
                    oldest, n_nodes, n_routes = kernel(growth, oldest, n_nodes, n_routes, turn)
                    nodes, before = growth.nodes, waiting
                    waiting = int((nodes.end - nodes.start)[nodes.first_child == 0].sum())
                    advance(before - waiting)
                    if oldest < n_nodes and time.monotonic() > self.deadline:
                        self.stopped = "timeout"
        except KeyboardInterrupt:
            self.stopped = "interrupt"
        return self._finish(growth, n_nodes, n_routes)

    def _steps(self, growth: Growth) -> int:
        """Roughly how much work the whole tree is."""
        rows, attributes = len(growth.sample.rows), len(growth.sample.sizes)
        return rows * attributes * rows.bit_length() * (2 + self.data.n_classes)

    def _start(self, rows: np.ndarray) -> Growth:
        data, n_classes = self.data, self.data.n_classes
        sizes = np.array([len(numbers) for numbers in data.numbers], np.intp)
        ordered = np.array([feature.has_order for feature in data.features], bool)
        ranged = ordered & (sizes > RANGES)
        weights = np.empty(0) if data.weights is None else data.weights
        sample = Sample(
            data.codes,
            data.labels,
            weights,
            sizes,
            ordered,
            np.flatnonzero(ranged),
            rows,
            np.empty_like(rows),
        )
        offset = np.append(0, np.where(ranged, RANGES + 1, sizes).cumsum())
        slots, most = offset[-1], np.diff(offset).max(initial=3) + 1
        tally = Tally(
            table=np.zeros((n_classes, slots)),
            mass=np.zeros(slots),
            totals=np.zeros(n_classes),
            line=np.zeros(n_classes, np.intp),
            offset=offset,
            base=np.ones_like(sizes),
            shift=np.zeros_like(sizes),
        )
        sweep = Sweep(np.zeros(most, np.intp), np.zeros(most), np.zeros(n_classes), _XLOGX)
        scores = Scores(*np.zeros((len(Scores._fields), len(sizes))))
        groups = most_groups(data) if self.policy.pairs else 0
        pairs = Pairs(
            group=np.zeros(slots, np.intp),
            first=np.zeros_like(offset),
            joint=np.empty((n_classes, groups, groups)),
            held=np.zeros_like(offset),
            lots=np.zeros(len(data), np.uint16),
        )
        nodes = Nodes(**{name: np.zeros(1, np.intp) for name in Nodes._fields})._replace(
            end=np.array([len(rows)], np.intp),
            counts=data.weight_by_class(rows)[None],
            attribute=np.array([LEAF], np.intp),
            price=np.zeros(1),
            gains=np.zeros((1, len(sizes) if self.trace else 0)),
        )
        return Growth(
            sample, self.policy, tally, sweep, scores, pairs, nodes, np.zeros(1, np.int32)
        )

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


def most_groups(data: TrainingSet) -> int:
    """How many groups of values looking ahead may make."""
    return sum(QUARTERS if f.has_order else min(f.n_codes + 1, MAX_GROUPS) for f in data.features)


def _breadth_first(nodes: Nodes) -> np.ndarray:
    levels = [np.zeros(1, np.intp)]
    while len(level := levels[-1]):
        branches = nodes.branches[level]
        ends = branches.cumsum()
        levels.append(
            (nodes.first_child[level] + branches - ends).repeat(branches) + np.arange(ends[-1])
        )
    return np.concatenate(levels)


def _with_room(growth: Growth, n_nodes: int, n_routes: int) -> Growth:
    """Enlarge the arrays if they cannot take one more node's children and routes."""

    def enlarged(array: np.ndarray, needed: int) -> np.ndarray:
        if len(array) >= needed:
            return array
        larger = np.zeros((2 * needed + 2000, *array.shape[1:]), array.dtype)
        larger[: len(array)] = array
        return larger

    most = len(growth.sweep.order)
    nodes = Nodes(*(enlarged(array, n_nodes + most) for array in growth.nodes))
    return growth._replace(nodes=nodes, routes=enlarged(growth.routes, n_routes + most))
