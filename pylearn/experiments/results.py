"""What a study found: each learner's scores summed up, and learners set against each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from statistics import fmean, median
from typing import Any, NamedTuple

import numpy as np

from pylearn.experiments import statistics
from pylearn.experiments.outcomes import Likeness, Mistakes, Outcome, Score

BASELINE = "majority"
NEAR_BEST = 0.01  # of accuracy: a learner this close to its last point has had enough examples


class ClassScore(NamedTuple):
    precision: float | None  # None if the class was never predicted
    recall: float | None  # None if no test example has it
    support: int


@dataclass(frozen=True, eq=False)
class Summary:
    """One learner's scores on all the splits, at one training size."""

    scores: Sequence[Score]
    testable: int  # how many different examples could be tested

    @property
    def accuracy(self) -> float:
        """The mean over the splits. An abstention is not a right answer."""
        return fmean(score.accuracy for score in self.scores)

    @cached_property
    def interval(self) -> tuple[float, float]:
        accuracies = [self.accuracy] if self.one_test_set else [s.accuracy for s in self.scores]
        return statistics.accuracy_interval(
            accuracies, self.overlap, min(self.tested, self.testable)
        )

    @property
    def one_test_set(self) -> bool:
        return len(self.scores) == 1 or self.scores[0].test_size == self.testable

    @property
    def overlap(self) -> float:
        """A test set's size over that of the rest, from which the training set was drawn."""
        return self.tested / max(1, self.testable * len(self.scores) - self.tested)

    @property
    def tested(self) -> int:
        return sum(score.test_size for score in self.scores)

    @property
    def abstentions(self) -> int:
        return sum(score.abstentions for score in self.scores)

    @property
    def train_size(self) -> int:
        return round(fmean(score.train_size for score in self.scores))

    @property
    def train_accuracy(self) -> float | None:
        return _mean_of_known([score.train_accuracy for score in self.scores])

    @property
    def size(self) -> float | None:
        return _mean_of_known([score.size for score in self.scores])

    @property
    def fit_seconds(self) -> float:
        """The median, which leaves out a first fit's wait for Prolog or the compiler."""
        return median(score.fit_seconds for score in self.scores)

    @property
    def predict_seconds(self) -> float:
        return median(score.predict_seconds for score in self.scores)

    @cached_property
    def confusion(self) -> Counter[tuple[str, str | None]]:
        """Counts by true class and prediction, over all splits. None is an abstention."""
        counts: Counter[tuple[str, str | None]] = Counter()
        for score in self.scores:
            for true, predicted, count in score.confusion:
                counts[true, predicted] += count
        return counts

    @cached_property
    def classes(self) -> dict[str, ClassScore]:
        actual: Counter[str] = Counter()
        said: Counter[str] = Counter()
        for (true, predicted), count in self.confusion.items():
            actual[true] += count
            if predicted is not None:
                said[predicted] += count
        return {
            name: ClassScore(
                self.confusion[name, name] / said[name] if said[name] else None,
                self.confusion[name, name] / actual[name] if actual[name] else None,
                actual[name],
            )
            for name in sorted({*actual, *said})
        }


@dataclass(frozen=True, eq=False, repr=False)
class Result(Summary):
    """One learner on one data set. Its own scores are those of the whole training sets."""

    method: str
    name: str
    settings: dict[str, Any] = field(default_factory=dict)
    smaller: Sequence[Summary] = ()
    mistakes: Mistakes | None = None
    model: Likeness | None = None

    def __repr__(self) -> str:
        return f"<Result of {self.name}: accuracy {self.accuracy:.4f}>"

    @property
    def curve(self) -> list[Summary]:
        return [*self.smaller, self]

    @property
    def enough(self) -> int:
        """The training size from which accuracy stays near what all the examples give."""
        size = self.train_size
        for point in reversed(self.smaller):
            if point.accuracy < self.accuracy - NEAR_BEST:
                break
            size = point.train_size
        return size

    @property
    def refusal(self) -> str | None:
        """Why the learner could use none of the training sets, if so."""
        refused = all(score.status == "refused" for score in self.scores)
        return self.scores[0].message if refused else None

    @property
    def outcomes(self) -> list[Outcome]:
        scores = [score for point in self.curve for score in point.scores]
        return [*scores, *filter(None, (self.mistakes, self.model))]


class PairedTest(NamedTuple):
    better: str
    worse: str
    difference: float  # in accuracy
    p_value: float
    p_adjusted: float  # for the number of pairs, by Holm's method


@dataclass(frozen=True, eq=False)
class Comparison:
    """All the learners on one data set."""

    data: str
    examples: int
    protocol: str  # how the examples were divided, in words
    results: Sequence[Result]
    baseline: Result
    refused: Sequence[Result] = ()

    @property
    def test_name(self) -> str:
        return "McNemar's exact test" if self.baseline.one_test_set else "corrected paired t-test"

    @cached_property
    def tests(self) -> list[PairedTest]:
        """Every pair of learners, the baseline among them, from the most accurate down."""
        ranked = sorted([*self.results, self.baseline], key=lambda result: -result.accuracy)
        pairs = list(combinations(ranked, 2))
        p_values = [_p_value(*pair) for pair in pairs]
        return [
            PairedTest(one.name, other.name, one.accuracy - other.accuracy, p, adjusted)
            for (one, other), p, adjusted in zip(
                pairs, p_values, statistics.holm(p_values), strict=True
            )
        ]


def _p_value(one: Summary, other: Summary) -> float:
    if one.one_test_set:
        first, second = (np.mean([s.right for s in side.scores], axis=0) for side in (one, other))
        return statistics.mcnemar_test(first - second, one.testable)
    pairs = list(zip(one.scores, other.scores, strict=True))
    p_value = statistics.corrected_t_test([a.accuracy - b.accuracy for a, b in pairs], one.overlap)
    if p_value is None:
        by_example = np.concatenate([a.right.astype(np.int8) - b.right for a, b in pairs])
        return statistics.mcnemar_test(by_example, one.testable)
    return p_value


def _mean_of_known(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
