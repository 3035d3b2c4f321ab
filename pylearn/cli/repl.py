from __future__ import annotations

import sys

import click

from pylearn.cli import options
from pylearn.engine.toplevel import run_toplevel


@click.command("repl")
@click.argument("kbs", nargs=-1, type=options.FILE, metavar="[KB]...")
def command(kbs: tuple[str, ...]) -> None:
    """Open the SWI-Prolog toplevel, with pylearn's library and each knowledge base KB loaded."""
    sys.exit(run_toplevel(kbs))
