"""The options that `evaluate`, `curve` and `run` share."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from pylearn.cli import options
from pylearn.cli.output import emit, emit_json
from pylearn.cli.reading import reading_options
from pylearn.files import check_writable, write_atomically

if TYPE_CHECKING:
    from pylearn.data.options import ReadOptions
    from pylearn.experiments import Findings, Study

jobs = click.option(
    "--jobs", type=int, default=1, metavar="N", help="Work in N processes; -1 is one a core."
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Work on a Dask cluster.")
report = click.option(
    "--report", type=options.FILE, metavar="PAGE.html", help="Also write a report with the models."
)

_RESAMPLING = ("folds", "holdout", "repeats")
_OPTIONS: list[Any] = [
    click.argument(
        "methods",
        metavar="METHOD...",
        nargs=-1,
        required=True,
        shell_complete=options.complete_method,
    ),
    click.argument("data", type=options.FILE),
    click.option("--folds", type=int, metavar="K", help="Stratified k-fold.  [default: 10]"),
    click.option("--holdout", type=float, metavar="SHARE", help="Test on a random share instead."),
    click.option("--repeats", type=int, metavar="N", help="[default: 1, or 10 with --holdout]"),
    click.option("--test", type=options.FILE, help="Learn from all of DATA, and test on this."),
    reading_options,
    options.kb,
    options.positive,
    options.closed_world,
    options.settings,
    options.seed,
    options.timeout,
]


def study_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the learners, the data and their options, which it receives as `study`."""

    @functools.wraps(command)
    def gathered(methods: Sequence[str], data: str, reading: ReadOptions, **given: Any) -> None:
        from pylearn.experiments import Dataset, Resampling, Study
        from pylearn.experiments.entrants import Entrant, share_settings

        settings, timeout, test = given.pop("settings"), given.pop("timeout"), given.pop("test")
        if given.pop("closed_world"):
            settings["closed_world"] = True
        division = {name: given.pop(name) for name in _RESAMPLING}
        if test and any(value is not None for value in division.values()):
            raise click.UsageError("--test takes the place of --folds, --holdout and --repeats.")
        kb, positive = given.pop("kb"), given.pop("positive")
        dataset = Dataset(data, test, reading=reading, kb=kb, positive=positive)
        entrants = [Entrant.of(method).with_defaults({"timeout": timeout}) for method in methods]
        resampling = Resampling(seeds=(given.pop("seed") or 0,), **division)
        command(study=Study([dataset], share_settings(entrants, settings), resampling), **given)

    return functools.reduce(lambda inner, option: option(inner), reversed(_OPTIONS), gathered)


def run_and_report(study: Study, report: str | None, as_json: bool, **where: Any) -> Findings:
    """Run a study, print its findings, and write the page if one is asked for."""
    check_writable(report, study.files)
    findings = replace(study, in_depth=bool(report)).run(**where)
    emit_findings(findings, as_json)
    if report:
        write_atomically(report, findings.to_html())
    return findings


def emit_findings(findings: Findings, as_json: bool) -> None:
    if as_json:
        emit_json(findings.to_json())
    elif findings.results:
        emit(findings.to_text())
