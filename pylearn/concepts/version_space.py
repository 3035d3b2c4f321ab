"""Every conjunction that fits the examples, kept as S and the negative examples."""

from __future__ import annotations

import math
import numbers
from collections.abc import Sequence
from functools import partial
from itertools import compress
from typing import Any, Self

import numpy as np

from pylearn.concepts.boundaries import Boundaries, Trace
from pylearn.concepts.conditions import Conjunction
from pylearn.concepts.examples import Examples
from pylearn.concepts.learner import ConceptLearner, Explanation
from pylearn.concepts.store import Store, mask
from pylearn.data.frames import as_table
from pylearn.data.table import Table
from pylearn.data.values import text_of
from pylearn.engine.terms import Term
from pylearn.errors import InputError, NoSolutionError
from pylearn.render.graph import Graph
from pylearn.render.text import printable


class VersionSpace(ConceptLearner):
    """Mitchell's version space over values, kinds, orders and numeric intervals.

    A row is positive or negative if all the members say so, and otherwise "unknown".

    `positive` names the class that is the concept, `kb` may declare `kind_of/2` and `ordered/2`,
    and `max_general` caps how many members of G are listed.
    """

    method = "version-space"
    abstains = "unknown"

    def __init__(
        self,
        positive: Any = None,
        kb: Any = None,
        max_general: int = 20,
        timeout: float | None = None,
    ) -> None:
        self.positive = positive
        self.kb = kb
        self.max_general = max_general
        self.timeout = timeout

    def validate_settings(self) -> None:
        super().validate_settings()
        if not isinstance(self.max_general, numbers.Integral) or self.max_general < 1:
            raise InputError(f"max_general is {self.max_general!r}. Give a whole number from 1 up.")

    def _learn(self, examples: Examples) -> None:
        if self.positive_ == self.abstains:
            raise InputError(f"{self.abstains!r} is the answer for open rows. Rename that class.")
        store = self._store(examples)
        outcome = store.call("stored_space:learn", timeout=self.timeout)
        if outcome == "learned":
            self._examples = examples
            return
        cause, offender, positives, negative = outcome.args
        if offender > len(self._examples):
            self._examples = examples[:offender]
        *rows, other = examples.table.ids[[*positives, negative]].tolist()
        message = store.kb.call("concepts/conflict:conflict_text", cause, rows, other)
        raise NoSolutionError(message, conflict=sorted([*rows, other]), file=examples.table.source)

    def retract(self, rows: int | Sequence[int]) -> Self:
        """Take back the examples with these row numbers, as if they had never been given."""
        self._require_fit()
        ids = self._examples.table.ids
        if (absent := np.setdiff1d(rows, ids)).size:
            raise InputError(f"there is no row {absent[0]} to retract. `trace_` lists the rows.")
        self._examples = self._examples[np.flatnonzero(~np.isin(ids, rows))]
        self._opened = None
        return self

    def suggest(self, pool: Any) -> int | None:
        """The position in `pool` of the row whose label would say most; None if none is open."""
        if not hasattr(self, "schema_"):
            return 0 if len(as_table(pool)) else None
        position = self._ask("suggest", self._batch(self._align(pool)))
        return None if position == "none" else position

    def _ask(self, step: str, *arguments: Any) -> Any:
        self._require_fit()
        return self._store(self._examples).call(f"stored_space:{step}", *arguments)

    def _batch(self, table: Table) -> Term:
        specific = self.specific_
        return self._store().batch(table, None if specific is None else [specific])

    @property
    def specific_(self) -> Conjunction | None:
        """S, or None before the first positive example."""
        return self._specific(self._ask("specific"))

    def _specific(self, tests: Any) -> Conjunction | None:
        return None if tests == "none" else self._conjunctions([tests])[0]

    @property
    def converged_(self) -> bool:
        """Whether S is the only member left."""
        return self._ask("has_converged") == "true"

    @property
    def boundaries_(self) -> Boundaries:
        """S, at most `max_general` members of G, and the number of members."""
        self._require_fit()
        return self._after(self._store(self._examples), len(self._examples) - 1)[0]

    @property
    def trace_(self) -> Trace:  # type: ignore[override]
        self._require_fit()
        return Trace(self._examples, partial(self._after, self._store(self._examples)))

    def _after(self, store: Store, position: int) -> tuple[Boundaries, int]:
        self.validate_settings()
        state = store.call("stored_space:state", position, self.max_general)
        specific, general, whole, count, change = state.args
        boundaries = Boundaries(
            attributes=[attribute.name for attribute in self.schema_],
            specific=self._specific(specific),
            general=self._conjunctions(general),
            cut_short=whole == "false",
            members={"infinite": math.inf, "uncounted": None}.get(count, count),
        )
        return boundaries, store.length if change == "end" else change

    def predict(self, X: Any) -> np.ndarray:
        table = self._align(X)
        votes = self._ask("classify", self._batch(table))
        positive, negative = (mask(rows, len(table)) for rows in votes)
        return self._labelled(np.select([negative, positive], [0, 1], 2))

    def explain(self, X: Any) -> list[Explanation]:
        table = self._align(X)
        specific = self.specific_
        passing, ruled_out = self._ask("reasons", self._batch(table))
        failures = np.zeros((len(table), len(passing)), bool)
        for column, rows in enumerate(passing):
            failures[:, column] = ~mask(rows, len(table))
        patterns, pattern_of = np.unique(failures, axis=0, return_inverse=True)
        by_pattern = [self._by_specific(specific, failed) for failed in patterns]
        explanations = np.array(by_pattern, object)[pattern_of.reshape(-1)]
        for miss, rows in (pair.args for pair in ruled_out):
            explanations[mask(rows, len(table))] = self._by_miss(miss)
        return explanations.tolist()

    def _by_specific(self, specific: Conjunction | None, failed: np.ndarray) -> Explanation:
        if specific is None:
            return Explanation(self.abstains, "no example is positive, and none rules this row out")
        if not failed.any():
            return Explanation(self.positive_, f"every member accepts it, as S does: {specific}")
        doubts = Conjunction(compress(specific, failed))
        return Explanation(self.abstains, f"the members disagree: some demand {doubts.either()}")

    def _by_miss(self, miss: Term) -> Explanation:
        tests, position = miss.args
        [demands] = self._conjunctions([tests])
        row = self._examples.table.ids[position]
        return Explanation(
            self.negative_,
            f"every member rejects it: to exclude row {row}, each demands {demands.either()}",
        )

    def _cases(self) -> tuple[list[tuple[Conjunction, Any]], Any]:
        specific = self.specific_
        cases = [] if specific is None else [(specific, self.positive_)]
        if self.converged_:
            return cases, self.negative_
        for demands in self._conjunctions(miss.args[0] for miss in self._ask("misses")):
            cases.append((Conjunction(one.negation() for one in demands), self.negative_))
        return cases, self.abstains

    def size(self) -> int:
        return len(self.specific_ or ())

    def to_text(self) -> str:
        boundaries = self.boundaries_
        count = len(self._examples)
        heading = (
            f"Version space for {printable(text_of(self.positive_))} after {count:,} "
            f"example{'s' * (count != 1)}: {boundaries.size_text()}"
        )
        if self.converged_:
            return f"{heading}\n{boundaries}\nConverged: {boundaries.specific}"
        return f"{heading}\n{boundaries}\nStill open: rows between S and G are {self.abstains}."

    def summary(self) -> dict[str, Any]:
        found = self.boundaries_
        return super().summary() | {
            "specific": None if found.specific is None else str(found.specific),
            "general": list(map(str, found.general)),
            "cut_short": found.cut_short,
            "members": "infinite" if found.members == math.inf else found.members,
            "converged": self.converged_,
        }

    def to_graph(self) -> Graph:
        return self.boundaries_.to_graph()
