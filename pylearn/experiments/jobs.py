"""The units of work in a study. Each runs alone, in any process, and gives one outcome."""

from __future__ import annotations

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import perf_counter
from typing import Any, ClassVar

import numpy as np

from pylearn.data.values import text_of
from pylearn.errors import NoSolutionError, PylearnError, SetupError
from pylearn.experiments.datasets import Labelled, Sample
from pylearn.experiments.entrants import Entrant
from pylearn.experiments.outcomes import Likeness, Mistakes, Outcome, Score
from pylearn.experiments.scoring import Marks
from pylearn.experiments.splits import Split
from pylearn.render.outline import excerpt

_RETESTED = 2000  # training examples, at most: predicting can cost more than learning
_PORTRAIT_NODES = 40
_PORTRAIT_LINES = 200


@dataclass(frozen=True, eq=False)
class Job(ABC):
    entrant: Entrant

    outcome_type: ClassVar[type[Outcome]]

    def prepare(self, sample: Sample) -> Any:
        """Select what `run` needs. This may happen on another thread, while other work goes on."""
        return sample

    @abstractmethod
    def run(self, prepared: Any, /) -> Outcome: ...


@dataclass(frozen=True, eq=False)
class Trial(Job):
    """Learn from a split's training set, or `size` examples of it, and predict its test set."""

    split: Split
    size: int | None = None
    retest: bool = False  # also predict training examples
    portray: bool = False  # also keep the model's likeness

    outcome_type = Score

    def prepare(self, sample: Sample) -> tuple[Labelled, np.ndarray, Labelled]:
        examples = sample.examples
        train = examples[self.split.training(examples.codes, self.size)]
        return train, train.y, sample.test or examples[self.split.held_out]

    def run(self, prepared: tuple[Labelled, np.ndarray, Labelled]) -> Score:
        (train, y, test), split = prepared, self.split
        score = Score(seed=split.seed, split=split.number, train_size=len(train))
        marks = Marks.of_constant(None, test.classes, test.codes)
        with _learner(self.entrant, split.seed, score) as model:
            with _timing(score, "fit_seconds"):
                model.fit(train.X, y)
            _note_stop(model, score)
            score.size = model.size()
            with _timing(score, "predict_seconds"):
                predictions = model.predict(test.X)
            marks = Marks.of_model(model, test, predictions)
            if self.retest:
                score.train_accuracy = _retest(model, train, split.seed)
            if self.portray:
                score.model = Likeness()
                _portray(model, score.model)
        return _marked(score, marks)


def _retest(model: Any, train: Labelled, seed: int) -> float:
    if len(train) > _RETESTED:
        train = train[np.random.default_rng(seed).choice(len(train), _RETESTED, replace=False)]
    return float(Marks.of_model(model, train, model.predict(train.X)).right.mean())


def majority_score(sample: Sample, split: Split, size: int | None = None) -> Score:
    """The baseline: always the commonest training class. It reads no attribute."""
    examples = sample.examples
    held_out = examples.codes[split.held_out]
    if size is None:
        counts = examples.counts - np.bincount(held_out, minlength=len(examples.classes))
    else:
        counts = np.bincount(examples.codes[split.training(examples.codes, size)])
    answer = text_of(examples.classes[counts.argmax()])
    classes, true = (
        (sample.test.classes, sample.test.codes) if sample.test else (examples.classes, held_out)
    )
    score = Score(seed=split.seed, split=split.number, train_size=int(counts.sum()))
    return _marked(score, Marks.of_constant(answer, classes, true))


@dataclass(frozen=True, eq=False)
class Stream(Job):
    """Predict each of the first `length` examples, and only then learn it."""

    seed: int
    length: int
    shuffle: bool

    outcome_type = Mistakes

    def run(self, sample: Sample) -> Mistakes:
        count = len(sample.examples)
        order = (
            np.random.RandomState(self.seed).permutation(count) if self.shuffle else range(count)
        )
        stream = sample.examples[np.asarray(order[: self.length])]
        record, mistakes, fitted = Mistakes(), 0, False
        with _learner(self.entrant, self.seed, record) as model:
            if self.entrant.is_foreign:
                model.fit_encoding(stream.X)
            wants_classes = "classes" in inspect.signature(model.partial_fit).parameters
            extra = {"classes": stream.classes} if wants_classes else {}
            for position in range(len(stream)):
                one = stream[np.array([position])]
                answer = _answer(model, one) if fitted else None
                mistakes += not answer
                record.abstentions += answer is None
                record.running_total.append(mistakes)
                try:
                    model.partial_fit(one.X, one.y, **extra)
                    fitted = True
                except NoSolutionError:
                    record.rejected.append(str(one.X.ids[0]))
        return record


def _answer(model: Any, one: Labelled) -> bool | None:
    """Whether the model gets one example right; None if it abstains."""
    marks = Marks.of_model(model, one, model.predict(one.X))
    return None if marks.names[marks.predicted[0]] is None else bool(marks.right[0])


@dataclass(frozen=True, eq=False)
class Portrait(Job):
    """Learn from all the examples, to show the model."""

    seed: int

    outcome_type = Likeness

    def run(self, sample: Sample) -> Likeness:
        likeness = Likeness()
        with _learner(self.entrant, self.seed, likeness) as model:
            model.fit(sample.examples.X, sample.examples.y)
            _note_stop(model, likeness)
            _portray(model, likeness)
        return likeness


def _portray(model: Any, likeness: Likeness) -> None:
    likeness.text = "\n".join(_first(model.to_text().splitlines(), "lines"))
    likeness.rules = _first(model.rules_, "rules")
    likeness.graph = excerpt(model.to_graph(), _PORTRAIT_NODES)


def _first(items: Any, noun: str) -> list[str]:
    rest = len(items) - _PORTRAIT_LINES
    return [*map(str, items[:_PORTRAIT_LINES]), *[f"% … {rest:,} more {noun}"] * (rest > 0)]


@contextmanager
def _learner(entrant: Entrant, seed: int, outcome: Outcome) -> Iterator[Any]:
    """A fresh learner, whose failure ends the block and becomes the outcome's status."""
    with entrant.start(seed) as model:
        try:
            yield model
        except SetupError:  # this machine's fault, which says nothing of the learner
            raise
        except PylearnError as error:
            outcome.fail(error)


@contextmanager
def _timing(score: Score, name: str) -> Iterator[None]:
    start = perf_counter()
    try:
        yield
    finally:
        setattr(score, name, perf_counter() - start)


def _note_stop(model: Any, outcome: Outcome) -> None:
    if getattr(model, "stopped_", None):
        outcome.status, outcome.message = "limit", "time ran out; its best model so far was used."


def _marked(score: Score, marks: Marks) -> Score:
    right = marks.right
    score.test_size, score.accuracy = len(right), float(right.mean())
    score.confusion = marks.confusion()
    score.abstentions = sum(count for _, predicted, count in score.confusion if predicted is None)
    score.right_bits = np.packbits(right).tobytes().hex()
    return score
