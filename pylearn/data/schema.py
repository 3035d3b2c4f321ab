"""Fitting new rows to the columns that a model was trained on."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import starmap
from typing import Any

import numpy as np

from pylearn.data.frames import as_frame, made_up_names
from pylearn.data.meaning import interpret
from pylearn.data.notation import NOTATIONS
from pylearn.data.options import ReadOptions
from pylearn.data.series import encode
from pylearn.data.spelling import CASELESS, respell
from pylearn.data.table import (
    MISSING,
    Attribute,
    Case,
    CellError,
    Column,
    Schema,
    Table,
    code_type,
    locate,
)
from pylearn.data.values import without_zero_fraction
from pylearn.errors import InputError

_NUMERAL = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")


def align(
    X: Any,
    schema: Schema,
    vocabulary: Collection[str] = (),
    used: Collection[int] | None = None,
    learning: bool = False,
) -> Table:
    """Encode X with the schema's columns, kinds and codes. Unseen values get the next codes.

    `vocabulary` gives the spelling of values that only background knowledge mentions. If `used`
    is given, the columns at other positions are not read, and come out as gaps. While
    `learning`, an attribute that has had no value yet takes the kind of its column.
    """
    names = [attribute.name for attribute in schema]
    frame = as_frame(X).padded(names)
    found = locate(names, frame.names or made_up_names(len(frame.series)), frame.source)

    def fitted(index: int, attribute: Attribute) -> Column:
        if used is not None and index not in used:
            return _gaps(attribute, len(frame.ids))
        column = encode(attribute.name, frame.series[found[index]])
        undecided = learning and attribute.kind == "nominal" and not attribute.values
        if undecided and not column.is_empty():
            return column
        return conform(column, attribute, vocabulary)

    try:
        columns = tuple(starmap(fitted, enumerate(schema)))
    except CellError as error:
        raise InputError(f"row {frame.ids[error.position]}: {error}", file=frame.source) from None
    return Table(columns, frame.ids, frame.source)


def _gaps(attribute: Attribute, length: int) -> Column:
    gap = (
        np.array(MISSING, code_type(len(attribute.values)))
        if attribute.kind == "nominal"
        else np.nan
    )
    return Column(data=np.broadcast_to(gap, length), **attribute._asdict())


def conform(column: Column, attribute: Attribute, vocabulary: Collection[str] = ()) -> Column:
    """One column as the model knows it."""
    if attribute.kind == "nominal":
        case = _settled_case(column.case, attribute.case)
        if column.kind != "nominal" or column.values != attribute.values:
            column = _recoded(column, attribute.values, case, vocabulary)
    else:
        case = attribute.case
        if column.kind == "nominal":
            [column] = interpret([column], [attribute.kind], ReadOptions())
        elif column.kind != attribute.kind and not column.is_empty():
            wanted, held = (NOTATIONS[one.kind].noun for one in (attribute, column))
            message = f"column {column.name!r} holds a {held}, but the model needs a {wanted}."
            raise CellError(message, int(column.gaps().argmin()))
    return replace(
        column, name=attribute.name, kind=attribute.kind, ordered=attribute.ordered, case=case
    )


def _settled_case(now: Case, trained: Case) -> Case:
    """A user's choice comes first, the later before the earlier. Then words outweigh givens."""
    ranks = {"keep": 0, "ignore": 0, "words": 1, "given": 2}
    return min(now, trained, key=ranks.__getitem__)


def _recoded(
    column: Column, known: tuple[str, ...], case: Case, vocabulary: Collection[str]
) -> Column:
    were_numbers = column.kind == "numeric"
    column = column.as_nominal()
    texts = respell(column, known, case)
    if vocabulary and case in CASELESS:
        texts = respell(replace(column, values=tuple(texts)), {*known, *vocabulary}, "ignore")
    if strangers := set(texts).difference(known):
        spelled = _numerals(strangers, known) if were_numbers else _wholes(strangers, known)
        texts = [spelled.get(text, text) for text in texts]
    return column.renamed(texts, (*known, *sorted(set(texts).difference(known))))


def _numerals(numbers: set[str], known: tuple[str, ...]) -> dict[str, str]:
    """The codes, such as 01, that another program has read as these numbers."""
    codes = {float(text): text for text in known if _NUMERAL.fullmatch(text)}
    return {text: codes.get(float(text), text) for text in numbers}


def _wholes(texts: set[str], known: tuple[str, ...]) -> dict[str, str]:
    """The known codes, such as 12, that are written here as 12.0."""
    codes = set(known)
    return {text: whole for text in texts if (whole := without_zero_fraction(text)) in codes}
