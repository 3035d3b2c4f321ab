"""`pylearn curve`: how much data a learner needs."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pylearn.cli import options, studying
from pylearn.cli.output import emit
from pylearn.files import check_writable

if TYPE_CHECKING:
    from pylearn.experiments import Study


def _parse_sizes(ctx: click.Context, param: click.Parameter, text: str | None) -> tuple[int, ...]:
    try:
        return tuple(map(int, text.split(","))) if text else ()
    except ValueError:
        raise click.BadParameter("write whole numbers and commas, such as 10,30,100") from None


@click.command("curve")
@studying.study_options
@click.option("--sizes", metavar="N,N,...", callback=_parse_sizes, help="Training sizes to try.")
@click.option(
    "--stream",
    type=int,
    default=1000,
    show_default=True,
    metavar="N",
    help="How many examples an incremental learner predicts and then learns.",
)
@click.option("--shuffle", is_flag=True, help="Take those in random order, not the file's.")
@options.output
@studying.jobs
@studying.scheduler
@studying.report
@options.as_json
def command(
    study: Study, sizes: tuple[int, ...], stream: int, shuffle: bool, output: str | None, **how: Any
) -> None:
    """Plot accuracy against training size, and incremental learners' mistakes over time.

    METHOD is as for `pylearn evaluate`. -o FILE.png or -o FILE.svg also draws a picture.
    """
    from pylearn.experiments import Curves
    from pylearn.render.plot import check_plotting

    format = Path(output or "").suffix.lower().removeprefix(".")
    if output:
        check_plotting(format)
        check_writable(output, study.files)
    findings = studying.run_and_report(replace(study, curves=Curves(sizes, stream, shuffle)), **how)
    if output and findings.results:
        emit(findings.to_picture(format), output)
    findings.require_complete()
