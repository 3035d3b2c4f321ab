from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import click

from pylearn.cli import options
from pylearn.cli.output import emit, emit_json, note
from pylearn.cli.reading import reading_options
from pylearn.errors import InputError
from pylearn.files import check_writable

if TYPE_CHECKING:
    from pylearn.concepts.teaching import Lesson
    from pylearn.data.options import ReadOptions

_PROMPT = "Is it an example of the concept? [y]es, [n]o, [s]kip, [u]ndo, [q]uit: "


@click.command("teach")
@click.argument("table", type=options.FILE)
@options.output
@options.kb
@options.positive
@click.option("--no-target", is_flag=True, help="Take every column as an attribute.")
@reading_options
@options.as_json
def command(
    table: str,
    output: str | None,
    no_target: bool,
    reading: ReadOptions,
    as_json: bool,
    **settings: Any,
) -> None:
    """Ask about rows of TABLE until a version space can classify them all. -o saves it.

    TABLE needs no class column. A last column that is empty or holds yes/no words is taken for one.
    """
    from pylearn.concepts import VersionSpace
    from pylearn.concepts.teaching import Lesson, class_column
    from pylearn.data.tables import read_unlabelled

    check_writable(output, inputs=[table, settings["kb"]])
    rows = read_unlabelled(table, reading)
    target = reading.target
    if target is None and not no_target and (target := class_column(rows)):
        note(f"Taking {target!r} for the class column. If it is an attribute, add --no-target.")
    lesson = Lesson(rows, target, VersionSpace(**settings))
    try:
        while (position := lesson.question()) is not None and _ask(lesson, position):
            pass
    finally:
        if output and lesson.begun:
            lesson.model.save(output)
    if not lesson.begun:
        raise InputError("no row was labelled, so there is no model. Answer y or n at least once.")
    answers, left = len(lesson.answered), lesson.open_rows()
    if as_json:
        emit_json(lesson.model.summary() | {"answers": answers, "open": left})
    else:
        emit(lesson.model.to_text())
        outcome = (
            f"{left:,} of {len(rows):,} rows are still open" if left else "every row is settled"
        )
        emit(f"After {answers} answer{'s' * (answers != 1)}, {outcome}.")


def _ask(lesson: Lesson, position: int) -> bool:
    """Show one row and act on the reply. Returns whether to go on."""
    from pylearn.data.values import truth_of
    from pylearn.render.text import table

    row = lesson.pool[[position]]
    cells = [(column.name, column.as_nominal().cells()[0] or "") for column in row.columns]
    note(f"\n{table([f'row {row.ids[0]}', ''], cells)}")
    while True:
        click.echo(_PROMPT, nl=False, err=True)
        reply = (sys.stdin.readline() or "quit").strip().lower()
        if not sys.stdin.isatty():
            note(reply)
        if reply in ("q", "quit"):
            return False
        if reply in ("u", "undo"):
            lesson.undo()
        elif reply in ("s", "skip"):
            lesson.skip(position)
        elif (truth := truth_of(reply)) is not None:
            lesson.answer(position, truth)
        else:
            continue
        return True
