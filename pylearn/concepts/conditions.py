"""Conditions and conjunctions as Python values. Their meaning is concepts/language.pl's."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple, Self

from pylearn.data.values import date_text
from pylearn.engine.terms import Term
from pylearn.render.text import printable

# How each operator reads, and how its negation does.
_WORDING = {
    "=": ("= {}", "≠ {}"),
    "kind": ("is a kind of {}", "is not a kind of {}"),
    ">=": ("≥ {}", "is not ≥ {}"),
    "=<": ("≤ {}", "is not ≤ {}"),
    ">": ("> {}", "is not > {}"),
    "<": ("< {}", "is not < {}"),
    "one_of": ("is one of {}", "is none of {}"),
    "known": ("is known", "is missing"),
    "outside": ("is other than {}", "is missing or {}"),
}
_WIDEST_VECTOR = 12


class Condition(NamedTuple):
    """A test on one attribute. A missing value fails it, unless it is negated."""

    attribute: str
    operator: str
    value: Any = None
    negated: bool = False
    is_date: bool = False  # then `value` counts seconds since 1970

    @classmethod
    def from_term(cls, term: Term, dates: Collection[str]) -> Self:
        if term.name == "\\+":
            return cls.from_term(term.args[0], dates).negation()
        attribute = term.args[0]
        value = None if term.name == "known" else term.args[1]
        return cls.from_state([attribute, term.name, value, False, attribute in dates])

    @classmethod
    def from_state(cls, state: Sequence[Any]) -> Self:
        attribute, operator, value, negated, is_date = state
        if operator not in _WORDING:
            raise ValueError(f"{operator!r} is not a test")
        value = tuple(value) if isinstance(value, list) else value
        return cls(attribute, operator, value, negated, is_date)

    def to_term(self) -> Term:
        values = [] if self.value is None else [self.value]
        test = Term(self.operator, self.attribute, *values)
        return Term("\\+", test) if self.negated else test

    def negation(self) -> Self:
        return self._replace(negated=not self.negated)

    def demand(self) -> str:
        """What the condition asks of its attribute: "= red", "≥ 45"."""
        values = self.value if isinstance(self.value, tuple) else [self.value]
        write = date_text if self.is_date and self.value is not None else str
        return printable(_WORDING[self.operator][self.negated].format("/".join(map(write, values))))

    def __str__(self) -> str:
        return f"{printable(self.attribute)} {self.demand()}"


class Conjunction(tuple[Condition, ...]):
    """Conditions that must all hold."""

    __slots__ = ()

    @classmethod
    def from_terms(cls, terms: Iterable[Term], dates: Collection[str]) -> Self:
        return cls(Condition.from_term(term, dates) for term in terms)

    @classmethod
    def from_state(cls, state: Iterable[Sequence[Any]]) -> Self:
        return cls(map(Condition.from_state, state))

    def to_terms(self) -> list[Term]:
        return [condition.to_term() for condition in self]

    def vector(self, names: Sequence[str]) -> str:
        """The textbook's form, `[tonho, ?, ?, Barato]`; for a wide table, the conditions."""
        if len(names) > _WIDEST_VECTOR:
            return f"[{self}]"
        demands: dict[str, list[str]] = {name: [] for name in names}
        for condition in self:
            demand = condition.demand().removeprefix("= ").removeprefix("is a kind of ")
            demands[condition.attribute].append(demand)
        return f"[{', '.join(' and '.join(each) or '?' for each in demands.values())}]"

    def either(self) -> str:
        """The conditions as alternatives."""
        return " or ".join(map(str, self))

    def __str__(self) -> str:
        return " and ".join(map(str, self)) or "anything"
