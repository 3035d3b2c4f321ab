"""Every error that pylearn raises on purpose. The class decides the command's exit code."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any


class PylearnError(Exception):
    """The root error. Its message gives the place, the fault and the remedy."""

    exit_code = 2

    def __init__(
        self,
        message: str,
        *,
        file: str | os.PathLike[str] | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.file = None if file is None else os.fspath(file)
        self.line = line
        self.column = column

    def __str__(self) -> str:
        parts = (self.file, self.line, self.column)
        place = ":".join(str(part) for part in parts if part is not None)
        return f"{place}: {self.message}" if place else self.message


class InputError(PylearnError, ValueError):
    """A file, a value or a setting cannot be used as it is."""


class ModelFileError(InputError):
    """A saved model is damaged, or comes from a newer pylearn."""


class NotFittedError(InputError, AttributeError):
    """A learner was used before `fit`."""


class SetupError(PylearnError):
    """Something that pylearn needs is not installed."""


class NoSolutionError(PylearnError):
    """A logical "no": nothing fits, a goal has no proof, or statements conflict.

    `conflict` names the rows, scenes or statements at fault, where there are any.
    """

    exit_code = 1

    def __init__(self, message: str, *, conflict: Iterable[Any] = (), **place: Any) -> None:
        super().__init__(message, **place)
        self.conflict = list(conflict)


class LimitError(PylearnError):
    """A limit was reached before the answer was known. It never means "false"."""

    exit_code = 3


class TimeLimitError(LimitError):
    """The time limit ran out."""


class StackOverflowError(LimitError):
    """Prolog ran out of stack, usually in a recursion that does not end."""


class PrologError(PylearnError):
    """A goal raised a Prolog exception, which `term` holds."""

    term: Any = None


class PrologSyntaxError(PrologError, InputError):
    """Prolog text cannot be read."""


class UnknownPredicateError(PrologError):
    """A goal called a predicate that is not defined."""


class HaltError(PrologError):
    """A knowledge base called halt. Only its goal ended."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return " Did you mean ...?" with the near spellings of `word`, or "" if there are none."""
    from difflib import get_close_matches

    near = get_close_matches(word, list(known), cutoff=0.7)
    return f" Did you mean {' or '.join(near)}?" if near else ""
