"""Having Prolog run a program that defines `predict/2` on the rows of a table."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from pylearn.data.labels import encode_labels, positive_class, usual_positive
from pylearn.data.options import ReadOptions
from pylearn.data.table import Column, Table
from pylearn.data.tables import read_labelled
from pylearn.data.values import text_of
from pylearn.engine import KnowledgeBase, Term
from pylearn.errors import InputError
from pylearn.files import StrPath
from pylearn.model import CheckReport, Mistake
from pylearn.progress import progress

_CELLS_AT_ONCE = 500_000


@dataclass(frozen=True)
class RulesReport(CheckReport):
    """A check of an author's rules. If no class is `positive`, no mistake has a sign."""

    positive: str | None = None

    def fault(self, mistake: Mistake) -> str:
        if self.positive is None:
            return super().fault(mistake)
        sign = "negative" if mistake.expected == self.positive else "positive"
        return f"false {sign} ({super().fault(mistake)})"

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "false_positives": [one.example for one in self.false_positives],
            "false_negatives": [one.example for one in self.false_negatives],
        }

    @property
    def false_positives(self) -> list[Mistake]:
        return [one for one in self.wrong if self.positive not in (None, one.expected)]

    @property
    def false_negatives(self) -> list[Mistake]:
        return [one for one in self.wrong if one.expected == self.positive]


def check_rules(
    path: StrPath,
    data: StrPath,
    options: ReadOptions | None = None,
    *,
    kb: StrPath | None = None,
    positive: Any = None,
) -> RulesReport:
    """Check the `predict/2` of a Prolog file against a table.

    Where there is a positive class, the rules need only pick that out: no answer means negative.
    """
    table, y = read_labelled(data, options or ReadOptions())
    classes = table.classes
    positive = usual_positive(classes) if positive is None else positive_class(classes, positive)
    with KnowledgeBase(*([] if kb is None else [kb]), path) as program:
        if not program.holds("current_predicate(_, predict(_, _))"):
            raise InputError(
                "predict/2 is not defined. Write rules such as "
                "`predict(Row, yes) :- memberchk(colour = red, Row).`",
                file=path,
            )
        report = check_program(program, table, y, positive=positive)
    return RulesReport(report.total, report.wrong, report.contradictions, positive)


def check_program(
    program: KnowledgeBase,
    table: Table,
    y: Any,
    *,
    beside: KnowledgeBase | None = None,
    positive: str | None = None,
) -> CheckReport:
    """List the rows that `program` gets wrong, and those that contradict each other.

    The program may call the predicates of `beside`. With `positive`, all other classes are one.
    """
    columns = [
        Term("word", column.name, list(column.values))
        if column.kind == "nominal"
        else Term("number", column.name)
        for column in table.columns
    ]
    question = "class" if positive is None else Term("is", positive)
    modules = [kb.module for kb in (program, beside) if kb is not None]
    with _examples(table, y) as (data, classes), progress("Checking"):
        wrong, groups = program.call(
            "tables/check:check_table",
            modules,
            Term("table", data.module, columns, classes),
            question,
            timeout=_time_limit(table),
        )
    mistakes = [Mistake(row, label, next(iter(answer), None)) for row, label, answer in wrong]
    return CheckReport(len(table), mistakes, groups)


def contradictions(table: Table, y: Any) -> list[list[int]]:
    """The groups of rows that are described alike and labelled differently."""
    with _examples(table, y) as (data, _):
        return data.call(
            "tables/check:contradictions", data.module, "class", timeout=_time_limit(table)
        )


def _time_limit(table: Table) -> float:
    return 60 + len(table) / 1000


@contextmanager
def _examples(table: Table, y: Any) -> Iterator[tuple[KnowledgeBase, list[str]]]:
    """A knowledge base that holds the rows as tables/check.pl takes them, and the classes."""
    classes, codes = encode_labels(y, len(table))
    names = [text_of(label) for label in classes]
    labels = np.array(names, object)[codes]
    step = _CELLS_AT_ONCE // (len(table.columns) + 1) + 1
    with KnowledgeBase(text=":- dynamic example/3.") as data:
        with progress("Passing rows to Prolog", len(table)) as advance:
            for start in range(0, len(table), step):
                part = table[start : start + step]
                cells = zip(*map(_cells, part.columns), strict=True)
                rows = zip(part.ids.tolist(), labels[start:], cells, strict=False)
                data.add_rows("example", rows)
                advance(len(part))
        yield data, names


def _cells(column: Column) -> list[Any]:
    if column.kind == "nominal":
        return (column.data + 1).tolist()
    return ["gap" if cell is None else cell for cell in column.cells()]
