"""What the learner reports. Prolog words it, so that the REPL says the same."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Status = Literal["plain", "must", "must-not"]


class Fact(NamedTuple):
    """A relation among the model's parts, which are called A, B... and `Other`."""

    relation: str
    parts: list[str]
    values: list[str]
    symmetric: bool


@dataclass(frozen=True)
class Link:
    """One claim of the model. A cautious claim has several alternatives, and means at least one.

    An alternative has two facts when the second says what the `Other` part of the first is like.
    """

    status: Status
    text: str
    alternatives: list[list[Fact]] = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Step:
    """What one example did. `model` is empty if it changed nothing."""

    scene: str
    label: str
    match: dict[str, Any]
    differences: list[str]
    rules: list[str]
    model: list[str]
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Explanation:
    """The mapping of a positive scene, or the nearest miss of a negative and why it misses."""

    scene: str
    prediction: str
    match: dict[str, Any]
    reasons: list[str]
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text
