"""Sparse linear equations, solved in rational arithmetic."""

from __future__ import annotations

import heapq
from collections import defaultdict
from fractions import Fraction

from pylearn.abn.deadline import check_time
from pylearn.abn.linear import Rational, Rationals

Vector = dict[int, Rational]  # zeros may be left out


def dense(vector: Vector, length: int) -> Rationals:
    return Rationals.of([vector.get(position, 0) for position in range(length)])


class SingularError(ArithmeticError):
    """A basis that floating point took for one is none."""


def eliminate(equations: dict[int, Vector], right_sides: Vector) -> Vector:
    """Gaussian elimination that keeps sparse: shortest equation first, on its rarest unknown."""
    rows = {number: dict(terms) for number, terms in equations.items()}
    right = {number: right_sides.get(number, 0) for number in rows}
    uses: dict[int, set[int]] = defaultdict(set)
    for number, terms in rows.items():
        for unknown in terms:
            uses[unknown].add(number)
    queue = sorted((len(terms), number) for number, terms in rows.items())
    eliminated = []
    while queue:
        check_time()
        length, number = heapq.heappop(queue)
        if number not in rows or len(rows[number]) != length:
            continue
        if not (terms := rows.pop(number)):
            raise SingularError
        for unknown in terms:
            uses[unknown].remove(number)
        pivot = min(terms, key=lambda unknown: len(uses[unknown]))
        scale = Fraction(terms.pop(pivot))
        terms = {unknown: value / scale for unknown, value in terms.items()}
        constant = right[number] / scale
        eliminated.append((pivot, terms, constant))
        for other in uses.pop(pivot):
            row = rows[other]
            factor = row.pop(pivot)
            if constant:
                right[other] -= factor * constant
            for unknown, value in terms.items():
                if remainder := row.pop(unknown, 0) - factor * value:
                    row[unknown] = remainder
                    uses[unknown].add(other)
                else:
                    uses[unknown].remove(other)
            heapq.heappush(queue, (len(row), other))
    solution: Vector = {}
    for pivot, terms, constant in reversed(eliminated):
        known = (value * solution[other] for other, value in terms.items() if solution.get(other))
        solution[pivot] = constant - sum(known)
    return solution
