"""Relational examples, with the background that they are about."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from pylearn.data.tasks.bias import Bias, Predicate
from pylearn.engine import KnowledgeBase, Term
from pylearn.engine.snapshot import Snapshot
from pylearn.files import StrPath

if TYPE_CHECKING:
    from pylearn.data.options import ReadOptions

ALEPH_BACKGROUND = ".b"


@dataclass
class Background:
    """A program: a file with all that it loads, or text. It runs once in each process."""

    source: Snapshot | str
    aleph: bool = False  # whether it may hold Aleph's directives

    @classmethod
    def read(cls, path: StrPath, *, aleph: bool = False) -> Self:
        background = cls(Snapshot.of(path), aleph or Path(path).suffix == ALEPH_BACKGROUND)
        background.kb = background._run(path)
        background.source = Snapshot.of(path, background.kb.files)
        return background

    @cached_property
    def kb(self) -> KnowledgeBase:
        if isinstance(self.source, str):
            return KnowledgeBase(text=self.source)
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
        from pylearn.data.tasks.examples import labelled, read_examples

        examples = read_examples(Path(path), self.target)
        return replace(self, atoms=tuple(e.atom for e in examples)), labelled(examples)
