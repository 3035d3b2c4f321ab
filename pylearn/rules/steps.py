"""The refinement operator: the steps by which a clause can be made more specific.

A literal that only introduces a variable, such as `has_car(T, C)`, seldom tells examples apart by
itself. So a step is a chain of up to three literals, each but the last of which introduces a
variable that a later one uses.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, islice, product

from pylearn.rules.clauses import Literal, Mode

Step = tuple[Literal, ...]  # its first variables are its inputs
Types = tuple[str, ...]

LONGEST_STEP = 3
_MAX_CHAINS = 1500  # of one length and one family; if there are more, steps stay shorter


class Steps:
    """The steps that a set of modes allows, by the types of their inputs."""

    def __init__(self, modes: Sequence[Mode], longest: int = LONGEST_STEP) -> None:
        self._modes = modes
        self._longest = min(longest, LONGEST_STEP)
        self._literals: dict[tuple[Types, frozenset[int], bool], list[Literal]] = {}
        self.most_inputs = max([2, *(mode.outputs.count(False) for mode in modes)])

    def family(self, types: Types) -> list[Step]:
        """The steps that use every one of some variables with these types."""
        unused = frozenset(range(len(types)))
        steps = list(self._chains(types, unused, 1))
        for length in range(2, self._longest + 1):
            chains = self._chains(types, unused, length)
            found = list(islice(filter(_is_connected, chains), length * _MAX_CHAINS + 1))
            if len(found) > (length * _MAX_CHAINS if length == 2 else _MAX_CHAINS):
                break
            steps += found
        return steps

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
                if len(left) <= self.most_inputs + length - 2:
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
