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
from pylearn.experiments.datasets import Dataset, Sample
from pylearn.experiments.entrants import Entrant, require_settings
from pylearn.experiments.execution import perform
from pylearn.experiments.findings import EXPORTS, Findings
from pylearn.experiments.jobs import Job, Portrait, Stream, Trial, majority_score
from pylearn.experiments.results import BASELINE, Comparison, Result, Summary
from pylearn.experiments.splits import Resampling
from pylearn.experiments.store import Store
from pylearn.files import StrPath, check_writable

MAX_JOBS = 1_000_000
_CURVE_POINTS = 8


@dataclass(frozen=True)
class Curves:
    sizes: tuple[int, ...] = ()  # of training sets; none: evenly spread on a log scale
    stream: int = 1000  # how many examples an incremental learner predicts and then learns
    shuffle: bool = False  # those examples, instead of taking them in file order

    def __post_init__(self) -> None:
        if min(self.sizes, default=1) < 1 or self.stream < 0:
            raise InputError("sizes must be 1 or more, and stream 0 or more.")

    def sizes_below(self, whole: int) -> list[int]:
        """The sizes to try before the whole training set, which ends every curve."""
        spread = np.geomspace(max(2, min(whole // 8, 10), whole // 200), whole, _CURVE_POINTS)
        sizes = self.sizes or [int(float(f"{size:.2g}") + 0.5) for size in spread[:-1]]
        return sorted({size for size in sizes if size < whole})


@dataclass(frozen=True)
class Study:
    datasets: Sequence[Dataset]
    learners: Sequence[Any]  # whatever `Entrant.of` takes
    resampling: Resampling = field(default_factory=Resampling)
    curves: Curves | None = None
    in_depth: bool = False  # also score on the training sets, and learn models to show
    title: str = ""

    def __post_init__(self) -> None:
        if not (self.datasets and self.learners):
            raise InputError("a study needs a data set and a learner. Give at least one of each.")
        _require_distinct("data set", [dataset.title for dataset in self.datasets])
        _require_distinct("learner", [BASELINE, *(entrant.name for entrant in self.entrants)])
        for entrant in self.entrants:
            entrant.validate()
        if any(dataset.kb for dataset in self.datasets):
            require_settings(self.entrants, ["kb"])

    @cached_property
    def entrants(self) -> list[Entrant]:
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
        plans = [_Plan(self, dataset, self.entrants) for dataset in self.datasets]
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


@dataclass
class _Agenda:
    """One learner's jobs on one data set."""

    entrant: Entrant
    trials: list[list[Trial]]  # by training size, then by split
    stream: Stream | None = None
    portrait: Portrait | None = None

    @property
    def jobs(self) -> list[Job]:
        trials = [trial for of_size in reversed(self.trials) for trial in of_size]
        return [*filter(None, (self.stream, self.portrait)), *trials]


class _Plan:
    """The jobs for one data set. All learners get the same splits."""

    def __init__(self, study: Study, dataset: Dataset, entrants: Sequence[Entrant]) -> None:
        self.study, self.dataset = study, dataset.agreed_with(entrants)
        samples = self.dataset.samples(entrants)
        self.sample = samples[0]
        self._divide(self.sample)
        if len(entrants) * len(self.splits) * len(self.sizes) * len(study.datasets) > MAX_JOBS:
            raise InputError(
                f"the study needs over {MAX_JOBS:,} fits. Divide it into smaller ones."
            )
        self.agendas = list(map(self._agenda, entrants))
        pairs = zip(self.agendas, samples, strict=True)
        self.work = {job: sample for agenda, sample in pairs for job in agenda.jobs}

    def _divide(self, sample: Sample) -> None:
        resampling, count = self.study.resampling, len(sample.examples)
        if sample.test:
            self.splits = resampling.undivided(count)
            self.protocol = f"tested on {len(sample.test):,} others"
        else:
            try:
                self.splits = resampling.splits(sample.examples.codes)
            except InputError as error:
                raise InputError(error.message, file=self.dataset.file) from None
            self.protocol = resampling.describe(count)
        whole = count - max(np.count_nonzero(split.held_out) for split in self.splits)
        curves = self.study.curves
        self.sizes = [*(curves.sizes_below(int(whole)) if curves else ()), None]

    def _agenda(self, entrant: Entrant) -> _Agenda:
        study, seed = self.study, self.study.resampling.seeds[0]
        if entrant.settings.get("closed_world") and self.dataset.test is None:
            raise InputError(
                "a closed world would teach that the held-out positives are negative. "
                "Give a test file, or add negative examples.",
                file=self.dataset.file,
            )
        offered = {"kb": self.dataset.kb, "positive": self.dataset.positive}
        entrant = entrant.with_defaults(offered).packed()
        retest = study.in_depth or study.curves is not None
        trials = [
            [Trial(entrant, split, size, retest) for split in self.splits] for size in self.sizes
        ]
        agenda = _Agenda(entrant, trials)
        if study.curves and study.curves.stream and entrant.is_incremental:
            agenda.stream = Stream(entrant, seed, study.curves.stream, study.curves.shuffle)
        if study.in_depth and not entrant.is_foreign:
            agenda.portrait = Portrait(entrant, seed)
        return agenda

    def comparison(self, outcomes: Mapping[Any, Any]) -> Comparison:
        results = [
            self._result(
                [[outcomes[trial] for trial in of_size] for of_size in agenda.trials],
                method=agenda.entrant.method,
                name=agenda.entrant.name,
                settings=agenda.entrant.shown_settings(),
                mistakes=outcomes.get(agenda.stream),
                model=outcomes.get(agenda.portrait),
            )
            for agenda in self.agendas
        ]
        guesses = [
            [majority_score(self.sample, s, size) for s in self.splits] for size in self.sizes
        ]
        return Comparison(
            self.dataset.title,
            len(self.sample.examples),
            self.protocol,
            [result for result in results if result.refusal is None],
            self._result(guesses, method=BASELINE, name=BASELINE),
            [result for result in results if result.refusal is not None],
        )

    def _result(self, scores_by_size: Sequence[Any], **details: Any) -> Result:
        testable = len(self.sample.test or self.sample.examples)
        smaller = [Summary(scores, testable) for scores in scores_by_size[:-1]]
        return Result(scores_by_size[-1], testable, smaller=smaller, **details)


def _require_distinct(noun: str, names: Sequence[str]) -> None:
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise InputError(f"the {noun} {name!r} is there twice. Drop one, or give it another name.")
