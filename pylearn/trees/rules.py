"""A tree as rules: one for each leaf, with the conditions on its path simplified."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pylearn.data.values import text_of
from pylearn.engine.terms import to_prolog
from pylearn.trees.conditions import Among, Condition, branch_conditions, describe, helper
from pylearn.trees.features import YES, Feature
from pylearn.trees.tree import Tree

Path = Mapping[Feature, Condition]  # all that the branches down to a node ask, one a feature


@dataclass(frozen=True)
class Rule:
    """A row that meets the conditions gets `label`. `str(rule)` is a Prolog clause."""

    conditions: tuple[Condition, ...]
    label: Any
    support: float  # the weight of the training rows that meet the conditions
    confidence: float  # the share of it that has the label
    constructed: Collection[str] = field(default=(), compare=False)  # attributes not in Row

    def __str__(self) -> str:
        return self._clause

    @cached_property
    def _clause(self) -> str:
        head = f"predict(Row, {to_prolog(text_of(self.label))})"
        return clause(head, goals_of(self.conditions, "predict", self.constructed), " ")

    def __repr__(self) -> str:
        body = " and ".join(map(describe, self.conditions)) or "always"
        return f"<Rule: {body} -> {text_of(self.label)} ({self.evidence()})>"

    def evidence(self) -> str:
        return f"support {self.support:.10g}, confidence {self.confidence:.3g}"

    def annotated(self) -> str:
        return f"{self}  % {self.evidence()}"


def paths_of(tree: Tree, restarts: Collection[int] = ()) -> list[Path]:
    """The path to each node, from the root or from the nearest node above it in `restarts`."""
    paths: list[Any] = [{}]
    for node in tree.tests:
        path, feature = {} if node in restarts else paths[node], tree.feature(node)
        for condition in branch_conditions(tree, node):
            paths.append(
                {**path, feature: path[feature] & condition if feature in path else condition}
            )
    return paths


def simplified(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    """Drop each question about a kind that another one settles. The same rows are covered."""
    kept = list(conditions)
    kinds = [c for c in kept if isinstance(c, Among) and c.feature.kind == "kind_of"]
    for condition in kinds:
        if any(other in kept and _implies(other, condition) for other in kinds):
            kept.remove(condition)
    return tuple(kept)


def _implies(narrow: Among, wide: Among) -> bool:
    if narrow is wide or narrow.feature.column != wide.feature.column or narrow.gaps > wide.gaps:
        return False
    if narrow.codes != {YES} or len(wide.codes) != 1:
        return False
    inner, outer = narrow.feature.extent, wide.feature.extent
    return inner <= outer if YES in wide.codes else inner.isdisjoint(outer)


def goals_of(
    conditions: Sequence[Condition], program: str, constructed: Collection[str]
) -> list[str]:
    """The body of a clause that holds of a `Row` that meets the conditions."""
    taken = {"Row", "Class"}
    return [
        _goal(condition, _variable(condition.feature.column, taken), program, constructed)
        for condition in conditions
    ]


def _goal(condition: Condition, variable: str, program: str, constructed: Collection[str]) -> str:
    column = condition.feature.column

    def holding(value: str) -> str:
        if column in constructed:
            return f"{helper(program, 'value')}({to_prolog(column)}, Row, {value})"
        return f"memberchk({to_prolog(column)} = {value}, Row)"

    if not condition.takes_values:
        return f"\\+ {holding('_')}"
    tests = ", ".join(condition.goals(variable, program))
    if not tests:
        return "true" if condition.gaps else holding("_")
    if condition.gaps:
        return f"({holding(variable)} -> {tests} ; true)"
    if isinstance(condition, Among) and len(condition.codes) == 1 and not condition.feature.term:
        return holding(to_prolog(condition.values[0]))
    return f"{holding(variable)}, {tests}"


def _variable(column: str, taken: set[str]) -> str:
    """A new variable, named after the column as far as ASCII allows."""
    stem = "".join(word.capitalize() for word in re.findall("[A-Za-z][A-Za-z0-9]*", column))
    name = stem = stem if column.isascii() and stem else "Value"
    number = 1
    while name in taken:
        number += 1
        name = f"{stem}{number}"
    taken.add(name)
    return name


def clause(head: str, goals: Sequence[str], gap: str = "\n    ") -> str:
    """A clause whose head starts with the argument `Row`."""
    if not goals:
        return head.replace("(Row, ", "(_Row, ", 1) + "."
    return f"{head} :-{gap}{f',{gap}'.join(goals)}."
