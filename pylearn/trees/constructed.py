"""Attributes that a knowledge base constructs from a table's columns.

`constructed(bmi(weight, height))` declares one. Its value is the first answer of `bmi/3` or, if
there is only `bmi/2`, whether that holds. It is missing if an input is, or if `bmi/3` fails.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from pylearn.data.table import MISSING, Column, Table, find_name
from pylearn.data.values import text_of
from pylearn.engine.terms import Term, to_prolog
from pylearn.errors import InputError

if TYPE_CHECKING:
    from pylearn.engine import KnowledgeBase

# How a predicate's answer becomes the attribute's Value, in Prolog's batch and in the export.
_READINGS = {
    "test": "({call} -> Value = true ; Value = false)",
    "numeric": "once({call}), number(Answer), Value is float(Answer), abs(Value) < inf",
    "nominal": "once({call}), format(atom(Value), '~w', [Answer])",
}


@dataclass(frozen=True)
class Construct:
    predicate: str
    inputs: tuple[str, ...]
    kind: Literal["test", "numeric", "nominal"]

    @property
    def name(self) -> str:
        return f"{self.predicate}({', '.join(self.inputs)})"

    @property
    def _variables(self) -> list[str]:
        return [f"In{number}" for number in range(1, len(self.inputs) + 1)]

    def _goal(self, reading: str) -> str:
        arguments = ", ".join(self._variables + ["Answer"] * (self.kind != "test"))
        return reading.format(call=f"{to_prolog(self.predicate)}({arguments})")

    def clause(self, head: str) -> str:
        """The clause of `head(+Name, +Row, ?Value)` for this attribute."""
        inputs = zip(map(to_prolog, self.inputs), self._variables, strict=True)
        goals = [f"memberchk({column} = {variable}, Row)" for column, variable in inputs]
        goals += [self._goal(_READINGS[self.kind]), "Result = Value"]
        return f"{head}({to_prolog(self.name)}, Row, Result) :-\n    " + ",\n    ".join(goals) + "."

    def answers(self, kb: KnowledgeBase, table: Table, reading: str) -> tuple[list, np.ndarray]:
        """Each distinct input's value or None, from one batch, and each row's input or MISSING."""
        distinct: dict[tuple, int] = {}
        rows = zip(*(table.column(name).cells() for name in self.inputs), strict=True)
        places = [
            MISSING if None in row else distinct.setdefault(row, len(distinct)) for row in rows
        ]
        attempt = f"({self._goal(reading)} -> Found = [Value] ; Found = [])"
        goal = f"findall(Found, (member([{', '.join(self._variables)}], Batch), {attempt}), All)"
        answer = kb.once(goal, Batch=list(distinct)) or {}
        return [found[0] if found else None for found in answer["All"]], np.array(places, np.intp)

    def column(self, kb: KnowledgeBase, table: Table) -> Column:
        values, places = self.answers(kb, table, _READINGS[self.kind])
        if self.kind == "numeric":
            return Column(self.name, "numeric", np.array([*values, None], float)[places])
        texts = [None if value is None else text_of(value) for value in values]
        return Column(self.name, "nominal", places).renamed(texts)


def declared_constructs(kb: KnowledgeBase, table: Table) -> list[Construct]:
    """Those of the knowledge base's constructed attributes whose inputs are in the table."""
    return []
