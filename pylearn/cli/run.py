"""`pylearn run`: the study in an experiment file."""

from __future__ import annotations

from pathlib import Path

import click

from pylearn.cli import options, studying
from pylearn.cli.output import note


@click.command("run")
@click.argument("experiment", metavar="EXPERIMENT.toml", type=options.FILE)
@click.option(
    "-o",
    "--output",
    "folder",
    type=options.FILE,
    metavar="FOLDER",
    help="Where results are kept.  [default: EXPERIMENT-results]",
)
@studying.jobs
@studying.scheduler
@options.as_json
def command(
    experiment: str, folder: str | None, jobs: int, scheduler: str | None, as_json: bool
) -> None:
    """Run data sets × learners × grids × seeds, and write a report, CSV and JSON.

    Each result is stored as it finishes. Run the same command again to resume.
    """
    from pylearn.experiments import read_study

    folder = folder or f"{Path(experiment).stem}-results"
    findings = read_study(experiment).run(jobs=jobs, scheduler=scheduler, folder=folder)
    findings.save(folder)
    studying.emit_findings(findings, as_json)
    note(f"{findings.computed:,} results computed and {findings.reused:,} reused.")
    note(f"The report is {Path(folder, 'report.html')}, beside the CSV and JSON files.")
    findings.require_complete()
