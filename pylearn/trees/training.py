"""The training rows, as one matrix of codes that the grower reads."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pylearn.data.table import Column
from pylearn.trees.features import Feature
from pylearn.trees.kernels.arrays import GAP, UNKNOWN
from pylearn.trees.threads import in_threads

_DAY = 86_400
_COMPACT_CELLS = 4_000_000  # smaller tables all use wide codes, and so one compiled kernel


@dataclass(frozen=True, eq=False)
class TrainingSet:
    features: Sequence[Feature]
    columns: Mapping[str, Column]
    codes: np.ndarray  # by row and feature
    numbers: Sequence[np.ndarray]  # for each feature, the number that each code stands for
    labels: np.ndarray
    n_classes: int
    weights: np.ndarray | None

    def __len__(self) -> int:
        return len(self.labels)

    def weight_by_class(self, rows: np.ndarray | None = None) -> np.ndarray:
        chosen = slice(None) if rows is None or len(rows) == len(self) else rows
        counts, weights = np.zeros(self.n_classes), self.weights
        np.add.at(counts, self.labels[chosen], 1.0 if weights is None else weights[chosen])
        return counts

    def thresholds(self, attribute: np.ndarray, below: np.ndarray, above: np.ndarray) -> np.ndarray:
        """For tests of these features, a threshold between the codes `below` and `above`."""
        low, high = np.full((2, len(attribute)), np.nan)
        for position in np.unique(attribute[attribute >= 0]):
            if self.features[position].has_order:
                tests, numbers = attribute == position, self.numbers[position]
                low[tests], high[tests] = numbers[below[tests]], numbers[above[tests]]
        dates = np.array([*(feature.kind == "date" for feature in self.features), False])
        return _round_between(low, high, dates[attribute])


def encode(
    features: Sequence[Feature],
    columns: Mapping[str, Column],
    labels: np.ndarray,
    n_classes: int,
    weights: np.ndarray | None,
    jobs: int,
) -> TrainingSet:
    compact = len(labels) * len(features) > _COMPACT_CELLS and all(
        not feature.is_number and feature.n_codes < 255 for feature in features
    )
    codes = np.empty((len(labels), len(features)), np.uint8 if compact else np.int32)

    def fill(position: int) -> np.ndarray:
        feature = features[position]
        column = columns[feature.column]
        if feature.is_number:
            numbers, codes[:, position] = _rank(column.data)
            return numbers
        known = [GAP if code == UNKNOWN else code for code in feature.codes_of(column.values)]
        if known == list(range(1, len(known) + 1)):
            np.add(column.data, 1, out=codes[:, position], casting="unsafe")
        else:
            codes[:, position] = column.spread(known, GAP, codes.dtype)
        return np.append(-np.inf, np.arange(1.0, feature.n_codes + 1))

    numbers = in_threads(fill, range(len(features)), jobs)
    return TrainingSet(
        features, columns, codes, numbers, labels.astype(np.int16), n_classes, weights
    )


def _rank(data: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct numbers after minus infinity, which stands for a gap, and each row's rank."""
    data = np.fmax(data, -np.inf)
    low, high = data.min(), data.max()
    if -len(data) < low <= high < len(data) and np.array_equal(whole := data.astype(np.intp), data):
        whole -= int(low)  # small whole numbers are ranked by counting, which is faster
        present = np.bincount(whole) > 0
        numbers = np.flatnonzero(present) + low
        return np.append(-np.inf, numbers), present.cumsum(dtype=np.int32).take(whole)
    order = data.argsort()
    ascending = np.append(-np.inf, data[order])
    rises = ascending[1:] != ascending[:-1]
    ranks = np.empty(len(data), np.int32)
    ranks[order] = rises.cumsum(dtype=np.int32)
    return ascending[np.append(True, rises)], ranks


def _round_between(low: np.ndarray, high: np.ndarray, dates: np.ndarray) -> np.ndarray:
    """Numbers near the middle, from `low` up to but not `high`, that are short to write."""
    with np.errstate(all="ignore"):
        middle = low / 2 + high / 2
        digits = -np.floor(np.log10(high / 2 - low / 2))
        scale = 10 ** np.abs(digits)
        short = np.where(
            digits > 0, np.rint(middle * scale) / scale, np.rint(middle / scale) * scale
        )
        midnight = middle // _DAY * _DAY
        short = np.where(dates, np.where(midnight >= low, midnight, np.floor(middle)), short)
        return np.where((low <= short) & (short < high), short, low) + 0.0
