"""Setting predictions against the truth."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from pylearn.data.factorize import factorize
from pylearn.data.values import text_of
from pylearn.experiments.datasets import Labelled


@dataclass(frozen=True, eq=False)
class Marks:
    """Each example's true and predicted class, as positions in `names`. None is an abstention."""

    names: list[str | None]
    true: np.ndarray
    predicted: np.ndarray

    @classmethod
    def of_model(cls, model: Any, examples: Labelled, predictions: Any) -> Self:
        """Mark in the data's own class names, where the model has its own for them."""
        classes = list(map(text_of, examples.classes))
        expected = list(map(text_of, model.expected(examples.classes)))
        meaning: dict[str | None, str | None] = {model.abstains: None}
        if len(set(expected)) == len(classes):
            meaning |= zip(expected, classes, strict=True)
        codes, said = factorize(np.asarray(predictions))
        answers = [meaning.get(word, word) for word in map(text_of, said)]
        return cls._numbered(classes, examples.codes, answers, codes)

    @classmethod
    def of_constant(cls, answer: str | None, classes: np.ndarray, true: np.ndarray) -> Self:
        return cls._numbered(list(map(text_of, classes)), true, [answer], np.zeros_like(true))

    @classmethod
    def _numbered(
        cls, classes: list[str], true: np.ndarray, answers: list[str | None], said: np.ndarray
    ) -> Self:
        names = list(dict.fromkeys([*classes, *answers]))
        number = {name: position for position, name in enumerate(names)}
        true_numbers = np.array([number[name] for name in classes])
        return cls(names, true_numbers[true], np.array([number[name] for name in answers])[said])

    @property
    def right(self) -> np.ndarray:
        return self.true == self.predicted

    def confusion(self) -> list[list[Any]]:
        width = len(self.names)
        pairs, counts = np.unique(self.true * width + self.predicted, return_counts=True)
        return [
            [self.names[pair // width], self.names[pair % width], count]
            for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True)
        ]
