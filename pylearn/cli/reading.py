"""The options that say how to read a data file."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import fields
from typing import Any

import click

from pylearn.data.options import ReadOptions

_OPTIONS = [
    click.option("--target", metavar="COL", help="The class column.  [default: the last]"),
    click.option("--ignore", metavar="COL", multiple=True, help="Leave a column out."),
    click.option("--encoding", metavar="NAME", default="utf-8", help="The file's encoding."),
]


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the reading options, which it receives as `reading`."""

    @functools.wraps(command)
    def gathered(**arguments: Any) -> None:
        chosen = {field.name: arguments.pop(field.name) for field in fields(ReadOptions)}
        command(reading=ReadOptions(**chosen), **arguments)

    for option in reversed(_OPTIONS):
        gathered = option(gathered)  # type: ignore[assignment]
    return gathered
