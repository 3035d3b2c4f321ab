"""What every learner of tables shares: scikit-learn's manners, the schema and Prolog's check."""

from __future__ import annotations

import math
import os
from abc import abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError

from pylearn.data.background import Background, read_background
from pylearn.data.frames import Frame, as_frame, as_table
from pylearn.data.labels import as_classes, encode_labels
from pylearn.data.options import ReadOptions
from pylearn.data.schema import align
from pylearn.data.table import Attribute, Schema, Table
from pylearn.data.tables import read_for_model, read_labelled
from pylearn.data.values import text_of
from pylearn.errors import InputError
from pylearn.files import StrPath
from pylearn.model import CheckReport, Model


class TableClassifier(ClassifierMixin, BaseEstimator, Model):
    """A learner of tables.

    A subclass starts `fit` with `_learn_from`, `partial_fit` with `_learn_more` and `predict`
    with `_align`. Its settings `kb`, `ordered` and `set_valued`, if any, give `background_`.
    """

    schema_: Schema
    target_: str | None
    conventions_: dict[str, Any]  # of the training file; see ReadOptions
    classes_: np.ndarray
    background_: Background
    n_features_in_: int
    feature_names_in_: np.ndarray  # only if the columns had names

    # Jupyter is to show the model's picture, not scikit-learn's box of settings.
    _repr_mimebundle_ = Model._repr_mimebundle_
    _repr_html_ = Model._repr_html_

    @classmethod
    def read_examples(cls, path: StrPath, options: ReadOptions) -> tuple[Table, Any]:
        return read_labelled(path, options)

    def read_inputs(
        self, path: StrPath, options: ReadOptions, *, labelled: bool = False
    ) -> tuple[Table, Any]:
        self._require_fit()
        options = replace(options, target=options.target or self.target_).following(
            self.conventions_
        )
        names = self.class_names_
        table, y = read_for_model(path, options, self.schema_, names if labelled else None)
        if labelled and set(y) <= set(names):
            own = dict(zip(names, self.classes_.tolist(), strict=True))
            y = as_classes([own[name] for name in y])
        return table, y

    @property
    def class_names_(self) -> list[str]:
        """`classes_` as the atoms of the exported program."""
        return [text_of(label) for label in self.classes_]

    def check(self, X: Any, y: Any) -> CheckReport:
        from pylearn.data.checking import check_program
        from pylearn.engine import KnowledgeBase, open_kb

        table = self._align(X)
        with (
            open_kb(getattr(self, "kb", None) if self._needs_kb() else None) as background,
            KnowledgeBase(text=self.to_prolog()) as program,
        ):
            return check_program(program, table, self.expected(y), beside=background)

    def _needs_kb(self) -> bool:
        """Whether the exported program calls predicates of the `kb` setting."""
        return False

    def _learn_from(self, X: Any, y: Any) -> tuple[Table, np.ndarray]:
        """Encode training rows, and remember their form. Labels become positions in `classes_`."""
        table = as_table(X)
        # An empty column is numeric only by accident, and may hold anything at prediction.
        columns = tuple(one.as_nominal() if one.is_empty() else one for one in table.columns)
        table = replace(table, columns=columns)
        for count, things in zip(table.shape, ("sample", "feature"), strict=True):
            if not count:
                raise InputError(
                    f"there is nothing to learn from: found 0 {things}(s) (shape={table.shape}) "
                    "while a minimum of 1 is required."
                    + (" If the cells ran together, give --separator." if table.source else ""),
                    file=table.source,
                )
        classes, codes = encode_labels(y, len(table))
        settings = (getattr(self, name, None) for name in ("ordered", "set_valued"))
        self.background_ = read_background(getattr(self, "kb", None), table.schema, *settings)
        name = getattr(y, "name", None)
        self.target_ = table.target or (name if name and isinstance(name, str) else None)
        self.conventions_ = table.conventions
        self.classes_ = classes
        self._keep_schema(table.schema, table.named)
        return table, codes

    def _learn_more(self, X: Any, y: Any) -> tuple[Table, np.ndarray]:
        """Encode further training rows. New values join the schema after the old ones.

        A column that has been empty so far takes the kind of the first values that it gets.
        """
        if not hasattr(self, "schema_"):
            return self._learn_from(X, y)
        table = align(self._named(X), self.schema_, self.background_.vocabulary, learning=True)
        classes, codes = encode_labels(y, len(table))
        known = len(self.classes_)
        both = [*self.classes_.tolist(), *classes.tolist()]
        self.classes_, merged = encode_labels(both, len(both))
        self.schema_ = table.schema
        return table, merged[known:][codes]

    def _align(self, X: Any, used: Collection[int] | None = None) -> Table:
        """Encode rows as the training rows were, but only the columns at the `used` positions."""
        return align(self._named(X), self.schema_, self.background_.vocabulary, used)

    def _named(self, X: Any) -> Frame:
        """X's columns, which match the schema's by position unless both sides have names."""
        self._require_fit()
        frame = as_frame(X)
        names = [attribute.name for attribute in self.schema_]
        named = hasattr(self, "feature_names_in_") or not set(names).isdisjoint(frame.names or ())
        if frame.names is None or not named:
            if len(frame.series) != len(names):
                raise InputError(
                    f"X has {len(frame.series)} features, but {type(self).__name__} is expecting "
                    f"{len(names)} features as input."
                )
            frame = frame._replace(names=names)
        return frame

    def _require_fit(self) -> None:
        if not hasattr(self, "schema_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def _keep_schema(self, schema: Schema, named: bool) -> None:
        self.schema_ = schema
        self.n_features_in_ = len(schema)
        if named:
            self.feature_names_in_ = np.array([attribute.name for attribute in schema], object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_

    @abstractmethod
    def _learned_state(self) -> dict[str, Any]:
        """What the subclass learned, as JSON data."""

    @abstractmethod
    def _restore(self, state: dict[str, Any]) -> None:
        """Take back what `_learned_state` gave. The schema and the classes are in place."""

    def to_state(self) -> dict[str, Any]:
        self._require_fit()
        settings = _without_programs(self.get_params(False))
        return {
            "settings": {name: _as_json(value) for name, value in settings.items()},
            "columns": [attribute._asdict() for attribute in self.schema_],
            "named": hasattr(self, "feature_names_in_"),
            "target": self.target_,
            "conventions": self.conventions_,
            "classes": [one if _is_json(one) else text_of(one) for one in self.classes_.tolist()],
            "background": self.background_.to_state(),
            "stopped": getattr(self, "stopped_", None),
            "learned": self._learned_state(),
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        model = cls(**_without_programs(state["settings"]))
        model._keep_schema(tuple(map(Attribute.from_state, state["columns"])), state["named"])
        model.target_ = state["target"]
        model.conventions_ = ReadOptions(**state["conventions"]).conventions
        model.classes_ = as_classes(state["classes"])
        if model.classes_.ndim != 1 or not all(map(_is_json, state["classes"] or [None])):
            raise ValueError("the classes are not a list of words or numbers")
        model.background_ = Background.from_state(state["background"])
        model.stopped_ = state["stopped"]
        model._restore(state["learned"])
        return model

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


def _without_programs(settings: dict[str, Any]) -> dict[str, Any]:
    """A Prolog file is code, so only the user may name one, never a model's file."""
    return settings | {name: None for name in ("kb", "start") if name in settings}


def _as_json(setting: Any) -> Any:
    """A setting as JSON data; None for a live object."""
    if isinstance(setting, np.generic | np.ndarray):
        return setting.tolist()
    if isinstance(setting, os.PathLike):
        return os.fspath(setting)
    if isinstance(setting, Mapping):
        return {text_of(key): _as_json(value) for key, value in setting.items()}
    if isinstance(setting, list | tuple):
        return [_as_json(value) for value in setting]
    return setting if _is_json(setting) else None


def _is_json(value: Any) -> bool:
    return isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))
