"""Attributes that a knowledge base constructs from a table's columns.

`constructed(bmi(weight, height))` declares one. Its value is the first answer of `bmi/3` or, if
there is only `bmi/2`, whether that holds. It is missing if an input is, or if `bmi/3` fails.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from pylearn.data.table import MISSING, Column, Table, find_name, locate
from pylearn.engine.terms import Term, to_prolog
from pylearn.errors import InputError, PrologError

if TYPE_CHECKING:
    from pylearn.engine import KnowledgeBase

# How a call gives the attribute's Value, both in the batch and in the exported program.
_TEST = "({call} -> Value = true ; Value = false)"
_FUNCTION = """once({call}),
    must_be(ground, Answer),
    (   number(Answer)
    ->  Value is float(Answer),
        abs(Value) < inf
    ;   format(atom(Value), '~w', [Answer])
    )"""

# An error is blamed on its inputs, unless it is a limit of Prolog's.
_BLAME = (
    "(Error = resource_error(_) -> throw(error(Error, Context)) ; throw(raised({inputs}, Error)))"
)


@dataclass(frozen=True)
class Construct:
    predicate: str
    inputs: tuple[str, ...]
    is_test: bool

    @property
    def name(self) -> str:
        return f"{self.predicate}({', '.join(self.inputs)})"

    @property
    def _variables(self) -> list[str]:
        return [f"In{number}" for number in range(1, len(self.inputs) + 1)]

    @property
    def _goal(self) -> str:
        arguments = ", ".join(self._variables + ["Answer"] * (not self.is_test))
        call = f"{to_prolog(self.predicate)}({arguments})"
        return (_TEST if self.is_test else _FUNCTION).format(call=call)

    def clause(self, head: str) -> str:
        """This attribute's clause of the predicate `head(+Name, +Row, ?Value)`."""
        inputs = zip(map(to_prolog, self.inputs), self._variables, strict=True)
        goals = [f"memberchk({column} = {variable}, Row)" for column, variable in inputs]
        body = ",\n    ".join([*goals, self._goal, "Result = Value"])
        return f"{head}({to_prolog(self.name)}, Row, Result) :-\n    {body}."

    def _values(self, kb: KnowledgeBase, batch: list[tuple[Any, ...]]) -> list[Any]:
        """The value for each tuple of inputs, or None."""
        inputs = f"[{', '.join(self._variables)}]"
        attempt = f"({self._goal} -> Found = Value ; Found = [])"
        guarded = f"catch({attempt}, error(Error, Context), {_BLAME.format(inputs=inputs)})"
        try:
            goal = f"findall(Found, (member({inputs}, Batch), {guarded}), All)"
            (answer,) = kb.query(goal, Batch=batch)
        except PrologError as error:
            if not (isinstance(error.term, Term) and error.term.name == "raised"):
                raise
            cells, fault = map(to_prolog, error.term.args)
            raise InputError(
                f"{self.name} raised {fault} on {cells}. Correct the data or the predicate; "
                "where the predicate fails, the attribute is missing."
            ) from error
        return [None if value == [] else value for value in answer["All"]]

    def column(self, kb: KnowledgeBase, table: Table, numeric: bool | None = None) -> Column:
        """The attribute's values, from one batch of the distinct inputs.

        They must be all numbers or all words; `numeric` says which, once training has settled it.
        """
        batch: dict[tuple[Any, ...], int] = {}
        rows = zip(*(table.column(name).cells() for name in self.inputs), strict=True)
        places = np.array(
            [MISSING if None in row else batch.setdefault(row, len(batch)) for row in rows], np.intp
        )
        values = self._values(kb, list(batch))
        kinds = {isinstance(value, float) for value in values if value is not None}
        kinds |= {numeric} if numeric is not None else set()
        if len(kinds) > 1:
            raise InputError(f"{self.name} gives both numbers and words. Make it give one kind.")
        if True in kinds:
            return Column(self.name, "numeric", np.array([*values, None], float)[places])
        return Column(self.name, "nominal", places).renamed(values)


def declared_constructs(kb: KnowledgeBase, names: Sequence[str]) -> list[Construct]:
    """The knowledge base's constructed attributes. It may serve other tables' columns too."""
    if not kb.holds("current_predicate(constructed/1)"):
        return []
    constructs = []
    for answer in list(kb.query("constructed(Declared)")):
        declared = answer["Declared"]
        if not isinstance(declared, Term) or not all(isinstance(a, str) for a in declared.args):
            raise InputError(
                f"constructed({to_prolog(declared)}) should apply a predicate to column names, "
                "as in constructed(bmi(weight, height)). Quote a name that starts with a capital."
            )
        places = [find_name(name, names) for name in declared.args]
        inputs = tuple(names[place] for place in places if place is not None)
        if inputs:
            locate(declared.args, names)
            constructs.append(_construct(kb, declared.name, inputs))
    return constructs


def _construct(kb: KnowledgeBase, predicate: str, inputs: tuple[str, ...]) -> Construct:
    arity = len(inputs)
    defined = "functor(Head, Name, Arity), predicate_property(Head, defined)"
    is_test = not kb.holds(defined, Name=predicate, Arity=arity + 1)
    construct = Construct(predicate, inputs, is_test)
    if is_test and not kb.holds(defined, Name=predicate, Arity=arity):
        raise InputError(
            f"the knowledge base declares the attribute {construct.name}. Define "
            f"{predicate}/{arity + 1} to give its value, or {predicate}/{arity} as a test."
        )
    return construct
