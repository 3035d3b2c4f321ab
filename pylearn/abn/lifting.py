"""Exact solutions of linear equations from a floating-point solver."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from pylearn.abn.deadline import check_time
from pylearn.abn.elimination import SingularError, Vector, dense, eliminate
from pylearn.abn.linear import Rationals, Sparse

_SMALL_DENOMINATORS = 55_440  # a multiple of every number up to 12
_ROUNDING_ERROR = 1e-13
STEP_BITS = 30  # that one solve in floating point is trusted for
_LONG_STEPS, _SPARSE_ROW = 16, 8  # past so many steps, elimination is quicker on rows so short
_MARGIN_BITS = 24  # by which a fraction must fit better than chance would have it


def rounded(values: np.ndarray, denominator: int) -> Rationals | None:
    """`values` as fractions over a small multiple of `denominator`, if they are plainly such."""
    scale = denominator * _SMALL_DENOMINATORS
    if scale * 100 > 1 / _ROUNDING_ERROR:
        return None
    scaled = values * scale
    whole = np.rint(scaled)
    if not np.abs(scaled - whole).max() < scale * _ROUNDING_ERROR or np.abs(whole).max() > 2**53:
        return None
    numerators = whole.astype(np.int64)
    common = int(np.gcd.reduce(numerators, initial=scale))
    return Rationals(numerators // common, scale // common)


def lifted(
    matrix: Sparse, divisor: int, target: Rationals, solve: Callable[[np.ndarray], np.ndarray]
) -> Rationals | None:
    """The solution of `(matrix / divisor) x = target`, or None if `solve` is too inaccurate.

    This is iterative refinement with an exact residual: each solve adds some bits to `x`, until
    there are enough for continued fractions to recognise it. Sparse equations whose solution is
    long, or beyond `solve`, are left to elimination.
    """
    sparse = len(matrix.values) <= _SPARSE_ROW * matrix.shape[0]
    residual = target.numerators.astype(object) * divisor
    steps: list[np.ndarray] = []
    while not sparse or len(steps) < _LONG_STEPS:
        check_time()
        correction = solve(Rationals(residual, divisor * target.denominator).floats())
        # After the first step all that is left of x is what rounding cut off.
        if not np.abs(correction).max() < (2 if steps else 2**30):
            break
        steps.append(np.rint(correction * 2**STEP_BITS).astype(np.int64))
        if len(steps).bit_count() == 1 and (
            found := _recognised(_joined(steps), len(steps) * STEP_BITS, target.denominator)
        ):
            return found
        residual = (residual << STEP_BITS) - matrix.exact_product(steps[-1]) * target.denominator
    return _eliminated(matrix, divisor, target) if sparse else None


def _eliminated(matrix: Sparse, divisor: int, target: Rationals) -> Rationals | None:
    equations: dict[int, Vector] = {row: {} for row in range(matrix.shape[0])}
    for row, column, value in matrix.entries():
        equations[row][column] = value
    try:
        solution = eliminate(equations, dict(enumerate(target.numerators.tolist())))
    except SingularError:
        return None
    numerators, denominator = dense(solution, matrix.shape[1])
    return Rationals(numerators * divisor, denominator * target.denominator)


def _joined(steps: list[np.ndarray]) -> np.ndarray:
    """The long integers whose digits are `steps`. Joining by halves takes near linear time."""
    half = len(steps) // 2
    if not half:
        return steps[0].astype(object)
    return (_joined(steps[:half]) << half * STEP_BITS) + _joined(steps[half:])


def _recognised(digits: np.ndarray, bits: int, denominator: int) -> Rationals | None:
    """The fractions over a multiple of `denominator` that `digits / 2**bits` approximates."""
    spare = bits - denominator.bit_length() - _MARGIN_BITS
    largest = 1 << spare // 2 if spare > 0 else 0
    half = 1 << bits - 1
    factor = 1
    while factor <= largest:
        scaled = digits * (factor * denominator)
        whole = (scaled + half) >> bits
        misfits = np.flatnonzero(abs(scaled - (whole << bits)) > 2 * factor * denominator)
        if not len(misfits):
            return Rationals(whole, factor * denominator)
        # Denominators often grow along the vector, and the middle one then halves the misfits.
        misfit = Fraction(scaled[misfits[len(misfits) // 2]], 1 << bits)
        nearest = misfit.limit_denominator(largest // factor)
        if nearest.denominator == 1:
            return None
        factor *= nearest.denominator
    return None
