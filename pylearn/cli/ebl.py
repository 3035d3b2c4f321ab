from __future__ import annotations

import sys

import click

from pylearn.cli import options
from pylearn.cli.output import PICTURE_FORMATS, emit, emit_json, emit_picture, note
from pylearn.ebl import ExplanationLearner
from pylearn.engine import KnowledgeBase
from pylearn.engine.knowledge_base import DEFAULT_TIMEOUT
from pylearn.files import check_writable


@click.command("ebl")
@click.argument("kb", type=options.FILE)
@click.argument("goals", nargs=-1, required=True, metavar="GOAL...")
@options.operational
@options.deepening
@click.option("--format", type=click.Choice(["text", "prolog", *PICTURE_FORMATS]), default="text")
@options.as_json
@options.output
@options.timeout
def command(
    kb: str,
    goals: tuple[str, ...],
    operational: tuple[str, ...] | None,
    deepening: bool,
    format: str,
    as_json: bool,
    output: str | None,
    timeout: float | None,
) -> None:
    """Prove each GOAL from the knowledge base KB, and generalise its proof into a sound rule.

    A goal that fails gives a condition for failure instead, and the exit code 1.
    """
    check_writable(output, [kb])
    with KnowledgeBase(kb, timeout=timeout or DEFAULT_TIMEOUT) as theory:
        learner = ExplanationLearner(theory, operational, deepening=deepening).fit(goals)
    failed = [each for each in learner.explanations_ if not each.proof]
    if as_json:
        emit_json(learner.to_json(), output)
    elif format == "text":
        emit(learner.to_text(), output)
    elif format == "prolog":
        for explanation in failed:
            note(str(explanation))
        if learner.rules_:
            emit(learner.to_prolog(), output)
    else:
        emit_picture(learner, format, output)
    if failed:
        sys.exit(1)
