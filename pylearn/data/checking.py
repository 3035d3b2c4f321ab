"""Having Prolog run a program that defines `predict/2` on the rows of a table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from pylearn.data.table import Column, Table
from pylearn.engine.terms import Term
from pylearn.model import CheckReport, Mistake

if TYPE_CHECKING:
    from pylearn.engine import KnowledgeBase

_ROWS_AT_ONCE = 20_000


def check_program(program: KnowledgeBase, table: Table, classes: Sequence[str]) -> CheckReport:
    """List the rows that `program` gets wrong, and those that contradict each other."""
    from pylearn.engine import KnowledgeBase

    columns = [
        Term("word", column.name, list(column.values))
        if column.kind == "nominal"
        else Term("number", column.name)
        for column in table.columns
    ]
    with KnowledgeBase(text=":- dynamic example/3.") as data:
        for start in range(0, len(table), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            cells = (_cells(column) for column in table[part].columns)
            rows = zip(np.asarray(table.ids[part]).tolist(), classes[part], *cells, strict=True)
            data.add_rows("example", [(row[0], row[1], row[2:]) for row in rows])
        wrong, contradictions = program.call(
            "tables/check:check_table",
            program.module,
            data.module,
            columns,
            timeout=60 + len(table) / 1000,
        )
    mistakes = [Mistake(row, label, next(iter(answer), None)) for row, label, answer in wrong]
    return CheckReport(len(table), mistakes, contradictions)


def _cells(column: Column) -> list[Any]:
    if column.kind == "nominal":
        return column.spread(range(1, len(column.values) + 1), "gap").tolist()
    return ["gap" if cell is None else cell for cell in column.cells()]
