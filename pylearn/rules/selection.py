"""Choosing, from the clauses found so far, the theory with the shortest description."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import TypeVar

from pylearn.rules.coverage import Candidate

Item = TypeVar("Item")
Theory = tuple[Candidate, ...]
# Given some clauses and a pool: their description length alone, then with each clause of the pool.
Lengths = Callable[[tuple[Item, ...], Sequence[Item]], list[float]]


def cover_of(theory: Sequence[Candidate]) -> int:
    return reduce(or_, (candidate.cover for candidate in theory), 0)


def all_but_one(theory: tuple[Item, ...]) -> list[tuple[Item, ...]]:
    return [theory[:position] + theory[position + 1 :] for position in range(len(theory))]


def local_search(
    theory: tuple[Item, ...], pool: Sequence[Item], lengths: Lengths[Item], max_clauses: int | None
) -> tuple[Item, ...]:
    """Add, drop or exchange one clause at a time, for as long as that shortens the description."""
    while max_clauses is not None and len(theory) > max_clauses:
        theory = min(all_but_one(theory), key=lambda smaller: lengths(smaller, [])[0])
    while True:
        best, [shortest] = theory, lengths(theory, [])
        for kept in all_but_one(theory) + [theory] * (len(theory) != max_clauses):
            found = lengths(kept, pool)
            if min(found) < shortest - 1e-9:
                shortest = min(found)
                choice = found.index(shortest)
                best = (*kept, pool[choice - 1]) if choice else kept
        if best is theory:
            return theory
        theory = best
