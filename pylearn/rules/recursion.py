"""Recursive theories: base cases, and clauses that take a step and then call the target.

A recursive clause covers nothing by itself, and the examples seldom include the atoms that it
calls. So whole theories are run, and compared by what they prove.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product

from pylearn.data.tasks.bias import Place
from pylearn.rules.clauses import Clause, Literal, Mode
from pylearn.rules.coverage import Candidate, Coverage, members
from pylearn.rules.length import DescriptionLength
from pylearn.rules.search import short_clauses, telling_steps
from pylearn.rules.selection import Theory, local_search

Clauses = tuple[Clause, ...]

_SAMPLE = 100  # examples of each class on which theories are compared
_BASES = 6
_RECURSIVE = 8  # clauses that go on to selection
_MAX_TRIED = 200  # recursive clauses
_GUARDS = 40  # tried for one of them
_BASE_PRECISION = 0.8
_LONGEST_BASE = 4
_CLEAR_WIN = 2 / 3  # of the length of the best theory without recursion


def recursive_theory(coverage: Coverage, pool: Iterable[Candidate], flat: Theory) -> Theory:
    """The best recursive theory, if any. Each of its clauses carries the whole theory's cover."""
    trial = _Trial(coverage)
    best: Clauses = ()
    for bases, clauses in _attempts(coverage, pool):
        best = min(best, _assembled(bases, clauses, trial, coverage), key=trial.length)
        to_beat = trial.length(tuple(candidate.clause for candidate in flat))
        if trial.is_exact(best) or trial.length(best) < _CLEAR_WIN * to_beat:
            break
    [cover] = coverage.test_theories([best], coverage.everything)
    return () if cover is None else tuple(Candidate(clause, cover) for clause in best)


def _attempts(coverage: Coverage, pool: Iterable[Candidate]) -> Iterator[tuple[Clauses, Clauses]]:
    """Base cases and recursive clauses to put together, simplest first."""
    one_step = _extensions([Clause(coverage.language.head)], coverage)
    if not one_step:
        return
    bases = _base_cases(coverage, pool)
    for starts in (one_step, _extensions(one_step, coverage)):
        found = (
            _calls(starts)
            if starts is not one_step
            else chain(_transitivity(coverage), _calls(starts))
        )
        if clauses := tuple(islice(filter(coverage.language.admits, found), _MAX_TRIED)):
            yield from ((chosen, clauses) for chosen in dict.fromkeys(bases) if chosen)


def _assembled(bases: Clauses, clauses: Clauses, trial: _Trial, coverage: Coverage) -> Clauses:
    """Keep the recursive clauses that help, guard those that prove too much, and select."""
    useful = trial.most_useful(bases, clauses)
    boldest = min(useful, key=lambda clause: trial.missed((*bases, clause)), default=None)
    if boldest is None:
        return ()
    if trial.length((*bases, boldest)) > trial.length(bases) / 2 and trial.wrong((*bases, boldest)):
        useful = trial.most_useful(bases, (*useful, *_guarded(boldest, coverage)))
    limit = coverage.language.bias.max_clauses
    starts = (local_search(bases + kept, [], trial.lengths, limit) for kept in (useful, useful[:1]))
    return local_search(min(starts, key=trial.length), bases + useful, trial.lengths, limit)


class _Trial:
    """Runs theories on a sample of the examples."""

    def __init__(self, coverage: Coverage) -> None:
        self._coverage = coverage
        self._positives, self._negatives = (
            sum(1 << number for number in members(examples)[:_SAMPLE])
            for examples in (coverage.positives, coverage.negatives)
        )
        self._length = DescriptionLength(self._positives, self._negatives)
        self._covers: dict[frozenset[Clause], int | None] = {}

    def covers(self, theories: Sequence[Sequence[Clause]]) -> list[int | None]:
        if new := [theory for theory in theories if frozenset(theory) not in self._covers]:
            covers = self._coverage.test_theories(new, self._positives | self._negatives)
            self._covers.update(zip(map(frozenset, new), covers, strict=True))
        return [self._covers[frozenset(theory)] for theory in theories]

    def lengths(self, kept: Clauses, pool: Sequence[Clause]) -> list[float]:
        theories = [kept, *((*kept, clause) for clause in pool)]
        return [
            math.inf if cover is None else self._length.of(sum(map(_cost, theory)), cover)
            for theory, cover in zip(theories, self.covers(theories), strict=True)
        ]

    def length(self, theory: Clauses) -> float:
        return self.lengths(theory, [])[0]

    def missed(self, theory: Clauses) -> int:
        return (self._positives & ~(self.covers([theory])[0] or 0)).bit_count()

    def wrong(self, theory: Clauses) -> int:
        return (self._negatives & (self.covers([theory])[0] or 0)).bit_count()

    def is_exact(self, theory: Clauses) -> bool:
        return not self.missed(theory) and not self.wrong(theory)

    def most_useful(self, bases: Clauses, clauses: Clauses) -> Clauses:
        """The best few of the clauses that prove more positives than the base cases alone."""
        lengths = dict(zip(clauses, self.lengths(bases, clauses)[1:], strict=True))
        adding = [c for c in clauses if self.missed((*bases, c)) < self.missed(bases)]
        return tuple(sorted(adding, key=lengths.__getitem__)[:_RECURSIVE])


def _cost(clause: Clause) -> float:
    """A clause's length. Of two that are as long, the one that branches less counts as shorter."""
    return clause.cost + sum(literal.mode.fan_out for literal in clause.literals) / 10_000


def _base_cases(coverage: Coverage, pool: Iterable[Candidate]) -> list[Clauses]:
    """Sets of clauses that are nearly always right: the shortest, a wider choice, the plain."""
    support: dict[Clause, int] = {}
    found = filter(coverage.accepts, (*short_clauses(coverage, 4 * _BASES), *pool))
    by_cost = sorted(found, key=lambda c: -c.clause.cost)
    for clause, cover in {candidate.cover: candidate for candidate in by_cost}.values():
        positives = (cover & coverage.positives).bit_count()
        precise = positives >= _BASE_PRECISION * cover.bit_count() > 0
        if precise and clause.length <= _LONGEST_BASE:
            support[clause] = positives
    short = sorted(support, key=lambda clause: (clause.cost, -support[clause]))[:_BASES]
    best = sorted(support, key=lambda clause: 2 * clause.cost - support[clause])[:_BASES]
    shortest = tuple(clause for clause in short if clause.cost == short[0].cost)
    wider = tuple(dict.fromkeys((*short[: _BASES // 2], *best)))
    plain = sorted((clause for clause in support if clause.is_plain), key=lambda c: c.cost)
    return [shortest, wider, (*plain[:2], *_unseen(coverage))]


def _unseen(coverage: Coverage) -> Clauses:
    """Single tests that no example passes. A recursion may still end in one, as in `empty(A)`."""
    language = coverage.language
    tests = (t for t in coverage.steps.literals(language.head.mode.types) if t.cost == 1)
    clauses = (Clause(language.head, (test,)) for test in tests if not test.outputs)
    tested = coverage.test([c for c in clauses if language.admits(c) and language.is_complete(c)])
    return tuple(clause for clause, cover in tested if not cover)[:_BASES]


def _extensions(clauses: Sequence[Clause], coverage: Coverage) -> list[Clause]:
    """Each clause with each literal that introduces a variable."""
    longer = (
        Clause(clause.head, (*clause.body, literal))
        for clause in clauses
        for literal in coverage.steps.literals(tuple(clause.types.values()), generators=True)
    )
    return list(islice(longer, 10 * _MAX_TRIED))


def _calls(starts: Iterable[Clause]) -> Iterator[Clause]:
    """Each clause with a call of the target, in which new variables replace some of the head's."""
    for clause in starts:
        head, types = clause.head, clause.types
        new = [v for v in types if v not in head.variables]
        choices = [[v, *(n for n in new if types[n] == types[v])] for v in head.variables]
        for arguments in product(*choices):
            used = {*arguments, *(v for literal in clause.body for v in literal.inputs)}
            if used >= set(types) and len(set(arguments)) == len(arguments):
                yield Clause(head, (*clause.body, Literal(head.mode, arguments)))


def _transitivity(coverage: Coverage) -> Iterator[Clause]:
    """Two recursive calls are slow to run, so they are tried only where clauses are limited."""
    head, kind = coverage.language.head, coverage.language.head.mode.types[0]
    if head.mode.types == (kind, kind) and coverage.language.bias.max_clauses is not None:
        onward = Mode(head.mode.template.with_places([Place(kind, "+"), Place(kind, "-")]))
        yield Clause(head, (Literal(onward, (0, 2)), Literal(head.mode, (2, 1))))


def _guarded(clause: Clause, coverage: Coverage) -> Iterator[Clause]:
    """A recursive clause with one more step, or its negation, before the recursive call."""
    *body, call = clause.body
    for start in telling_steps(coverage, Clause(clause.head, tuple(body)), _GUARDS):
        guarded = Clause(clause.head, (*start.body, call))
        if coverage.language.admits(guarded):
            yield guarded
