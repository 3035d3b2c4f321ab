"""The one grower. It gives the kernel its arrays and runs it in short turns."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from pylearn.progress import progress
from pylearn.trees.kernels.arrays import (
    BUCKETS,
    LEAF,
    Growth,
    Nodes,
    Policy,
    Sample,
    Scores,
    Tally,
)
from pylearn.trees.kernels.growth import grow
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
        node, n_nodes, n_routes = 0, 1, 0
        turn = _TURN_CELLS // max(len(self.data.features), 1)
        try:
            with progress("Growing the tree", len(rows)) as advance:
                kernel = grow.for_work(self._steps(growth))
                waiting = len(rows)
                while node < n_nodes and self.data.features and not self.stopped:
                    growth = _with_room(growth, n_nodes, n_routes)
                    node, n_nodes, n_routes = kernel(growth, node, n_nodes, n_routes, turn)
                    before = waiting
                    waiting = int((growth.nodes.end - growth.nodes.start)[node:n_nodes].sum())
                    advance(before - waiting)
                    if node < n_nodes and time.monotonic() > self.deadline:
                        self.stopped = "timeout"
        except KeyboardInterrupt:
            self.stopped = "interrupt"
        return self._finish(growth, node, n_nodes, n_routes)

    def _steps(self, growth: Growth) -> int:
        """Roughly how much work the whole tree is."""
        rows, attributes = len(growth.sample.rows), len(growth.sample.sizes)
        trials = attributes if self.policy.look_aheads and rows >= self.policy.heavy else 0
        return rows * attributes * (rows.bit_length() + trials) * (2 + self.data.n_classes)

    def _start(self, rows: np.ndarray) -> Growth:
        data, n_classes = self.data, self.data.n_classes
        sizes = np.array([len(numbers) for numbers in data.numbers], np.intp)
        ordered = np.array([feature.has_order for feature in data.features], bool)
        weights = np.empty(0) if data.weights is None else data.weights
        slots = np.where(ordered, np.minimum(sizes, BUCKETS + 1), sizes)
        most = max(slots.max(initial=0), 3)
        tally = Tally(
            table=np.zeros((slots.sum(), n_classes)),
            offset=np.append(0, slots.cumsum()),
            base=np.ones_like(sizes),
            shift=np.zeros_like(sizes),
            column=np.zeros(n_classes, np.intp),
            totals=np.zeros(n_classes),
            left=np.zeros(n_classes),
            order=np.zeros(most, np.intp),
            keys=np.zeros(most),
            xlogx=_XLOGX,
        )
        nodes = Nodes(**{name: np.zeros(1, np.intp) for name in Nodes._fields})._replace(
            end=np.array([len(rows)], np.intp),
            counts=data.weight_by_class(rows)[None],
            attribute=np.array([LEAF], np.intp),
            price=np.zeros(1),
            gains=np.zeros((1, len(sizes) if self.trace else 0)),
        )
        sample = Sample(data.codes, data.labels, weights, sizes, ordered, rows, np.empty_like(rows))
        scores = Scores(*np.zeros((len(Scores._fields), len(sizes))))
        return Growth(sample, self.policy, tally, scores, nodes, np.zeros(1, np.int32))

    def _finish(self, growth: Growth, node: int, n_nodes: int, n_routes: int) -> Grown:
        nodes = Nodes(*(array[:n_nodes] for array in growth.nodes))
        nodes.attribute[node:] = LEAF  # Ctrl-C may have come in the middle of a turn
        tree = Tree(
            tuple(self.data.features),
            nodes.attribute,
            self.data.thresholds(nodes.attribute, nodes.below, nodes.above),
            np.where(nodes.attribute == LEAF, 0, nodes.branches),
            nodes.first_route,
            growth.routes[:n_routes].copy(),
            nodes.counts,
        )
        return Grown(tree, nodes.price, nodes.gains)


def _with_room(growth: Growth, n_nodes: int, n_routes: int) -> Growth:
    """Enlarge the arrays if they cannot take one more node's children and routes."""

    def enlarged(array: np.ndarray, needed: int) -> np.ndarray:
        if len(array) >= needed:
            return array
        more = np.zeros((needed + 1000, *array.shape[1:]), array.dtype)
        return np.concatenate([array, more])

    most = len(growth.tally.order)
    nodes = Nodes(*(enlarged(array, n_nodes + most) for array in growth.nodes))
    return growth._replace(nodes=nodes, routes=enlarged(growth.routes, n_routes + most))
