"""One disjunctive hypothesis, revised at each example that it gets wrong."""

from __future__ import annotations

import os
import time
from typing import Any

import numpy as np

from pylearn.concepts.conditions import Conjunction
from pylearn.concepts.examples import Examples
from pylearn.concepts.learner import ConceptLearner, Explanation
from pylearn.concepts.revisions import Revision, Step
from pylearn.concepts.store import Store, mask
from pylearn.data.checking import contradictions
from pylearn.data.table import Table
from pylearn.data.values import text_of
from pylearn.engine import KnowledgeBase
from pylearn.errors import InputError, NoSolutionError, TimeLimitError
from pylearn.files import StrPath
from pylearn.model import deadline_after
from pylearn.progress import progress
from pylearn.render.graph import Graph
from pylearn.render.text import printable

_NAMED_GROUPS = 20


class CurrentBest(ConceptLearner):
    """Current-best-hypothesis search. It ends consistent with every example, or names the rows
    that contradict each other.

    `positive` names the class that is the concept, `kb` may declare `kind_of/2` and `ordered/2`,
    and `start` is a Prolog file whose `predict/2` is the first hypothesis.
    """

    method = "current-best"

    hypothesis_: list[Conjunction]  # a row is positive if it meets any of these
    trace_: list[Revision]
    _settled: int  # the hypothesis agrees with this many examples, counted from the first
    _from_rules: bool  # whether it began as an author's rules, which are changed sparingly

    def __init__(
        self,
        positive: Any = None,
        kb: Any = None,
        start: StrPath | None = None,
        timeout: float | None = None,
    ) -> None:
        self.positive = positive
        self.kb = kb
        self.start = start
        self.timeout = timeout

    def validate_settings(self) -> None:
        super().validate_settings()
        if not isinstance(self.start, str | os.PathLike | None):
            raise InputError(f"start is {self.start!r}. Give the path of a Prolog file.")

    def _begin(self, table: Table) -> None:
        super()._begin(table)
        self.hypothesis_ = [] if self.start is None else self._read_rules(self.start, table)
        self.trace_ = []
        self._settled = 0
        self._from_rules = self.start is not None

    def _read_rules(self, path: StrPath, table: Table) -> list[Conjunction]:
        background = self.kb.files if isinstance(self.kb, KnowledgeBase) else [self.kb]
        with KnowledgeBase(*filter(None, background), path) as rules:
            store = self._store()
            classes = list(dict.fromkeys([text_of(self.positive_), *self.class_names_]))
            arguments = rules.module, store.batch(table[:0]), classes
            try:
                found = store.call("stored_search:starting_concept", *arguments)
            except InputError as error:
                error.file = error.file or os.fspath(path)
                raise
        return self._conjunctions(found)

    def _learn(self, examples: Examples) -> None:
        deadline = deadline_after(self.timeout)
        _refuse_contradictions(examples)
        store = self._store(examples)
        policy = "conservative" if self._from_rules else "simplest"
        store.call("stored_search:resume", self._terms(), self._settled, policy)
        self._examples, self.trace_, self.stopped_ = examples, list(self.trace_), None
        try:
            self._revise(store, deadline)
        except TimeLimitError:
            self.stopped_ = "timeout"
        except KeyboardInterrupt:
            self.stopped_ = "interrupt"
            raise
        finally:
            self.hypothesis_ = self._conjunctions(store.call("stored_search:concept"))

    def _revise(self, store: Store, deadline: float) -> None:
        examples, dates = self._examples, self._dates
        with progress("Revising", len(examples) - self._settled) as advance:
            while (left := deadline - time.monotonic()) > 0:
                revision = store.call("stored_search:next_revision", timeout=left)
                if revision == "finished":
                    self._settled = len(examples)
                    return
                position, terms = revision.args
                mistake = "false negative" if examples.positive[position] else "false positive"
                steps = tuple(Step.from_term(term, dates) for term in terms)
                self.trace_.append(Revision(int(examples.table.ids[position]), mistake, steps))
                advance(position + 1 - self._settled)
                self._settled = position + 1
        self.stopped_ = "timeout"

    def _terms(self) -> list[Any]:
        return [disjunct.to_terms() for disjunct in self.hypothesis_]

    def _first_disjunct(self, X: Any) -> np.ndarray:
        """For each row, the position of the first disjunct that covers it, or -1."""
        table = self._align(X)
        store = self._store()
        rows = store.batch(table, self.hypothesis_)
        covers = store.call("stored_search:covers", self._terms(), rows)
        first = np.full(len(table), -1)
        for position, cover in reversed(list(enumerate(covers))):
            first[mask(cover, len(table))] = position
        return first

    def predict(self, X: Any) -> np.ndarray:
        return self._labelled((self._first_disjunct(X) >= 0).astype(int))

    def explain(self, X: Any) -> list[Explanation]:
        first = self._first_disjunct(X)
        reasons = [
            Explanation(self.positive_, f"it meets rule {number}: {disjunct}")
            for number, disjunct in enumerate(self.hypothesis_, 1)
        ]
        reasons.append(Explanation(self.negative_, "it meets none of the rules"))
        return [reasons[position] for position in first]

    def _cases(self) -> tuple[list[tuple[Conjunction, Any]], Any]:
        self._require_fit()
        return [(disjunct, self.positive_) for disjunct in self.hypothesis_], self.negative_

    def size(self) -> int:
        self._require_fit()
        return sum(map(len, self.hypothesis_))

    def to_text(self) -> str:
        self._require_fit()
        positive, negative = (printable(text_of(one)) for one in (self.positive_, self.negative_))
        if not self.hypothesis_:
            return f"always {negative}"
        disjuncts = "\nor ".join(map(str, self.hypothesis_))
        return f"{positive} if\n   {disjuncts}\notherwise {negative}"

    def to_graph(self) -> Graph:
        self._require_fit()
        graph = Graph()
        concept = graph.add_node(text_of(self.positive_), "positive")
        for number, disjunct in enumerate(self.hypothesis_):
            node = graph.add_node("\n".join(map(str, disjunct)) or str(disjunct), "test")
            graph.add_edge(concept, node, "or if" if number else "if")
        return graph

    def _learned_state(self) -> dict[str, Any]:
        learned = {"hypothesis": self.hypothesis_, "trace": self.trace_, "settled": self._settled}
        return super()._learned_state() | learned | {"from_rules": self._from_rules}

    def _restore(self, state: dict[str, Any]) -> None:
        super()._restore(state)
        self.hypothesis_ = list(map(Conjunction.from_state, state["hypothesis"]))
        self.trace_ = list(map(Revision.from_state, state["trace"]))
        self._settled = int(state["settled"])
        self._from_rules = bool(state["from_rules"])


def _refuse_contradictions(examples: Examples) -> None:
    suspects = examples[examples.alike_across_classes()]
    groups = contradictions(suspects.table, suspects.positive) if suspects else []
    if groups:
        named = "; ".join(f"rows {', '.join(map(str, group))}" for group in groups[:_NAMED_GROUPS])
        more = len(groups) - _NAMED_GROUPS
        raise NoSolutionError(
            "no hypothesis fits: these rows contradict each other, as their values are equal and "
            f"their classes differ: {named}{f'; and {more:,} more groups' * (more > 0)}. Correct "
            "them, or use the learner `tree` (DecisionTree), which tolerates that.",
            conflict=[row for group in groups for row in group],
            file=examples.table.source,
        )
