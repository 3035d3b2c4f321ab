"""Relational examples, with the background that they are about."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from pylearn.data.tasks.bias import Bias, Predicate
from pylearn.data.tasks.examples import labelled, read_examples
from pylearn.engine import KnowledgeBase, Term
from pylearn.engine.snapshot import Snapshot
from pylearn.errors import InputError
from pylearn.files import StrPath

if TYPE_CHECKING:
    from pylearn.data.options import ReadOptions

ALEPH_BACKGROUND = ".b"


@dataclass
class Background:
    """A program: a file with all that it loads, text, or a knowledge base that a user opened."""

    source: Snapshot | str | KnowledgeBase
    aleph: bool = False  # whether it may hold Aleph's directives

    @classmethod
    def read(cls, path: StrPath | KnowledgeBase, *, aleph: bool = False) -> Self:
        if isinstance(path, KnowledgeBase):
            return cls(path)
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"kb is {path!r}. Give it a file's path, or a KnowledgeBase.")
        background = cls("", aleph or Path(path).suffix == ALEPH_BACKGROUND)
        background.kb = background._run(path)
        background.source = Snapshot.of(path, background.kb.files)
        return background

    @classmethod
    def of_facts(cls, predicate: Predicate, rows: Iterable[Sequence[Any]]) -> Self:
        facts = "".join(f"{Term(predicate.name, *row)}.\n" for row in rows)
        return cls(facts or f":- dynamic {predicate}.")

    def is_from(self, path: Any) -> bool:
        if not isinstance(self.source, Snapshot) or not isinstance(path, str | os.PathLike):
            return self.source is path
        return self.source.main.resolve() == Path(path).resolve()

    @cached_property
    def kb(self) -> KnowledgeBase:
        """The program, which runs once in each process."""
        if isinstance(self.source, KnowledgeBase):
            return self.source
        if isinstance(self.source, str):
            return KnowledgeBase(text=self.source, timeout=math.inf)
        with self.source.on_disk() as path:
            return self._run(path)

    def _run(self, path: StrPath) -> KnowledgeBase:
        kb = KnowledgeBase()
        if self.aleph:
            kb.call("rules/aleph:accept_aleph", kb.module)
        kb.load(path)
        return kb

    def __getstate__(self) -> dict[str, Any]:
        return {"source": self.source, "aleph": self.aleph}


class MissingBackground(Background):
    """Stands for the background of examples that have none beside them, until one is given."""

    @cached_property
    def kb(self) -> KnowledgeBase:
        message = "these examples have no bk.pl beside them. Name their background with --kb FILE."
        raise InputError(message, file=str(self.source))


@dataclass(frozen=True, eq=False)
class Task:
    """Ground atoms of one predicate. `task[positions]` selects some, with the same background."""

    atoms: tuple[Term, ...] = field(repr=False)
    background: Background = field(repr=False)
    target: Predicate
    bias: Bias = field(default=Bias(), repr=False)

    @property
    def ids(self) -> Sequence[str]:
        return [str(atom) for atom in self.atoms]

    def __len__(self) -> int:
        return len(self.atoms)

    def __getitem__(self, positions: Any) -> Self:
        if isinstance(positions, slice):
            return replace(self, atoms=self.atoms[positions])
        return replace(self, atoms=tuple(self.atoms[position] for position in positions))

    def read_like(
        self, path: StrPath, options: ReadOptions | None = None
    ) -> tuple[Self, list[str]]:
        """Read more labelled examples of this predicate, about this background."""
        examples = read_examples(Path(path), self.target)
        return replace(self, atoms=tuple(e.atom for e in examples)), labelled(examples)
