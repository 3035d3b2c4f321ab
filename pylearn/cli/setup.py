from __future__ import annotations

import click

from pylearn.cli.output import emit
from pylearn.engine.installation import dotted, find_prolog


@click.command("setup")
def command() -> None:
    """Fetch SWI-Prolog from conda-forge into your cache, unless you have 9.0.4 or later."""
    prolog = find_prolog()
    emit(f"SWI-Prolog {dotted(prolog.version)} is ready: {prolog.executable}")
