"""Spreadsheets: xlsx, and the other formats that calamine reads."""

from __future__ import annotations

from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError

from pylearn.data.options import ReadOptions
from pylearn.data.tables.grid import Grid
from pylearn.data.tables.layout import find_table
from pylearn.data.values import text_of
from pylearn.errors import InputError


def read(source: str, options: ReadOptions) -> Grid:
    try:
        with CalamineWorkbook.from_path(source) as workbook:
            sheet = _choose(workbook, options.sheet, source)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    except (CalamineError, OSError) as error:
        message = f"cannot read this spreadsheet ({error}). Save it again, as xlsx or CSV."
        raise InputError(message, file=source) from None
    records = enumerate(([_text(cell) for cell in row] for row in rows), 1)
    return find_table(source, [records], options)


def _text(cell: Any) -> str:
    if type(cell) is str:
        return cell.replace("\0", "")
    return cell.value if isinstance(cell, CellError) else text_of(cell)


def _choose(workbook: CalamineWorkbook, name: str | None, source: str) -> Any:
    """The sheet with this name, or else the first that holds anything."""
    names = workbook.sheet_names
    for candidate in (one for one in names if name in (None, one)):
        sheet = workbook.get_sheet_by_name(candidate, load_merged_cells=False)
        if name or sheet.height:
            return sheet
    wanted = f"named {name!r}" if name else "with a table"
    raise InputError(f"there is no sheet {wanted}. It has: {', '.join(names)}.", file=source)
