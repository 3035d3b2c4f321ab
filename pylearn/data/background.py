"""What a knowledge base declares about a table's values: kinds, orders and sets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, Self

from pylearn.data.spelling import CASELESS
from pylearn.data.table import MEMBER_SEPARATOR, Attribute, Schema, find_names, locate
from pylearn.data.values import folded, text_of
from pylearn.errors import InputError


@dataclass(frozen=True)
class Background:
    """Declarations as text, spelled as the table spells them."""

    kinds: tuple[tuple[str, str], ...] = ()  # (child, parent), sorted, with no cycle
    ordered: dict[str, tuple[str, ...]] = field(default_factory=dict)  # from low to high
    set_valued: dict[str, str] = field(default_factory=dict)  # the separator of the members

    @cached_property
    def parents(self) -> dict[str, tuple[str, ...]]:
        parents: dict[str, tuple[str, ...]] = {}
        for child, parent in self.kinds:
            parents[child] = (*parents.get(child, ()), parent)
        return parents

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """Every value that the declarations mention."""
        return frozenset().union(*self.kinds, *self.ordered.values())

    def to_state(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        return cls(
            tuple((child, parent) for child, parent in state["kinds"]),
            {name: tuple(values) for name, values in state["ordered"].items()},
            dict(state["set_valued"]),
        )


def read_background(
    kb: Any,
    schema: Schema,
    ordered: Mapping[str, Sequence[Any]] | None = None,
    set_valued: Mapping[str, str] | None = None,
) -> Background:
    """Gather what the `kb` setting, the table itself and the arguments declare.

    A knowledge base may serve several tables, so it may speak of columns that this one lacks.
    """
    names = [attribute.name for attribute in schema]
    for setting, given in (("ordered", ordered), ("set_valued", set_valued)):
        if not isinstance(given or {}, Mapping):
            raise InputError(f"{setting} is {given!r}. Give a dict with a key for each column.")
        locate(given or {}, names)
    links, orders, sets = _declarations(kb)
    orders[:0] = [(attribute.name, attribute.values) for attribute in schema if attribute.ordered]

    def by_column(pairs: list[Sequence[Any]]) -> dict[Attribute, Any]:
        placed = zip(find_names((text_of(name) for name, _ in pairs), names), pairs, strict=True)
        return {schema[position]: value for position, (_, value) in placed if position is not None}

    orders_of = by_column([*orders, *(ordered or {}).items()])
    joined = [(attribute.name, MEMBER_SEPARATOR) for attribute in schema if attribute.sets]
    separators = by_column([*sets, *(set_valued or {}).items(), *joined])
    return Background(
        _respelled_links(links, schema),
        {column.name: _order(column, values) for column, values in orders_of.items()},
        {column.name: _separator(column, text) for column, text in separators.items()},
    )


def _declarations(kb: Any) -> list[list[Any]]:
    if kb is None:
        return [[], [], []]
    from pylearn.engine import open_kb

    with open_kb(kb) as opened:
        return opened.call("tables/background:declarations", opened.module)


def _spellings(attributes: Iterable[Attribute]) -> dict[str, set[str]]:
    """How the columns in which case does not matter spell each word."""
    spellings = defaultdict(set)
    for attribute in attributes:
        for value in attribute.values if attribute.case in CASELESS else ():
            spellings[folded(value)].add(value)
    return spellings


def _respelled_links(links: list[list[Any]], schema: Schema) -> tuple[tuple[str, str], ...]:
    pairs = [(text_of(child), text_of(parent)) for child, parent in links]
    spellings = _spellings(schema if pairs else ())
    kinds = {kind for pair in pairs for kind in pair}

    def spelled(kind: str) -> set[str]:
        # A spelling that the knowledge base uses itself is a kind of its own.
        found = {
            text for text in spellings.get(folded(kind), ()) if text == kind or text not in kinds
        }
        return found or {kind}

    respelled = {(low, high) for a, b in pairs for low in spelled(a) for high in spelled(b)}
    return tuple(sorted(respelled))


def _order(attribute: Attribute, declared: Sequence[Any]) -> tuple[str, ...]:
    if isinstance(declared, str) or not isinstance(declared, Iterable):
        raise InputError(f"the order of {attribute.name!r} is {declared!r}. Give a list of values.")
    spellings = _spellings([attribute])
    texts = map(text_of, declared)
    order = tuple(min(spellings.get(folded(text), {text})) for text in texts)
    if len(set(order)) < len(order):
        raise InputError(f"the order of {attribute.name!r} lists a value twice. List each once.")
    return order


def _separator(attribute: Attribute, separator: Any) -> str:
    if not isinstance(separator, str) or not separator:
        raise InputError(
            f"the separator of {attribute.name!r} is {separator!r}. Give text, such as ';'."
        )
    return str(separator)
