from __future__ import annotations

import sys

import click

from pylearn.cli import options
from pylearn.cli.output import emit, emit_json
from pylearn.diagnosis import diagnose
from pylearn.render.text import table


@click.command("doctor")
@options.as_json
def command(as_json: bool) -> None:
    """Say which Prolog and bridge are in use, and what is missing. This downloads nothing."""
    parts = diagnose()
    if as_json:
        emit_json({name: part._asdict() for name, part in parts.items()})
    else:
        rows = [(name, part.found or f"missing: {part.remedy}") for name, part in parts.items()]
        emit(table((), rows))
    if not parts["bridge"].found:
        sys.exit(2)
