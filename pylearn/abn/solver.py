"""One warm HiGHS model, and exact certificates from its floating-point answers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, cast

import numpy as np
from highspy import Highs, HighsBasisStatus, HighsModelStatus

from pylearn.abn import simplex
from pylearn.abn.deadline import check_time
from pylearn.abn.lifting import STEP_BITS, lifted, rounded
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
_CAP = 1000  # on magnified duals and slacks
_REFINEMENTS = 8  # before the rational simplex method takes over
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
        self._set_row_bounds(self._bounds)

    def _set_row_bounds(self, bounds: np.ndarray) -> None:
        rows = np.arange(self.program.matrix.shape[0], dtype=np.int32)
        self._highs.changeRowsBounds(len(rows), rows, *bounds)
        self._highs.setOptionValue("simplex_strategy", _DUAL_SIMPLEX)

    def solve(self, costs: np.ndarray) -> np.ndarray | None:
        """An optimal point in floating point, if HiGHS finds one."""
        self._costs = costs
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
            if refined := self._refined(costs):
                yield refined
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

    def _refined(self, costs: Rationals) -> Certificate | None:
        """The exact optimum, unless HiGHS cannot be led to its basis.

        Along a chain of conditionals, weights and duals shrink far below what HiGHS can see. So
        its basis is solved exactly, and any fault is magnified until HiGHS mends it: Gleixner,
        Steffy and Wolter's iterative refinement, on the duals and on the point in turn.
        """
        tried: set[tuple[bytes, ...]] = set()
        while len(tried) < _REFINEMENTS:
            rows, columns, _ = self._factored_basis()
            vertex = rows.tobytes(), self._at_high()[rows].tobytes(), np.sort(columns).tobytes()
            if vertex in tried or not (duals := self._lifted_duals(costs)):
                break
            tried.add(vertex)
            of_rows, of_columns = self.program.reduced_costs(costs, duals)
            signed = np.where(self._at_high(), -of_rows.numerators, of_rows.numerators)
            if depth := _fault_depth(of_rows._replace(numerators=signed), of_columns):
                if not self._refine_duals(costs, depth):
                    break
            elif not (point := self._lifted_point()):
                break
            elif depth := _fault_depth(point, self.program.slacks(point)):
                if not self._refine_point(depth):
                    break
            else:
                return Certificate(point, duals)
        return None

    def _refine_duals(self, costs: Rationals, depth: int) -> bool:
        """Solve for what ever finer duals leave of the costs, to `depth` bits and until settled."""
        duals = Rationals(np.zeros(self.program.matrix.shape[0], dtype=object))
        while True:
            scale = duals.denominator
            rows, columns = (
                _magnified(part, scale) for part in self.program.reduced_costs(costs, duals)
            )
            if self.solve(columns + self._floats.transposed @ rows) is None:
                return False
            if self._settled(scale, depth):
                return True
            duals = _corrected(duals, self.float_duals() - rows)

    def _refine_point(self, depth: int) -> bool:
        """Solve for the step from an ever finer point, to `depth` bits and until settled."""
        width = len(self._columns)
        point, ceilings = Rationals(np.zeros(width, dtype=object)), np.full(width, np.inf)
        try:
            while True:
                scale = point.denominator
                room, above, below = (
                    np.where(part < _CAP, part, np.inf)
                    for part in (
                        _magnified(point, scale),
                        *_magnified(self.program.slacks(point), scale),
                    )
                )
                self._highs.changeColsBounds(width, self._columns, -room, ceilings)
                self._set_row_bounds(np.array([-above, below]))
                if (step := self.solve(self._costs)) is None:
                    return False
                if self._settled(scale, depth):
                    break
                point = _corrected(point, step)
        finally:
            self._highs.changeColsBounds(width, self._columns, np.zeros(width), ceilings)
            self._set_row_bounds(self._bounds)
        return self.solve(self._costs) is not None

    def _settled(self, scale: int, depth: int) -> bool:
        """Whether `depth` is passed, and HiGHS has stopped pivoting or had a round for each row."""
        rounds = (scale.bit_length() - depth) / STEP_BITS
        pivots = self._highs.getInfo().simplex_iteration_count
        return rounds > (self.program.matrix.shape[0] if pivots else 0)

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


def _fault_depth(*vectors: Rationals) -> int:
    """About how many bits after the point the most negative entry begins; 0 if there is none."""
    depths = [
        max(1, denominator.bit_length() - int(least).bit_length())
        for numerators, denominator in vectors
        if (least := numerators.min()) < 0
    ]
    return min(depths, default=0)


def _magnified(vector: Rationals, scale: int) -> np.ndarray:
    """The capped floats of `vector * scale`, where `scale` divides the vector's denominator."""
    unit = vector.denominator // scale
    return Rationals(vector.numerators.clip(-_CAP * unit, _CAP * unit), unit).floats()


def _corrected(vector: Rationals, step: np.ndarray) -> Rationals:
    """`vector` with `step` added to its numerators, on a finer grid."""
    digits = np.rint(step.clip(-(2**30), 2**30) * 2**STEP_BITS).astype(np.int64).astype(object)
    return Rationals((vector.numerators << STEP_BITS) + digits, vector.denominator << STEP_BITS)


def _spread(vector: Rationals, positions: np.ndarray, length: int) -> Rationals:
    numerators = np.zeros(length, dtype=object)
    numerators[positions] = vector.numerators
    return Rationals(numerators, vector.denominator)
