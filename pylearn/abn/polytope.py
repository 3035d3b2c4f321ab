"""The distributions that meet a network's statements: whether there are any, and their extremes.

HiGHS proposes and Prolog disposes. Nothing is returned until Prolog has accepted its certificate.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from pylearn.abn.checker import HIGH, Checker, Question, Stakes
from pylearn.abn.encoding import Encoding
from pylearn.abn.linear import UNREACHED, Rational, Rationals
from pylearn.abn.results import InconsistentError
from pylearn.abn.solver import Solver
from pylearn.errors import LimitError, PylearnError, TimeLimitError
from pylearn.progress import progress


class Extreme(NamedTuple):
    """A bound, the weights of a distribution that attains it, and the stakes that force it."""

    value: Rational
    weights: list[int]
    stakes: Stakes


class Polytope:
    def __init__(self, checker: Checker) -> None:
        self.checker = checker
        self.encoding = Encoding(checker.tree, checker.source.stated, checker.stated_questions)
        self.solver = Solver(self.encoding.program)

    def extreme(self, question: Question, side: int, best: Extreme | None = None) -> Extreme | None:
        """The least or greatest probability of a question; None if its evidence is impossible.

        `best` is any value that is known to be attained.

        A ratio is minimised by Dinkelbach's method: while some distribution makes
        `P(joint) - best * P(given)` negative, its ratio is the new best. Unlike the Charnes-Cooper
        substitution this keeps the model warm, and well scaled however unlikely the evidence.
        """
        conditional = self.encoding.is_conditional(question)
        if conditional and not (best := best or self._where_defined(question)):
            return None
        price = best.value if conditional and best else 0
        attempts = self._attempts(self.encoding.costs(question, side, price))
        while True:
            weights, stakes = next(attempts)
            if weights is None:
                if self.checker.refutes(stakes):
                    raise self._inconsistency(stakes)
                continue
            value = self.checker.measure(weights, question)
            if value is not None and (best is None or side * value < side * best.value):
                best = Extreme(value, weights, [])
            if best and self.checker.proves(stakes, question, side, best.value):
                return best._replace(stakes=stakes)
            if conditional and best and best.value != price:
                price = best.value
                attempts = self._attempts(self.encoding.costs(question, side, price))

    def _where_defined(self, question: Question) -> Extreme | None:
        """The question's value where its evidence is likeliest, unless that is impossible."""
        pattern, _, given = question
        likeliest = self.extreme([pattern, given, self.encoding.certainty(pattern)[2]], HIGH)
        assert likeliest is not None
        value = self.checker.measure(likeliest.weights, question)
        return None if value is None else likeliest._replace(value=value)

    def require_consistency(self) -> None:
        if (stakes := self.refutation()) is not None:
            raise self._inconsistency(stakes)

    def refutation(self, waived: Collection[int] = ()) -> Stakes | None:
        """Stakes that refute the statements not `waived`, or None if a distribution meets them."""
        no_costs = Rationals(np.zeros(self.encoding.program.matrix.shape[1], dtype=int))
        attempts = self._attempts(no_costs)
        while True:
            weights, stakes = next(attempts)
            if weights is None:
                if self.checker.refutes(stakes):
                    return stakes
            elif self.checker.allows(weights, waived):
                return None

    def _inconsistency(self, stakes: Stakes) -> InconsistentError:
        """Find a minimal conflict: drop each statement in turn, unless the rest then agree."""
        everything = set(range(len(self.checker.stated_questions)))
        conflict = {statement for statement, _ in stakes}
        try:
            with progress("Narrowing the conflict", len(conflict)) as advance:
                for statement in sorted(conflict, reverse=True):
                    if statement in conflict:
                        waived = everything - conflict | {statement}
                        self.solver.set_bounds(self.encoding.bounds_without(waived))
                        if (smaller := self.refutation(waived)) is not None:
                            conflict = {statement for statement, _ in smaller}
                    advance(1)
        except TimeLimitError:
            raise LimitError(
                f"the statements conflict, but time ran out while {len(conflict):,} of them were "
                "being narrowed to a minimal set. Raise the timeout to see it.",
                file=self.checker.source.file,
            ) from None
        finally:
            self.solver.set_bounds(self.encoding.program.bounds)
        return InconsistentError.among(self.checker.source.statements(sorted(conflict)))

    def _attempts(self, costs: Rationals) -> Iterator[tuple[list[int] | None, Stakes]]:
        """The solver's certificates, as Prolog takes them. Asking past the last is a fault."""
        for point, duals in self.solver.certificates(costs):
            weights = None if point is None else point.numerators.tolist()
            yield weights, self.encoding.stakes(duals, self._binding_rows(duals))
        raise PylearnError(
            "Prolog rejected an exact solution: a fault in pylearn. Please report it."
        )

    def _binding_rows(self, duals: Rationals) -> list[int]:
        """The rows of statements that have a dual on a side where they say something."""
        bounds, denominator = self.solver.program.bounds
        rows = np.flatnonzero(duals.numerators[: len(self.encoding.owners)])
        held_at = bounds[(duals.numerators[rows] < 0).astype(int), rows]
        return rows[abs(held_at) != UNREACHED * denominator].tolist()
