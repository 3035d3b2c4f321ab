"""The dual simplex method in rational arithmetic, for what floating point cannot settle.

It starts from HiGHS's last basis, which is seldom more than a few pivots from the answer. Bounds
on columns and on rows are all constraints here, and a vertex is as many of them as there are
columns, each held at one of its sides.
"""

from __future__ import annotations

import random
from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from pylearn.abn.elimination import SingularError, Vector, dense, eliminate
from pylearn.abn.linear import UNREACHED, Basis, Certificate, Program, Rational, Rationals

_LOW, _HIGH = 1, -1


class _Constraint(NamedTuple):
    terms: Vector
    low: Rational
    high: Rational

    def bound(self, side: int) -> Rational:
        return self.low if side == _LOW else self.high


def minimise(program: Program, costs: Rationals, start: Basis) -> Certificate:
    """The exact optimum of `program`, or an exact proof that it has no solution."""
    height, width = program.matrix.shape
    constraints = _constraints(program)
    objective: Vector = {
        column: Fraction(cost, costs.denominator)
        for column, cost in enumerate(costs.numerators.tolist())
    }
    sides = {height + column: _LOW for column in set(range(width)) - set(start.columns.tolist())}
    for row, at_high in zip(start.rows.tolist(), start.at_high, strict=True):
        sides[row] = _HIGH if at_high else _LOW
    try:
        duals = _combination(constraints, sides, objective)
    except SingularError:
        sides = {height + column: _LOW for column in range(width)}
        duals = _combination(constraints, sides, objective)
    sides.update((held, _LOW if dual > 0 else _HIGH) for held, dual in duals.items() if dual)
    # The duals of a second, random objective break ties, so that no vertex is visited twice.
    chance = random.Random(0)
    ties: Vector = {held: side * chance.randrange(1, 2**64) for held, side in sorted(sides.items())}

    while True:
        point = eliminate(
            {held: constraints[held].terms for held in sides},
            {held: constraints[held].bound(side) for held, side in sides.items()},
        )
        violation, entering, side = _most_violated(constraints, point)
        if violation <= 0:
            return Certificate(dense(point, width), dense(duals, height))
        made_of = _combination(constraints, sides, constraints[entering].terms)
        ray: Vector = {held: -side * share for held, share in made_of.items() if share}
        blocking = [
            (-Fraction(duals[held], change), -Fraction(ties[held], change), held)
            for held, change in ray.items()
            if sides[held] * change < 0 and constraints[held].low != constraints[held].high
        ]
        ray[entering] = side
        if not blocking:
            return Certificate(None, dense(ray, height))
        step, tie_step, leaving = min(blocking)
        for held, change in ray.items():
            duals[held] = duals.get(held, 0) + step * change
            ties[held] = ties.get(held, 0) + tie_step * change
        sides[entering] = side
        del sides[leaving]


def _constraints(program: Program) -> list[_Constraint]:
    """The rows, and then the bounds of the columns."""
    matrix, (bounds, denominator) = program.matrix, program.bounds
    constraints = [
        _Constraint({}, Fraction(low, denominator), Fraction(high, denominator))
        for low, high in bounds.T.tolist()
    ]
    exact = {value: Fraction(value, program.divisor) for value in set(matrix.values.tolist())}
    for row, column, value in matrix.entries():
        constraints[row].terms[column] = exact[value]
    return constraints + [_Constraint({j: 1}, 0, UNREACHED) for j in range(matrix.shape[1])]


def _most_violated(constraints: list[_Constraint], point: Vector) -> tuple[Rational, int, int]:
    """By how much, which constraint, and on which side."""
    support = {column: value for column, value in point.items() if value}
    violations = []
    for number, (terms, low, high) in enumerate(constraints):
        level = sum(terms[column] * support[column] for column in terms.keys() & support.keys())
        violations += [(low - level, number, _LOW), (level - high, number, _HIGH)]
    return max(violations)


def _combination(constraints: list[_Constraint], sides: dict[int, int], target: Vector) -> Vector:
    """The multiples of the constraints that are held whose sum is `target`."""
    columns: dict[int, Vector] = defaultdict(dict)
    for held in sides:
        for column, value in constraints[held].terms.items():
            columns[column][held] = value
    multiples = eliminate(columns, target)
    if len(multiples) < len(sides):
        raise SingularError
    return multiples
