"""The jobs that one data set needs, and the comparison that their outcomes make."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from pylearn.errors import InputError
from pylearn.experiments.datasets import Dataset, Sample
from pylearn.experiments.entrants import Entrant
from pylearn.experiments.jobs import Job, Portrait, Stream, Trial, majority_score
from pylearn.experiments.results import BASELINE, Comparison, Result, Summary

if TYPE_CHECKING:
    from pylearn.experiments.study import Study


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


class Plan:
    """All learners get the same splits. `work` holds each job with the examples that it needs."""

    def __init__(self, study: Study, dataset: Dataset) -> None:
        entrants = study.entrants
        self.study, self.dataset = study, dataset.agreed_with(entrants)
        samples = self.dataset.samples(entrants)
        self.sample = samples[0]
        self._divide(self.sample)
        self.agendas = list(map(self._agenda, entrants))
        pairs = zip(self.agendas, samples, strict=True)
        self.work = {job: sample for agenda, sample in pairs for job in agenda.jobs}

    def _divide(self, sample: Sample) -> None:
        resampling, count = self.study.resampling, len(sample.examples)
        if sample.test:
            self.splits = resampling.undivided()
            self.protocol = f"tested on {len(sample.test):,} others"
        else:
            try:
                self.splits = resampling.splits(sample.examples.codes)
            except InputError as error:
                raise InputError(error.message, file=self.dataset.file) from None
            self.protocol = resampling.describe(count)
        whole = count - max(len(split.held_out) for split in self.splits)
        curves = self.study.curves
        self.sizes = [*(curves.sizes_below(whole) if curves else ()), None]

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
            if self.sample.test:  # a trial learns from all the examples already
                trials[-1][0] = replace(trials[-1][0], portray=True)
            else:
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
                model=outcomes.get(agenda.portrait) or outcomes[agenda.trials[-1][0]].model,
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
