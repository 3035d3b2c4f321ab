from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from pylearn.cli import options
from pylearn.cli.output import emit, emit_json
from pylearn.cli.reading import reading_options
from pylearn.data.writing import csv_text
from pylearn.errors import InputError
from pylearn.files import check_writable
from pylearn.model import load_model

if TYPE_CHECKING:
    from pylearn.data.options import ReadOptions


@click.command("predict")
@click.argument("model", type=options.FILE)
@click.argument("data", type=options.FILE)
@options.kb
@click.option("--explain", is_flag=True, help="Add a column that says why.")
@click.option("--proba", is_flag=True, help="Add a column for each class's probability.")
@click.option("--keep", metavar="COL", multiple=True, help="Copy a column of DATA to the output.")
@options.output
@reading_options
@options.as_json
def command(
    model: str,
    data: str,
    kb: str | None,
    explain: bool,
    proba: bool,
    keep: Sequence[str],
    output: str | None,
    reading: ReadOptions,
    as_json: bool,
) -> None:
    """Classify the examples in DATA with a saved MODEL, and write CSV."""
    check_writable(output, inputs=[model, data, kb])
    learned = load_model(model, kb=kb)
    if proba and not hasattr(learned, "predict_proba"):
        raise InputError(f"{learned.method} gives no probabilities. Leave out --proba.")
    examples, _ = learned.read_inputs(data, reading)
    results = {"prediction": _listed(learned.predict(examples))}
    if proba:
        shares = learned.predict_proba(examples).T.tolist()
        results |= {
            f"p({name})": share for name, share in zip(learned.classes_, shares, strict=True)
        }
    if explain:
        results["explanation"] = [str(reason) for reason in learned.explain(examples)]
    columns = _identifying(examples, data, reading, keep)
    if clash := columns.keys() & results.keys():
        raise InputError(f"the output has its own column {min(clash)!r}. Do not --keep that one.")
    columns |= results
    rows = zip(*columns.values(), strict=True)
    if as_json:
        emit_json({"predictions": [dict(zip(columns, row, strict=True)) for row in rows]}, output)
    else:
        emit(csv_text(columns, rows), output)


def _identifying(
    examples: Any, data: str, reading: ReadOptions, keep: Sequence[str]
) -> dict[str, list[Any]]:
    """The columns that say which example a row is: those kept, or the examples' own names."""
    if keep:
        from pylearn.data.tables import read_cells

        return read_cells(data, reading, keep, len(examples))
    named = len(examples) and isinstance(examples.ids[0], str)
    return {"example": list(examples.ids)} if named else {}


def _listed(values: Any) -> list[Any]:
    return values.tolist() if hasattr(values, "tolist") else list(values)
