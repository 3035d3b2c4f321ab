from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import click

from pylearn.cli import options
from pylearn.cli.output import emit, emit_json, note
from pylearn.cli.reading import reading_options
from pylearn.errors import InputError, LimitError, NoSolutionError
from pylearn.files import check_writable
from pylearn.learners import LEARNERS, learner_class

if TYPE_CHECKING:
    from pylearn.data.options import ReadOptions
    from pylearn.model import Model

_METHODS = "\b\nMETHOD is one of:\n" + "\n".join(
    f"  {method:<14} {learner.summary}" for method, learner in LEARNERS.items()
)
_STOPS = {
    "timeout": ("The time limit ran out", 3),
    "budget": ("The budget ran out", 3),
    "interrupt": ("Interrupted", 130),
}


@click.command("learn", epilog=_METHODS)
@click.argument("method", shell_complete=options.complete_method)
@click.argument("data", type=options.FILE)
@options.output
@click.option("--trace", is_flag=True, help="Print each step of learning.")
@options.kb
@options.positive
@click.option("--start", type=options.FILE, metavar="RULES.pl", help="Rules to revise.")
@options.closed_world
@options.settings
@options.seed
@options.timeout
@reading_options
@options.as_json
def command(
    method: str,
    data: str,
    output: str | None,
    trace: bool,
    settings: dict[str, Any],
    seed: int | None,
    reading: ReadOptions,
    as_json: bool,
    **named: Any,
) -> None:
    """Learn a model from the examples in DATA, and print it. -o saves it."""
    model = _learner(method, settings, named, {"random_state": seed, "trace": trace or None})
    if output and output.lower().endswith(".pl"):
        remedy = "Save it with -o MODEL.json; `pylearn show MODEL.json -o FILE.pl` writes Prolog."
        raise InputError(f"a model is JSON, not Prolog. {remedy}", file=output)
    paths = [value for value in model.get_params().values() if isinstance(value, str)]
    check_writable(output, inputs=[data, *paths])
    examples, labels = model.read_examples(data, reading)
    try:
        model.fit(examples, labels)
    except (KeyboardInterrupt, LimitError) as stop:
        if not getattr(model, "stopped_", None):
            raise
        if isinstance(stop, LimitError):
            note(f"pylearn: {stop}")
    except NoSolutionError as error:
        if as_json:
            emit_json({"method": method, "error": str(error), "conflict": error.conflict})
        elif trace:
            _print_trace(model)
        raise
    for line in model.notes_:
        note(line)
    if output:
        model.save(output)
    if as_json:
        steps = {"trace": [str(step) for step in model.trace_]} if trace else {}
        emit_json(model.summary() | {"examples": len(examples)} | steps)
    else:
        if trace:
            _print_trace(model)
        emit(model.to_text())
    if model.stopped_:
        cause, exit_code = _STOPS[model.stopped_]
        note(f"{cause}. This is the best model so far{f', saved in {output}' if output else ''}.")
        sys.exit(exit_code)


def _learner(
    method: str, settings: dict[str, Any], named: dict[str, Any], optional: dict[str, Any]
) -> Model:
    """A learner must have the settings that are `named`. It may do without `optional` ones."""
    learner = learner_class(method)
    known = learner.setting_names()
    given = {name: value for name, value in named.items() if value not in (None, False)}
    for name in given:
        if name not in known:
            raise InputError(f"{method} does not use --{name.replace('_', '-')}. Leave it out.")
    given |= {
        name: value for name, value in optional.items() if name in known and value is not None
    }
    learner.check_settings(list(settings))
    if twice := given.keys() & settings.keys():
        raise InputError(f"{min(twice)} is given both by --set and by its own option. Drop one.")
    return learner(**given | settings)


def _print_trace(model: Model) -> None:
    for step in getattr(model, "trace_", ()):
        emit(f"{step}\n\n" if "\n" in str(step) else str(step))
