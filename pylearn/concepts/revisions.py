"""The record of a current-best search. The steps are those of concepts/hypothesis.pl."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Self

from pylearn.concepts.conditions import Conjunction
from pylearn.engine.terms import Term

_WORDING = {
    "add_disjunct": "add the disjunct [{disjunct}]",
    "drop_disjunct": "drop the disjunct [{disjunct}]",
    "backtrack": "backtrack: withdraw [{disjunct}]",
    "add_condition": "add the condition {} to [{disjunct}]",
    "drop_condition": "drop the condition {} from [{disjunct}]",
    "climb": "climb from {} to {} in [{disjunct}]",
    "descend": "descend from {} to {} in [{disjunct}]",
    "widen": "widen {} to {} in [{disjunct}]",
    "narrow": "narrow {} to {} in [{disjunct}]",
}


class Step(NamedTuple):
    action: str
    disjunct: Conjunction  # as it was before the step
    conditions: Conjunction  # the one that was added or dropped, or the old one and the new

    @classmethod
    def from_term(cls, term: Term, dates: Collection[str]) -> Self:
        parts = (term.args[0], term.args[1:])
        return cls(term.name, *(Conjunction.from_terms(part, dates) for part in parts))

    def __str__(self) -> str:
        return _WORDING[self.action].format(*self.conditions, disjunct=self.disjunct)


class Revision(NamedTuple):
    row: int
    mistake: str  # "false positive" or "false negative"
    steps: tuple[Step, ...]

    @classmethod
    def from_state(cls, state: Sequence[Any]) -> Self:
        row, mistake, steps = state
        restored = (Step(action, *map(Conjunction.from_state, parts)) for action, *parts in steps)
        return cls(row, mistake, tuple(restored))

    def __str__(self) -> str:
        return "\n  ".join([f"row {self.row} is a {self.mistake}", *map(str, self.steps)])
