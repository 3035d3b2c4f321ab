"""How much each training row counts."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from pylearn.data.values import text_of
from pylearn.errors import InputError


def row_weights(
    labels: np.ndarray, classes: list[str], sample_weight: Any, class_weight: Any
) -> np.ndarray | None:
    """Each row's weight, on the scale of a count of rows; None if all count once.

    Pruning needs that scale. Whole sample weights are repeated rows; others are only relative.
    Class weights shift weight among the classes and leave the total as it was.
    """
    if sample_weight is None and class_weight is None:
        return None
    weights = np.ones(len(labels))
    if sample_weight is not None:
        weights = _checked(sample_weight, len(labels), "sample_weight", "row")
    rows = weights.sum() if np.all(weights % 1 == 0) else np.count_nonzero(weights)
    if class_weight is not None:
        weights = weights * _by_class(class_weight, classes, np.bincount(labels, weights))[labels]
    if not weights.any():
        raise InputError("every row's weight is zero. Give some row a positive weight.")
    # On this grid sums are exact, and so the same in any order of the rows.
    grid = 2.0 ** (math.frexp(rows)[1] - 50)
    scaled = np.rint(weights * (rows / math.fsum(weights)) / grid) * grid
    return np.where(weights > 0, np.maximum(scaled, grid), 0.0)


def _by_class(class_weight: Any, classes: list[str], totals: np.ndarray) -> np.ndarray:
    if not isinstance(class_weight, Mapping):
        return 1 / np.where(totals > 0, totals, 1)
    given = {text_of(label): weight for label, weight in class_weight.items()}
    strays = sorted(given.keys() - set(classes))
    if strays and not given.keys() >= set(classes):  # a fold may well lack a class
        raise InputError(f"class_weight names {strays[0]!r}. The classes are {', '.join(classes)}.")
    return _checked([given.get(name, 1) for name in classes], len(classes), "class_weight", "class")


def _checked(given: Any, length: int, name: str, owner: str) -> np.ndarray:
    try:
        weights = np.asarray(given, float)
    except (TypeError, ValueError):
        weights = np.empty(0)
    if weights.shape not in ((length,), ()) or not np.all(np.isfinite(weights) & (weights >= 0)):
        raise InputError(f"{name} must give each {owner} one finite number, zero or above.")
    return np.broadcast_to(weights, length)
