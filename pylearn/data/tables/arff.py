"""Weka's attribute-relation file format, dense or sparse."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pylearn.data.options import ReadOptions
from pylearn.data.tables.declared import Declaration, gather_declared
from pylearn.data.tables.grid import Grid, Record, load_text
from pylearn.data.values import tidy
from pylearn.errors import InputError

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_IS_QUOTED = re.compile(_QUOTED)
_UNCOMMENTED = re.compile(rf"(?:{_QUOTED}|\\.|[^%])*+")
_CELL = re.compile(rf"(?:^|(?<=,))((?:\s*+[0-9]++\s)?\s*+(?:{_QUOTED})\s*+(?=,|$)|[^,]*+)(?:,|$)")
_SPACED_CELL = re.compile(rf"{_QUOTED}|\S+")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(.+)", re.IGNORECASE)
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}

Lines = Iterator[tuple[int, str]]


def read(source: str, options: ReadOptions) -> Grid:
    lines = _lines(load_text(source, options))
    declarations = list(_header(source, lines))
    if not declarations:
        raise InputError("no @attribute line comes before @data. Declare the columns.", file=source)
    records = _records(source, lines, declarations)
    return gather_declared(source, declarations, records, _value, options)


def _lines(text: str) -> Lines:
    for number, line in enumerate(text.split("\n"), 1):
        if "%" in line and (kept := _UNCOMMENTED.match(line)):
            line = kept[0]
        if line := line.strip():
            yield number, line


def _unquoted(text: str) -> str:
    text = tidy(text)
    if not _IS_QUOTED.fullmatch(text):
        return text
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text[1:-1])


def _value(cell: str) -> str | None:
    return None if cell.strip() in ("?", "") else _unquoted(cell)


def _header(source: str, lines: Lines) -> Iterator[Declaration]:
    for number, line in lines:
        if line.lower() == "@data":
            return
        if found := _ATTRIBUTE.fullmatch(line):
            yield _declaration(_unquoted(found[1]), found[2], source, number)
        elif not line.lower().startswith("@relation"):
            message = "expected @relation, @attribute NAME TYPE or @data. Correct the line."
            raise InputError(message, file=source, line=number)
    raise InputError("there is no @data line. Put one above the rows.", file=source)


def _declaration(name: str, text: str, source: str, line: int) -> Declaration:
    if text.startswith("{") and text.endswith("}"):
        cells = _CELL.findall(text[1:-1])
        return Declaration(name, "nominal", tuple(_unquoted(one) for one in cells if one.strip()))
    match text.lower().replace("[", " ").split():
        case ["numeric" | "real" | "integer", *_]:
            return Declaration(name, "numeric")
        case ["date", *_]:
            day_first = 0 <= text.find("d", len("date")) < text.find("M")
            return Declaration(name, "date", dates="day-first" if day_first else "month-first")
        case ["string"]:
            return Declaration(name, "nominal")
    message = f"cannot read the type of {name!r}. Use numeric, string, date or {{a, b, c}}."
    raise InputError(message, file=source, line=line)


def _records(source: str, lines: Lines, declarations: list[Declaration]) -> Iterator[Record]:
    # What a sparse row leaves out is zero, which for a nominal column is its first value.
    zeros = [_quoted(one.values[0]) if one.values else "0" for one in declarations]
    for number, line in lines:
        if line[0] == "{" and line[-1] == "}":
            yield number, _sparse(line[1:-1], zeros.copy(), source, number)
        elif len(cells := line.split(",")) == len(zeros):
            yield number, cells  # quotes are undone later, once for each distinct cell
        else:
            yield number, _CELL.findall(line) if "," in line else _SPACED_CELL.findall(line)


def _quoted(value: str) -> str:
    return "'" + re.sub(r"(['\\])", r"\\\1", value) + "'"


def _sparse(text: str, cells: list[str], source: str, line: int) -> list[str]:
    for pair in filter(str.strip, _CELL.findall(text)):
        found = re.fullmatch(r"\s*([0-9]{1,9})\s+(.+)", pair)
        if not found or int(found[1]) >= len(cells):
            message = f"write each part of a sparse row as INDEX VALUE, from 0 to {len(cells) - 1}."
            raise InputError(message, file=source, line=line)
        cells[int(found[1])] = found[2]
    return cells
