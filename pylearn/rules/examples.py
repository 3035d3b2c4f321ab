"""The training examples, as the search takes them."""

from __future__ import annotations

import math
import random
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from pylearn.engine import Term
from pylearn.rules.survey import Survey

_MAX_DERIVED = 20_000  # negatives, unless there are more positives than that


def shuffled(atoms: Iterable[Term]) -> list[Term]:
    """The atoms in an order that looks random, but is the same however they were given."""
    ordered = sorted(atoms, key=str)
    random.Random(0).shuffle(ordered)
    return ordered


def closed_world_negatives(survey: Survey, known: Sequence[Term]) -> list[Term]:
    """The atoms over the head's types that are not `known`; a fixed sample, if there are many."""
    domains = [
        sorted(survey.domains.values[str(place.type)], key=repr) for place in survey.head.places
    ]
    total = math.prod(map(len, domains))
    wanted = len(known) + max(_MAX_DERIVED, len(known))
    choose = random.Random(0).randrange
    numbers = range(total) if total <= wanted else sorted({choose(total) for _ in range(wanted)})
    atoms = (Term(survey.head.template.name, *_tuple_at(number, domains)) for number in numbers)
    given = set(known)
    return [atom for atom in atoms if atom not in given]


def _tuple_at(number: int, domains: Sequence[Sequence[Any]]) -> list[Any]:
    values = []
    for domain in domains:
        number, position = divmod(number, len(domain))
        values.append(domain[position])
    return values


def contradictions(
    ids: Sequence[Any], descriptions: Iterable[Hashable], truths: Sequence[bool]
) -> list[list[Any]]:
    """The groups of examples that are described alike and labelled differently."""
    groups: dict[Hashable, list[int]] = {}
    for position, description in enumerate(descriptions):
        groups.setdefault(description, []).append(position)
    return [
        list(dict.fromkeys(ids[position] for position in group))
        for group in groups.values()
        if len(group) > 1 and len({truths[position] for position in group}) > 1
    ]
