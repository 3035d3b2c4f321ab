from __future__ import annotations

import sys

import click

from pylearn.cli import options
from pylearn.cli.output import PICTURE_FORMATS, emit, emit_json, emit_picture
from pylearn.engine import KnowledgeBase
from pylearn.engine.knowledge_base import DEFAULT_TIMEOUT
from pylearn.engine.proofs import why_each
from pylearn.files import check_writable


@click.command("why")
@click.argument("kb", type=options.FILE)
@click.argument("goal")
@click.option("--limit", type=click.IntRange(1), default=1, help="Prove this many answers.")
@options.deepening
@click.option("--format", type=click.Choice(["text", *PICTURE_FORMATS]), default="text")
@options.as_json
@options.output
@options.timeout
def command(
    kb: str,
    goal: str,
    limit: int,
    deepening: bool,
    format: str,
    as_json: bool,
    output: str | None,
    timeout: float | None,
) -> None:
    """Show the proof of GOAL from the knowledge base KB, or the conditions that make it fail."""
    if limit > 1 and format != "text":
        raise click.UsageError("a picture shows one proof. Leave out --limit.")
    check_writable(output, [kb])
    with KnowledgeBase(kb, timeout=timeout or DEFAULT_TIMEOUT) as theory:
        proofs = why_each(theory, goal, limit=limit, deepening=deepening)
    if as_json:
        reports = [proof.to_json() for proof in proofs]
        emit_json(reports if limit > 1 else reports[0], output)
    elif format == "text":
        emit("\n\n".join(map(str, proofs)), output)
    else:
        emit_picture(proofs[0], format, output)
    if not proofs[0]:
        sys.exit(1)
