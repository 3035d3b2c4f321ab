"""Columns whose type a header declares, as in ARFF and C4.5 files."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from pylearn.data.meaning import interpret
from pylearn.data.options import ReadOptions
from pylearn.data.table import Column, Kind
from pylearn.data.tables.grid import Grid, Packed, Record, gather
from pylearn.data.tables.layout import check_distinct
from pylearn.data.tables.plain import plain_numbers
from pylearn.errors import did_you_mean

Unquote = Callable[[str], str | None]  # a cell's value, or None for a gap


class Declaration(NamedTuple):
    name: str
    kind: Kind | None  # None for a column that is to be left out
    values: tuple[str, ...] | None = None  # None if any word is allowed
    dates: Literal["day-first", "month-first"] | None = None


def gather_declared(
    source: str,
    declarations: Sequence[Declaration],
    records: Iterable[Record],
    unquote: Unquote,
    options: ReadOptions,
) -> Grid:
    names = [declaration.name for declaration in declarations]
    check_distinct(names, source)
    grid = gather(source, names, [records])
    grid.hollow.clear()  # these formats write a gap as ?
    with grid.placing_faults():
        grid.columns = [
            _as_declared(column, declaration, unquote, options)
            for column, declaration in zip(grid.columns, declarations, strict=True)
            if declaration.kind
        ]
    return grid


def _as_declared(
    raw: Column | Packed, declaration: Declaration, unquote: Unquote, options: ReadOptions
) -> Column:
    _, kind, declared, dates = declaration
    if kind == "numeric" and (numbers := plain_numbers(raw, options)):
        return numbers
    column = raw.as_nominal()
    texts = [None if text in options.missing else text for text in map(unquote, column.values)]
    column = column.renamed(texts)
    if kind != "nominal":
        options = replace(options, decimal="point", dates=options.dates or dates)
        return interpret([column], [kind], options)[0]
    if declared is not None:
        if strangers := set(column.values).difference(declared):
            code = column.values.index(min(strangers))
            hint = did_you_mean(min(strangers), declared) or " Add it to the declaration."
            raise column.fault(code, f"is not among its declared values.{hint}")
        column = column.renamed(column.values, sorted(set(declared)))
    return replace(column, case="given")
