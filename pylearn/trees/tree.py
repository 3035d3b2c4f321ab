"""The one structure of a learned tree."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from pylearn.data.table import Column
from pylearn.trees.features import Feature
from pylearn.trees.kernels.arrays import LEAF
from pylearn.trees.kernels.routing import descend
from pylearn.trees.threads import in_threads

_BLOCK_CELLS = 100_000  # rows go down in blocks that fit the processor's cache


@dataclass(frozen=True, eq=False)
class Tree:
    """Arrays with an entry for each node, in breadth-first order from the root, node 0.

    A test has outcomes: GAP and the feature's codes or, if it has a threshold, GAP, BELOW and
    ABOVE. Its routes give a branch, or STOP, for each. A node's children are adjacent.
    """

    features: tuple[Feature, ...]
    attribute: np.ndarray  # the position of the tested feature, or LEAF
    threshold: np.ndarray  # NaN if the feature has no order
    branches: np.ndarray
    first_route: np.ndarray  # into `routes`
    routes: np.ndarray
    counts: np.ndarray  # the training weight of each class

    def __len__(self) -> int:
        return len(self.attribute)

    @cached_property
    def is_leaf(self) -> np.ndarray:
        return self.attribute == LEAF

    @cached_property
    def first_child(self) -> np.ndarray:
        return np.cumsum(self.branches) - self.branches + 1

    @cached_property
    def parent(self) -> np.ndarray:
        """Each node's parent. The root is its own."""
        return np.append(0, np.repeat(np.arange(len(self)), self.branches))

    @cached_property
    def tests_by_level(self) -> list[np.ndarray]:
        """The nodes that are split, at each depth that has any."""
        starts = [0]
        while starts[-1] < len(self):
            starts.append(int(self.first_child[starts[-1]]))
        tests = np.flatnonzero(~self.is_leaf)
        return [tests[start:end] for start, end in pairwise(tests.searchsorted(starts[:-1]))]

    @property
    def tests(self) -> list[int]:
        """The nodes that are split."""
        return np.flatnonzero(~self.is_leaf).tolist()

    @property
    def depth(self) -> int:
        return len(self.tests_by_level)

    @cached_property
    def shares(self) -> np.ndarray:
        """Each class's share of each node. A node with no rows has its parent's."""
        counts = self.counts[np.where(self.counts.any(axis=1), np.arange(len(self)), self.parent)]
        return counts / counts.sum(axis=1, keepdims=True)

    @cached_property
    def majority(self) -> np.ndarray:
        """Each node's class. Of classes that tie, the first."""
        return self.shares.argmax(axis=1)

    def feature(self, node: int) -> Feature:
        return self.features[self.attribute[node]]

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node] + self.branches[node])

    def routes_of(self, node: int) -> list[int]:
        first = self.first_route[node]
        return self.routes[first : first + self.feature(node).n_outcomes].tolist()

    def walk(self) -> Iterator[tuple[int, int]]:
        """Each node and its depth, in the order of reading: depth first."""
        waiting = [(0, 0)]
        while waiting:
            node, depth = waiting.pop()
            yield node, depth
            waiting += ((child, depth + 1) for child in reversed(self.children(node)))

    def nodes_given(self, splits: np.ndarray) -> np.ndarray:
        """Which nodes remain if only `splits` are split."""
        kept, above = splits[self.parent], self.parent
        kept[0] = True
        for _ in range(self.depth.bit_length()):  # each round looks twice as far up
            kept, above = kept & kept[above], above[above]
        return kept

    def leaves_given(self, splits: np.ndarray) -> np.ndarray:
        return self.nodes_given(splits) & ~splits

    def cut_back(self, splits: np.ndarray) -> Tree:
        """This tree with only `splits` split, and only the features that it then tests."""
        kept = self.nodes_given(splits)
        splits = splits[kept]
        attribute = self.attribute[kept]
        tested = np.unique(attribute[splits])
        return Tree(
            tuple(self.features[position] for position in tested),
            np.where(splits, tested.searchsorted(attribute), LEAF),
            self.threshold[kept],
            self.branches[kept] * splits,
            self.first_route[kept],
            self.routes,
            self.counts[kept],
        )

    def apply(self, columns: Mapping[str, Column], rows: int, jobs: int = 1) -> np.ndarray:
        """The node at which each row ends: a leaf, or a test with no branch for its value."""
        sources = [columns[feature.column] for feature in self.features]
        lookups = [
            None if feature.is_number else np.array([*feature.codes_of(column.values), np.nan])
            for feature, column in zip(self.features, sources, strict=True)
        ]
        tests = self.attribute, self.threshold, self.first_child, self.first_route, self.routes
        reached = np.zeros(rows, np.intp)
        block_rows = max(_BLOCK_CELLS // (len(sources) + 1), 1000)
        send = descend.for_job(rows * min(self.depth, 10))

        def send_block(start: int) -> None:
            block = slice(start, start + block_rows)
            cells = np.empty((len(sources), len(reached[block])))
            for line, column, lookup in zip(cells, sources, lookups, strict=True):
                line[:] = column.data[block] if lookup is None else lookup.take(column.data[block])
            send(cells, *tests, np.arange(cells.shape[1]), reached[block])

        in_threads(send_block, range(0, rows if self.depth else 0, block_rows), jobs)
        return reached
