"""Relational tasks, which need no translation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from pylearn.data.tasks import Background, Task
from pylearn.data.tasks import examples as example_files
from pylearn.data.tasks.bias import Predicate
from pylearn.data.tasks.reading import read_with_background
from pylearn.errors import InputError
from pylearn.files import StrPath
from pylearn.rules.rule import Rule, program_text
from pylearn.rules.sources.source import Source, View

if TYPE_CHECKING:
    from pylearn.data.options import ReadOptions


@dataclass
class Relations(Source):
    kind = "relations"

    target: Predicate
    background: Background | None = None  # that of training; a saved model does not hold it

    @classmethod
    def of(cls, X: Task, y: Any, positive: Any) -> Self:
        return cls(X.target, X.background)

    def view(self, X: Any, kb: Any) -> View:
        if not isinstance(X, Task):
            X = Task(example_files.atoms_of(X, self.target), self._background(kb), self.target)
        elif X.target != self.target:
            raise InputError(
                f"these examples are of {X.target}, but the rules define {self.target}."
            )
        elif kb is not None and not X.background.is_from(kb):
            X = replace(X, background=self._background(kb))
        ids = X.ids
        return View(X, ids, ids)

    def _background(self, kb: Any) -> Background:
        if kb is not None and not (self.background and self.background.is_from(kb)):
            self.background = Background.read(kb)
        if self.background is None:
            raise InputError(
                "a saved model holds no background. Name it: model.set_params(kb=PATH)."
            )
        return self.background

    def read(
        self, path: StrPath, options: ReadOptions, labelled: bool, kb: Any
    ) -> tuple[Task, Any]:
        examples, background = read_with_background(Path(path), kb, self.target)
        task = Task(tuple(example.atom for example in examples), background, self.target)
        return task, example_files.labelled(examples) if labelled else None

    def export(self, rules: Sequence[Rule], name: str | None) -> str:
        return program_text([rule.renamed(name or self.target.name) for rule in rules])

    def to_state(self) -> dict[str, Any]:
        return self.target._asdict()

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        return cls(Predicate(str(state["name"]), int(state["arity"])))
