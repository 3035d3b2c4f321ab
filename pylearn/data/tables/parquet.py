"""Parquet files, read by DuckDB."""

from __future__ import annotations

import glob
from pathlib import Path

import duckdb
import numpy as np

from pylearn.data.factorize import factorize
from pylearn.data.options import ReadOptions
from pylearn.data.table import CellError, Column
from pylearn.data.tables.grid import Grid, check_size, text_column
from pylearn.errors import InputError

_OFFLINE = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}


def read(source: str, options: ReadOptions) -> Grid:
    try:
        with duckdb.connect(config=dict(_OFFLINE)) as database:
            path = glob.escape(str(Path(source).resolve()))
            return _grid(source, database.read_parquet(path, hive_partitioning=False))
    except duckdb.Error as error:
        cause = str(error).partition("\n")[0]
        raise InputError(
            f"not a whole Parquet file ({cause}). Export it again.", file=source
        ) from None


def _grid(source: str, rows: duckdb.DuckDBPyRelation) -> Grid:
    check_size(source, *rows.shape)
    grid = Grid(source, [], len(rows))
    if not grid.length:
        raise InputError("the table has no rows. Export it again with some.", file=source)
    with grid.placing_faults():
        for position, (name, kind) in enumerate(zip(rows.columns, rows.types, strict=True), 1):
            if not name.startswith("__index_level_"):  # where pandas keeps its row labels
                grid.columns.append(_column(rows, name, f"#{position}", kind.id))
    return grid


def _column(rows: duckdb.DuckDBPyRelation, name: str, cell: str, kind: str) -> Column:
    def fetch(expression: str) -> np.ndarray:
        return np.asarray(rows.project(f"{expression} AS cell").fetchnumpy()["cell"])

    if kind.startswith(("date", "timestamp")):
        return Column(name, "date", fetch(f"coalesce(epoch({cell}), 'nan'::DOUBLE)"))
    if kind.endswith(("int", "integer", "float", "double", "decimal")):
        numbers = fetch(f"coalesce({cell}::DOUBLE, 'nan'::DOUBLE)")
        if (endless := np.isinf(numbers)).any():
            message = f"column {name!r} holds infinity. Use a number, or leave it empty."
            raise CellError(message, int(endless.argmax()))
        # Long identifiers would lose digits as floats.
        if kind in ("float", "double") or not (abs(numbers) >= 1e15).any():
            return Column(name, "numeric", numbers)
    return text_column(name, *factorize(fetch(f"coalesce({cell}::VARCHAR, '')")))
