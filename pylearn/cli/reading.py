"""The options that say how to read a data file."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import fields
from typing import Any

import click

from pylearn.data.options import CHOICES, ReadOptions


def _choice(name: str, help: str) -> Callable[..., Any]:
    return click.option(f"--{name}", type=click.Choice(CHOICES[name]), help=help)


_TARGET = click.option("--target", metavar="COL", help="The class column.  [default: the last]")
_OPTIONS = [
    click.option("--ignore", metavar="COL", multiple=True, help="Leave a column out."),
    click.option("--encoding", metavar="NAME", default="utf-8", help="The file's encoding."),
    click.option("--nominal", metavar="COL", multiple=True, help="Read a column as words."),
    click.option("--missing", metavar="TEXT", multiple=True, help="More text that means a gap."),
    _choice("case", "Whether letter case tells values apart."),
    _choice("decimal", "The decimal mark, if the file leaves it open."),
    _choice("dates", "How to read 01/02/2024, if the file leaves it open."),
    click.option("--separator", metavar="CHAR", help="What stands between cells; \\t for a tab."),
    click.option(
        "--header", type=click.IntRange(0), metavar="LINE", help="The header's line; 0 for none."
    ),
    click.option("--sheet", metavar="NAME", help="The sheet to read, if there are several."),
]


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the reading options, which it receives as `reading`."""
    return _TARGET(unlabelled_options(command))


def unlabelled_options(command: Callable[..., None]) -> Callable[..., None]:
    """The same, without --target."""

    @functools.wraps(command)
    def gathered(**arguments: Any) -> None:
        chosen = {field.name: arguments.pop(field.name, None) for field in fields(ReadOptions)}
        command(reading=ReadOptions(**chosen), **arguments)

    for option in reversed(_OPTIONS):
        gathered = option(gathered)
    return gathered
