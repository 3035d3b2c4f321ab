"""Types, inferred from the values that columns of the background and the examples share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from pylearn.engine import Term

Values = dict[Any, None]  # a set that keeps its order, so that learning is repeatable


def values_of(column: Iterable[Any]) -> Values:
    return dict.fromkeys(frozen(value) if type(value) is list else value for value in column)


def frozen(value: Any) -> Any:
    """A Prolog list as a tuple, which can be a key."""
    return tuple(map(frozen, value)) if type(value) is list else value


def is_numeric(values: Values) -> bool:
    return bool(values) and all(type(value) in (int, float) for value in values)


def _form(value: Any) -> Any:
    """The outline of a value: the kind of an atomic one, or a list's, or a term's functor."""
    if type(value) is tuple:
        return tuple(dict.fromkeys(map(_form, value)))
    if type(value) is Term:
        return f"{value.name}/{len(value.args)}"
    return float if type(value) is int else type(value)


def _list_forms(values: Values) -> set[Any]:
    return {_form(value) for value in values if type(value) is tuple}


def is_misbuilt(column: Values, known: Iterable[Values]) -> bool:
    """Whether a column has improper lists, or lists that nest as no known ones do.

    A rule such as `cons/3` builds those from inputs of the wrong type, where others would fail.
    """
    if any(type(value) is Term and value.name == "[|]" for value in column):
        return True
    nested = {form for form in _list_forms(column) if tuple in map(type, form)}
    return bool(nested) and not nested <= set().union(*map(_list_forms, known))


class Domains:
    """The values of each type. Columns that share a name or a term have one type."""

    def __init__(self) -> None:
        self.values: dict[str, Values] = {}
        self._declared: set[str] = set()
        self._merged: dict[str, str] = {}

    def add(self, column: Values, declared: str | None = None, *, subset: bool = False) -> str:
        """Give a column its type. A `subset` may hold only a few of its values."""
        if declared is not None:
            self._declared.add(declared)
            name = declared
        else:
            alike = (
                self._numeric_match(column, subset) if is_numeric(column) else self._sharing(column)
            )
            name, *others = alike or [f"type {len(self.values) + len(self._merged)}"]
            for other in others:
                if other not in self._declared:
                    self.values[name] |= self.values.pop(other)
                    self._merged[other] = name
        self.values.setdefault(name, {}).update(column)
        return name

    def current(self, name: str) -> str:
        """What a type is called after any merges."""
        while name in self._merged:
            name = self._merged[name]
        return name

    def _sharing(self, column: Values) -> list[str]:
        """The types that share a value with a column, or hold lists too; declared ones first."""
        symbols = [value for value in column if type(value) not in (int, float)]
        lists = tuple in map(type, symbols)
        sharing = [
            name
            for name, held in self.values.items()
            if not held.keys().isdisjoint(symbols) or (lists and tuple in map(type, held))
        ]
        return sorted(sharing, key=lambda name: name not in self._declared)

    def _numeric_match(self, column: Values, subset: bool) -> list[str]:
        """Numbers coincide by chance, so a type must hold half of them and have a like range."""
        fitting = [
            name
            for name, held in self.values.items()
            if 2 * len(held.keys() & column.keys()) >= min(len(column), len(held)) > 0
            and (subset or not is_numeric(held) or _spans_alike(column, held))
        ]
        return sorted(
            fitting,
            key=lambda name: (
                -len(self.values[name].keys() & column.keys()),
                len(self.values[name]),
            ),
        )[:1]


def _spans_alike(first: Values, second: Values) -> bool:
    narrow, wide = sorted(max(values) - min(values) for values in (first, second))
    return 2 * narrow >= wide
