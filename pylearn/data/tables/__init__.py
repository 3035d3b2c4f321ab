"""Reading tables from files. A format's module gathers cells; this one gives them their meaning."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from pylearn.data.meaning import has_fractions, interpret, without_gaps
from pylearn.data.notation import NOTATIONS
from pylearn.data.options import ReadOptions
from pylearn.data.schema import conform
from pylearn.data.spelling import merge_spellings
from pylearn.data.table import Attribute, CellError, Column, Kind, Schema, Table, find_name, locate
from pylearn.data.tables.grid import Grid, Packed
from pylearn.data.tables.plain import plain_numbers
from pylearn.data.values import without_zero_fraction
from pylearn.errors import InputError, LimitError
from pylearn.files import StrPath

MAX_BYTES = 4 * 2**30

_NA = ("na", "n/a", "nan", "null")
_FORMATS = {
    **dict.fromkeys([".csv", ".tsv", ".tab", ".txt"], "delimited"),
    **dict.fromkeys([".names", ".data", ".test"], "c45"),
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], "sheets"),
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    ".arff": "arff",
}


def read_table(path: StrPath, target: str | None = None, **options: Any) -> tuple[Table, Any]:
    """Read a CSV, TSV, ARFF, C4.5, Parquet or xlsx file as `(X, y)`.

    `y` holds the text of the `target` column, by default the last. The options are the fields
    of ReadOptions: ignore, encoding, nominal, missing, case, decimal, dates, separator, header
    and sheet.
    """
    return read_labelled(path, ReadOptions(target, **options))


def is_table(path: StrPath) -> bool:
    """Whether a file's name says that it holds a table."""
    return Path(path).suffix.lower() in _FORMATS


def read_labelled(path: StrPath, options: ReadOptions) -> tuple[Table, np.ndarray]:
    grid = _read_grid(path, options)
    columns = _wanted(grid, options)
    target = _target(grid, options, columns)
    with grid.placing_faults():
        labels = _labels(grid, _words(target, options), options, ())
        labels = merge_spellings(labels, labels.case)
        y = _classes(labels)
        table = _table(grid, [column for column in columns if column is not target], options)
    return replace(table, target=target.name, classes=labels.values), y


def read_unlabelled(path: StrPath, options: ReadOptions | None = None) -> Table:
    """Read a table that has no class column."""
    options = options or ReadOptions()
    grid = _read_grid(path, options).with_hollow_rows()
    with grid.placing_faults():
        return _table(grid, _wanted(grid, options), options)


def read_for_model(
    path: StrPath, options: ReadOptions, schema: Schema, classes: Sequence[str] | None = None
) -> tuple[Table, Any]:
    """Read the columns of `schema` as what they were in training, whatever they look like here.

    With `classes`, also read the labels, in that spelling. Otherwise `y` is None.
    """
    grid = _read_grid(path, options)
    if len(grid.columns) == len(schema):  # with no class or name left blank, a row may be all gaps
        grid = grid.with_hollow_rows()
    found = locate([attribute.name for attribute in schema], grid.names, grid.source)
    with grid.placing_faults():
        pairs = list(zip((grid.columns[position] for position in found), schema, strict=True))
        figures = [(raw, attribute.kind) for raw, attribute in pairs if attribute.kind != "nominal"]
        read = iter(_interpreted(figures, options, grid.decimal))
        columns = tuple(
            conform(_words(raw, options, known) if known.kind == "nominal" else next(read), known)
            for raw, known in pairs
        )
        table = Table(columns, range(1, grid.length + 1), grid.source)
        if classes is None:
            return table, None
        others = [grid.columns[at] for at in sorted({*range(len(grid.columns))} - {*found})]
        target = _target(grid, options, others)
        chosen = (attribute.case for attribute in schema if attribute.case in ("keep", "ignore"))
        known = Attribute(target.name, "nominal", tuple(classes), case=next(chosen, "given"))
        labels = _labels(grid, _words(target, options, known), options, classes)
        y = _classes(conform(labels, known))
    return replace(table, target=target.name, classes=known.values), y


def read_cells(
    path: StrPath, options: ReadOptions, names: Sequence[str], rows: int = 0
) -> dict[str, list[str]]:
    """The text of some columns as the file has it, for copying beside `rows` predictions."""
    grid = _read_grid(path, options)
    if grid.length < rows:
        grid = grid.with_hollow_rows()
    columns = (grid.columns[at].as_nominal() for at in locate(names, grid.names, grid.source))
    cells = (column.spread(column.values, "").tolist() for column in columns)
    return dict(zip(names, cells, strict=True))


def _read_grid(path: StrPath, options: ReadOptions) -> Grid:
    source = os.fspath(path)
    reader = _FORMATS.get(Path(source).suffix.lower(), "delimited")
    try:
        if Path(source).is_dir() or Path(source).suffix.lower() in (".pl", ".b", ".json"):
            raise InputError(
                "not a table. Give a CSV, TSV, ARFF, C4.5, Parquet or xlsx file. "
                "For scenes use the method arches, and for relational tasks the method rules.",
                file=path,
            )
        if Path(source).stat().st_size > MAX_BYTES:
            raise LimitError("the file is larger than the limit of 4 GB. Use a sample.", file=path)
        return import_module(f"{__name__}.{reader}").read(source, options)
    except OSError as error:
        raise InputError(f"cannot read: {error.strerror}. Check the path.", file=path) from None
    except MemoryError:
        raise LimitError("the table does not fit in memory. Use a sample.", file=path) from None


def _wanted(grid: Grid, options: ReadOptions) -> list[Column | Packed]:
    ignored = set(locate(options.ignore, grid.names, grid.source))
    return [column for position, column in enumerate(grid.columns) if position not in ignored]


def _target(grid: Grid, options: ReadOptions, free: list[Column | Packed]) -> Column | Packed:
    """The class column: the one that is named, or else the last of those that are `free`."""
    if (name := options.target or grid.target) is not None:
        return grid.columns[locate([name], grid.names, grid.source)[0]]
    if not free:
        raise InputError("no column is left for the class. Add one.", file=grid.source)
    return free[-1]


def _table(grid: Grid, columns: list[Column | Packed], options: ReadOptions) -> Table:
    nominal = {grid.names[at] for at in locate(options.nominal, grid.names, grid.source)}
    kinds: list[Kind | None] = ["nominal" if one.name in nominal else None for one in columns]
    read = _interpreted(list(zip(columns, kinds, strict=True)), options, grid.decimal)
    return Table(
        tuple(read), range(1, grid.length + 1), grid.source, conventions=options.conventions
    )


def _interpreted(
    wanted: Sequence[tuple[Column | Packed, Kind | None]], options: ReadOptions, decimal: str
) -> list[Column]:
    """Each column as its kind, or as what it holds. Those that the file has typed stay so."""
    columns: dict[int, Column] = {}
    texts: dict[int, Column] = {}
    for position, (raw, kind) in enumerate(wanted):
        if isinstance(raw, Column) and raw.case != "words":
            typed = raw.as_nominal() if kind == "nominal" else raw
            columns[position] = merge_spellings(typed, options.case or typed.case)
        elif kind in (None, "numeric") and (numbers := plain_numbers(raw, options)):
            columns[position] = numbers
        else:
            texts[position] = raw.as_nominal()
    numeric = (column.data for column in columns.values() if column.kind == "numeric")
    shown = ["point"] if any(map(has_fractions, numeric)) else []
    kinds = [wanted[position][1] for position in texts]
    read = interpret(list(texts.values()), kinds, options, decimal, shown)
    columns.update(zip(texts, read, strict=True))
    return [_without_stand_ins(columns[position], options) for position in range(len(wanted))]


def _without_stand_ins(column: Column, options: ReadOptions) -> Column:
    """Make gaps of the numbers, such as -999, that stand for one, however they are written."""
    if column.kind != "numeric" or not options.missing:
        return column
    stand_ins = NOTATIONS["numeric"].readers[options.decimal or "point"](options.missing)
    return replace(column, data=np.where(np.isin(column.data, stand_ins), np.nan, column.data))


def _words(raw: Column | Packed, options: ReadOptions, known: Attribute | None = None) -> Column:
    """A column as words, with its spellings still apart."""
    if known and isinstance(raw, Column) and raw.kind != "nominal":
        return raw
    column = raw.as_nominal()
    if column.case == "words":
        column = without_gaps(column, options, known.values if known else ())
    return replace(column, case=options.case or column.case)


def _labels(grid: Grid, column: Column, options: ReadOptions, known: Sequence[str]) -> Column:
    """Give each class that is a number one spelling. Among such classes NA is a gap, but `none`
    and `-` may well be classes. `known` classes stay as they are.
    """
    if column.kind != "nominal":
        return column
    decimal = options.decimal or grid.decimal
    texts = [one if one in known else without_zero_fraction(one, decimal) for one in column.values]
    kept = [None if text.lower() in _NA and text not in known else text for text in texts]
    numbers = {text.removeprefix("-").isdecimal() for text in kept if text} == {True}
    words = column.case == "given" or find_name(column.name, options.nominal) is not None
    return column.renamed(kept if numbers and not words else texts)


def _classes(labels: Column) -> np.ndarray:
    if (gaps := labels.gaps()).any():
        message = f"there is no class in column {labels.name!r}. Fill it in, or delete the row."
        raise CellError(message, int(gaps.argmax()))
    return labels.spread(labels.values, None)
