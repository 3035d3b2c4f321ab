"""The hypothesis language: the modes that a task declares, completed from its survey."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from typing import Any

from pylearn.data.tasks.bias import Bias, Place, Role, Template
from pylearn.rules.clauses import Clause, Literal, Mode
from pylearn.rules.domains import Values, is_numeric
from pylearn.rules.survey import Relation, Survey

MAX_BODY = 10  # literals, unless the bias says otherwise
_CONSTANT_COST = 0.5  # on top of its literal's
_COMPARISON_COST = 1.5
_THRESHOLD_COST = 2.0
_MAX_CONSTANTS = 200  # for one place
_MAX_CLASSES = 30  # constants for a place of the head
_MAX_FAN_OUT = 50  # of a literal that does not lead away from the head
_FIRST_CUTS = 8  # thresholds that the search tries; the best is tuned afterwards


@dataclass(frozen=True)
class Language:
    head: Literal
    modes: tuple[Mode, ...]
    bias: Bias

    @property
    def negates(self) -> bool:
        return not self.bias.exact_modes

    @property
    def max_body(self) -> int:
        return MAX_BODY if self.bias.max_body is None else self.bias.max_body

    def admits(self, clause: Clause) -> bool:
        """Whether a clause keeps to the declared sizes and calls nothing with an unbound input."""
        depths = dict.fromkeys(self.head_places("+#"), 0)
        for condition, literal in ((c, one) for c in clause.body for one in c.literals):
            unbound = [v for v in literal.inputs if v not in depths]
            if unbound and (condition is not literal or not self._bindable(literal) >= {*unbound}):
                return False
            depth = 1 + max((depths.get(v, 0) for v in literal.inputs), default=0)
            depths |= dict.fromkeys(unbound, 0) | dict.fromkeys(literal.outputs, depth)
        return (
            clause.length <= self.max_body
            and _within(len(clause.variables), self.bias.max_vars)
            and _within(max(depths.values(), default=0), self.bias.max_depth)
        )

    def is_complete(self, clause: Clause) -> bool:
        """Whether a clause has a body, and gives a value to each output of its head."""
        used = {v for c in clause.body if isinstance(c, Literal) for v in c.variables}
        return bool(clause.body) and used.issuperset(self.head_places("-#"))

    def head_places(self, roles: str) -> list[int]:
        places = self.bias.head.places if self.bias.head else self.head.mode.template.places
        return [v for v, place in enumerate(places) if (place.role or "+") in roles]

    def _bindable(self, literal: Literal) -> set[int]:
        """The variables that a literal could bind: any that some use of its predicate outputs."""
        template = literal.mode.template
        if literal.mode is self.head.mode or template.name == "=":
            return set(literal.variables)
        uses = [mode.outputs for mode in self.modes if mode.template.fixed == template.fixed]
        declared = [one for one in self.bias.body if one.fixed == template.fixed]
        uses += [tuple(place.role != "+" for place in one.places) for one in declared]
        return {
            v for outputs in uses for v, out in zip(literal.variables, outputs, strict=True) if out
        }


def _within(size: int, limit: int | None) -> bool:
    return limit is None or size <= limit


def infer_language(survey: Survey, bias: Bias) -> Language:
    head_types = [str(place.type) for place in survey.head.places]
    head = Mode(Template(survey.head.template.name, tuple(Place(t, "+") for t in head_types)))
    kinds = _Kinds(survey)
    modes: dict[str, Mode] = {}  # by their text, since declarations may overlap
    for relation in survey.relations:
        for roles in _role_patterns(relation, kinds, bias):
            for mode in _modes(relation, roles):
                modes.setdefault(repr(mode.template), mode)
    extra = [] if bias.exact_modes else list(_comparisons(survey, kinds))
    for place, column in zip(survey.head.places, survey.head.columns, strict=True):
        if place.role == "#" or (not bias.exact_modes and kinds.is_class(place, column)):
            given = Place(place.type, "+")
            extra += [Mode(Template("=", (given, value)), _CONSTANT_COST) for value in column]
    literal = Literal(head, tuple(range(len(head_types))))
    return Language(literal, (*modes.values(), *extra), bias)


class _Kinds:
    """What part each type plays, judged by where its values stand."""

    def __init__(self, survey: Survey) -> None:
        self.in_head = {place.type for place in survey.head.places}
        links = [[p.type for p in r.places] for r in survey.relations if len(r.places) > 1]
        self.uses = Counter(p.type for r in survey.relations for p in r.places)
        # Whole numbers that other facts are about name things; their order means nothing.
        names = {types[0] for types in links} | (self.in_head & {t for ts in links for t in ts})
        self.quantities = [
            name
            for name, values in survey.domains.values.items()
            if is_numeric(values) and (name not in names or float in map(type, values))
        ]
        self._head = survey.head
        self.depths = dict.fromkeys(self.in_head, 0)
        for depth in range(1, len(survey.domains.values)):
            reached = [types for types in links if not self.depths.keys().isdisjoint(types)]
            self.depths = {t: depth for types in reached for t in types} | self.depths

    def is_class(self, place: Place, column: Values) -> bool:
        """Whether a place of the head holds a few values that the background lacks: labels."""
        types = [other.type for other in self._head.places]
        apart = (
            types.count(place.type) == 1 and place.type != types[0] and not self.uses[place.type]
        )
        return apart and 1 < len(column) <= min(self._head.count / 2, _MAX_CLASSES)

    def depth(self, place: Place) -> float:
        return self.depths.get(place.type, math.inf)


def _role_patterns(relation: Relation, kinds: _Kinds, bias: Bias) -> Iterator[Sequence[Role]]:
    """Each way to use a relation. An output may always be given, or be a constant if it recurs."""
    declared = [place.role for place in relation.places]
    count = len(declared)
    free = [p for p in reversed(range(count)) if declared[p] in (None, "-")]
    constants: list[int | None] = [None]
    if not bias.exact_modes and count > 1:
        constants += [p for p in range(count) if _recurs(relation, p, kinds, bias)]
    for constant, size in product(constants, range(len(free) + 1)):
        for outputs in combinations([p for p in free if p != constant], size):
            roles: list[Role] = [
                "#" if p == constant or declared[p] == "#" else "-" if p in outputs else "+"
                for p in range(count)
            ]
            if size and 2 < roles.count("+") > declared.count("+") and count > 3:
                continue  # wide relations have too many patterns
            if None not in declared or _leads_somewhere(relation, roles, kinds):
                yield roles


def _recurs(relation: Relation, position: int, kinds: _Kinds, bias: Bias) -> bool:
    """Whether a column holds properties, such as colours, and not the names of single things."""
    values, place = relation.columns[position], relation.places[position]
    others = relation.places[:position] + relation.places[position + 1 :]
    if place.role == "+" or place.type in (
        *kinds.in_head,
        *bias.nameless,
        *(p.type for p in others),
    ):
        return False
    if place.type in kinds.quantities:
        return len(values) <= min(_FIRST_CUTS + 4, relation.count / 2)
    return len(values) < relation.count and kinds.depth(place) >= min(map(kinds.depth, others))


def _leads_somewhere(relation: Relation, roles: Sequence[Role], kinds: _Kinds) -> bool:
    """Whether an undeclared direction is worth following.

    Going from a thing to its parts and properties always is. Going from a property back to all
    the things that have it would leave the example, so steps back lead only to the head's types.
    """
    inputs, outputs = (
        [place for place, role in zip(relation.places, roles, strict=True) if role == wanted]
        for wanted in "+-"
    )
    if not inputs or not outputs:
        return bool(inputs)
    start = min(map(kinds.depth, inputs))
    if all(kinds.depth(place) > start for place in outputs):
        return True
    if relation.symmetric and roles[0] == "-":
        return False
    fan_out = _fan_out(relation, roles)
    back = [place for place in outputs if kinds.depth(place) < start]
    return fan_out <= _MAX_FAN_OUT and all(
        place.type in kinds.in_head and (fan_out > 1 or kinds.uses[place.type] > 1)
        for place in back
    )


def _fan_out(relation: Relation, roles: Sequence[Role]) -> float:
    given = [
        len(column) for column, role in zip(relation.columns, roles, strict=True) if role != "-"
    ]
    return relation.count / (relation.calls or max(given, default=1) or 1)


def _modes(relation: Relation, roles: Sequence[Role]) -> Iterator[Mode]:
    """A mode for each choice of constants."""
    choices = [
        spread(list(column), _MAX_CONSTANTS) if role == "#" else [Place(place.type, role)]
        for place, role, column in zip(relation.places, roles, relation.columns, strict=True)
    ]
    cost = 1 + _CONSTANT_COST * roles.count("#")
    symmetric = relation.symmetric and list(roles) == ["+", "+"]
    outputs = (column for column, role in zip(relation.columns, roles, strict=True) if role == "-")
    computes = relation.calls > 0 and any(type(v) is not str for c in outputs for v in c)
    for arguments in spread(list(product(*choices)), 5 * _MAX_CONSTANTS):
        template = relation.template.with_places(arguments)
        yield Mode(template, cost, _fan_out(relation, roles), symmetric, computes)


def _comparisons(survey: Survey, kinds: _Kinds) -> Iterator[Mode]:
    for name, values in survey.domains.values.items():
        place = Place(name, "+")
        yield Mode(Template("\\==", (place, place)), _COMPARISON_COST, symmetric=True)
        if name in kinds.quantities:
            yield Mode(Template("<", (place, place)), _COMPARISON_COST)
            cuts = _cuts(values)
            for operator, cut in product(("=<", ">"), spread(cuts, _FIRST_CUTS)):
                yield Mode(Template(operator, (place, cut)), _THRESHOLD_COST, cuts=cuts)


def _cuts(values: Values) -> list[Any]:
    """A threshold between each two neighbouring values, with as few digits as will do."""
    finite = sorted(value for value in values if abs(value) < math.inf)
    return [_between(low, high) for low, high in pairwise(finite)]


def _between(low: float, high: float) -> float:
    if type(low) is type(high) is int:
        return (low + high) // 2
    rounded = (round(low / 2 + high / 2, digits) for digits in range(20))
    return next((cut for cut in rounded if low < cut < high), low)


def spread(items: Sequence[Any], count: int) -> Sequence[Any]:
    """At most `count` of the items, evenly spaced."""
    if len(items) <= count:
        return items
    return [items[(2 * i + 1) * len(items) // (2 * count)] for i in range(count)]
