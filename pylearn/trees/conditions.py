"""What a branch asks of a row, in words and as Prolog goals."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from pylearn.data.values import date_text, plain_number
from pylearn.engine.terms import to_prolog
from pylearn.trees.features import NO, YES, Feature
from pylearn.trees.kernels.arrays import ABOVE, BELOW, GAP, STOP
from pylearn.trees.tree import Tree


@dataclass(frozen=True)
class Range:
    """A number or a date above `low` and up to `high`. A gap passes if `gaps`."""

    feature: Feature
    gaps: bool
    low: float
    high: float

    def __and__(self, other: Range) -> Range:
        low, high = max(self.low, other.low), min(self.high, other.high)
        return Range(self.feature, self.gaps and other.gaps, low, high)

    @property
    def takes_values(self) -> bool:
        return self.low < self.high

    def _bounds(self) -> list[tuple[str, float]]:
        return [bound for bound in ((">", self.low), ("=<", self.high)) if math.isfinite(bound[1])]

    def words(self) -> str:
        write = date_text if self.feature.kind == "date" else plain_number
        bounds = [f"{sign.replace('=<', '<=')} {write(limit)}" for sign, limit in self._bounds()]
        return " and ".join(bounds) or "is known"

    def goals(self, value: str, program: str) -> list[str]:
        """Goals that test the variable `value`. Helper predicates are named after `program`."""
        if self.feature.kind == "numeric" or not self._bounds():
            return [f"{value} {sign} {_number(limit)}" for sign, limit in self._bounds()]
        return [
            f"{helper(program, 'seconds')}({value}, {value}_seconds)",
            *(
                f"{value}_seconds {sign} {_number(limit)} /* {date_text(limit)} */"
                for sign, limit in self._bounds()
            ),
        ]


@dataclass(frozen=True)
class Among:
    """A value with one of the feature's `codes`, or if `unknown` with none that it has."""

    feature: Feature
    gaps: bool
    codes: frozenset[int]
    unknown: bool = False

    def __and__(self, other: Among) -> Among:
        return replace(other, gaps=self.gaps and other.gaps, codes=self.codes & other.codes)

    @property
    def takes_values(self) -> bool:
        return bool(self.codes) or self.unknown

    @property
    def values(self) -> list[str]:
        return [self.feature.values[code - 1] for code in sorted(self.codes)]

    def words(self) -> str:
        feature = self.feature
        if self.unknown:
            return "has a value that training never saw"
        if len(self.codes) == feature.n_codes > 1:
            return "is known"
        if feature.kind == "contains":
            return f"{'contains' if YES in self.codes else 'lacks'} {feature.term}"
        if feature.kind == "kind_of":
            return f"{'is' if YES in self.codes else 'is not'} a kind of {feature.term}"
        values = self.values
        if len(values) == 1:
            return f"= {values[0]}"
        if feature.kind == "ordered":
            low = [f">= {values[0]}"] * (values[0] != feature.values[0])
            return " and ".join(low + [f"<= {values[-1]}"] * (values[-1] != feature.values[-1]))
        return f"in {{{', '.join(values)}}}"

    def goals(self, value: str, program: str) -> list[str]:
        """Goals that test the variable `value`. Helper predicates are named after `program`."""
        feature = self.feature
        negation = "\\+ " * (YES not in self.codes)
        if feature.kind == "contains":
            arguments = f"{value}, {to_prolog(feature.separator)}, {to_prolog(feature.spellings)}"
            goal = f"{negation}{helper(program, 'contains')}({arguments})"
            return [] if self.codes == {NO, YES} else [goal]
        if feature.kind == "kind_of":
            kinds = f"{helper(program, 'kinds')}({to_prolog(feature.column)}, {value}, "
            if len(self.codes) != 1:
                return ["\\+ " * self.unknown + kinds + "_)"]
            among = f"memberchk({to_prolog(feature.term)}, {value}_kinds)"
            return [f"{kinds}{value}_kinds)", negation + among]
        if len(self.codes) == 1:
            return [f"{value} == {to_prolog(self.values[0])}"]
        listed = ", ".join(map(to_prolog, feature.values if self.unknown else self.values))
        return ["\\+ " * self.unknown + f"memberchk({value}, [{listed}])"]


Condition = Range | Among


def helper(program: str, job: str) -> str:
    """The name of one of a program's own predicates, so that two programs never clash."""
    return to_prolog(f"{program}_{job}")


def _number(number: float) -> str:
    return to_prolog(plain_number(number))


def describe(condition: Condition, mention_gaps: bool = True) -> str:
    if not condition.takes_values:
        return f"{condition.feature.column} is missing"
    gaps = " or missing" * (condition.gaps and mention_gaps)
    return f"{condition.feature.column} {condition.words()}{gaps}"


def branch_conditions(tree: Tree, node: int) -> list[Condition]:
    """The condition of each branch of a node."""
    feature, routes, limit = tree.feature(node), tree.routes_of(node), float(tree.threshold[node])
    if feature.is_number:
        return [
            Range(feature, routes[GAP] == routes[BELOW], -math.inf, limit),
            Range(feature, routes[GAP] == routes[ABOVE], limit, math.inf),
        ]
    codes: list[list[int]] = [[] for _ in tree.children(node)]
    for code in range(1, feature.n_codes + 1):
        outcome = (BELOW if code <= limit else ABOVE) if feature.has_order else code
        codes[routes[outcome]].append(code)
    return [Among(feature, routes[GAP] == at, frozenset(taken)) for at, taken in enumerate(codes)]


def stop_condition(tree: Tree, node: int) -> Among | None:
    """What a row holds if the node has no branch for it; None if it has one for every row."""
    feature = tree.feature(node)
    if feature.is_number or feature.kind == "contains":
        return None
    return Among(feature, tree.routes[tree.first_route[node] + GAP] == STOP, frozenset(), True)
