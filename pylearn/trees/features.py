"""Features: the views of a table's columns that a tree can test."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from pylearn.data.background import Background
from pylearn.data.spelling import CASELESS
from pylearn.data.table import Column
from pylearn.errors import InputError
from pylearn.trees.identifiers import FEW_VALUES, is_serial_number, names_rows
from pylearn.trees.kernels.arrays import UNKNOWN

NO, YES = 1, 2  # the codes of a feature that asks for one member or one kind
MAX_TERMS = 500  # of one column's members or kinds, the commonest are tried


@dataclass(frozen=True, eq=False)
class Feature:
    """A question about one column.

    A nominal or ordered feature codes `values` from 1. "contains" asks if a set holds `term`, and
    "kind_of" if a value is of the kind `term`: of the known `values`, those in `extent` are.
    """

    column: str
    kind: Literal["nominal", "ordered", "numeric", "date", "contains", "kind_of"]
    values: tuple[str, ...] = ()
    term: str = ""
    extent: frozenset[str] = frozenset()
    separator: str = ""
    caseless: bool = False

    @property
    def is_number(self) -> bool:
        return self.kind in ("numeric", "date")

    @property
    def has_order(self) -> bool:
        return self.is_number or self.kind == "ordered"

    @property
    def name(self) -> str:
        asking = {"contains": f" contains {self.term}", "kind_of": f" is a {self.term}"}
        return self.column + asking.get(self.kind, "")

    @property
    def n_codes(self) -> int:
        """How many codes it has, apart from the gap's. Numbers have none of their own."""
        return 2 if self.kind in ("contains", "kind_of") else len(self.values)

    @property
    def n_outcomes(self) -> int:
        """How many outcomes its test has, the gap included."""
        return 1 + (2 if self.has_order else self.n_codes)

    @property
    def spellings(self) -> list[str]:
        """A member is `term` if it has, at each place, the letter of one of these."""
        if not self.caseless:
            return [self.term]
        lower = _lower(self.term)
        upper = "".join(c.upper() if _lower(c.upper()) == c else c for c in lower)
        return list(dict.fromkeys([lower, upper]))

    def codes_of(self, values: Iterable[str]) -> list[float]:
        """This feature's code for each value of its column."""
        if self.kind == "contains":
            term = _lower(self.term) if self.caseless else self.term
            return [
                YES if term in _members(value, self.separator, self.caseless) else NO
                for value in values
            ]
        if self.kind == "kind_of":
            known = dict.fromkeys(self.values, NO) | dict.fromkeys(self.extent, YES)
        else:
            known = {value: code for code, value in enumerate(self.values, 1)}
        return [known.get(value, UNKNOWN) for value in values]


def plain_features(columns: Iterable[Column]) -> list[Feature]:
    """Each nominal column as it is."""
    words = (column for column in columns if column.kind == "nominal")
    return [Feature(column.name, "nominal", seen_values(column)) for column in words]


def rich_features(columns: Collection[Column], background: Background) -> list[Feature]:
    """What is worth testing in each column, given what the background declares of it."""
    features = [feature for column in columns for feature in _features_of(column, background)]
    # In a table of a few rows, distinct values may be all that there is.
    return features or [few for few in plain_features(columns) if 0 < few.n_codes <= FEW_VALUES]


def _features_of(column: Column, background: Background) -> Iterator[Feature]:
    name = column.name
    if column.kind != "nominal":
        _check_undeclared(column, background)
        if not is_serial_number(column):
            yield Feature(name, column.kind)
        return
    seen = seen_values(column)
    if name in background.set_valued:
        yield from _member_features(column, background.set_valued[name])
    elif name in background.ordered:
        if strays := sorted(set(seen).difference(background.ordered[name])):
            raise InputError(f"the order of {name!r} lacks its value {strays[0]!r}. Add it.")
        yield Feature(name, "ordered", background.ordered[name])
    elif not background.parents.keys().isdisjoint(seen):
        yield from _kind_features(column, seen, background.parents)
    elif seen and not names_rows(column, len(seen)):
        yield Feature(name, "nominal", seen)


def _check_undeclared(column: Column, background: Background) -> None:
    """Thresholds would pass over a set, or an order that is not that of the numbers."""
    order = background.ordered.get(column.name, ()) if column.kind == "numeric" else ()
    numbers = [float(value) for value in order if value.lstrip("-").replace(".", "", 1).isdecimal()]
    if column.name in background.set_valued or sorted(numbers) not in (numbers, numbers[::-1]):
        raise InputError(
            f"{column.name!r} is a {column.kind} column, and what is declared of it needs words. "
            "Read it as words with --nominal, or give it as strings."
        )


def seen_values(column: Column) -> tuple[str, ...]:
    """The values that some row holds."""
    counts = _value_counts(column, 2000)  # the first rows usually settle it
    return tuple(counts if len(counts) == len(column.values) else _value_counts(column))


def _value_counts(column: Column, rows: int | None = None) -> dict[str, int]:
    counts = np.bincount(column.data[:rows] + np.intp(1))[1:].tolist()
    return {value: count for value, count in zip(column.values, counts, strict=False) if count}


def _lower(text: str) -> str:
    """Lower case for the letters that are half of a simple pair, which Prolog can match too."""
    if text.isascii():
        return text.lower()
    return "".join(low if (low := c.lower()[0]).upper() == c else c for c in text)


def _members(cell: str, separator: str, caseless: bool = False) -> set[str]:
    members = {member.strip(" ") for member in cell.split(separator)} - {""}
    return set(map(_lower, members)) if caseless else members


def _member_features(column: Column, separator: str) -> Iterator[Feature]:
    caseless = column.case in CASELESS
    rows: Counter[str] = Counter()
    for value, count in _value_counts(column).items():
        rows.update(dict.fromkeys(_members(value, separator), count))
    terms: dict[str, str] = {}
    for member in sorted(rows, key=lambda member: (-rows[member], member)):
        terms.setdefault(_lower(member) if caseless else member, member)
    for term in list(terms.values())[:MAX_TERMS]:
        yield Feature(column.name, "contains", term=term, separator=separator, caseless=caseless)


def _kind_features(
    column: Column, seen: tuple[str, ...], parents: Mapping[str, tuple[str, ...]]
) -> Iterator[Feature]:
    """A feature for each kind that has rows. Wider kinds come first, so that they win ties."""
    extents = _extents(seen, parents)
    counts = _value_counts(column)
    rows = {kind: sum(counts.get(value, 0) for value in extents[kind]) for kind in extents}
    kinds = sorted(filter(rows.get, rows), key=lambda k: (-rows[k], -len(extents[k]), k))
    known = tuple(sorted(extents))
    for kind in kinds[:MAX_TERMS]:
        yield Feature(column.name, "kind_of", known, kind, extents[kind])


def _extents(
    values: Iterable[str], parents: Mapping[str, tuple[str, ...]]
) -> dict[str, frozenset[str]]:
    """For the values, and every kind in the hierarchy: itself and all that is below it."""
    extents: dict[str, set[str]] = {}
    for value in set(values).union(parents, *parents.values()):
        ancestors = [value]
        while ancestors:
            extent = extents.setdefault(kind := ancestors.pop(), set())
            if value not in extent:
                extent.add(value)
                ancestors += parents.get(kind, ())
    return {kind: frozenset(extent) for kind, extent in extents.items()}


def with_hierarchy(features: Iterable[Feature], background: Background) -> tuple[Feature, ...]:
    """The features, with each question about a kind answered from the background's hierarchy."""
    hierarchies: dict[str, tuple[tuple[str, ...], dict[str, frozenset[str]]]] = {}

    def placed(feature: Feature) -> Feature:
        if feature.column not in hierarchies:
            extents = _extents(feature.values, background.parents)
            hierarchies[feature.column] = tuple(sorted(extents)), extents
        known, extents = hierarchies[feature.column]
        return replace(feature, values=known, extent=extents[feature.term])

    return tuple(placed(feature) if feature.kind == "kind_of" else feature for feature in features)
