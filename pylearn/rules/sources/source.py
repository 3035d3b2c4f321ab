"""What the learner needs of a kind of data."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from pylearn.data.tasks import Task
from pylearn.data.tasks.examples import NEGATIVE, POSITIVE
from pylearn.errors import InputError
from pylearn.files import StrPath
from pylearn.rules.rule import Rule

if TYPE_CHECKING:
    from pylearn.data.options import ReadOptions

_TRUTHS = {POSITIVE: True, NEGATIVE: False, True: True, False: False}


class View(NamedTuple):
    """Examples as a task, with what users call each and what tells it from the others."""

    task: Task
    ids: Sequence[Any]
    descriptions: Sequence[Hashable]


class Source(ABC):
    """Remembers the form of the training data, and puts later examples into the same form."""

    kind: ClassVar[str]
    labels: tuple[Any, Any] = (NEGATIVE, POSITIVE)

    @classmethod
    @abstractmethod
    def of(cls, X: Any, y: Any, positive: Any) -> Self:
        """The source of this training data."""

    @abstractmethod
    def view(self, X: Any, kb: Any) -> View:
        """`X` as a task. `kb` is the learner's setting."""

    @abstractmethod
    def read(self, path: StrPath, options: ReadOptions, labelled: bool, kb: Any) -> tuple[Any, Any]:
        """Read later examples."""

    @abstractmethod
    def export(self, rules: Sequence[Rule], name: str | None) -> str:
        """The rules as a program for plain SWI-Prolog."""

    @abstractmethod
    def to_state(self) -> dict[str, Any]: ...

    @classmethod
    @abstractmethod
    def from_state(cls, state: dict[str, Any]) -> Self: ...

    def legend(self, rules: Sequence[Rule]) -> list[str]:
        """Comments that a reader of the rules needs."""
        return []

    def truths(self, y: Any) -> list[bool]:
        """Whether each label is the positive one."""
        try:
            return [_TRUTHS[label] for label in y]
        except (KeyError, TypeError):
            raise InputError(
                'y must hold "pos" or "neg", or True or False, for each example.'
            ) from None
