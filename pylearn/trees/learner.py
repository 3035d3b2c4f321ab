"""What ID3 and DecisionTree share: everything but their settings for the grower."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from pylearn.data.estimator import TableClassifier
from pylearn.data.table import Column, Table
from pylearn.errors import InputError
from pylearn.model import deadline_after
from pylearn.render.graph import Graph
from pylearn.trees import display
from pylearn.trees.conditions import stop_condition
from pylearn.trees.constructed import Construct
from pylearn.trees.export import to_program
from pylearn.trees.grower import Grower, Grown
from pylearn.trees.kernels.arrays import Policy
from pylearn.trees.rules import Path, Rule, paths_of, simplified
from pylearn.trees.settings import check_number
from pylearn.trees.storage import tree_from_state, tree_to_state
from pylearn.trees.threads import jobs_for
from pylearn.trees.trace import Step, entropy, steps_of
from pylearn.trees.training import TrainingSet
from pylearn.trees.tree import Tree

MAX_CLASSES = 2000


class TreeLearner(TableClassifier):
    """A learner of a `Tree`. Its `fit` calls `_start`, encodes the rows, and calls `_grow`."""

    trace: bool
    timeout: float | None
    tree_: Tree
    trace_: list[Step]
    constructs_: dict[str, Construct]  # the constructed attributes that the tree tests, by name
    gapped_: list[str]  # the tested columns in which training rows had gaps

    @abstractmethod
    def _build(self, grower: Grower) -> tuple[Grown, np.ndarray]:
        """Grow a tree, and say which of its splits stay."""

    def validate_settings(self) -> None:
        check_number(self, "timeout", 0, optional=True)

    def _start(self, X: Any, y: Any) -> tuple[Table, np.ndarray, float]:
        """Forget the last fit. Return the rows, their classes, and the time at which to stop."""
        self.validate_settings()
        deadline = deadline_after(self.timeout)
        self.__dict__.pop("tree_", None)
        self.stopped_ = None
        table, labels = self._learn_from(X, y)
        if len(self.classes_) > MAX_CLASSES:
            raise InputError(
                f"the target has {len(self.classes_):,} classes, and the limit is {MAX_CLASSES:,}. "
                "Check that --target names the right column.",
                file=table.source,
            )
        return table, labels, deadline

    def _grow(
        self,
        data: TrainingSet,
        policy: Policy,
        deadline: float,
        constructs: Mapping[str, Construct],
    ) -> Self:
        grower = Grower(data, policy, self.trace, deadline)
        grown, splits = self._build(grower)
        self.tree_ = grown.tree.cut_back(splits)
        self.trace_ = steps_of(grown) if self.trace else []
        tested = list(dict.fromkeys(feature.column for feature in self.tree_.features))
        self.constructs_ = {name: constructs[name] for name in tested if name in constructs}
        self.gapped_ = [name for name in tested if data.columns[name].gaps().any()]
        self.stopped_ = grower.stopped
        if self.stopped_ == "interrupt":
            raise KeyboardInterrupt
        return self

    def _columns(self, table: Table) -> dict[str, Column]:
        """The columns that the tree may test, by name."""
        return {column.name: column for column in table.columns}

    def apply(self, X: Any) -> np.ndarray:
        """The node at which each row ends."""
        tested = {feature.column for feature in self._fitted_tree().features}
        tested.update(*(construct.inputs for construct in self.constructs_.values()))
        used = {place for place, column in enumerate(self.schema_) if column.name in tested}
        table = self._align(X, used)
        jobs = jobs_for(len(table) * len(used), getattr(self, "n_jobs", None))
        return self.tree_.apply(self._columns(table), len(table), jobs)

    def predict(self, X: Any) -> np.ndarray:
        nodes = self.apply(X)
        return self.classes_[self.tree_.majority][nodes]

    def predict_proba(self, X: Any) -> np.ndarray:
        """Each class's share of the training rows that ended where the row does."""
        nodes = self.apply(X)
        return self.tree_.shares[nodes]

    def explain(self, X: Any) -> list[Rule]:
        """Each row's rule: one of `rules_`, or the default of a test with no branch for it."""
        nodes = self.apply(X).tolist()
        paths = paths_of(self.tree_)
        rules = {node: self._rule(node, paths[node]) for node in set(nodes)}
        return [rules[node] for node in nodes]

    @property
    def rules_(self) -> list[Rule]:  # type: ignore[override]
        """A rule for each leaf. No row meets two."""
        tree = self._fitted_tree()
        paths = paths_of(tree)
        return [self._rule(node, paths[node]) for node, _ in tree.walk() if tree.is_leaf[node]]

    def _rule(self, node: int, path: Path) -> Rule:
        tree, conditions = self.tree_, simplified(path.values())
        if not tree.is_leaf[node] and (stop := stop_condition(tree, node)):
            conditions += (stop,)
        label = tree.majority[node]
        support, confidence = float(tree.counts[node].sum()), float(tree.shares[node, label])
        return Rule(conditions, self.classes_[label], support, confidence, self.constructs_)

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each column's share of the information that the tree gains.

        The gain of a constructed attribute goes to its inputs in equal parts.
        """
        tree = self._fitted_tree()
        bits = entropy(tree.counts) * tree.counts.sum(axis=1)
        gains = bits - np.bincount(tree.parent[1:], bits[1:], len(tree))
        earned = dict.fromkeys((attribute.name for attribute in self.schema_), 0.0)
        for position, feature in enumerate(tree.features):
            construct = self.constructs_.get(feature.column)
            inputs = construct.inputs if construct else (feature.column,)
            for name in inputs:
                earned[name] += max(gains[tree.attribute == position].sum(), 0.0) / len(inputs)
        return np.array(list(earned.values())) / (sum(earned.values()) or 1.0)

    def get_n_leaves(self) -> int:
        return int(self._fitted_tree().is_leaf.sum())

    def get_depth(self) -> int:
        return self._fitted_tree().depth

    def size(self) -> int:
        return self.get_n_leaves()

    def to_text(self) -> str:
        return display.to_text(self._fitted_tree(), self.class_names_, self.gapped_)

    def to_graph(self) -> Graph:
        return display.to_graph(self._fitted_tree(), self.class_names_, self.gapped_)

    def to_prolog(self, name: str | None = None) -> str:
        tree = self._fitted_tree()
        return to_program(tree, self.class_names_, self.constructs_, name or "predict")

    def _fitted_tree(self) -> Tree:
        check_is_fitted(self, "tree_")
        return self.tree_

    def _needs_kb(self) -> bool:
        return bool(self.constructs_)

    def _learned_state(self) -> dict[str, Any]:
        tree = tree_to_state(self._fitted_tree(), self.background_)
        constructs = [asdict(construct) for construct in self.constructs_.values()]
        return {**tree, "constructed": constructs, "gapped": self.gapped_}

    def _restore(self, state: dict[str, Any]) -> None:
        self.tree_ = tree_from_state(state, self.background_, len(self.classes_))
        parts = state["constructed"]
        constructs = [Construct(**part | {"inputs": tuple(part["inputs"])}) for part in parts]
        self.constructs_ = {construct.name: construct for construct in constructs}
        self.gapped_, self.trace_ = list(state["gapped"]), []
        kinds = {attribute.name: attribute.kind for attribute in self.schema_}
        for feature in self.tree_.features:
            if feature.column not in self.constructs_ and feature.is_number == (
                kinds[feature.column] == "nominal"
            ):
                raise ValueError(f"the test of {feature.column!r} does not suit that column")
