"""Parquet files, read by DuckDB."""

from __future__ import annotations

import glob
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import duckdb
import numpy as np

from pylearn.data.factorize import factorize
from pylearn.data.options import ReadOptions
from pylearn.data.table import CellError, Column
from pylearn.data.tables.grid import Grid, check_size, text_column
from pylearn.data.tables.layout import check_distinct
from pylearn.data.values import seconds_of, tidy
from pylearn.errors import InputError
from pylearn.render.text import printable

_CELLS_AT_ONCE = 2_000_000
_FEWEST_CODED = 50_000  # rows, from which two more queries for a column pay
_MOST_CODED = 100  # texts
_FIRST_DATE, _LAST_DATE = seconds_of(datetime.min), seconds_of(datetime.max)
_OFFLINE = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}


def read(source: str, options: ReadOptions) -> Grid:
    try:
        with duckdb.connect(config=dict(_OFFLINE)) as database:
            path = glob.escape(str(Path(source).resolve()))
            return _grid(source, database.read_parquet(path, hive_partitioning=False))
    except (duckdb.Error, RuntimeError) as error:  # the second comes of a damaged column name
        cause = printable(str(error).partition("\n")[0])
        message = f"not a whole Parquet file ({cause}). Export it again."
        raise InputError(message, file=source) from None


def _grid(source: str, rows: duckdb.DuckDBPyRelation) -> Grid:
    grid = Grid(source, [], len(rows))
    check_size(source, grid.length, len(rows.columns))
    if not grid.length:
        raise InputError("the table has no rows. Export it again with some.", file=source)
    fields = [
        _Field(tidy(name), f"#{position}", kind.id)
        for position, (name, kind) in enumerate(zip(rows.columns, rows.types, strict=True), 1)
        if not name.startswith("__index_level_")  # where pandas keeps its row labels
    ]
    check_distinct([field.name for field in fields], source)
    step = _CELLS_AT_ONCE // grid.length + 1
    with grid.placing_faults():
        for batch in (fields[start : start + step] for start in range(0, len(fields), step)):
            coded = {one: _coded(rows, one) for one in batch if grid.length >= _FEWEST_CODED}
            rest = [field for field in batch if not coded.get(field)]
            cells = dict(zip(rest, _fetch(rows, rest) if rest else [], strict=True))
            grid.columns += [coded.get(one) or _column(rows, one, cells[one]) for one in batch]
    return grid


class _Field(NamedTuple):
    name: str
    reference: str
    type: str

    @property
    def is_date(self) -> bool:
        return self.type.startswith(("date", "timestamp"))

    @property
    def expression(self) -> str:
        """SQL that gives a float with NaN for a gap, or else text."""
        if self.is_date:
            number = f"epoch({self.reference})"
        elif self.type == "float":  # by way of text, so that 0.1 stays 0.1
            number = f"{self.reference}::VARCHAR::DOUBLE"
        elif self.type.endswith(("int", "integer", "double", "decimal")):
            number = f"{self.reference}::DOUBLE"
        else:
            return f"coalesce({self.reference}::VARCHAR, '')"
        return f"coalesce({number}, 'nan'::DOUBLE)"


def _fetch(rows: duckdb.DuckDBPyRelation, fields: list[_Field]) -> list[np.ndarray]:
    selection = ", ".join(f"{field.expression} AS c{n}" for n, field in enumerate(fields))
    return [np.asarray(cells) for cells in rows.project(selection).fetchnumpy().values()]


def _coded(rows: duckdb.DuckDBPyRelation, field: _Field) -> Column | None:
    """A column of few texts, numbered by DuckDB, which spares making an object of each cell."""
    if field.type not in ("varchar", "boolean"):
        return None
    cells = rows.project(f"{field.expression} AS cell")
    texts = cells.distinct().limit(_MOST_CODED + 1).fetchnumpy()["cell"].tolist()
    if len(texts) > _MOST_CODED or None in texts:
        return None
    texts.sort()
    listed = duckdb.FunctionExpression("list_value", *map(duckdb.ConstantExpression, texts))
    found = duckdb.FunctionExpression("list_position", listed, duckdb.ColumnExpression("cell"))
    [positions] = cells.select(found).fetchnumpy().values()
    codes = np.asarray(positions) - 1
    return text_column(field.name, codes, [text.replace("\0", "") for text in texts])


def _column(rows: duckdb.DuckDBPyRelation, field: _Field, cells: np.ndarray) -> Column:
    if "int" in field.type and cells.dtype != object and (abs(cells) >= 1e15).any():
        [cells] = _fetch(rows, [field._replace(type="varchar")])  # identifiers keep every digit
    if cells.dtype == object:
        codes, texts = factorize(cells)
        if None in texts:
            raise _fault(field, codes == texts.index(None), "text that is not UTF-8")
        return text_column(field.name, codes, [text.replace("\0", "") for text in texts])
    if (endless := np.isinf(cells)).any():
        raise _fault(field, endless, "infinity")
    if field.is_date and (remote := (cells < _FIRST_DATE) | (cells > _LAST_DATE)).any():
        raise _fault(field, remote, "a date outside the years 1 to 9999")
    return Column(field.name, "date" if field.is_date else "numeric", cells)


def _fault(field: _Field, rows: np.ndarray, what: str) -> CellError:
    message = f"column {field.name!r} holds {what}. Correct the cell, or leave it empty."
    return CellError(message, int(rows.argmax()))
