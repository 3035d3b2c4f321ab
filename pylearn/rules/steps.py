"""The refinement operator: the steps by which a clause can be made more specific.

A literal that only introduces a variable, such as `has_car(T, C)`, seldom tells examples apart by
itself. So a step is a chain of up to three literals, each but the last of which introduces a
variable that a later one uses.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, count, islice, product
from typing import NamedTuple

from pylearn.rules.clauses import Clause, Literal, Mode

Step = tuple[Literal, ...]  # its first variables are its inputs
Types = tuple[str, ...]

_LONGEST = 3
_LINKED_INPUTS = 3  # a step with more inputs is a single literal
_MAX_SLOTS = 100
_MAX_CHAINS = {1: None, 2: 3000, 3: 1500}  # in a family, by length; with more, steps stay shorter


class Family(NamedTuple):
    """The steps, up to some length, that use every one of some variables with these types."""

    types: Types
    longest: int


Slot = tuple[tuple[int, ...], Family]  # some of a clause's variables, and the steps that take them


def cost_of(step: Step) -> float:
    return sum([literal.mode.cost for literal in step])


class Steps:
    """The steps that a set of modes allows. They are listed when first needed."""

    def __init__(self, modes: Sequence[Mode]) -> None:
        self._modes = modes
        self._most_inputs = max([2, *(mode.outputs.count(False) for mode in modes)])
        self._families: dict[Family, list[Step]] = {}
        self._literals: dict[tuple[Types, frozenset[int], bool], list[Literal]] = {}

    def slots(self, clause: Clause, room: int, limit: int) -> list[Slot]:
        """Where steps of at most `room` literals fit a clause: the longest that keep to `limit`."""
        chosen = list(self._slots(clause, 1))
        for longest in range(2, min(room, _LONGEST) + 1):
            slots, total = [], 0
            for slot in self._slots(clause, longest):
                slots.append(slot)
                if (total := total + len(self.of(slot[1]))) > limit:
                    return chosen
            chosen = slots
        return chosen

    def _slots(self, clause: Clause, longest: int) -> Iterator[Slot]:
        variables = sorted(clause.types, key=clause.types.__getitem__)
        sizes = range(1, self._most_inputs + 1)
        sets = (inputs for size in sizes for inputs in combinations(variables, size))
        slots = ((vs, Family(tuple(clause.types[v] for v in vs), longest)) for vs in sets)
        return islice((slot for slot in slots if self.of(slot[1])), _MAX_SLOTS)

    def of(self, family: Family) -> list[Step]:
        """A family's steps, cheapest first."""
        if family not in self._families:
            types, longest = family
            shorter = self.of(Family(types, longest - 1)) if longest > 1 else []
            chains = filter(
                _is_connected, self._chains(types, frozenset(range(len(types))), longest)
            )
            found = list(islice(chains, _MAX_CHAINS[longest]))
            if len(found) == _MAX_CHAINS[longest] or (shorter and len(types) > _LINKED_INPUTS):
                found = []
            self._families[family] = sorted(shorter + found, key=cost_of)
        return self._families[family]

    def _chains(
        self, types: Types, unused: frozenset[int], length: int, earlier: Step = ()
    ) -> Iterator[Step]:
        """Chains that extend `earlier` and use the `unused` variables."""
        if length == 1:
            for literal in self.literals(types, unused):
                if not _repeats(literal, earlier):
                    yield (*earlier, literal)
            return
        for literal in self.literals(types, generators=True):
            if earlier and _out_of_order(earlier[-1], literal, self._modes):
                continue
            made = tuple(
                t for t, out in zip(literal.mode.types, literal.mode.outputs, strict=True) if out
            )
            for output in literal.outputs:
                left = unused.difference(literal.inputs) | {output}
                if len(left) <= self._most_inputs + length - 2:
                    yield from self._chains(types + made, left, length - 1, (*earlier, literal))

    def literals(
        self, types: Types, using: frozenset[int] = frozenset(), generators: bool = False
    ) -> list[Literal]:
        """The literals whose inputs are distinct variables of these types, `using` among them."""
        key = (types, using, generators)
        if key not in self._literals:
            needed = {types[v] for v in using}
            self._literals[key] = [
                literal
                for mode in self._modes
                if needed.issubset(mode.types) and (not generators or any(mode.outputs))
                for literal in _instances(mode, types, using)
            ]
        return self._literals[key]


def _instances(mode: Mode, types: Types, using: frozenset[int]) -> Iterator[Literal]:
    if mode.outputs.count(False) < len(using):
        return
    fresh = count(len(types))
    choices = [
        [next(fresh)] if out else [v for v, known in enumerate(types) if known == wanted]
        for wanted, out in zip(mode.types, mode.outputs, strict=True)
    ]
    for variables in product(*choices):
        distinct = len(set(variables)) == len(variables)
        if (
            distinct
            and using.issubset(variables)
            and not (mode.symmetric and variables[0] > variables[1])
        ):
            yield Literal(mode, variables)


def _out_of_order(first: Literal, second: Literal, modes: Sequence[Mode]) -> bool:
    """Independent literals commute, so only one of their orders is kept."""
    if not set(first.outputs).isdisjoint(second.inputs):
        return False
    return (first.inputs, modes.index(first.mode)) > (second.inputs, modes.index(second.mode))


def _repeats(literal: Literal, earlier: Step) -> bool:
    """Whether a literal says no more than an earlier one: it differs at most in its outputs."""
    return any(
        other.mode.template.fixed == literal.mode.template.fixed
        and all(
            out or mine == theirs
            for mine, theirs, out in zip(
                literal.variables, other.variables, literal.mode.outputs, strict=True
            )
        )
        for other in earlier
    )


def _is_connected(step: Step) -> bool:
    """Whether a step's own variables join its literals; if not, it is two steps."""
    reached = set(step[-1].inputs)
    for literal in reversed(step[:-1]):
        if reached.isdisjoint(literal.outputs):
            return False
        reached.update(literal.inputs)
    return True
