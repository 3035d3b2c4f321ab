from __future__ import annotations

import json
import sys
from collections.abc import Iterable

import click

from pylearn.cli import options
from pylearn.engine import KnowledgeBase
from pylearn.engine.knowledge_base import DEFAULT_TIMEOUT, Answer
from pylearn.engine.terms import to_json


@click.command("query")
@click.argument("kb", type=options.FILE)
@click.argument("goal")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Stop after N answers.")
@options.timeout
@options.as_json
def command(kb: str, goal: str, limit: int | None, timeout: float | None, as_json: bool) -> None:
    """Print the answers to GOAL from the knowledge base KB. Exits with 1 if there are none."""
    with KnowledgeBase(kb, timeout=timeout or DEFAULT_TIMEOUT) as program:
        if as_json:
            count = _write_json(program.query(goal, limit), limit)
        else:
            count = _write_text(program.query_text(goal, limit))
    if not count:
        sys.exit(1)


def _write_text(answers: Iterable[str]) -> int:
    count = 0
    for answer in answers:
        sys.stdout.write(answer + "\n")
        count += 1
    if not count:
        sys.stdout.write("false\n")
    return count


def _write_json(answers: Iterable[Answer], limit: int | None) -> int:
    """Answers go out as they come, and those before an error still make a whole document."""
    opening, count, complete = '{"answers": [', 0, False
    try:
        for answer in answers:
            values = {name: to_json(value) for name, value in answer.items()}
            sys.stdout.write((", " if count else opening) + json.dumps(values, ensure_ascii=False))
            count += 1
        complete = count != limit
    finally:
        if count or complete:
            sys.stdout.write(f'{"" if count else opening}], "complete": {json.dumps(complete)}}}\n')
    return count
