"""Improving a clause that the search found: dropping conditions and tuning thresholds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pylearn.data.tasks.bias import Template
from pylearn.rules.clauses import Clause, Literal, Negation
from pylearn.rules.coverage import Candidate, Coverage
from pylearn.rules.language import spread
from pylearn.rules.search import Aim

_CUTS_AT_ONCE = 8


def polished(candidate: Candidate, coverage: Coverage, aim: Aim) -> Candidate:
    """Climb to a clause that no single change improves."""
    while True:
        neighbours = [
            *_shortened(candidate, coverage),
            *_retuned(candidate.clause, coverage, aim),
        ]
        best = max(filter(coverage.accepts, neighbours), key=aim.value, default=candidate)
        if aim.value(best) <= aim.value(candidate):
            return candidate
        candidate = best


def _shortened(candidate: Candidate, coverage: Coverage) -> list[Candidate]:
    clause, cover = candidate
    shorter = map(clause.without, range(len(clause.body)))
    return coverage.test(
        [c for c in shorter if c.body and coverage.language.admits(c)], None, cover
    )


def _retuned(clause: Clause, coverage: Coverage, aim: Aim) -> Iterator[Candidate]:
    """For each threshold, the clause with its best value, found by narrowing in on it."""
    for position, condition in enumerate(clause.body):
        positions = range(len(condition.literals[-1].mode.cuts))
        if not positions:
            continue
        threshold = _Threshold(clause, position, coverage)
        while positions:
            tried = spread(positions, _CUTS_AT_ONCE)
            tested = threshold.test(tried)
            values = list(map(aim.value, tested))
            ties = [i for i, value in enumerate(values) if value == max(values)]
            best = ties[len(ties) // 2]
            yield tested[best]
            if len(tried) == len(positions):
                break
            low = tried[best - 1] + 1 if best else positions.start
            positions = range(low, tried[best + 1] if best + 1 < len(tried) else positions.stop)


class _Threshold:
    """A clause at each of one threshold's cuts.

    Its covers are nested, so a cut is tested only on the examples that its neighbours differ on.
    """

    def __init__(self, clause: Clause, position: int, coverage: Coverage) -> None:
        self._clause, self._position, self._coverage = clause, position, coverage
        condition = clause.body[position]
        mode = condition.literals[-1].mode
        [(_, widest)] = coverage.test([clause.without(position)])
        narrows = (mode.template.name == ">") != isinstance(condition, Negation)
        self._covers = {-1: widest * narrows, len(mode.cuts): widest * (not narrows)}

    def test(self, cuts: Sequence[int]) -> list[Candidate]:
        """The clause at each of these cuts, which are given by their numbers."""
        if not cuts:
            return []
        middle = len(cuts) // 2
        cut = cuts[middle]
        below = self._covers[max(known for known in self._covers if known < cut)]
        above = self._covers[min(known for known in self._covers if known > cut)]
        [tested] = self._coverage.test([self._at(cut)], below | above, below & above)
        self._covers[cut] = tested.cover
        return [*self.test(cuts[:middle]), tested, *self.test(cuts[middle + 1 :])]

    def _at(self, cut: int) -> Clause:
        body = list(self._clause.body)
        *earlier, (mode, variables) = body[self._position].literals
        template = Template(mode.template.name, (mode.template.args[0], mode.cuts[cut]))
        new = Literal(replace(mode, template=template), variables)
        negated = isinstance(body[self._position], Negation)
        body[self._position] = Negation((*earlier, new)) if negated else new
        return Clause(self._clause.head, tuple(body))
