"""The files of C4.5 and C5.0: STEM.names declares the columns of STEM.data and STEM.test."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from pylearn.data.options import ReadOptions
from pylearn.data.table import Kind
from pylearn.data.tables import delimited
from pylearn.data.tables.declared import Declaration, gather_declared
from pylearn.data.tables.grid import Grid, Record, load_text
from pylearn.data.values import tidy
from pylearn.errors import InputError

_COMMENT = re.compile(r"(?<!\\)\|.*")
_COMMA = re.compile(r"(?<!\\),")
# An entry ends at a full stop before a space, or with a line that does not end in a comma.
_ENTRY = re.compile(r"(?=\S)((?:\\.|[,:]\s*|\.(?=\S)|[^\\.\n])*+)\.?")
_TYPES: dict[str, Kind | None] = {
    "continuous": "numeric",
    "date": "date",
    "timestamp": "date",
    "discrete": "nominal",
    "ignore": None,
    "label": None,
}


def read(source: str, options: ReadOptions) -> Grid:
    path = Path(source)
    if path.suffix.lower() == ".names":
        names, source = path, str(_beside(path, ".data"))
    else:
        names = _beside(path, ".names")
        if options.header is not None or not names.exists():
            return delimited.read(source, options)
    declarations, target = _declarations(str(names), load_text(str(names), options))
    records = _records(load_text(source, options))
    grid = gather_declared(source, declarations, records, _value, options)
    grid.target = target
    return grid


def _beside(path: Path, suffix: str) -> Path:
    capitals = path.with_suffix(suffix.upper())
    return capitals if capitals.exists() else path.with_suffix(suffix)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", " ".join(tidy(text).split()))


def _value(cell: str) -> str | None:
    return None if cell.strip() in ("?", "") else _unescaped(cell)


def _values(text: str) -> tuple[str, ...]:
    return tuple(_unescaped(value) for value in _COMMA.split(text) if value.strip())


def _declarations(source: str, text: str) -> tuple[list[Declaration], str]:
    """The columns, and the name of the class. The first entry lists the classes, or names it."""
    text = _COMMENT.sub("", text)
    entries = [entry for entry in _ENTRY.finditer(text) if entry[1]]
    if len(entries) < 2:
        message = "expected the classes, then an entry for each column, such as `age: continuous.`"
        raise InputError(message, file=source)
    declarations = []
    for entry in entries[1:]:
        parts = re.split(r"(?<!\\):", entry[1], maxsplit=1)
        if len(parts) < 2 or parts[1].startswith("="):
            raise InputError(
                "expected `NAME: continuous.` or `NAME: a, b, c.` If this is not a C4.5 names "
                "file, read the data alone with --header 0.",
                file=source,
                line=text.count("\n", 0, entry.start()) + 1,
            )
        declarations.append(_declaration(_unescaped(parts[0]), parts[1].strip()))
    classes = _values(entries[0][1])
    names = [declaration.name for declaration in declarations]
    if len(classes) == 1 and classes[0] in names:
        return declarations, classes[0]
    target = "class" if "class" not in names else "class_"
    return [*declarations, Declaration(target, "nominal", classes)], target


def _declaration(name: str, text: str) -> Declaration:
    if (word := re.sub(r"\s[0-9]+$", "", text.lower()).strip()) in _TYPES:
        return Declaration(name, _TYPES[word])
    return Declaration(name, "nominal", _values(text.removeprefix("[ordered]")))


def _records(text: str) -> Iterator[Record]:
    for number, line in enumerate(text.split("\n"), 1):
        line = (_COMMENT.sub("", line) if "|" in line else line).rstrip()
        if "\\" in line:
            yield number, _COMMA.split(re.sub(r"(?<!\\)\.$", "", line))
        else:
            yield number, line.removesuffix(".").split(",")
