"""Any scikit-learn classifier as a learner of tables."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from importlib import import_module
from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin, clone
from sklearn.utils import get_tags
from threadpoolctl import ThreadpoolController

from pylearn.data.schema import align
from pylearn.data.table import Column, Table
from pylearn.errors import InputError, did_you_mean

MAX_VALUES = 200  # of a nominal column that get a feature; rarer ones share the zero vector


def import_classifier(path: str) -> type:
    """Find `package.Class` or `package:Class`. Nothing but a classifier is ever called."""
    module_name, _, name = path.replace(":", ".").rpartition(".")
    try:
        module = import_module(module_name)
    except (ImportError, ValueError, TypeError) as error:
        message = f"cannot import {path}: {error}. Write it like sklearn.naive_bayes.GaussianNB."
        raise InputError(message) from None
    found = getattr(module, name, None)
    if found is None:
        raise InputError(f"{module_name} has no {name!r}.{did_you_mean(name, dir(module))}")
    is_classifier = inspect.isclass(found) and issubclass(found, ClassifierMixin)
    if not (is_classifier and hasattr(found, "fit")) or inspect.isabstract(found):
        raise InputError(f"{path} is not a scikit-learn classifier. Name a class that is one.")
    return found


@contextmanager
def as_input_errors() -> Iterator[None]:
    """scikit-learn refuses settings and data with Python's own errors."""
    try:
        yield
    except (ValueError, TypeError, IndexError) as error:
        raise InputError(str(error)) from error


@contextmanager
def adapted(classifier: Any, seed: int) -> Iterator[Foreign]:
    """A fresh copy, on one thread: how nearest neighbours break ties depends on the threads.

    Its unseeded parts, such as a pipeline's steps, get `seed`. What it prints is diagnostics,
    which must not mix with results.
    """
    copy = clone(classifier)
    unset = (name for name, value in copy.get_params().items() if value is None)
    copy.set_params(**{name: seed for name in unset if name.endswith("__random_state")})
    with _thread_pools(type(classifier).__module__).limit(limits=1), redirect_stdout(sys.stderr):
        yield Foreign(copy)


@cache
def _thread_pools(module: str) -> ThreadpoolController:
    """Looked for once a module, as the search is slow and each import may bring new pools."""
    return ThreadpoolController()


class Foreign:
    """Feeds a classifier numbers, by an encoding that is learned from the training rows alone."""

    abstains = None
    stopped_ = None

    def __init__(self, classifier: Any) -> None:
        self.classifier = classifier

    def fit_encoding(self, X: Table) -> None:
        if not isinstance(X, Table):
            raise InputError("it learns only from tables. Use `rules`, or `arches` for scenes.")
        clip = get_tags(self.classifier).input_tags.positive_only
        self._schema = X.schema
        self._encoders = [
            _OneHot(column) if column.kind == "nominal" else _Scaled(column, clip)
            for column in X.columns
        ]

    def fit(self, X: Table, y: Any) -> Self:
        self.fit_encoding(X)
        with as_input_errors():
            self.classifier.fit(self._features(X), y)
        return self

    def partial_fit(self, X: Table, y: Any, classes: Any) -> Self:
        with as_input_errors():
            self.classifier.partial_fit(self._features(X), y, classes=classes)
        return self

    def predict(self, X: Table) -> Any:
        with as_input_errors():
            return self.classifier.predict(self._features(X))

    def expected(self, y: Any) -> Any:
        return y

    def size(self) -> int | None:
        leaves = getattr(self.classifier, "get_n_leaves", None)
        return int(leaves()) if leaves else None

    def _features(self, X: Table) -> np.ndarray:
        columns = align(X, self._schema).columns
        blocks = [encode(column) for encode, column in zip(self._encoders, columns, strict=True)]
        return np.column_stack([np.empty((len(X), 0)), *blocks])


class _OneHot:
    """A 0/1 feature for each value seen in training, and one for a gap if there was any."""

    def __init__(self, column: Column) -> None:
        codes, counts = np.unique(column.data, return_counts=True)
        self.codes = np.sort(codes[np.argsort(-counts, kind="stable")[:MAX_VALUES]])

    def __call__(self, column: Column) -> np.ndarray:
        return column.data[:, None] == self.codes


class _Scaled:
    """A number, with its training range moved to [0, 1]. A gap is the median, and is flagged."""

    def __init__(self, column: Column, clip: bool) -> None:
        known = column.data[~column.gaps()]
        self.has_gaps = len(known) < len(column.data)
        self.low, self.median, high = np.quantile(known if len(known) else [0], [0, 0.5, 1])
        self.span = high - self.low or 1
        self.floor = 0 if clip else -np.inf

    def __call__(self, column: Column) -> np.ndarray:
        gaps = column.gaps()
        scaled = (np.where(gaps, self.median, column.data) - self.low) / self.span
        scaled = np.maximum(scaled, self.floor)
        return np.column_stack([scaled, gaps]) if self.has_gaps else scaled
