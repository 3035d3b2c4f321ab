"""What a task declares about the clauses to learn. Whatever it leaves open is inferred."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from pylearn.engine.terms import Term, Var, to_prolog

Role = Literal["+", "-", "#"]  # an input, an output, a constant


class Predicate(NamedTuple):
    name: str
    arity: int

    @classmethod
    def of(cls, atom: Term | str) -> Predicate:
        return cls(atom, 0) if isinstance(atom, str) else cls(atom.name, len(atom.args))

    def __str__(self) -> str:
        return f"{to_prolog(self.name)}/{self.arity}"


@dataclass(frozen=True)
class Place:
    """An argument to be filled in. None leaves its type or its role to be inferred."""

    type: str | None = None
    role: Role | None = None


@dataclass(frozen=True, eq=False)
class Template:
    """A literal with places among its arguments, at any depth: `colour(Place, red)`."""

    name: str
    args: tuple[Any, ...]  # each a Place, a Template or a fixed value

    @classmethod
    def blank(cls, predicate: Predicate) -> Template:
        return cls(predicate.name, (Place(),) * predicate.arity)

    @property
    def predicate(self) -> Predicate:
        return Predicate(self.name, len(self.args))

    @property
    def places(self) -> list[Place]:
        found: list[Place] = []
        for arg in self.args:
            if isinstance(arg, Place | Template):
                found += [arg] if isinstance(arg, Place) else arg.places
        return found

    @cached_property
    def fixed(self) -> str:
        """What is left without the places. Templates that share it differ only in their modes."""
        return to_prolog(self.fill([Var()] * len(self.places)))

    def with_places(self, places: Iterable[Any]) -> Template:
        """This template with other places, or with values in some of them."""
        given = iter(places)
        args = [
            next(given) if type(a) is Place else a.with_places(given) if type(a) is Template else a
            for a in self.args
        ]
        return Template(self.name, tuple(args))

    def fill(self, values: Iterable[Any]) -> Term | str:
        """The literal with `values` in its places, from left to right."""
        return self._filled(iter(values)) if self.args else self.name

    def _filled(self, values: Iterator[Any]) -> Term:
        args = [
            next(values)
            if type(arg) is Place
            else arg._filled(values)
            if type(arg) is Template
            else arg
            for arg in self.args
        ]
        return Term(self.name, *args)


@dataclass(frozen=True)
class Bias:
    """None always means "not declared"."""

    head: Template | None = None
    body: tuple[Template, ...] = ()
    whole_body: bool = False  # no predicate outside `body` may be used
    exact_modes: bool = False  # nor any constant, comparison or negation that it does not declare
    nameless: tuple[str, ...] = ()  # types whose values are never constants
    recursion: bool | None = None
    max_body: int | None = None
    max_vars: int | None = None
    max_clauses: int | None = None
    max_depth: int | None = None  # the longest chain of literals from the head to a variable
    max_negatives: int | None = None  # that one clause may cover
    min_positives: int | None = None  # that one clause must cover
    min_precision: float | None = None
    note: str | None = None  # one line on the declarations that are not used


def unused_note(file: str, unused: Iterable[str]) -> str | None:
    listed = ", ".join(dict.fromkeys(unused))
    return f"{file}: not used: {listed}" if listed else None
