"""Algebraic Bayesian networks: statements about probabilities, and all that follows from them."""

from __future__ import annotations

import math
import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, Self

from pylearn.abn.checker import HIGH, LOW, Checker, Source
from pylearn.abn.deadline import time_limit
from pylearn.abn.formulas import conditional, conjuncts, quanta
from pylearn.abn.join_tree import JoinTree
from pylearn.abn.learning import learn
from pylearn.abn.observations import Observations
from pylearn.abn.polytope import Extreme, Polytope
from pylearn.abn.reconcile import reconcile
from pylearn.abn.results import (
    Bound,
    Consistency,
    Distribution,
    Explanation,
    ImpossibleEvidenceError,
    InconsistentError,
    Interval,
    Statement,
)
from pylearn.engine.knowledge_base import DEFAULT_TIMEOUT
from pylearn.errors import LimitError
from pylearn.files import StrPath, read_text, write_atomically
from pylearn.render.graph import Drawable, Graph

# `check` lists the whole ideal of conjuncts of a declared pattern, and of a network, up to here.
LISTED_PATTERN_WIDTH = 10
LISTED_NETWORK_WIDTH = 4


class AlgebraicNetwork(Drawable):
    """Bounds on the probabilities of formulas, with no independence assumed.

    `text` holds `prob(Formula, P)`, `prob(Formula, Low, High)` and `pattern(Atoms)` clauses. It is
    data, and never runs. Every verdict and bound is exact, and has been verified by Prolog.
    `timeout` is the seconds that one answer may take; `math.inf` lifts the limit.
    """

    def __init__(
        self, text: str = "", *, file: StrPath = "<text>", timeout: float = DEFAULT_TIMEOUT
    ) -> None:
        self.timeout = math.inf if timeout is None else timeout
        self._text, self._file = text, os.fspath(file)
        self._source = Source(text, self._file)
        self._lock = threading.Lock()
        self._widened: Polytope | None = None

    @classmethod
    def load(cls, path: StrPath, *, timeout: float = DEFAULT_TIMEOUT) -> Self:
        return cls(read_text(path), file=path, timeout=timeout)

    @classmethod
    def learn(
        cls, rows: Any, *, patterns: Iterable[Sequence[str]] = (), width: int | None = None
    ) -> Self:
        """The network that summarises a table with gaps: a file, a data frame or a list of rows.

        `patterns` lists atoms or columns that belong together. Without them the data chooses a
        junction tree whose patterns have at most `width` columns.
        """
        return cls(learn(Observations(rows), patterns, width))

    def to_prolog(self) -> str:
        return self._text

    def save(self, path: StrPath) -> None:
        write_atomically(path, self._text)

    @property
    def atoms(self) -> list[str]:
        return list(dict.fromkeys(atom for scope in self._source.scopes for atom in scope))

    @property
    def statements(self) -> list[Statement]:
        return self._source.statements(range(len(self._source.stated)))

    @property
    def patterns(self) -> list[list[str]]:
        """The atoms of each node of the join tree, with cycles triangulated."""
        return [sorted(pattern.atoms) for pattern in self._tree.patterns[1:]]

    def to_graph(self) -> Graph:
        return self._tree.to_graph()

    def probability(self, formula: str, given: str | None = None) -> Interval:
        """The tightest bounds on a formula, a priori or `given` evidence.

        Raises InconsistentError or ImpossibleEvidenceError when there are none.
        """
        _, (low, high) = self._extremes(formula, given)
        return Interval(low.value, high.value)

    def explain(self, formula: str, given: str | None = None) -> Explanation:
        """The low and the high bound, each with what forces it and what attains it."""
        tree, extremes = self._extremes(formula, given)
        low, high = (
            Bound(
                Fraction(value),
                self._source.statements(sorted({statement for statement, _ in stakes})),
                _distribution(tree, weights),
            )
            for value, weights, stakes in extremes
        )
        return Explanation(low, high)

    def unknown_atoms(self, formula: str, given: str | None = None) -> list[str]:
        """The atoms of a query about which the network says nothing."""
        [(_, atoms)] = self._source.describe([conditional(formula, given)])
        return [atom for atom in atoms if atom not in self._tree.first_pattern]

    def is_consistent(self) -> bool:
        """The verdict alone, which is much quicker than `check`."""
        with self._covering([]) as polytope:
            return polytope.refutation() is None

    def check(self, formulas: Iterable[str] | None = None) -> Consistency:
        """Reconcile to the tightest bounds, or find a minimal set of statements that conflict.

        By default the bounds are those of the stated formulas, the atoms, and the conjuncts of
        declared patterns.
        """
        stated = self._source.formulas if formulas is None else []
        asked = self._unstated_conjuncts() if formulas is None else _listed(formulas)
        described = self._source.describe(asked) if asked else []
        with self._covering([atoms for _, atoms in described]) as polytope:
            questions = dict(zip(stated, polytope.checker.stated_questions, strict=False))
            if described:
                names = (name for name, _ in described) if formulas is None else asked
                questions.update(zip(names, polytope.checker.questions(described), strict=True))
            try:
                bounds = reconcile(polytope, list(questions.values()))
            except InconsistentError as error:
                return Consistency(conflict=error.conflict)
        intervals = (
            None if low is None or high is None else Interval(low, high)
            for low, high in zip(bounds[::2], bounds[1::2], strict=True)
        )
        return Consistency(dict(zip(questions, intervals, strict=True)))

    def _unstated_conjuncts(self) -> list[str]:
        atoms = self.atoms
        scopes = [[atom] for atom in atoms]
        scopes += [scope for scope in self._source.declared if len(scope) <= LISTED_PATTERN_WIDTH]
        if len(atoms) <= LISTED_NETWORK_WIDTH:
            scopes.append(atoms)
        seen = {frozenset(formula.split(" and ")) for formula in ["true", *self._source.formulas]}
        unstated = []
        for scope in scopes:
            for conjunct in conjuncts(scope):
                if (parts := frozenset(conjunct.split(" and "))) not in seen:
                    seen.add(parts)
                    unstated.append(conjunct)
        return unstated

    def _extremes(self, formula: str, given: str | None) -> tuple[JoinTree, list[Extreme]]:
        [(text, atoms)] = described = self._source.describe([conditional(formula, given)])
        with self._covering([atoms]) as polytope:
            [question] = polytope.checker.questions(described)
            low = polytope.extreme(question, LOW)
            high = low and polytope.extreme(question, HIGH, low)
        if not low or not high:
            raise ImpossibleEvidenceError.of(text)
        return polytope.checker.tree, [low, high]

    @contextmanager
    def _covering(self, scopes: Sequence[Sequence[str]]) -> Iterator[Polytope]:
        """Sole use of a polytope on whose join tree each of `scopes` lies within a pattern."""
        with self._lock, time_limit(self.timeout):
            if all(map(self._tree.covers, scopes)):
                yield self._polytope
                return
            if not self._widened or not all(map(self._widened.checker.tree.covers, scopes)):
                self._widened = None
                tree = self._join_tree(scopes)
                self._widened = Polytope(Checker(self._source, tree, "widened"))
            yield self._widened

    @cached_property
    def _tree(self) -> JoinTree:
        return self._join_tree([])

    @cached_property
    def _polytope(self) -> Polytope:
        return Polytope(Checker(self._source, self._tree, "own"))

    def _join_tree(self, more_scopes: Sequence[Sequence[str]]) -> JoinTree:
        try:
            return JoinTree.covering([*self._source.scopes, *more_scopes])
        except LimitError as error:
            error.file = self._file
            raise

    def __reduce__(self) -> Any:
        return partial(type(self), file=self._file, timeout=self.timeout), (self._text,)

    def __repr__(self) -> str:
        statements, atoms = len(self._source.stated), len(self.atoms)
        return f"<{type(self).__name__} of {statements:,} statements on {atoms:,} atoms>"


def _listed(formulas: Iterable[str]) -> list[str]:
    return [formulas] if isinstance(formulas, str) else list(formulas)


def _distribution(tree: JoinTree, weights: list[int]) -> Distribution:
    remaining = iter(weights)
    total = next(remaining)
    return {
        tuple(pattern.atoms): {
            quantum: Fraction(weight, total)
            for quantum, weight in zip(quanta(pattern.atoms), remaining, strict=False)
            if weight
        }
        for pattern in tree.patterns[1:]
    }
