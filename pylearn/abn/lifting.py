"""Exact solutions of linear equations from a floating-point solver."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from pylearn.abn.linear import Rationals, Sparse

_SMALL_DENOMINATORS = 55_440  # a multiple of every number up to 12
_ROUNDING_ERROR = 1e-13
_STEP_BITS = 30  # that one solve in floating point is trusted for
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
    there are enough for continued fractions to recognise it.
    """
    residual = target.numerators.astype(object) * divisor
    digits = np.zeros(len(residual), dtype=object)
    for step in itertools.count(1):
        correction = solve(Rationals(residual, divisor * target.denominator).floats())
        # After the first step all that is left of x is what rounding cut off.
        if not np.abs(correction).max() < (2**20 if step == 1 else 2):
            return None
        whole = np.rint(correction * 2**_STEP_BITS).astype(np.int64)
        digits = (digits << _STEP_BITS) + whole
        residual = (residual << _STEP_BITS) - (matrix @ whole).astype(object) * target.denominator
        if step > 1 and step & (step - 1) == 0:
            found = _recognised(digits, step * _STEP_BITS, target.denominator)
            if found is not None:
                return found
    raise AssertionError("unreachable")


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
        nearest = Fraction(scaled[misfits[0]], 1 << bits).limit_denominator(largest // factor)
        if nearest.denominator == 1:
            return None
        factor *= nearest.denominator
    return None
