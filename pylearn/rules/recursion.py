"""Recursive theories: base cases, and clauses that take a step and then call the target.

A recursive clause covers nothing by itself, and the examples seldom include the atoms that it
calls. So whole theories are run, and compared by what they prove.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product

from pylearn.data.tasks.bias import Place
from pylearn.rules.clauses import Clause, Literal, Mode
from pylearn.rules.coverage import Candidate, Coverage, members
from pylearn.rules.length import DescriptionLength
from pylearn.rules.search import shortest_steps
from pylearn.rules.selection import Theory, local_search

_SAMPLE = 100  # examples of each class on which theories are compared
_BASES = 6
_RECURSIVE = 6  # clauses that go on to selection
_MAX_TRIED = 200  # recursive clauses, and again guards for one of them
_BASE_PRECISION = 0.8


def recursive_theory(coverage: Coverage, pool: Iterable[Candidate]) -> Theory:
    """The best recursive theory, if any. Each of its clauses carries the whole theory's cover."""
    admitted = filter(coverage.language.admits, _recursive_clauses(coverage))
    clauses = list(islice(admitted, _MAX_TRIED))
    if not clauses:
        return ()
    trial = _Trial(coverage)
    bases = _base_cases(coverage, pool)
    useful = trial.most_useful(bases, clauses)
    guarded = [
        g for clause in useful[:2] if trial.errs(bases, clause) for g in _guarded(clause, coverage)
    ]
    useful = trial.most_useful(bases, useful + guarded)
    if not useful:
        return ()
    limit = coverage.language.bias.max_clauses
    starts = [(*bases, *useful), *((*bases, clause) for clause in useful[:2])]
    found = [local_search(start, [*bases, *useful], trial.lengths, limit) for start in starts]
    best = min(found, key=lambda theory: trial.lengths(theory, [])[0])
    [cover] = coverage.test_theories([best], coverage.everything)
    ordered = sorted(best, key=lambda clause: clause not in bases)
    return () if cover is None else tuple(Candidate(clause, cover) for clause in ordered)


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
        new = [theory for theory in theories if frozenset(theory) not in self._covers]
        covers = self._coverage.test_theories(new, self._positives | self._negatives)
        self._covers.update(zip(map(frozenset, new), covers, strict=True))
        return [self._covers[frozenset(theory)] for theory in theories]

    def lengths(self, kept: tuple[Clause, ...], pool: Sequence[Clause]) -> list[float]:
        theories = [kept, *((*kept, clause) for clause in pool)]
        return [
            math.inf if cover is None else self._length.of(sum(c.cost for c in theory), cover)
            for theory, cover in zip(theories, self.covers(theories), strict=True)
        ]

    def errs(self, bases: tuple[Clause, ...], clause: Clause) -> bool:
        without, added = self.covers([bases, (*bases, clause)])
        return bool((added or 0) & ~(without or 0) & self._negatives)

    def most_useful(self, bases: tuple[Clause, ...], clauses: Sequence[Clause]) -> list[Clause]:
        """The best few of the clauses that prove more positives than the base cases alone."""
        alone, *covers = self.covers([bases, *((*bases, clause) for clause in clauses)])
        lengths = dict(zip(clauses, self.lengths(bases, clauses)[1:], strict=True))
        missed = self._positives & ~(alone or 0)
        adding = [c for c, cover in zip(clauses, covers, strict=True) if (cover or 0) & missed]
        return sorted(adding, key=lengths.__getitem__)[:_RECURSIVE]


def _base_cases(coverage: Coverage, pool: Iterable[Candidate]) -> tuple[Clause, ...]:
    """The shortest clauses that are nearly always right, however little they cover."""
    ranked = []
    for candidate in (*shortest_steps(coverage, 4 * _BASES), *pool):
        positives = (candidate.cover & coverage.positives).bit_count()
        if positives >= _BASE_PRECISION * candidate.cover.bit_count() > 0:
            ranked.append(((candidate.clause.cost, -positives), candidate))
    ranked.sort(key=lambda pair: pair[0])
    by_cover: dict[int, Clause] = {}
    for _, (clause, cover) in ranked:
        if coverage.language.is_complete(clause):
            by_cover.setdefault(cover, clause)
    return tuple(by_cover.values())[:_BASES]


def _recursive_clauses(coverage: Coverage) -> Iterator[Clause]:
    """Clauses that call the target with some arguments replaced by the outputs of a step or two."""
    head = coverage.language.head
    firsts = _extensions(Clause(head), coverage)
    seconds = (second for first in firsts for second in _extensions(first, coverage))
    if coverage.language.bias.max_clauses is not None and len(head.variables) == 2:
        yield from _transitivity(head)
    for clause in (*firsts, *islice(seconds, 10 * _MAX_TRIED)):
        new = [v for v in clause.types if v not in head.variables]
        choices = [
            [v, *(n for n in new if clause.types[n] == clause.types[v])] for v in head.variables
        ]
        for arguments in product(*choices):
            used = {*arguments, *(v for literal in clause.body for v in literal.inputs)}
            if used >= set(clause.types) and len(set(arguments)) == len(arguments):
                yield Clause(head, (*clause.body, Literal(head.mode, arguments)))


def _extensions(clause: Clause, coverage: Coverage) -> list[Clause]:
    literals = coverage.steps.literals(tuple(clause.types.values()), generators=True)
    return [Clause(clause.head, (*clause.body, literal)) for literal in literals]


def _transitivity(head: Literal) -> Iterator[Clause]:
    """Two recursive calls are slow to run, but can save clauses where those are limited."""
    first, second = head.mode.types
    if first == second:
        onward = Mode(head.mode.template.with_places([Place(first, "+"), Place(first, "-")]))
        yield Clause(head, (Literal(onward, (0, 2)), Literal(head.mode, (2, 1))))


def _guarded(clause: Clause, coverage: Coverage) -> Iterator[Clause]:
    """A recursive clause with one more step, or its negation, before the recursive call."""
    *body, call = clause.body
    start = Clause(clause.head, tuple(body))
    signs = (False, True) if coverage.language.negates else (False,)
    steps = [(step, inputs) for inputs, family in coverage.slots(start) for step in family.steps]
    steps.sort(key=lambda found: len(found[0]))
    for (step, inputs), negated in islice(product(steps, signs), _MAX_TRIED):
        guarded = Clause(clause.head, (*start.extended(step, inputs, negated).body, call))
        if coverage.language.admits(guarded):
            yield guarded
