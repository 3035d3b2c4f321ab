"""Compare learners, draw learning curves, and run studies on one machine or a cluster."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from pylearn.experiments.datasets import Dataset, Source
from pylearn.experiments.findings import Findings
from pylearn.experiments.splits import Resampling
from pylearn.experiments.study import Curves, Study
from pylearn.experiments.studyfile import read_study

__all__ = ["Curves", "Dataset", "Findings", "Resampling", "Study", "evaluate", "read_study"]


def evaluate(
    learners: Sequence[Any] | Mapping[str, Any],
    data: Dataset | Source,
    *,
    curves: Curves | None = None,
    folds: int | None = None,
    holdout: float | None = None,
    repeats: int | None = None,
    seed: int = 0,
    jobs: int = 1,
) -> Findings:
    """Compare learners on one data set: a path, `(X, y)` or a Dataset.

    A learner is a method's name, a classifier's import path, or an estimator, which is left
    unfitted; a mapping gives them names.
    """
    dataset = data if isinstance(data, Dataset) else Dataset(data)
    learners = learners if isinstance(learners, list | tuple | Mapping) else [learners]
    resampling = Resampling(folds, holdout, repeats, (seed,))
    return Study([dataset], learners, resampling, curves).run(jobs=jobs)
