"""The tree to deploy: two-way splits on every kind of attribute, pruned."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np

from pylearn.data.background import read_background
from pylearn.data.table import Column, Table
from pylearn.errors import InputError
from pylearn.trees import pruning
from pylearn.trees.constructed import Construct, declared_constructs
from pylearn.trees.features import rich_features, with_hierarchy
from pylearn.trees.grower import Grower, Grown
from pylearn.trees.identifiers import notes_on_left_out
from pylearn.trees.learner import TreeLearner
from pylearn.trees.policy import two_way_policy
from pylearn.trees.settings import check_choice, check_number
from pylearn.trees.threads import jobs_for
from pylearn.trees.training import encode
from pylearn.trees.weights import row_weights

if TYPE_CHECKING:
    from pylearn.engine import KnowledgeBase
    from pylearn.model import CheckReport


class DecisionTree(TreeLearner):
    """A pruned decision tree over words, numbers, dates, orders, sets and hierarchies.

    Parameters
    ----------
    criterion: what chooses among the attributes' best splits.
    pruning: "pessimistic" needs only the training rows; "reduced-error" holds out a third;
        "cross-validated" picks a cost for each split on five folds; None keeps the whole tree.
    confidence: of pessimistic pruning. Less prunes more.
    max_depth, min_samples_leaf: limits on growth. A row counts by its weight.
    lookahead: try tests together where none gains alone, as on parity.
    class_weight: a weight for each class, or "balanced".
    kb: a knowledge base, or its path, with kind_of/2, ordered/2, set_valued/2 or constructed/1.
    ordered: for each ordered column, its values from low to high.
    set_valued: for each column of sets, the separator of their members.
    random_state: the seed that picks held-out rows. Nothing else is random.
    n_jobs: threads, on a large table. None takes as many as help.
    trace: keep the entropy and gains of each node in `trace_`.
    timeout: seconds after which open nodes become leaves.
    """

    method = "tree"

    def __init__(
        self,
        *,
        criterion: Literal["gain_ratio", "gain"] = "gain_ratio",
        pruning: Literal["pessimistic", "reduced-error", "cross-validated"] | None = "pessimistic",
        confidence: float = 0.25,
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        lookahead: bool = True,
        class_weight: Mapping[Any, float] | Literal["balanced"] | None = None,
        kb: Any = None,
        ordered: Mapping[str, Sequence[Any]] | None = None,
        set_valued: Mapping[str, str] | None = None,
        random_state: int | None = 0,
        n_jobs: int | None = None,
        trace: bool = False,
        timeout: float | None = None,
    ) -> None:
        self.criterion = criterion
        self.pruning = pruning
        self.confidence = confidence
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.lookahead = lookahead
        self.class_weight = class_weight
        self.kb = kb
        self.ordered = ordered
        self.set_valued = set_valued
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.trace = trace
        self.timeout = timeout

    def validate_settings(self) -> None:
        super().validate_settings()
        check_choice(self, "criterion", ["gain_ratio", "gain"])
        check_choice(self, "pruning", ["pessimistic", "reduced-error", "cross-validated", None])
        check_choice(self, "lookahead", [True, False])
        check_number(self, "confidence", 0, 0.5)
        check_number(self, "max_depth", 0, whole=True, optional=True)
        check_number(self, "min_samples_leaf", 0, whole=True)
        check_number(self, "random_state", -1, whole=True, optional=True)
        if self.n_jobs != -1:
            check_number(self, "n_jobs", 0, whole=True, optional=True)
        if not isinstance(self.class_weight, Mapping):
            check_choice(self, "class_weight", ["balanced", None])

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        table, labels, deadline = self._start(X, y)
        weights = row_weights(labels, self.class_names_, sample_weight, self.class_weight)
        if weights is not None and not weights.all():
            rows = np.flatnonzero(weights)
            table, labels, weights = table[rows], labels[rows], weights[rows]
        constructs, constructed = self._construct(table)
        columns = {column.name: column for column in (*table.columns, *constructed)}
        features = rich_features(columns.values(), self.background_)
        self.notes_ = notes_on_left_out(table.columns, {feature.column for feature in features})
        jobs = jobs_for(len(table) * len(features), self.n_jobs)
        data = encode(features, columns, labels, len(self.classes_), weights, jobs)
        policy = two_way_policy(data, lookahead=self.lookahead, pruned=self.pruning is not None)
        policy = policy._replace(
            ratio=self.criterion == "gain_ratio",
            max_depth=int(min(self.max_depth or len(table), len(table))),
            min_leaf=self.min_samples_leaf - 1e-9 if self.min_samples_leaf > 1 else 0.0,
        )
        return self._grow(data, policy, deadline, constructs)

    def _build(self, grower: Grower) -> tuple[Grown, np.ndarray]:
        if self.pruning == "reduced-error":
            return pruning.reduced_error(grower, self.random_state or 0)
        if self.pruning == "cross-validated":
            return pruning.cross_validated(grower, self.random_state or 0)
        grown = grower.grow()
        if self.pruning is None:
            return grown, ~grown.tree.is_leaf
        return grown, pruning.pessimistic(grown, self.confidence)

    def set_params(self, **settings: Any) -> Self:
        """Change settings. A fitted tree that is given a `kb` also takes in its new kinds."""
        super().set_params(**settings)
        features = self.tree_.features if hasattr(self, "tree_") else ()
        if settings.get("kb") is not None and any(f.kind == "kind_of" for f in features):
            links = {*self.background_.kinds, *read_background(self.kb, self.schema_).kinds}
            self.background_ = replace(self.background_, kinds=tuple(sorted(links)))
            self.tree_ = replace(self.tree_, features=with_hierarchy(features, self.background_))
        return self

    def _construct(self, table: Table) -> tuple[dict[str, Construct], list[Column]]:
        """The attributes that the knowledge base constructs, and their columns."""
        if self.kb is None:
            return {}, []
        from pylearn.engine import open_kb

        with open_kb(self.kb) as kb:
            constructs = {one.name: one for one in declared_constructs(kb, table.names)}
            return constructs, [construct.column(kb, table) for construct in constructs.values()]

    def _columns(self, table: Table) -> dict[str, Column]:
        columns = super()._columns(table)
        if self.constructs_:
            numeric = {feature.column: feature.is_number for feature in self.tree_.features}
            with self._constructing() as kb:
                for name, construct in self.constructs_.items():
                    columns[name] = construct.column(kb, table, numeric[name])
        return columns

    def check(self, X: Any, y: Any) -> CheckReport:
        self._fitted_tree()
        with self._constructing() if self.constructs_ else nullcontext():
            return super().check(X, y)

    @contextmanager
    def _constructing(self) -> Iterator[KnowledgeBase]:
        """The knowledge base, if it declares what the tree tests. A model file picks no code."""
        if self.kb is None:
            raise InputError(
                f"this tree tests {', '.join(self.constructs_)}. Give it the knowledge base that "
                "defines that, with --kb or load_model(path, kb=...)."
            )
        from pylearn.engine import open_kb

        with open_kb(self.kb) as kb:
            declared = declared_constructs(kb, [attribute.name for attribute in self.schema_])
            for name, construct in self.constructs_.items():
                if construct not in declared:
                    raise InputError(
                        f"this tree tests {name}, which the knowledge base does not declare with "
                        "constructed/1 as it did in training. Give the one it was learned with."
                    )
            yield kb
