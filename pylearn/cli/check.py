from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pylearn.cli import options
from pylearn.cli.output import emit, emit_json
from pylearn.cli.reading import reading_options
from pylearn.model import CheckReport, load_model

if TYPE_CHECKING:
    from pylearn.data.options import ReadOptions


@click.command("check")
@click.argument("model", metavar="MODEL|RULES.pl", type=options.FILE)
@click.argument("data", type=options.FILE)
@options.kb
@options.positive
@reading_options
@options.as_json
def command(
    model: str, data: str, kb: str | None, positive: str | None, reading: ReadOptions, as_json: bool
) -> None:
    """Have Prolog run a saved model, or your own predict/2, on the labelled examples in DATA.

    Lists the examples that it gets wrong and those that contradict each other, and exits with 1
    if there are any.
    """
    report: CheckReport
    if Path(model).suffix.lower() == ".pl":
        from pylearn.data.checking import check_rules

        report = check_rules(model, data, reading, kb=kb, positive=positive)
    elif positive is not None:
        raise click.UsageError("--positive goes with RULES.pl. A model knows its own classes.")
    else:
        learned = load_model(model, kb=kb)
        report = learned.check(*learned.read_inputs(data, reading, labelled=True))
    if as_json:
        emit_json(report.to_json())
    else:
        emit(str(report))
    if not report.consistent:
        sys.exit(1)
