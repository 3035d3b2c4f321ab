"""What every learner can do, and the file that holds what it learned."""

from __future__ import annotations

import inspect
import json
import math
import os
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol, Self

from pylearn.errors import InputError, ModelFileError, did_you_mean
from pylearn.files import StrPath, read_text, write_atomically
from pylearn.learners import LEARNERS, learner_class
from pylearn.render.graph import Drawable
from pylearn.render.text import printable

if TYPE_CHECKING:
    from pylearn.data.options import ReadOptions

FORMAT = "pylearn-model"
FORMAT_VERSION = 1

Stop = Literal["timeout", "interrupt", "budget"]  # why a model is only the best so far


def deadline_after(timeout: float | None) -> float:
    """The reading of `time.monotonic` at which a fit that starts now must stop."""
    return math.inf if timeout is None else time.monotonic() + timeout


class Examples(Protocol):
    """The `X` that a reader returns: a table, scenes or relational examples. It pickles."""

    @property
    def ids(self) -> Sequence[int] | Sequence[str]:
        """What users call each example: a row's number, a scene's name, an atom's text."""

    def __len__(self) -> int: ...

    def __getitem__(self, positions: Any) -> Self:
        """The examples at a sequence of positions, with the same background."""


@dataclass(frozen=True)
class Mistake:
    example: int | str
    expected: str
    predicted: str | None  # None when the program gives no answer


@dataclass(frozen=True)
class CheckReport:
    """What Prolog found when it ran a model's program on labelled examples."""

    total: int
    wrong: list[Mistake] = field(default_factory=list)
    # Groups of examples that are described alike and labelled differently.
    contradictions: list[list[int | str]] = field(default_factory=list)

    @property
    def consistent(self) -> bool:
        return not self.wrong and not self.contradictions

    def fault(self, mistake: Mistake) -> str:
        return f"expected {mistake.expected}, got {mistake.predicted or 'no answer'}"

    def to_json(self) -> dict[str, Any]:
        return {"consistent": self.consistent} | asdict(self)

    def __str__(self) -> str:
        if self.consistent:
            return f"All {self.total:,} examples are consistent with the rules."
        lines = [f"{len(self.wrong):,} of {self.total:,} examples are wrong."]
        lines += [f"  {_called(one.example)}: {self.fault(one)}" for one in self.wrong]
        if self.contradictions:
            lines.append("These are described alike but labelled differently:")
            lines += ["  " + ", ".join(map(_called, group)) for group in self.contradictions]
        return "\n".join(map(printable, lines))


def _called(example: int | str) -> str:
    return example if isinstance(example, str) else f"row {example}"


class Model(Drawable, ABC):
    """A learner and, once fitted, what it learned.

    Constructors only store settings. The command line's options reach the settings named `kb`,
    `positive`, `start`, `closed_world`, `timeout`, `random_state` and `trace`.

    A `fit` that runs out of time keeps its best model, sets `stopped_` and returns. On Ctrl-C
    or a spent budget it does the same, but lets the exception through, as it always does when it
    has no usable model.
    """

    method: ClassVar[str]  # this learner's row in the table of learners
    abstains: ClassVar[str | None] = None  # the prediction that means "I cannot say"

    rules_: Sequence[Any]  # str(rule) is a Prolog clause
    trace_: Sequence[Any]  # str(step) describes one step of learning
    stopped_: Stop | None
    notes_: Sequence[str] = ()  # lines that users should see, such as settings that were not used

    @classmethod
    @abstractmethod
    def read_examples(cls, path: StrPath, options: ReadOptions) -> tuple[Examples, Any]:
        """Read labelled examples to learn from, as `(X, y)`."""

    @abstractmethod
    def read_inputs(
        self, path: StrPath, options: ReadOptions, *, labelled: bool = False
    ) -> tuple[Examples, Any]:
        """Read examples as this fitted model needs them. `y` is None unless `labelled`."""

    @abstractmethod
    def fit(self, X: Any, y: Any) -> Self: ...

    @abstractmethod
    def predict(self, X: Any) -> Any: ...

    @abstractmethod
    def explain(self, X: Any) -> Sequence[Any]:
        """For each example, an object whose `str` says why it gets its prediction."""

    @abstractmethod
    def check(self, X: Any, y: Any) -> CheckReport:
        """Have Prolog run the learned program on labelled examples."""

    def expected(self, y: Any) -> Any:
        """The predictions that would be right for labels `y`: `y`, unless classes are merged."""
        return y

    @abstractmethod
    def size(self) -> int:
        """How large the model is: its leaves, conditions, links or literals."""

    @abstractmethod
    def to_text(self) -> str:
        """The model for people to read."""

    @abstractmethod
    def to_prolog(self, name: str | None = None) -> str:
        """The model as a program for plain SWI-Prolog; `name` renames its main predicate."""

    @abstractmethod
    def to_state(self) -> dict[str, Any]:
        """Settings and all that was learned, as JSON data."""

    @classmethod
    @abstractmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        """Rebuild a model, raising KeyError, TypeError or ValueError if `state` is not one."""

    def summary(self) -> dict[str, Any]:
        """The model as the command line reports it in JSON."""
        return {
            "method": self.method,
            "size": int(self.size()),
            "rules": [str(rule) for rule in self.rules_],
            "stopped": self.stopped_,
        }

    def save(self, path: StrPath) -> None:
        """Write the model as JSON. The old file stays whole until the new one is complete."""
        document = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "method": self.method,
            "model": self.to_state(),
        }
        write_atomically(path, json.dumps(document, ensure_ascii=False, allow_nan=False) + "\n")

    @classmethod
    def setting_names(cls) -> list[str]:
        return list(inspect.signature(cls).parameters)

    @classmethod
    def check_settings(cls, names: Sequence[str]) -> None:
        known = cls.setting_names()
        for name in names:
            if name not in known:
                hint = did_you_mean(name, known) or f" Its settings are: {', '.join(known)}."
                raise InputError(f"{cls.method} has no setting {name!r}.{hint}")

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.setting_names()}

    def set_params(self, **settings: Any) -> Self:
        self.check_settings(list(settings))
        vars(self).update(settings)
        return self


def load_model(path: StrPath, kb: Any = None) -> Any:
    """Open a model that `save` or `pylearn learn -o` wrote. The file is only ever read as data.

    `kb` is the background knowledge to predict with, for a model whose rules call on it.
    """
    model = _read_model(path)
    if kb is None:
        return model
    if "kb" not in model.setting_names():
        raise InputError(f"{model.method} uses no knowledge base. Leave out --kb.", file=path)
    if isinstance(kb, str | os.PathLike):
        read_text(kb)  # a model whose rules call on none would let a wrong path pass
    return model.set_params(kb=kb)


def _read_model(path: StrPath) -> Model:
    remedy = "Restore it from a copy, or learn it again with `pylearn learn -o`."
    try:
        document = json.loads(read_text(path, remedy=remedy))
    except json.JSONDecodeError as error:
        message = f"not a whole pylearn model ({error.msg}). {remedy}"
        raise ModelFileError(message, file=path, line=error.lineno, column=error.colno) from None
    except RecursionError:
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ModelFileError("not a pylearn model. `pylearn learn -o` writes one.", file=path)
    try:
        version, method = document["version"], document["method"]
        if version > FORMAT_VERSION or method not in LEARNERS:
            raise ModelFileError(
                f"this {method} model (format version {version}) comes from a newer pylearn. "
                "Upgrade pylearn to open it.",
                file=path,
            )
        return learner_class(method).from_state(document["model"])
    except ModelFileError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        message = f"the model is damaged ({type(error).__name__}: {error}). {remedy}"
        raise ModelFileError(message, file=path) from error
