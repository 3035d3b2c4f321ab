from __future__ import annotations

import click

from pylearn.cli import options
from pylearn.cli.output import emit, emit_json, note
from pylearn.ebl.speedup import DEFAULT_TIMEOUT, FastProgram, speed_up
from pylearn.files import check_writable


@click.command("speedup")
@click.argument("kb", type=options.FILE)
@click.argument("goals", type=options.FILE)
@options.operational
@click.option("-o", "--output", type=options.FILE, required=True, help="The program to write.")
@options.as_json
@options.timeout
def command(
    kb: str,
    goals: str,
    operational: tuple[str, ...] | None,
    output: str,
    as_json: bool,
    timeout: float | None,
) -> None:
    """Learn from the sample goals in the file GOALS to answer others like them faster.

    Load the output after the knowledge base KB, and call learned_once(Goal).
    """
    check_writable(output, [kb, goals])

    def finish(program: FastProgram) -> None:
        program.save(output)
        if as_json:
            emit_json(program.to_json())
        else:
            emit(str(program))

    def stop(program: FastProgram) -> None:
        finish(program)
        note(f"This is the best program so far, saved in {output}.")

    finish(speed_up(kb, goals, operational, timeout=timeout or DEFAULT_TIMEOUT, on_stop=stop))
