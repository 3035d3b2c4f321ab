"""Intervals and paired tests that allow for training sets that overlap.

Folds share most of their training examples, so their scores are not independent. Nadeau and
Bengio's correction adds `overlap`, the ratio of test size to training size, to the usual 1/n.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import bdtr, ndtri, stdtr, stdtrit

CONFIDENCE = 0.95
_UPPER_TAIL = (1 + CONFIDENCE) / 2


def accuracy_interval(scores: Sequence[float], overlap: float, tested: int) -> tuple[float, float]:
    """The corrected t interval of the scores' mean, widened to cover Wilson's.

    Folds that all score alike show no variance, yet `tested` examples prove only so much.
    """
    mean = float(np.mean(scores))
    low, high = _wilson_interval(mean, tested)
    if len(scores) > 1:
        margin = float(stdtrit(len(scores) - 1, _UPPER_TAIL)) * _corrected_error(scores, overlap)
        low, high = min(low, mean - margin), max(high, mean + margin)
    return max(0.0, min(low, mean)), min(1.0, max(high, mean))


def corrected_t_test(differences: Sequence[float], overlap: float) -> float | None:
    """The two-sided p-value that two learners, scored on the same splits, are equally good.

    None if the differences never vary, which leaves t undefined.
    """
    error = _corrected_error(differences, overlap)
    if error < 1e-12:
        return None
    return float(2 * stdtr(len(differences) - 1, -abs(np.mean(differences)) / error))


def mcnemar_test(differences: np.ndarray, distinct: int) -> float:
    """McNemar's exact test, from the difference between two learners on each test example.

    Where `distinct` examples were tested several times over, the counts shrink in proportion.
    """
    weight = min(1, distinct / len(differences))
    wins, losses = (round(weight * np.count_nonzero(d > 0)) for d in (differences, -differences))
    return min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjust p-values for having made that many tests."""
    adjusted, floor = [1.0] * len(p_values), 0.0
    for rank, position in enumerate(np.argsort(p_values)):
        floor = max(floor, min(1.0, (len(p_values) - rank) * p_values[position]))
        adjusted[position] = floor
    return adjusted


def _corrected_error(values: Sequence[float], overlap: float) -> float:
    return math.sqrt((1 / len(values) + overlap) * np.var(values, ddof=1))


def _wilson_interval(share: float, count: int) -> tuple[float, float]:
    weight = float(ndtri(_UPPER_TAIL)) ** 2 / count
    centre = (share + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * (share * (1 - share) + weight / 4)) / (1 + weight)
    return centre - margin, centre + margin
