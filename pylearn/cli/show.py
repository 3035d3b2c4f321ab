from __future__ import annotations

from pathlib import Path

import click

from pylearn.cli import options
from pylearn.cli.output import PICTURE_FORMATS, emit, emit_json, emit_picture
from pylearn.files import check_writable
from pylearn.model import load_model

_BY_SUFFIX = {".pl": "prolog"} | {f".{format}": format for format in PICTURE_FORMATS}


@click.command("show")
@click.argument("model", type=options.FILE)
@click.option(
    "--format",
    type=click.Choice(["text", "rules", "prolog", *PICTURE_FORMATS]),
    help="[default: by the suffix of -o, or text]",
)
@click.option("--name", metavar="PRED", help="Rename the Prolog program's main predicate.")
@options.output
@options.as_json
def command(
    model: str, format: str | None, name: str | None, output: str | None, as_json: bool
) -> None:
    """Print a saved MODEL as text, rules or a Prolog program, or draw it."""
    format = format or _BY_SUFFIX.get(Path(output or "").suffix.lower(), "text")
    if name is not None and format != "prolog":
        raise click.UsageError("--name goes with --format prolog.")
    if as_json and format != "text":
        raise click.UsageError(f"choose either --json or the format {format}.")
    check_writable(output, inputs=[model])
    learned = load_model(model)
    if as_json:
        emit_json(learned.summary(), output)
    elif format == "text":
        emit(learned.to_text(), output)
    elif format == "rules":
        rules = (getattr(rule, "annotated", rule.__str__)() for rule in learned.rules_)
        emit("\n".join(rules), output)
    elif format == "prolog":
        emit(learned.to_prolog(name), output)
    else:
        emit_picture(learned, format, output)
