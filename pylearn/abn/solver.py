"""One warm HiGHS model, and exact certificates from its floating-point answers."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any, cast

import numpy as np
from highspy import Highs, HighsBasisStatus, HighsModelStatus

from pylearn.abn import simplex
from pylearn.abn.deadline import check_time
from pylearn.abn.lifting import lifted, rounded
from pylearn.abn.linear import Basis, Certificate, Program, Rationals

_PRIMAL_SIMPLEX, _DUAL_SIMPLEX = 4, 1
_OPTIONS = {
    "output_flag": False,
    "presolve": "off",
    "simplex_scale_strategy": 0,
    "simplex_dual_edge_weight_strategy": 1,  # Devex, which was quickest on long chains
    "simplex_iteration_limit": 5000,  # between looks at the clock and at Ctrl-C
    # The least that HiGHS allows.
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
    "small_matrix_value": 1e-12,
}
_DUAL_CAP = 1000
_RAY_SCALE = 55_440 * 2**20  # small fractions round to themselves, and others to 10 digits


class Solver:
    """Nothing that it returns is trusted: Prolog checks it all."""

    def __init__(self, program: Program) -> None:
        self.program = program
        matrix = program.matrix
        height, width = matrix.shape
        self._columns = np.arange(width, dtype=np.int32)
        self._bounds = program.bounds.floats()
        self._highs = cast(Any, Highs())  # its type stubs lack half of its methods
        for option, value in _OPTIONS.items():
            self._highs.setOptionValue(option, value)
        self._highs.addVars(width, np.zeros(width), np.full(width, np.inf))
        starts = matrix.rows.searchsorted(np.arange(height))
        values = Rationals(matrix.values, program.divisor).floats()
        self._floats = replace(matrix, values=values)
        self._highs.addRows(height, *self._bounds, len(values), starts, matrix.columns, values)
        self._highs.setOptionValue("simplex_strategy", _DUAL_SIMPLEX)

    def set_bounds(self, bounds: Rationals) -> None:
        self.program = replace(self.program, bounds=bounds)
        self._bounds = bounds.floats()
        rows = np.arange(self.program.matrix.shape[0], dtype=np.int32)
        self._highs.changeRowsBounds(len(rows), rows, *self._bounds)
        self._highs.setOptionValue("simplex_strategy", _DUAL_SIMPLEX)

    def solve(self, costs: np.ndarray) -> np.ndarray | None:
        """An optimal point in floating point, if HiGHS finds one."""
        self._highs.changeColsCost(len(costs), self._columns, costs)
        status = HighsModelStatus.kIterationLimit
        while status == HighsModelStatus.kIterationLimit:
            check_time()
            self._highs.run()
            status = self._highs.getModelStatus()
        if status != HighsModelStatus.kOptimal:
            return None
        # This vertex stays feasible when only the costs change.
        self._highs.setOptionValue("simplex_strategy", _PRIMAL_SIMPLEX)
        self._solution = self._highs.getSolution()
        self._point = np.array(self._solution.col_value)
        return self._point

    def float_duals(self) -> np.ndarray:
        return np.array(self._solution.row_dual)

    def exact_point(self) -> Rationals | None:
        """The last point as fractions, found as cheaply as can be."""
        return self._rounded_point() or self._lifted_point()

    def exact_duals(self, costs: Rationals) -> Rationals | None:
        return self._rounded_duals(costs) or self._lifted_duals(costs)

    def certificates(self, costs: Rationals) -> Iterator[Certificate]:
        """Ever dearer attempts at the exact optimum. The last one is always right."""
        if self.solve(costs.floats()) is None:
            _, found, ray = self._highs.getDualRay()
            if found and 0 < (largest := np.abs(ray).max()) < np.inf:
                whole = np.rint(ray / largest * _RAY_SCALE).astype(np.int64)
                yield Certificate(None, Rationals(whole))
        else:
            if (point := self._rounded_point()) and (duals := self._rounded_duals(costs)):
                yield Certificate(point, duals)
            if (duals := self._optimal_duals(costs)) and (point := self._lifted_point()):
                yield Certificate(point, duals)
        yield simplex.minimise(self.program, costs, self._stated_basis())

    def _rounded_point(self) -> Rationals | None:
        return rounded(self._point, self.program.bounds.denominator * self.program.divisor)

    def _rounded_duals(self, costs: Rationals) -> Rationals | None:
        return rounded(self.float_duals(), costs.denominator * self.program.divisor)

    def _lifted_point(self) -> Rationals | None:
        rows, columns, positions = self._factored_basis()
        matrix, (bounds, denominator) = self.program.matrix, self.program.bounds
        target = Rationals(bounds[self._at_high()[rows].astype(int), rows], denominator)
        solve = self._restricted(self._highs.getBasisSolve, rows, positions)
        found = lifted(matrix.part(rows, columns), self.program.divisor, target, solve)
        return found and _spread(found, columns, matrix.shape[1])

    def _lifted_duals(self, costs: Rationals) -> Rationals | None:
        rows, columns, positions = self._factored_basis()
        matrix = self.program.matrix
        target = Rationals(costs.numerators[columns], costs.denominator)
        solve = self._restricted(self._highs.getBasisTransposeSolve, positions, rows)
        found = lifted(matrix.part(rows, columns).transposed, self.program.divisor, target, solve)
        return found and _spread(found, rows, matrix.shape[0])

    def _optimal_duals(self, costs: Rationals) -> Rationals | None:
        """Exact duals of the right signs, unless HiGHS cannot reach a basis that has them.

        An objective is the sum of the constraints that hold at a vertex, weighted by their duals.
        A wrong sign too small for HiGHS to see is magnified in that sum, with the large duals
        capped, and HiGHS solves again.
        """
        matrix, divisor, (bounds, _) = (
            self.program.matrix,
            self.program.divisor,
            self.program.bounds,
        )
        last_fault: Fraction | float = math.inf
        while duals := self._lifted_duals(costs):
            # Both are over the denominator `duals.denominator * divisor`.
            of_rows = np.where(bounds[0] == bounds[1], 0, duals.numerators * divisor)
            of_columns = costs.numerators.astype(object) * (
                duals.denominator // costs.denominator * divisor
            ) - matrix.transposed.exact_product(duals.numerators)
            fault = -min(of_columns.min(), np.where(self._at_high(), -of_rows, of_rows).min())
            if fault <= 0:
                return duals
            if Fraction(fault, duals.denominator) >= last_fault:
                return None
            last_fault, cap = Fraction(fault, duals.denominator), fault * _DUAL_CAP
            rows, columns = (
                Rationals(part.clip(-cap, cap), fault).floats() for part in (of_rows, of_columns)
            )
            if self.solve(columns + self._floats.transposed @ rows) is None:
                return None
        return None

    def _at_high(self) -> np.ndarray:
        """For each row, whether the last point is nearer to its high bound than to its low."""
        return np.array(self._solution.row_value) > self._bounds.mean(axis=0)

    def _factored_basis(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows at a bound, the basic columns, and their positions in HiGHS's factors."""
        _, basic = self._highs.getBasicVariables()
        tight = np.ones(len(basic), dtype=bool)
        tight[-1 - basic[basic < 0]] = False
        positions = np.flatnonzero(basic >= 0)
        return np.flatnonzero(tight), basic[positions], positions

    def _restricted(
        self,
        solve: Callable[[np.ndarray], tuple[object, np.ndarray]],
        inputs: np.ndarray,
        outputs: np.ndarray,
    ) -> Callable[[np.ndarray], np.ndarray]:
        """A solve with the whole basis, as a solve with its part that has no slack variables."""

        def solve_part(values: np.ndarray) -> np.ndarray:
            padded = np.zeros(self.program.matrix.shape[0])
            padded[inputs] = values
            return solve(padded)[1][outputs]

        return solve_part

    def _stated_basis(self) -> Basis:
        """HiGHS's last basis, whether or not it reached an answer; or else the origin."""
        basis = self._highs.getBasis()
        rows, columns = (
            np.array(list(map(int, statuses if basis.valid else [])))
            for statuses in (basis.row_status, basis.col_status)
        )
        basic = int(HighsBasisStatus.kBasic)
        tight = np.flatnonzero(rows != basic)
        at_high = rows[tight] == int(HighsBasisStatus.kUpper)
        return Basis(tight, at_high, np.flatnonzero(columns == basic))


def _spread(vector: Rationals, positions: np.ndarray, length: int) -> Rationals:
    numerators = np.zeros(length, dtype=object)
    numerators[positions] = vector.numerators
    return Rationals(numerators, vector.denominator)
