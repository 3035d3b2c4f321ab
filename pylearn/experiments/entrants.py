"""The learners that take part in a study, each with its settings."""

from __future__ import annotations

import inspect
import math
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import joblib

from pylearn.engine import KnowledgeBase
from pylearn.engine.snapshot import Snapshot, facts_hash
from pylearn.errors import InputError, did_you_mean
from pylearn.experiments.foreign import adapted, as_input_errors, import_classifier
from pylearn.learners import learner_class
from pylearn.model import Model
from pylearn.render.text import shorten

_SHOWN_VALUE = 60  # columns of a setting's value in a learner's name


@dataclass(frozen=True)
class Entrant:
    method: str  # a row of the table of learners, or an import path
    name: str  # what reports call it
    kind: type
    settings: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, learner: Any) -> Self:
        """Enter a method's name, a classifier's import path, or a learner that is set up."""
        if isinstance(learner, cls):
            return learner
        if isinstance(learner, str):
            if "." not in learner and ":" not in learner:
                return cls(learner, learner, learner_class(learner))
            kind = import_classifier(learner)
            return cls(learner, kind.__name__, kind)
        if inspect.isclass(learner) or not hasattr(learner, "get_params"):
            raise InputError(
                f"{learner!r} is not a learner. Pass one like DecisionTree(), or 'tree'."
            )
        kind, defaults = type(learner), inspect.signature(type(learner)).parameters
        settings = {
            name: value
            for name, value in learner.get_params(deep=False).items()
            if name not in defaults or repr(value) != repr(defaults[name].default)
        }
        plain = learner.method if isinstance(learner, Model) else kind.__name__
        return cls(plain, plain, kind).varied(settings)

    @cached_property
    def digest(self) -> str:
        """Of all that decides its results, and so not of its name."""
        return joblib.hash((self.kind, self.settings), "sha1")

    @property
    def is_foreign(self) -> bool:
        return not issubclass(self.kind, Model)

    @property
    def is_incremental(self) -> bool:
        return hasattr(self.kind(**self.settings), "partial_fit")

    @property
    def setting_names(self) -> list[str]:
        return list(inspect.signature(self.kind).parameters)

    def with_settings(self, settings: Mapping[str, Any]) -> Self:
        return replace(self, settings={**self.settings, **settings})

    def with_defaults(self, offered: Mapping[str, Any]) -> Self:
        """Take those of the `offered` settings that this learner has, and has not been given."""
        known = self.setting_names
        taken = {key: value for key, value in offered.items() if key in known and value is not None}
        return replace(self, settings={**taken, **self.settings})

    def named(self, name: str) -> Self:
        return replace(self, name=name)

    def varied(self, settings: Mapping[str, Any]) -> Self:
        """One point of a grid: this learner with further settings, which its name shows."""
        shown = " ".join(
            f"{name}={shorten(str(value), _SHOWN_VALUE)}" for name, value in settings.items()
        )
        return self.with_settings(settings).named(f"{self.name} {shown}".strip())

    def validate(self) -> None:
        """Refuse settings that are wrong whatever the data."""
        require_settings([self], list(self.settings))
        with as_input_errors():
            learner = self.kind(**self.settings)
            if hasattr(learner, "validate_settings"):
                learner.validate_settings()
            elif hasattr(learner, "_parameter_constraints"):
                learner._validate_params()

    @contextmanager
    def start(self, seed: int) -> Iterator[Any]:
        """A learner that has seen nothing, with the files that its settings name on this disk."""
        with ExitStack() as stack:
            settings = {
                name: stack.enter_context(value.on_disk()) if isinstance(value, Snapshot) else value
                for name, value in self.with_defaults({"random_state": seed}).settings.items()
            }
            if self.is_foreign:
                yield stack.enter_context(adapted(self.kind(**settings), seed))
            else:
                yield self.kind(**settings)

    def packed(self) -> Self:
        """This learner with the contents of its Prolog files in place of their paths."""
        files = {
            name: take(path)
            for name, take in (("kb", _snapshot_of_program), ("start", Snapshot.of))
            if isinstance(path := self.settings.get(name), str | os.PathLike)
        }
        return self if self.is_foreign else self.with_settings(files)

    def shown_settings(self) -> dict[str, Any]:
        """The settings as JSON data, for people to read."""
        return {name: _shown(value) for name, value in self.settings.items()}


def share_settings(entrants: Sequence[Entrant], settings: Mapping[str, Any]) -> list[Entrant]:
    """Give each NAME to every learner that has it, and each LEARNER.NAME to that one alone."""
    entrants = list(entrants)
    for key in sorted(settings, key=lambda key: "." in key):
        owner, _, name = key.rpartition(".")
        addressed = [
            one
            for one in entrants
            if not owner or _plain(owner) in map(_plain, (one.method, one.name))
        ]
        if not addressed:
            listed = ", ".join(one.name for one in entrants)
            raise InputError(f"{key} is for {owner!r}, but the learners are: {listed}.")
        require_settings(addressed, [name])
        for position, one in enumerate(entrants):
            if one in addressed and name in one.setting_names:
                entrants[position] = one.with_settings({name: settings[key]})
    return entrants


def require_settings(entrants: Sequence[Entrant], names: Sequence[str]) -> None:
    """Refuse a setting that none of the learners has."""
    known = sorted({name for one in entrants for name in one.setting_names})
    for name in names:
        if name not in known:
            who = f"{entrants[0].method} has no" if len(entrants) == 1 else "no learner has a"
            hint = did_you_mean(name, known) or f" The settings are: {', '.join(known)}."
            raise InputError(f"{who} setting {name!r}.{hint}")


def _plain(name: str) -> str:
    return name.replace("-", "_")


def _snapshot_of_program(path: Any) -> Snapshot:
    with KnowledgeBase(path) as kb:
        return replace(Snapshot.of(path, kb.files), facts=facts_hash(kb))


def _shown(value: Any) -> Any:
    if isinstance(value, Snapshot):
        return value.main.name
    if isinstance(value, list | tuple):
        return list(map(_shown, value))
    if isinstance(value, Mapping):
        return {str(key): _shown(item) for key, item in value.items()}
    plain = value is None or isinstance(value, str | int)
    return value if plain or (isinstance(value, float) and math.isfinite(value)) else str(value)
