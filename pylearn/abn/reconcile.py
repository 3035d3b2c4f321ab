"""The tightest bounds of many formulas, from far fewer linear programs than there are bounds.

Each formula starts with the bounds that single statements force. A distribution that attains such
a bound shows it to be tight, and minimising the sum of many formulas attains many at once. Bounds
that are left take a proof as well. Formulas in distant patterns still share one program, whose
stakes then fall into separate proofs.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from pylearn.abn.checker import HIGH, LOW, Proof, Question
from pylearn.abn.linear import Rational, Rationals
from pylearn.abn.polytope import Polytope
from pylearn.progress import Advance, progress

_TOLERANCE = 1e-11  # only picks what Prolog is asked to check
_SHARED_TRIES = 3  # before a bound gets a program to itself


def reconcile(polytope: Polytope, questions: Sequence[Question]) -> list[list[Rational] | None]:
    """`[low, high]` for each question, or None where its evidence is impossible."""
    polytope.require_consistency()
    with progress("Reconciling", 2 * len(questions)) as advance:
        search = _Search(polytope, questions, advance)
        for side in LOW, HIGH:
            search.tighten(side)
    return [None if n in search.undefined else pair for n, pair in enumerate(search.bounds)]


class _Search:
    """A goal is the number of a question. `open` marks those not yet known to be tight."""

    def __init__(self, polytope: Polytope, questions: Sequence[Question], advance: Advance) -> None:
        self.polytope, self.questions, self.advance = polytope, questions, advance
        self.checker, self.solver, encoding = polytope.checker, polytope.solver, polytope.encoding
        self.bounds = self.checker.evident_bounds(questions)
        self.estimates = np.array(self.bounds, dtype=float).reshape(-1, 2)
        self.open = np.ones((len(questions), 2), dtype=bool)
        self.undefined: set[int] = set()
        self.conditional = np.array(list(map(encoding.is_conditional, questions)), dtype=bool)
        patterns = [pattern for pattern, _, _ in questions]
        self.joint = encoding.tables(patterns, [joint for _, joint, _ in questions])
        self.given = encoding.tables(
            patterns, [question[2] * encoding.is_conditional(question) for question in questions]
        )
        self.atoms = [self.checker.tree.patterns[pattern].atoms for pattern in patterns]

    def tighten(self, side: int) -> None:
        worthwhile = 2 + len(self.checker.tree.patterns) // 8
        while len(goals := self._open_goals(side)) > 1:
            self._round(goals, side)
            if len(goals) - len(self._open_goals(side)) < worthwhile:
                break
        tries: Counter[int] = Counter()
        while (
            len(batch := self._apart(g for g in self._open_goals(side) if tries[g] < _SHARED_TRIES))
            > 1
        ):
            self._round(batch, side, prove=True)
            tries.update(batch)
        for goal in self._open_goals(side):
            if self.open[goal, _end(side)]:
                self._round([goal], side, prove=True)
            if self.open[goal, _end(side)]:
                extreme = self.polytope.extreme(self.questions[goal], side)
                if extreme is None:
                    self.undefined.add(goal)
                self._settle(goal, _end(side), extreme.value if extreme else 0)

    def _open_goals(self, side: int) -> list[int]:
        return np.flatnonzero(self.open[:, _end(side)]).tolist()

    def _apart(self, goals: Iterable[int]) -> list[int]:
        """As many goals as come, of which no two are in patterns that share an atom."""
        taken: set[str] = set()
        batch = []
        for goal in goals:
            if taken.isdisjoint(self.atoms[goal]):
                taken.update(self.atoms[goal])
                batch.append(goal)
        return batch

    def _round(self, batch: list[int], side: int, prove: bool = False) -> None:
        """Push the goals of `batch` to one side together, and settle all that Prolog confirms."""
        chosen = np.zeros(len(self.questions), dtype=int)
        chosen[batch] = side
        costs = self.joint.transposed @ chosen
        prices = self.given.transposed @ (chosen * self.estimates[:, _end(side)])
        if (point := self.solver.solve(costs - prices)) is None:
            return
        evidence = np.where(self.conditional, self.given @ point, 1)[:, None]
        gaps = abs((self.joint @ point)[:, None] - self.estimates * evidence)
        attained = self.open & (gaps < _TOLERANCE) & (evidence > 0)
        short = [goal for goal in batch if not attained[goal, _end(side)]]
        rows_of = dict(self._separate_proofs(batch, short)) if prove and short else {}
        reached = np.argwhere(attained).tolist()
        if not (reached or rows_of) or not (exact := self.solver.exact_point()):
            return
        goals = [goal for goal, _ in reached] + list(rows_of)
        values = self.checker.measure(exact.numerators.tolist(), [self.questions[g] for g in goals])
        if values is None:
            return
        value_of = dict(zip(goals, values, strict=True))
        for goal, end in reached:
            if value_of[goal] == self.bounds[goal][end]:
                self._settle(goal, end, self.bounds[goal][end])
        if rows_of and (duals := self.solver.exact_duals(Rationals(costs))):
            proofs = [
                Proof(
                    self.polytope.encoding.stakes(duals, rows), self.questions[g], side, value_of[g]
                )
                for g, rows in rows_of.items()
            ]
            for goal, proof, proved in zip(
                rows_of, proofs, self.checker.proves(proofs), strict=True
            ):
                if proved:
                    self._settle(goal, _end(side), proof.bound)

    def _separate_proofs(
        self, batch: list[int], goals: list[int]
    ) -> Iterator[tuple[int, list[int]]]:
        """Each of `goals` whose binding rows share no atom with another's, and those rows."""
        owners = self.polytope.encoding.owners
        rows = np.flatnonzero(abs(self.solver.float_duals()[: len(owners)]) > _TOLERANCE).tolist()
        scopes = [self.checker.source.stated[owner].atoms for owner in owners[rows].tolist()]
        parts = _components([self.atoms[goal] for goal in batch] + scopes)
        part_of = dict(zip(batch, parts, strict=False))
        crowd = Counter(part_of.values())
        rows_in = defaultdict(list)
        for row, part in zip(rows, parts[len(batch) :], strict=True):
            rows_in[part].append(row)
        for goal in goals:
            if crowd[part_of[goal]] == 1 and not self.conditional[goal]:
                yield goal, rows_in[part_of[goal]]

    def _settle(self, goal: int, end: int, bound: Rational) -> None:
        self.bounds[goal][end] = bound
        self.open[goal, end] = False
        self.advance(1)


def _end(side: int) -> int:
    """A side's position in `[low, high]`."""
    return int(side == HIGH)


def _components(scopes: Sequence[Sequence[str]]) -> list[int]:
    """For each scope a number, which it shares with those that a chain of common atoms joins."""
    leader = list(range(len(scopes)))

    def find(scope: int) -> int:
        while leader[scope] != scope:
            leader[scope] = scope = leader[leader[scope]]
        return scope

    holder: dict[str, int] = {}
    for number, scope in enumerate(scopes):
        for atom in scope:
            leader[find(holder.setdefault(atom, number))] = number
    return [find(number) for number in range(len(scopes))]
