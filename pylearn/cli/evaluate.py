"""`pylearn evaluate`: which learner, and how good."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from pylearn.cli import options, studying

if TYPE_CHECKING:
    from pylearn.experiments import Study


@click.command("evaluate")
@studying.study_options
@studying.jobs
@studying.scheduler
@studying.report
@options.as_json
def command(study: Study, **how: Any) -> None:
    """Compare learners on the same folds of DATA.

    METHOD is one that `pylearn learn` takes, or the import path of a scikit-learn classifier,
    such as sklearn.naive_bayes.BernoulliNB. --set NAME=VALUE reaches every learner that has the
    setting, and --set METHOD.NAME=VALUE only that one.
    """
    studying.run_and_report(study, **how).require_complete()
