"""Where results go: standard output or a file. Diagnostics go to standard error."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING, Any

import click

from pylearn.errors import InputError
from pylearn.files import write_atomically

if TYPE_CHECKING:
    from pylearn.render.graph import Drawable

PICTURE_FORMATS = ("dot", "svg", "png")


def emit(content: str | bytes, output: str | None = None) -> None:
    """Write a result to the file `output`, or to standard output."""
    if isinstance(content, str) and not content.endswith("\n"):
        content += "\n"
    if output:
        write_atomically(output, content)
    else:
        click.echo(content, nl=False, color=True)


def emit_json(report: Any, output: str | None = None) -> None:
    emit(json.dumps(report, ensure_ascii=False, allow_nan=False), output)


def emit_picture(subject: Drawable, format: str, output: str | None = None) -> None:
    """Write a drawing in one of PICTURE_FORMATS."""
    if format == "dot":
        emit(subject.to_dot(), output)
    elif format == "png" and not output and sys.stdout.isatty():
        raise InputError("a PNG picture cannot go to the terminal. Add -o FILE.png.")
    else:
        emit(subject.to_picture("png" if format == "png" else "svg"), output)


def note(message: str) -> None:
    click.echo(message, err=True)
