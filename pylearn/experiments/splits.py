"""Stratified ways to divide examples into a training set and a test set."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha1

import numpy as np

from pylearn.errors import InputError

DEFAULT_FOLDS = 10
DEFAULT_HOLDOUTS = 10
MAX_SEED = 2**32 - 1


@dataclass(frozen=True, eq=False)
class Split:
    seed: int
    number: int  # among the splits of one seed, from 1
    held_out: np.ndarray  # sorted positions; none when a file holds the test set

    @cached_property
    def digest(self) -> str:
        return f"{self.seed} {self.number} {sha1(self.held_out.tobytes()).hexdigest()}"

    def training(self, classes: np.ndarray, size: int | None = None) -> np.ndarray:
        """The positions to learn from, in file order. Smaller sizes are nested in larger ones."""
        kept = np.ones(len(classes), bool)
        kept[self.held_out] = False
        positions = np.flatnonzero(kept)
        if size is None:
            return positions
        random = np.random.RandomState([self.seed, self.number])
        return np.sort(positions[_stratified_order(classes[positions], random)[:size]])


@dataclass(frozen=True)
class Resampling:
    """Stratified k-fold, or random hold-out of a share, `repeats` times for each seed."""

    folds: int | None = None
    holdout: float | None = None
    repeats: int | None = None
    seeds: tuple[int, ...] = (0,)

    def __post_init__(self) -> None:
        if self.folds is not None and self.holdout is not None:
            raise InputError("folds and holdout are two ways to test. Choose one.")
        if self.folds is not None and self.folds < 2:
            raise InputError(f"folds must be at least 2, not {self.folds}.")
        if self.holdout is not None and not 0 < self.holdout < 1:
            raise InputError(
                f"holdout is a share between 0 and 1, such as 0.3, not {self.holdout}."
            )
        if self.repeats is not None and self.repeats < 1:
            raise InputError(f"repeats must be at least 1, not {self.repeats}.")
        if not self.seeds or not all(0 <= seed <= MAX_SEED for seed in self.seeds):
            raise InputError(f"seeds must be one or more whole numbers from 0 to {MAX_SEED}.")
        if len(set(self.seeds)) < len(self.seeds):
            raise InputError("a seed is given twice, which would count its results twice.")

    def splits(self, classes: np.ndarray) -> list[Split]:
        """Divide examples, whose classes are given as numbers."""
        if len(classes) < 2:
            raise InputError("one example cannot be divided. Add more, or give a test file.")
        return [
            Split(seed, number, held_out)
            for seed in self.seeds
            for number, held_out in enumerate(self._test_sets(classes, seed), 1)
        ]

    def undivided(self) -> list[Split]:
        """Learn from every example, once for each seed, as a file holds the test set."""
        return [Split(seed, 1, np.empty(0, int)) for seed in self.seeds]

    @property
    def most_splits(self) -> int:
        folds = 1 if self.holdout else self.folds or DEFAULT_FOLDS
        return folds * self._rounds * len(self.seeds)

    def describe(self, examples: int) -> str:
        rounds = self._rounds * len(self.seeds)
        if self.holdout is not None:
            method = f"stratified hold-out of {self.holdout * 100:.3g}%"
        else:
            method = f"stratified {self._fold_count(examples)}-fold cross-validation"
        return method if rounds == 1 else f"{method}, {rounds} times"

    @property
    def _rounds(self) -> int:
        return self.repeats or (1 if self.holdout is None else DEFAULT_HOLDOUTS)

    def _fold_count(self, examples: int) -> int:
        if self.folds is not None and self.folds > examples:
            message = (
                f"{examples} examples cannot fill {self.folds} folds. Use {examples} or fewer."
            )
            raise InputError(message)
        return self.folds or min(DEFAULT_FOLDS, examples)

    def _test_sets(self, classes: np.ndarray, seed: int) -> Iterator[np.ndarray]:
        random = np.random.RandomState(seed)
        for _ in range(self._rounds):
            if self.holdout is None:
                yield from _folds(classes, self._fold_count(len(classes)), random)
            else:
                count = min(max(1, round(self.holdout * len(classes))), len(classes) - 1)
                yield np.sort(_stratified_order(classes, random)[-count:])


def _folds(classes: np.ndarray, count: int, random: np.random.RandomState) -> list[np.ndarray]:
    """Deal each class round the folds, from where the last one stopped, and shuffle its seats.

    These are the folds of scikit-learn's StratifiedKFold, which refuses small classes.
    """
    fold_of = np.empty(len(classes), np.min_scalar_type(count))
    dealt = 0
    for members in sorted(filter(len, _groups(classes)), key=lambda members: members[0]):
        rounds, rest = divmod(len(members), count)
        shares = rounds + ((np.arange(count) - dealt) % count < rest)
        fold_of[members] = random.permutation(np.repeat(np.arange(count), shares))
        dealt += len(members)
    return _groups(fold_of)


def _groups(numbers: np.ndarray) -> list[np.ndarray]:
    """The positions that hold 0, those that hold 1, and so on."""
    return np.split(np.argsort(numbers, kind="stable"), np.cumsum(np.bincount(numbers))[:-1])


def _stratified_order(classes: np.ndarray, random: np.random.RandomState) -> np.ndarray:
    """A random order in which every stretch holds the classes in about their true shares."""
    deck = np.lexsort((random.permutation(len(classes)), classes))
    sizes = np.bincount(classes)
    rank_in_class = np.arange(len(deck)) - (np.cumsum(sizes) - sizes)[classes[deck]]
    place = np.empty(len(deck))
    place[deck] = (rank_in_class + 0.5) / sizes[classes[deck]]
    return np.lexsort((random.permutation(len(classes)), place))
