"""Clauses as the search sees them.

Variables are numbers. The head's come first, and each has a type. A literal is a mode with a
variable in each of its places.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from pylearn.data.tasks.bias import Template
from pylearn.engine import Term, Var


@dataclass(frozen=True, eq=False)
class Mode:
    """One way to use a predicate: its constants are fixed, and each place is input or output."""

    template: Template
    cost: float = 1  # its description length, in literals
    fan_out: float = 1  # how many answers one call gives
    symmetric: bool = False
    computes: bool = False  # whether it may give numbers or terms that no fact holds
    cuts: Sequence[Any] = ()  # for a comparison with a threshold: every threshold worth trying

    @cached_property
    def types(self) -> tuple[str, ...]:
        return tuple(str(place.type) for place in self.template.places)

    @cached_property
    def outputs(self) -> tuple[bool, ...]:
        return tuple(place.role == "-" for place in self.template.places)


class Literal(NamedTuple):
    mode: Mode
    variables: tuple[int, ...]

    @property
    def cost(self) -> float:
        return self.mode.cost

    @property
    def literals(self) -> tuple[Literal, ...]:
        return (self,)

    @property
    def inputs(self) -> list[int]:
        return [v for v, out in zip(self.variables, self.mode.outputs, strict=True) if not out]

    @property
    def outputs(self) -> list[int]:
        return [v for v, out in zip(self.variables, self.mode.outputs, strict=True) if out]

    @property
    def term(self) -> Any:
        return self.mode.template.fill(map(variable, self.variables))

    def renamed(self, names: Sequence[int] | dict[int, int]) -> Literal:
        return Literal(self.mode, tuple(names[v] for v in self.variables))


class Negation(NamedTuple):
    """A conjunction that must fail. The variables that it introduces are its own."""

    literals: tuple[Literal, ...]

    @property
    def cost(self) -> float:
        return negation_cost(self.literals) + sum(literal.cost for literal in self.literals)

    @property
    def inputs(self) -> list[int]:
        local = {v for literal in self.literals for v in literal.outputs}
        return [v for literal in self.literals for v in literal.inputs if v not in local]

    @property
    def outputs(self) -> list[int]:
        return []

    @property
    def term(self) -> Term:
        return Term("\\+", conjunction([literal.term for literal in self.literals]))

    def renamed(self, names: Sequence[int] | dict[int, int]) -> Negation:
        return Negation(tuple(literal.renamed(names) for literal in self.literals))


Condition = Literal | Negation


@dataclass(frozen=True)
class Clause:
    head: Literal
    body: tuple[Condition, ...] = ()

    @cached_property
    def cost(self) -> float:
        return 1 + sum(condition.cost for condition in self.body)

    @property
    def is_plain(self) -> bool:
        """Whether the clause has no constant, comparison or negation, which all cost more."""
        return self.cost == 1 + self.length

    @cached_property
    def types(self) -> dict[int, str]:
        """The type of each variable that a new literal may use."""
        positive = [self.head, *(c for c in self.body if isinstance(c, Literal))]
        return {v: t for c in positive for v, t in zip(c.variables, c.mode.types, strict=True)}

    @property
    def literals(self) -> Iterator[Literal]:
        return (literal for condition in self.body for literal in condition.literals)

    @cached_property
    def length(self) -> int:
        return sum(1 for _ in self.literals)

    @cached_property
    def variables(self) -> list[int]:
        """Every variable, those under a negation too, in order of appearance."""
        return list(dict.fromkeys(v for c in (self.head, *self.literals) for v in c.variables))

    @property
    def term(self) -> Term:
        return Term(":-", self.head.term, conjunction([c.term for c in self.body]))

    def extended(self, step: Sequence[Literal], inputs: Sequence[int], negated: bool) -> Clause:
        """This clause with a step added, whose first variables stand for `inputs`."""
        first_new = max(self.variables) + 1
        names = [*inputs, *range(first_new, first_new + sum(len(s.variables) for s in step))]
        added = tuple(literal.renamed(names) for literal in step)
        return Clause(self.head, self.body + ((Negation(added),) if negated else added))

    def without(self, position: int) -> Clause:
        """This clause less one condition, and less those that depend on its outputs."""
        bound, kept = set(self.head.variables), []
        for condition in self.body[:position] + self.body[position + 1 :]:
            if bound.issuperset(condition.inputs):
                kept.append(condition)
                bound.update(condition.outputs)
        return Clause(self.head, tuple(kept))

    def tidied(self, outputs: Sequence[int] = ()) -> Clause:
        """The same clause with each test as early as it can be, and its variables in order.

        Each of the head's `outputs` is still bound by the condition that mentions it first.
        """
        bound, waiting, body = set(self.head.variables) - set(outputs), list(self.body), []

        def is_ready(condition: Condition) -> bool:
            earlier = {v for c in waiting[: waiting.index(condition)] for v in c.inputs}
            return (bound | (set(outputs) - earlier)).issuperset(condition.inputs)

        def lateness(condition: Condition) -> tuple[bool, bool, int]:
            recursive = condition.literals[0].mode is self.head.mode
            newest = max([*self.head.variables, *condition.inputs])
            return recursive, bool(condition.outputs), -newest

        while waiting:
            condition = min(filter(is_ready, waiting), key=lateness)
            waiting.remove(condition)
            body.append(condition)
            bound.update(condition.inputs, condition.outputs)
        names = {v: number for number, v in enumerate(Clause(self.head, tuple(body)).variables)}
        return Clause(self.head, tuple(condition.renamed(names) for condition in body))


def negation_cost(literals: Sequence[Literal]) -> float:
    """A negation with variables of its own speaks of every object, and fits noise too easily."""
    return len(literals) ** 2 + any(literals[0].mode.outputs) / 2


@cache
def variable(number: int) -> Var:
    return Var(f"{chr(ord('A') + number % 26)}{number // 26 or ''}")


def conjunction(goals: Sequence[Any]) -> Any:
    *earlier, joined = goals or ["true"]
    for goal in reversed(earlier):
        joined = Term(",", goal, joined)
    return joined
