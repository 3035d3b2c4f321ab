"""A study's data sets, and their examples as each learner reads them."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import joblib
import numpy as np

from pylearn.data.estimator import TableClassifier
from pylearn.data.frames import as_table
from pylearn.data.labels import encode_labels, positive_class
from pylearn.data.options import ReadOptions
from pylearn.data.values import folded, text_of
from pylearn.engine.snapshot import Snapshot, facts_hash
from pylearn.errors import InputError
from pylearn.experiments.entrants import Entrant
from pylearn.files import StrPath

MAX_CLASSES = 2000  # a confusion matrix grows with their square

Source = StrPath | tuple[Any, Any]  # a file or a task's folder, or (X, y)


@dataclass(frozen=True, eq=False)
class Labelled:
    X: Any
    classes: np.ndarray  # sorted
    codes: np.ndarray  # each example's position in `classes`

    @classmethod
    def of(cls, X: Any, y: Any) -> Self:
        examples = X if hasattr(X, "read_like") else as_table(X)
        return cls(examples, *encode_labels(y, len(examples)))

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, positions: np.ndarray) -> Self:
        return replace(self, X=self.X[positions], codes=self.codes.take(positions))

    @property
    def y(self) -> np.ndarray:
        return self.classes.take(self.codes)

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.codes, minlength=len(self.classes))

    def against_the_rest(self, positive: str) -> Self:
        """These examples with two classes: `positive`, and all the others as one."""
        names = [positive if text_of(c) == positive else f"not {positive}" for c in self.classes]
        return self._relabelled(names)

    def among(self, classes: np.ndarray) -> Self:
        """These examples, with further classes that none of them need have."""
        return self._relabelled([*self.classes.tolist(), *classes.tolist()])

    def _relabelled(self, labels: list[Any]) -> Self:
        classes, codes = encode_labels(labels, len(labels))
        return replace(self, classes=classes, codes=codes[self.codes])


@dataclass(frozen=True, eq=False)
class Sample:
    """All that a worker needs of a data set."""

    examples: Labelled
    test: Labelled | None = None

    @cached_property
    def digest(self) -> str:
        parts = [(part.X, part.classes, part.codes) for part in (self.examples, self.test) if part]
        background: Any = getattr(self.examples.X, "background", None)
        is_file = isinstance(getattr(background, "source", None), Snapshot)
        return joblib.hash((parts, is_file and facts_hash(background.kb)), "sha1")


@dataclass(frozen=True, eq=False)
class Dataset:
    """Where examples come from. `kb` and `positive` go to each learner that has such a setting."""

    source: Source
    test: Source | None = None
    name: str | None = None
    reading: ReadOptions = field(default_factory=ReadOptions)
    kb: StrPath | None = None
    positive: Any = None

    def __post_init__(self) -> None:
        for source in (self.source, self.test):
            is_pair = isinstance(source, tuple) and len(source) == 2
            if not (is_pair or isinstance(source, str | os.PathLike | None)):
                raise InputError(
                    f"a {type(source).__name__} does not say which are the classes. "
                    "Pass the pair (X, y), or a file's path."
                )

    @property
    def title(self) -> str:
        return self.name or (Path(self.file).resolve().stem if self.file else "data")

    @property
    def file(self) -> str | None:
        return _file(self.source)

    def agreed_with(self, entrants: Sequence[Entrant]) -> Self:
        """This data set with the positive class that any learner names, so that all share it."""
        named = [self.positive, *(entrant.settings.get("positive") for entrant in entrants)]
        distinct = {folded(text_of(value)): value for value in named if value is not None}
        if len(distinct) > 1:
            message = f"positive is both {' and '.join(distinct)}. Compare learners on one concept."
            raise InputError(message, file=self.file)
        return replace(self, positive=next(iter(distinct.values()), None))

    def samples(self, entrants: Sequence[Entrant]) -> list[Sample]:
        """The examples for each learner. Learners that read alike share one reading."""
        by_reader: dict[Any, Sample] = {}
        samples = []
        for entrant in entrants:
            reader: Any = getattr(entrant.kind, "read_examples", TableClassifier.read_examples)
            key = reader.__func__ if self.file else None
            if key not in by_reader:
                by_reader[key] = self._sample(reader)
            samples.append(by_reader[key])
        if len({len(sample.examples) for sample in samples}) > 1:
            raise InputError(
                "the learners read different examples from it, so they cannot share folds. "
                "Evaluate them apart.",
                file=self.file,
            )
        return samples

    def _sample(self, reader: Any) -> Sample:
        examples = self._read(self.source, reader)
        parts = [examples]
        if self.test is not None:
            parts.append(self._read(self.test, examples.X.read_like).among(examples.classes))
        if self.positive is not None:
            positive = text_of(positive_class(examples.classes, self.positive))
            if len(examples.classes) > 2:
                parts = [part.against_the_rest(positive) for part in parts]
        return Sample(*parts)

    def _read(self, source: Source, reader: Any) -> Labelled:
        pair = source if isinstance(source, tuple) else reader(source, self.reading)
        if not (labelled := Labelled.of(*pair)):
            raise InputError("there are no labelled examples. Add some.", file=_file(source))
        if len(labelled.classes) > MAX_CLASSES:
            raise InputError(
                f"there are {len(labelled.classes):,} classes, and experiments take "
                f"{MAX_CLASSES:,}. Name the class column with --target.",
                file=_file(source),
            )
        return labelled


def _file(source: Source) -> str | None:
    return None if isinstance(source, tuple) else os.fspath(source)
