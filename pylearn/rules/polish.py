"""Improving a clause that the search found: dropping conditions and tuning thresholds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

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
            *_shortened(candidate.clause, coverage),
            *_retuned(candidate.clause, coverage, aim),
        ]
        best = max(filter(coverage.accepts, neighbours), key=aim.value, default=candidate)
        if aim.value(best) <= aim.value(candidate):
            return candidate
        candidate = best


def _shortened(clause: Clause, coverage: Coverage) -> list[Candidate]:
    shorter = map(clause.without, range(len(clause.body)))
    return coverage.test([c for c in shorter if c.body and coverage.language.admits(c)])


def _retuned(clause: Clause, coverage: Coverage, aim: Aim) -> Iterator[Candidate]:
    """For each threshold, the clause with its best value, found by narrowing in on it."""
    for position, condition in enumerate(clause.body):
        literal = condition.literals[-1]
        cuts = literal.mode.cuts
        positions = range(len(cuts))
        while positions:
            [unbounded] = coverage.test([clause.without(position)])
            tried = spread(positions, _CUTS_AT_ONCE)
            variants = [_with_cut(clause, literal, cuts[p]) for p in tried]
            tested = coverage.test(variants, [unbounded.cover] * len(variants))
            values = list(map(aim.value, tested))
            ties = [i for i, value in enumerate(values) if value == max(values)]
            best = ties[len(ties) // 2]
            yield tested[best]
            if len(tried) == len(positions):
                break
            low = tried[best - 1] + 1 if best else positions.start
            positions = range(low, tried[best + 1] if best + 1 < len(tried) else positions.stop)


def _with_cut(clause: Clause, old: Literal, cut: Any) -> Clause:
    template = Template(old.mode.template.name, (old.mode.template.args[0], cut))
    new = Literal(replace(old.mode, template=template), old.variables)

    def swapped(literal: Literal) -> Literal:
        return new if literal == old else literal

    body = [
        swapped(c) if isinstance(c, Literal) else Negation(tuple(map(swapped, c.literals)))
        for c in clause.body
    ]
    return Clause(clause.head, tuple(body))
