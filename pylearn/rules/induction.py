"""The learning loop: sequential covering with a widening beam, then selection and revision."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from pylearn.rules.coverage import Candidate, Coverage
from pylearn.rules.length import DescriptionLength
from pylearn.rules.polish import polished
from pylearn.rules.recursion import recursive_theory
from pylearn.rules.search import Aim, beam_search
from pylearn.rules.selection import Theory, all_but_one, cover_of, local_search

_WIDTHS = (3, 10, 30, 100, 300)
_PATIENCE = 1_000_000  # the work that wider beams may do without finding a better theory
_STRICT = 10  # how many positives make up for a negative, while an exact theory is sought
_MAX_EXACT = 12  # more clauses than this, at the present rate, and no exact theory is in sight
_CONVINCING = 2  # positives that a clause alone must cover, for each of its literals


class Stage(NamedTuple):
    """A point in the search at which the best theory changed."""

    name: str
    clauses: int
    errors: int
    length: float

    def __str__(self) -> str:
        return (
            f"{self.name}: clauses {self.clauses}, errors {self.errors}, length {self.length:.1f}"
        )


def _cost(candidate: Candidate) -> float:
    """A clause's length. Of two that are as long, the one with more support counts as shorter."""
    return candidate.clause.cost + 0.01 / (1 + candidate.cover.bit_count())


class Induction:
    """A search that can be stopped at any time: `best` gives the best theory so far."""

    def __init__(self, coverage: Coverage, effort: float) -> None:
        self.length = DescriptionLength(coverage.positives, coverage.negatives)
        self.trace: list[Stage] = []
        self._coverage = coverage
        self._patience = _PATIENCE * effort
        self._improved_at = 0  # the work done when the best theory was found
        self._pool: dict[int, Candidate] = {}  # the shortest clause found for each cover
        self._flat: Theory = ()
        self._recursive: Theory = ()

    @property
    def best(self) -> Theory:
        return min(self._flat, self._recursive, key=self.length_of)

    def length_of(self, theory: Theory) -> float:
        return self._lengths(theory, [])[0]

    def run(self) -> None:
        """Widen the beam until the theory is convincing, or has long failed to improve."""
        for stage, start in self._stages():
            self.select(stage, start)
            if self._is_convincing():
                break
        self.select("simplification", self._revised(width=0))

    def _stages(self) -> Iterator[tuple[str, Theory]]:
        for width in takewhile(self._has_patience, _WIDTHS):
            yield f"beam {width}, strict", self._covering(width, _STRICT)
            if width == _WIDTHS[0] and self._coverage.language.bias.recursion is not False:
                self._recursive = recursive_theory(
                    self._coverage, list(self._pool.values()), self._flat
                )
                yield "recursion", ()
            yield f"beam {width}, tolerant", () if self._is_exact() else self._covering(width, 1)
            yield f"beam {width}, revision", self._revised(width)

    def select(self, stage: str, start: Theory = ()) -> None:
        """Look for a better theory in the pool, starting from the present one and from `start`."""
        pool, limit = list(self._pool.values()), self._coverage.language.bias.max_clauses
        found = [local_search(theory, pool, self._lengths, limit) for theory in (self._flat, start)]
        self._flat = min(found, key=self.length_of)
        self._record(stage)

    def _covering(self, width: int, strictness: float) -> Theory:
        """Find a clause for the positives that are not yet covered, until no clause is worth it."""
        theory: Theory = ()
        while clause := self._best_clause(theory, width, strictness):
            before, theory = self._aim(theory, 1), theory + clause
            gained = before.counts(clause[0].cover)[0]
            if strictness > 1 and gained * _MAX_EXACT < before.wanted.bit_count():
                break
        return theory

    def _revised(self, width: int) -> Theory:
        """Each clause was chosen before the later ones were known, so seek a better one now.

        With a width of 0 there is no search, and the clauses are only polished.
        """
        theory = self._flat
        for _ in self._flat:
            old, others = theory[0], theory[1:]
            aim = self._aim(others, 1)
            shorter = self._kept(polished(old, self._coverage, aim))
            rivals = self._best_clause(others, width, 1) if width else ()
            theory = (*others, max((shorter, *rivals), key=aim.value))
        return theory

    def _best_clause(self, others: Theory, width: int, strictness: float) -> Theory:
        """The clause that adds most to `others`, if there is one that is worth its length."""
        aim = self._aim(others, strictness)
        if not aim.wanted or not self._has_patience(width):
            return ()
        search = map(self._kept, beam_search(self._coverage, aim, width))
        found = list(takewhile(lambda _: self._has_patience(width), search))
        if not found:
            return ()
        best = self._kept(polished(max(found, key=aim.value), self._coverage, aim))
        return (best,) if aim.value(best) > 0 else ()

    def _aim(self, others: Theory, strictness: float) -> Aim:
        open_ = self._coverage.everything & ~cover_of(others)
        wanted, unwanted = open_ & self._coverage.positives, open_ & self._coverage.negatives
        count = max(1, wanted.bit_count())
        reward = self.length.of_exceptions(count) / count
        return Aim(wanted, unwanted, reward, reward * strictness)

    def _kept(self, candidate: Candidate) -> Candidate:
        rival = self._pool.get(candidate.cover)
        if rival is None or candidate.clause.cost < rival.clause.cost:
            self._pool[candidate.cover] = candidate
        return candidate

    def _lengths(self, kept: Theory, pool: Sequence[Candidate]) -> list[float]:
        cost, cover, length = sum(map(_cost, kept)), cover_of(kept), self.length.of
        return [length(cost, cover), *(length(cost + _cost(c), cover | c.cover) for c in pool)]

    def _has_patience(self, width: int) -> bool:
        """Whether to go on. The narrowest beam always does.

        An exact theory leaves little to find. One whose only errors are missed positives suggests
        a missing clause, since noise would have spoiled some negatives too.
        """
        wrong = cover_of(self.best) ^ self._coverage.positives
        share = 1 / 4 if not wrong else 1 if wrong & self._coverage.negatives else 4
        idle = self._coverage.work - self._improved_at
        return width == _WIDTHS[0] or idle < share * self._patience

    def _is_exact(self) -> bool:
        return not self.length.errors(cover_of(self.best))

    def _is_convincing(self) -> bool:
        """Whether the best theory has no exceptions, and far more support than length."""
        theory = self.best
        if theory is self._recursive or not self._is_exact():
            return self._is_exact()
        return all(
            (cover & ~cover_of(others)).bit_count() >= _CONVINCING * clause.cost
            for (clause, cover), others in zip(theory, all_but_one(theory), strict=True)
        )

    def _record(self, name: str) -> None:
        best = self.best
        if not self.trace or self.length_of(best) < self.trace[-1].length:
            self._improved_at = self._coverage.work
            errors = self.length.errors(cover_of(best))
            self.trace.append(Stage(name, len(best), errors, self.length_of(best)))
