"""Spreadsheets: xlsx, and the other formats that calamine reads."""

from __future__ import annotations

from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from pylearn.data.options import ReadOptions
from pylearn.data.table import listing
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
    """The sheet with this name, or else the only one on show that holds a table."""
    shown = [
        one.name for one in workbook.sheets_metadata if one.visible == SheetVisibleEnum.Visible
    ]
    names = [one for one in workbook.sheet_names if one == name] if name else shown
    sheets = [workbook.get_sheet_by_name(one, load_merged_cells=False) for one in names]
    sheets = [sheet for sheet in sheets if sheet.height]
    tables = [sheet for sheet in sheets if sheet.height > 1 and sheet.width > 1] or sheets
    if len(tables) == 1:
        return tables[0]
    problem = (
        "several sheets hold a table" if tables else f"no sheet {name or 'here'} holds a table"
    )
    raise InputError(f"{problem}. Give --sheet one of: {listing(shown)}.", file=source)
