"""The tightest bounds of many formulas, from far fewer linear programs than there are bounds.

Each formula starts with the bounds that single statements force. A distribution that attains such
a bound shows it to be tight, and pushing the sum of the nearest few outwards attains many at once.
Bounds that are left need stakes as well. Formulas in distant patterns still share one program,
whose stakes then fall into separate proofs.

The search is in floating point, and Prolog checks its claims in batches. A bound whose claim is
missing or rejected is found on its own, exactly.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from pylearn.abn.checker import HIGH, LOW, Claim, Question, Witness
from pylearn.abn.linear import Rational, Rationals
from pylearn.abn.polytope import Polytope
from pylearn.progress import Advance, progress

_TOLERANCE = 1e-11  # only decides what is claimed
_SHARED_TRIES = 3  # in company, before a goal is pushed in thinner company
_BATCH_BITS = 4_000_000  # of weights, in one call to Prolog


def reconcile(polytope: Polytope, questions: Sequence[Question]) -> list[Rational | None]:
    """The low and then the high bound of each question; None where its evidence is impossible."""
    bounds: dict[int, Rational | None] = {}
    evident = polytope.checker.set_goals(questions)
    with progress("Reconciling", len(evident)) as advance:
        witnesses = _Search(polytope, questions, evident, advance).witnesses()
        for batch in _batches(witnesses):
            bounds.update(polytope.checker.confirm(batch))
        if not bounds:
            polytope.require_consistency()
        for goal in range(len(evident)):
            if goal not in bounds:
                extreme = polytope.extreme(questions[goal // 2], HIGH if goal % 2 else LOW)
                bounds[goal] = extreme.value if extreme else None
    return [bounds[goal] for goal in range(len(evident))]


def _batches(witnesses: Iterable[Witness]) -> Iterator[list[Witness]]:
    batch, bits = [], 0
    for witness in witnesses:
        batch.append(witness)
        bits += len(witness.weights) * witness.weights[0].bit_length()
        if bits > _BATCH_BITS:
            yield batch
            batch, bits = [], 0
    yield batch


class _Search:
    """Goal 2q is the low bound of question q, and goal 2q + 1 its high bound."""

    def __init__(
        self,
        polytope: Polytope,
        questions: Sequence[Question],
        evident: Sequence[float],
        advance: Advance,
    ) -> None:
        self.solver, self.encoding, self.advance = polytope.solver, polytope.encoding, advance
        self.stated, self.patterns = polytope.checker.source.stated, polytope.checker.tree.patterns
        self.evident = np.array(evident)
        self.sides = np.resize([LOW, HIGH], len(evident))
        self.open = np.ones(len(evident), dtype=bool)
        self.gaps = np.ones(len(evident))  # from the last point to the evident bounds
        homes = [home for home, _, _ in questions]
        conditional = list(map(self.encoding.is_conditional, questions))
        self.conditional = np.repeat(conditional, 2)
        self.atoms = [self.patterns[home].atoms for home in homes for _ in (LOW, HIGH)]
        self.joint = self.encoding.tables(homes, [joint for _, joint, _ in questions])
        evidence = [given * has for (_, _, given), has in zip(questions, conditional, strict=True)]
        self.given = self.encoding.tables(homes, evidence)

    def witnesses(self) -> Iterator[Witness]:
        if self._push(np.zeros(0, dtype=int)) is None:
            return
        crowd = 6 + 2 * len(self.patterns)
        yield from self._rounds(lambda goals: goals[:crowd], _SHARED_TRIES, prove=False)
        yield from self._rounds(self._apart, _SHARED_TRIES, prove=True)
        yield from self._rounds(lambda goals: goals[:1], 1, prove=True)

    def _rounds(
        self, choose: Callable[[np.ndarray], np.ndarray], tries: int, prove: bool
    ) -> Iterator[Witness]:
        """Push batches of open goals, nearest first, until each has had its tries."""
        tried = np.zeros(len(self.open), dtype=int)
        while len(goals := np.flatnonzero(self.open & (tried < tries))):
            batch = choose(goals[self.gaps[goals].argsort(kind="stable")])
            tried[batch] += 1
            if (costs := self._push(batch)) is None:
                continue
            attained = self.open & (self.gaps < _TOLERANCE)
            claims = [Claim(goal, "evident") for goal in np.flatnonzero(attained).tolist()]
            if prove and not attained[batch].all():
                claims += self._proofs(batch.tolist(), ~attained & ~self.conditional, costs)
            if claims and (exact := self.solver.exact_point()):
                self.open[[claim.goal for claim in claims]] = False
                self.advance(len(claims))
                yield Witness(exact.numerators.tolist(), claims)

    def _push(self, batch: np.ndarray) -> Rationals | None:
        """Move to a point where the goals of `batch`, summed, are as far out as can be.

        Returns the costs of their joint probabilities, or None if HiGHS found no such point.
        """
        pushed = np.zeros(len(self.open), dtype=int)
        pushed[batch] = self.sides[batch]
        costs = self.joint.transposed @ _by_question(pushed)
        prices = self.given.transposed @ _by_question(pushed * self.evident)
        if (point := self.solver.solve(costs - prices)) is None:
            return None
        given = np.where(self.conditional, (self.given @ point).repeat(2), 1)
        joint = (self.joint @ point).repeat(2)
        self.gaps = abs(joint / np.where(given > 0, given, np.nan) - self.evident)
        return Rationals(costs)

    def _apart(self, goals: np.ndarray) -> np.ndarray:
        """As many goals as come, of which no two are in patterns that share an atom."""
        taken: set[str] = set()
        batch = []
        for goal in goals.tolist():
            if taken.isdisjoint(self.atoms[goal]):
                taken.update(self.atoms[goal])
                batch.append(goal)
        return np.array(batch)

    def _proofs(self, batch: list[int], wanted: np.ndarray, costs: Rationals) -> list[Claim]:
        """Claims for the wanted goals whose stakes share no atom with those of another goal."""
        owners = self.encoding.owners
        rows = np.flatnonzero(self.solver.float_duals()[: len(owners)]).tolist()
        scopes = [self.stated[owner].atoms for owner in owners[rows].tolist()]
        parts = _components([self.atoms[goal] for goal in batch] + scopes)
        crowds = Counter(parts[: len(batch)])
        alone = {
            goal: part
            for goal, part in zip(batch, parts, strict=False)
            if crowds[part] == 1 and wanted[goal]
        }
        if not alone or not (duals := self.solver.exact_duals(costs)):
            return []
        rows_in = defaultdict(list)
        for row, part in zip(rows, parts[len(batch) :], strict=True):
            rows_in[part].append(row)
        return [Claim(goal, self.encoding.stakes(duals, rows_in[at])) for goal, at in alone.items()]


def _by_question(of_goals: np.ndarray) -> np.ndarray:
    return of_goals[::2] + of_goals[1::2]


def _components(scopes: Sequence[Sequence[str]]) -> list[int]:
    """For each scope a number, which it shares with those that a chain of common atoms joins."""
    leader = list(range(len(scopes)))

    def find(scope: int) -> int:
        while leader[scope] != scope:
            leader[scope] = leader[leader[scope]]
            scope = leader[scope]
        return scope

    holder: dict[str, int] = {}
    for number, scope in enumerate(scopes):
        for atom in scope:
            leader[find(holder.setdefault(atom, number))] = number
    return [find(number) for number in range(len(scopes))]
