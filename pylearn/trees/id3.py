"""ID3, the textbook algorithm."""

from __future__ import annotations

from typing import Any, Self

import numpy as np

from pylearn.errors import InputError
from pylearn.trees.features import plain_features
from pylearn.trees.grower import Grower, Grown
from pylearn.trees.kernels.arrays import Policy
from pylearn.trees.learner import TreeLearner
from pylearn.trees.training import encode


class ID3(TreeLearner):
    """Greedy information gain, one branch a value, an attribute once a path, no pruning.

    Of attributes that tie, the earlier wins. A missing value is one more value. An empty branch,
    and a value with no branch, take the majority class of the node above.

    With `trace`, `trace_` holds the entropy and the gains at each node. After `timeout` seconds,
    the nodes that are still open become leaves.
    """

    method = "id3"

    def __init__(self, *, trace: bool = False, timeout: float | None = None) -> None:
        self.trace = trace
        self.timeout = timeout

    def fit(self, X: Any, y: Any) -> Self:
        table, labels, deadline = self._start(X, y)
        for column in table.columns:
            if column.kind != "nominal" and not column.gaps().all():
                raise InputError(
                    f"ID3 tests only words, and {column.name!r} is a {column.kind} column. Use "
                    "`pylearn learn tree` (DecisionTree), which finds thresholds, or read the "
                    "column as words with --nominal.",
                    file=table.source,
                )
        features = [feature for feature in plain_features(table.columns) if feature.values]
        data = encode(features, self._columns(table), labels, len(self.classes_), None, jobs=1)
        return self._grow(data, Policy(), deadline, {})

    def _build(self, grower: Grower) -> tuple[Grown, np.ndarray]:
        grown = grower.grow()
        return grown, ~grown.tree.is_leaf
