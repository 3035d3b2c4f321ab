"""Tables, as the relation `value(Row, Column, Value)`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from pylearn.data.frames import as_table
from pylearn.data.labels import encode_labels, positive_class
from pylearn.data.options import ReadOptions
from pylearn.data.schema import align
from pylearn.data.table import Attribute, Schema
from pylearn.data.tables import read_for_model
from pylearn.data.tasks import Background, Task
from pylearn.data.tasks.bias import Bias, Place, Predicate, Template
from pylearn.data.values import date_text, text_of
from pylearn.engine import Term, Var, to_prolog
from pylearn.errors import InputError
from pylearn.files import StrPath
from pylearn.rules.rule import Rule, program_text
from pylearn.rules.sources.source import Source, View

_TARGET = Predicate("positive", 1)
_ROW = Place("row", "+")
_ADAPTER = """
value(Row, Column, Value) :- memberchk(Column = Found, Row), Value = Found.

{name}(Row, Class) :- ( positive(Row) -> Class = {positive} ; Class = {negative} ).
"""


@dataclass
class Rows(Source):
    kind = "rows"

    schema: Schema
    target: str | None
    conventions: dict[str, Any]  # of the training file
    classes: list[Any]
    labels: tuple[Any, Any]

    @classmethod
    def of(cls, X: Any, y: Any, positive: Any) -> Self:
        table = as_table(X)
        classes = encode_labels(y, len(table))[0].tolist()
        concept = positive_class(classes, positive)
        others = [label for label in classes if label != concept]
        negative = others[0] if len(others) == 1 else f"not {text_of(concept)}"
        return cls(table.schema, table.target, table.conventions, classes, (negative, concept))

    def truths(self, y: Any) -> list[bool]:
        classes, codes = encode_labels(y, len(y))
        concept = [text_of(label) == text_of(self.labels[1]) for label in classes]
        return [concept[code] for code in codes]

    def view(self, X: Any, kb: Any) -> View:
        if kb is not None:
            raise InputError("rules learned from a table use no background. Leave out --kb.")
        table = align(X, self.schema)
        rows = list(zip(*(column.cells() for column in table.columns), strict=True))
        names = table.names
        ids = [int(number) for number in table.ids]
        facts = {
            (number, name, cell): None
            for number, row in zip(ids, rows, strict=True)
            for name, cell in zip(names, row, strict=True)
            if cell is not None
        }
        atoms = tuple(Term(_TARGET.name, number) for number in ids)
        background = Background.of_facts(Predicate("value", 3), facts)
        return View(Task(atoms, background, _TARGET, self._bias()), ids, rows)

    def _bias(self) -> Bias:
        """Each column is a type of its own."""
        names = [attribute.name for attribute in self.schema]
        body = tuple(Template("value", (_ROW, name, Place(repr(name), "-"))) for name in names)
        return Bias(Template(_TARGET.name, (_ROW,)), body, whole_body=True, recursion=False)

    def read(self, path: StrPath, options: ReadOptions, labelled: bool, kb: Any) -> tuple[Any, Any]:
        options = replace(options.following(self.conventions), target=options.target or self.target)
        classes = list(map(text_of, self.classes)) if labelled else None
        return read_for_model(path, options, self.schema, classes)

    def export(self, rules: Sequence[Rule], name: str | None) -> str:
        negative, positive = (to_prolog(text_of(label)) for label in self.labels)
        adapter = _ADAPTER.format(
            name=to_prolog(name or "predict"), positive=positive, negative=negative
        )
        return "".join(f"{line}\n" for line in self.legend(rules)) + program_text(rules) + adapter

    def legend(self, rules: Sequence[Rule]) -> list[str]:
        """Dates are compared as numbers, so say which date each of those is."""
        dated = {attribute.name for attribute in self.schema if attribute.kind == "date"}
        seconds = sorted({n for rule in rules for n in _numbers_for(rule.body, dated, set())})
        return [f"% {n} is {date_text(n)}, in seconds since 1970." for n in seconds]

    def to_state(self) -> dict[str, Any]:
        classes, labels = (
            [label if type(label) in (bool, int) else text_of(label) for label in group]
            for group in (self.classes, self.labels)
        )
        columns = [attribute._asdict() for attribute in self.schema]
        return {
            "columns": columns,
            "target": self.target,
            "conventions": self.conventions,
            "classes": classes,
            "labels": labels,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        negative, positive = state["labels"]
        conventions = ReadOptions(**state["conventions"]).conventions
        schema = tuple(map(Attribute.from_state, state["columns"]))
        return cls(
            schema, state["target"], conventions, list(state["classes"]), (negative, positive)
        )


def _numbers_for(goals: Sequence[Any], columns: set[str], held: set[Var]) -> Iterator[float]:
    """The numbers that values of some columns are compared with. `held` gathers their variables."""
    for goal in goals:
        match goal:
            case Term("\\+" | ",", parts):
                yield from _numbers_for(parts, columns, held)
            case Term("value", (_, column, Var() as variable)) if column in columns:
                held.add(variable)
            case Term("value", (_, column, int() | float() as number)) if column in columns:
                yield number
            case Term(_, (variable, int() | float() as number)) if variable in held:
                yield number
