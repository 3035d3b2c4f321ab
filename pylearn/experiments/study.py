"""A study: data sets × learners × splits, planned as jobs and gathered into findings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from pylearn.errors import InputError
from pylearn.experiments.datasets import Dataset
from pylearn.experiments.entrants import Entrant, require_settings
from pylearn.experiments.execution import perform
from pylearn.experiments.findings import EXPORTS, Findings
from pylearn.experiments.plan import Plan
from pylearn.experiments.results import BASELINE
from pylearn.experiments.splits import Resampling
from pylearn.experiments.store import Store
from pylearn.files import StrPath, check_writable

MAX_FITS = 1_000_000
_CURVE_POINTS = 8


@dataclass(frozen=True)
class Curves:
    sizes: tuple[int, ...] = ()  # of training sets; none: evenly spread on a log scale
    stream: int = 1000  # how many examples an incremental learner predicts and then learns
    shuffle: bool = False  # those examples, instead of taking them in file order

    def __post_init__(self) -> None:
        if min(self.sizes, default=1) < 1 or self.stream < 0:
            raise InputError("sizes must be 1 or more, and stream 0 or more.")

    @property
    def most_points(self) -> int:
        return len(self.sizes) + 1 if self.sizes else _CURVE_POINTS

    def sizes_below(self, whole: int) -> list[int]:
        """The sizes to try before the whole training set, which ends every curve."""
        spread = np.geomspace(max(2, min(whole // 8, 10), whole // 200), whole, _CURVE_POINTS)
        sizes = self.sizes or [round(float(f"{size:.2g}")) for size in spread[:-1]]  # two figures
        return sorted({size for size in sizes if size < whole})


@dataclass(frozen=True)
class Study:
    datasets: Sequence[Dataset]
    learners: Sequence[Any] | Mapping[str, Any]  # whatever `Entrant.of` takes, perhaps by name
    resampling: Resampling = field(default_factory=Resampling)
    curves: Curves | None = None
    in_depth: bool = False  # also score on the training sets, and learn models to show
    title: str = ""

    def __post_init__(self) -> None:
        if not (self.datasets and self.learners):
            raise InputError("a study needs a data set and a learner. Give at least one of each.")
        _require_distinct("data set", [dataset.title for dataset in self.datasets])
        _require_distinct("learner", [BASELINE, *(entrant.name for entrant in self.entrants)])
        fits = len(self.datasets) * len(self.learners) * self.resampling.most_splits
        if fits * (self.curves.most_points if self.curves else 1) > MAX_FITS:
            raise InputError(f"the study needs over {MAX_FITS:,} fits. Divide it.")
        for entrant in self.entrants:
            entrant.validate()
        if any(dataset.kb for dataset in self.datasets):
            require_settings(self.entrants, ["kb"])

    @cached_property
    def entrants(self) -> list[Entrant]:
        if isinstance(self.learners, Mapping):
            return [Entrant.of(learner).named(name) for name, learner in self.learners.items()]
        return list(map(Entrant.of, self.learners))

    @property
    def files(self) -> list[StrPath]:
        """The data's files, which no output may replace."""
        named = (part for one in self.datasets for part in (one.source, one.test, one.kb))
        return [part for part in named if part is not None and not isinstance(part, tuple)]

    def run(
        self, *, jobs: int = 1, scheduler: str | None = None, folder: StrPath | None = None
    ) -> Findings:
        """Read all the data, then do the work. With a `folder`, keep and reuse results in it."""
        plans = [Plan(self, dataset) for dataset in self.datasets]
        work = {job: sample for plan in plans for job, sample in plan.work.items()}
        store = None if folder is None else self._store_in(Path(folder))
        outcomes, reused = perform(work, jobs, scheduler, store)
        comparisons = [plan.comparison(outcomes) for plan in plans]
        title = self.title or ", ".join(dataset.title for dataset in self.datasets)
        return Findings(title, comparisons, len(work) - reused, reused)

    def _store_in(self, folder: Path) -> Store:
        store = Store(folder / "store")
        for name in EXPORTS:
            check_writable(folder / name, self.files)
        return store


def _require_distinct(noun: str, names: Sequence[str]) -> None:
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise InputError(f"the {noun} {name!r} is there twice. Drop one, or give it another name.")
