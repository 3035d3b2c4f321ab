"""Beam search for one clause, from general to specific."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from pylearn.rules.clauses import Clause
from pylearn.rules.coverage import Candidate, Coverage, Refinement, members

_SAMPLE = 100  # examples of each class on which refinements are compared
_STEPS = 700  # tried on one clause, for each place in the beam
_BITS_A_LITERAL = 2  # what a literal must gain to be worth a place in the beam


_Seen = set[tuple[int, bool]]  # covers, and whether their clauses bind the head's outputs


@dataclass(frozen=True)
class Aim:
    """What the next clause is for: to cover `wanted` and not `unwanted`."""

    wanted: int
    unwanted: int
    reward: float  # for each wanted example, in literals
    penalty: float  # for each unwanted one

    def counts(self, cover: int) -> tuple[int, int]:
        return (cover & self.wanted).bit_count(), (cover & self.unwanted).bit_count()

    def saving(self, positives: float, negatives: float, cost: float) -> float:
        """How much shorter a clause makes the description."""
        return self.reward * positives - self.penalty * negatives - cost

    def value(self, candidate: Candidate) -> float:
        return self.saving(*self.counts(candidate.cover), candidate.clause.cost)


class _Estimate(NamedTuple):
    promise: float
    saving: float
    at_most: float  # the saving if further steps shut out every negative at no cost
    parent: Candidate
    refinement: Refinement


def beam_search(coverage: Coverage, aim: Aim, width: int) -> Iterator[Candidate]:
    """Yield every clause that the search tests in full, and that could be part of a theory.

    Each beam holds clauses of one length, so that short steps compete fairly with long ones.
    """
    beam = [_root(coverage)]
    waiting: dict[int, list[_Estimate]] = defaultdict(list)
    best = 0.0
    last = math.inf  # past a clause that covers no negatives, only wide beams look much further
    for length in range(coverage.language.max_body):
        for parent in beam:
            for estimate in _estimates(coverage, aim, parent, best, width):
                waiting[length + len(estimate.refinement.step)].append(estimate)
        estimates = [estimate for estimate in waiting[length + 1] if estimate.at_most > best]
        estimates.sort(key=attrgetter("saving"), reverse=True)
        seen: _Seen = set()
        leaders = _confirmed(coverage, estimates, 1 + width // 4, seen)
        estimates.sort(key=attrgetter("promise"), reverse=True)
        beam = leaders + _confirmed(coverage, estimates, width - len(leaders), seen)
        for candidate in filter(coverage.accepts, beam):
            if aim.value(candidate) > best:
                best = aim.value(candidate)
                last = math.inf if aim.counts(candidate.cover)[1] else length + width - 1
            yield candidate
        if length >= last:
            return
        beam = [candidate for candidate in beam if _may_improve(coverage, aim, candidate, best)]


def short_clauses(coverage: Coverage, count: int) -> list[Candidate]:
    """The shortest clauses of one or two steps that cover many more positives than negatives."""
    aim = Aim(coverage.positives, coverage.negatives, reward=100, penalty=400)
    estimates = list(_estimates(coverage, aim, _root(coverage), 0, count))
    estimates.sort(key=lambda estimate: (estimate.refinement.cost, -estimate.promise))
    for parent in _confirmed(coverage, estimates, count // 8, set()):
        estimates += _estimates(coverage, aim, parent, 0, count)
    precise = [estimate for estimate in estimates if estimate.saving > 0]
    precise.sort(key=lambda e: (e.parent.clause.cost + e.refinement.cost, -e.saving))
    plain = [e for e in precise if e.parent.clause.is_plain and _is_plain(e.refinement)]
    seen: _Seen = set()  # constants must not crowd out the clauses that have none
    return _confirmed(coverage, plain, count // 4, seen) + _confirmed(
        coverage, precise, count, seen
    )


def _is_plain(refinement: Refinement) -> bool:
    return refinement.cost == len(refinement.step)


def telling_steps(coverage: Coverage, clause: Clause, count: int) -> list[Clause]:
    """The clause with each of the steps that best shut out negatives and keep the positives."""
    aim = Aim(coverage.positives, coverage.negatives, reward=4, penalty=1)
    [parent] = coverage.test([clause])
    estimates = sorted(_estimates(coverage, aim, parent, 0, count), key=lambda e: -e.saving)
    best = (estimate.refinement for estimate in estimates[:count])
    return [clause.extended(step, inputs, negated) for _, _, step, inputs, negated in best]


def _root(coverage: Coverage) -> Candidate:
    return Candidate(Clause(coverage.language.head), coverage.everything)


def _may_improve(coverage: Coverage, aim: Aim, candidate: Candidate, best: float) -> bool:
    positives, negatives = aim.counts(candidate.cover)
    unfinished = negatives > 0 or not coverage.language.is_complete(candidate.clause)
    return unfinished and aim.saving(positives, 0, candidate.clause.cost + 1) > best


def _estimates(
    coverage: Coverage, aim: Aim, parent: Candidate, best: float, width: int
) -> Iterator[_Estimate]:
    """Score a clause's refinements on a sample of its cover, by FOIL's information gain."""
    sample = _sample(parent.cover, aim)
    wanted, unwanted = (
        sum(1 << position for position, number in enumerate(sample) if examples >> number & 1)
        for examples in (aim.wanted, aim.unwanted)
    )
    all_wanted, all_unwanted = aim.counts(parent.cover)
    per_wanted = all_wanted / max(1, wanted.bit_count())
    per_unwanted = all_unwanted / max(1, unwanted.bit_count())
    prior = aim.wanted.bit_count() / (aim.wanted | aim.unwanted).bit_count()
    for refinement in coverage.refinements(parent.clause, sample, _STEPS * width):
        positives = (refinement.cover & wanted).bit_count() * per_wanted
        cost = parent.clause.cost + refinement.cost
        if (at_most := aim.reward * positives - cost) > best:
            negatives = (refinement.cover & unwanted).bit_count() * per_unwanted
            gain = positives * math.log2((positives + prior) / (positives + negatives + 1) / prior)
            promise = gain * aim.reward - _BITS_A_LITERAL * cost
            yield _Estimate(promise, at_most - aim.penalty * negatives, at_most, parent, refinement)


def _sample(cover: int, aim: Aim) -> tuple[int, ...]:
    """A small cover is its own sample. Examples are numbered in random order, so any will do."""
    if cover.bit_count() <= 2 * _SAMPLE:
        return tuple(members(cover))
    return (*members(cover & aim.wanted)[:_SAMPLE], *members(cover & aim.unwanted)[:_SAMPLE])


def _confirmed(
    coverage: Coverage, ranked: Sequence[_Estimate], count: int, seen: _Seen
) -> list[Candidate]:
    """Test refinements on all examples, best first, until `count` have covers that are new."""
    admitted = (
        (clause, parent.cover)
        for *_, parent, (_, _, step, inputs, negated) in ranked
        if coverage.language.admits(clause := parent.clause.extended(step, inputs, negated))
    )
    found: list[Candidate] = []
    for _, (clause, within) in zip(range(4 * count), admitted, strict=False):
        [candidate] = coverage.test([clause], within)
        if (key := (candidate.cover, coverage.language.is_complete(clause))) not in seen:
            seen.add(key)
            found.append(candidate)
            if len(found) == count:
                break
    return found
