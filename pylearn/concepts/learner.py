"""What the two concept learners share: the positive class, the examples and the export."""

from __future__ import annotations

import numbers
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from pylearn.concepts import export
from pylearn.concepts.conditions import Conjunction
from pylearn.concepts.examples import Examples
from pylearn.concepts.store import Store
from pylearn.data.estimator import TableClassifier
from pylearn.data.labels import encode_labels, positive_class
from pylearn.data.table import Table, find_name
from pylearn.data.values import text_of, truth_of
from pylearn.engine.terms import Term
from pylearn.errors import InputError
from pylearn.model import CheckReport


@dataclass(frozen=True)
class Explanation:
    prediction: Any
    reason: str

    def __str__(self) -> str:
        return f"{text_of(self.prediction)}: {self.reason}"


class ConceptLearner(TableClassifier):
    """Learns one class, `positive_`, against all the others, `negative_`.

    Python keeps the examples, so that a model can be saved and pickled. Prolog gets its copy when
    it is first needed, and after that only the new rows.
    """

    positive: Any
    timeout: float | None
    positive_: Any
    negative_: Any
    _examples: Examples
    _opened: Store | None = None

    def fit(self, X: Any, y: Any) -> Self:
        """Forget everything, and learn from these examples in order."""
        with self._transaction():
            table, codes = self._learn_from(X, y)
            if len(self.classes_) > 1:
                positive_class(self.classes_, self.positive)  # it must be among them
            self._name_classes()
            self._begin(table)
            self._learn(self._extended(table, self.classes_[codes]))
        return self

    def partial_fit(self, X: Any, y: Any, classes: Sequence[Any] | None = None) -> Self:
        """Learn from further examples. `classes` may name those that are still to come."""
        with self._transaction():
            first = not hasattr(self, "schema_")
            table, codes = self._learn_more(X, y)
            labels = self.classes_[codes]
            if classes is not None:
                named = [*self.classes_.tolist(), *np.asarray(classes, object).tolist()]
                self.classes_, _ = encode_labels(named, len(named))
            self._name_classes()
            if first:
                self._begin(table)
            self._learn(self._extended(table, labels))
        return self

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        """After an error, put the learner back as it was, unless it has kept a new example."""
        self.validate_settings()
        before = dict(vars(self))
        try:
            yield
        except BaseException:
            examples = vars(self).get("_examples")
            if not examples or examples is before.get("_examples"):
                self.__dict__ = before
            self._opened = None
            raise

    def validate_settings(self) -> None:
        seconds = self.timeout
        if seconds is not None and not (isinstance(seconds, numbers.Real) and seconds > 0):
            raise InputError(f"timeout is {seconds!r}. Give a number of seconds, or None.")

    def _begin(self, table: Table) -> None:
        """Start with no examples. Those of `table` come next."""
        self._examples = Examples.none(self.schema_)
        self._opened = self.stopped_ = None

    def _extended(self, table: Table, labels: np.ndarray) -> Examples:
        if _kinds(table) != _kinds(self._examples.table):
            self._opened = None
        return self._examples.extended(table, labels.astype(object) == self.positive_)

    @abstractmethod
    def _learn(self, examples: Examples) -> None:
        """Learn from those of `examples` that follow `_examples`, and keep what was accepted."""

    def _name_classes(self) -> None:
        classes, names = self.classes_.tolist(), self.class_names_
        if self.positive is not None:
            position = find_name(text_of(self.positive), names)
            self.positive_ = self.positive if position is None else classes[position]
        elif len(classes) > 1:
            self.positive_ = positive_class(classes)
        else:
            self.positive_ = f"not {names[0]}" if truth_of(classes[0]) is False else classes[0]
        others = [label for label in classes if label != self.positive_]
        if len(others) == 1 and others != [self.abstains]:
            self.negative_ = others[0]
        else:
            self.negative_ = f"not {text_of(self.positive_)}"

    def _store(self, examples: Examples | None = None) -> Store:
        """This learner's store, which then holds `examples` if they are given."""
        self._require_fit()
        store, self._opened = self._opened, None  # an interrupted transfer must not be resumed
        store = store or Store(self.schema_, self.background_)
        if examples and store.length < len(examples):
            new = examples[store.length :]
            store.add(new.table, new.positive)
        self._opened = store
        return store

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_opened": None}

    @property
    def _dates(self) -> set[str]:
        return {attribute.name for attribute in self.schema_ if attribute.kind == "date"}

    def _conjunctions(self, lists: Iterable[list[Term]]) -> list[Conjunction]:
        dates = self._dates
        return [Conjunction.from_terms(tests, dates) for tests in lists]

    def _labelled(self, verdicts: np.ndarray) -> np.ndarray:
        """The labels for 0 (negative), 1 (positive) and 2 (no verdict), in their own type."""
        labels = [self.negative_, self.positive_, self.abstains]
        given = [labels[verdict] for verdict in np.unique(verdicts)]
        chosen = np.array(labels, object)[verdicts]
        return chosen.astype(self.classes_.dtype) if set(given) <= set(self.classes_) else chosen

    def expected(self, y: Any) -> np.ndarray:
        """`y`, with every class but the positive one called `negative_`."""
        classes, codes = encode_labels(y, len(y))
        positive = np.array([text_of(label) == text_of(self.positive_) for label in classes], int)
        if isinstance(classes[0], str):
            return np.array([text_of(self.negative_), text_of(self.positive_)], object)[positive][
                codes
            ]
        return self._labelled(positive[codes])

    def check(self, X: Any, y: Any) -> CheckReport:
        # As words, since `negative_` may be a word where the classes are numbers.
        classes, codes = encode_labels(y, len(y))
        return super().check(X, np.array(list(map(text_of, classes)), object)[codes])

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of rows that are classified rightly. No verdict counts as wrong."""
        right = self.predict(X).astype(object) == self.expected(y)
        return float(np.average(right, weights=sample_weight))

    @abstractmethod
    def _cases(self) -> tuple[list[tuple[Conjunction, Any]], Any]:
        """The model as a decision list: conjunctions with their predictions, and the default."""

    def _export(self, name: str) -> tuple[list[export.Rule], export.Admitted]:
        cases, default = self._cases()
        conditions = (one._replace(negated=False) for tests, _ in cases for one in tests)
        listed = list(dict.fromkeys(filter(export.needs_values, conditions)))
        store = self._store()
        words = store.call("store:admitted_values", [one.to_term() for one in listed])
        admitted = dict(zip(listed, words, strict=True))
        named = [(tests, text_of(label)) for tests, label in cases]
        return export.rules(named, text_of(default), admitted, name), admitted

    @property
    def rules_(self) -> list[export.Rule]:  # type: ignore[override]
        return self._export("predict")[0]

    def to_prolog(self, name: str | None = None) -> str:
        name = name or "predict"
        return export.program(f"Learned by pylearn's {self.method}.", *self._export(name), name)

    def _learned_state(self) -> dict[str, Any]:
        return {"examples": self._examples.to_state()}

    def _restore(self, state: dict[str, Any]) -> None:
        self._examples = Examples.from_state(state["examples"], self.schema_)
        self._name_classes()


def _kinds(table: Table) -> list[str]:
    return [column.kind for column in table.columns]
