"""What the command line does that the library does not: show progress, and fetch Prolog."""

from __future__ import annotations

import io
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from pylearn import progress
from pylearn.cli.output import note
from pylearn.engine import hooks

if TYPE_CHECKING:
    from pylearn.engine.installation import Installation

_QUIET_SECONDS = 0.7  # work that ends sooner shows no bar, and never imports one


@contextmanager
def session() -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    choices: dict[ContextVar[Any], Any] = {
        hooks.when_missing: fetch_prolog,
        hooks.printed_to: "user_error",
        progress.display: _bar if sys.stderr.isatty() else None,
    }
    with ExitStack() as undo:
        for variable, value in choices.items():
            undo.callback(variable.reset, variable.set(value))
        yield


def fetch_prolog() -> Installation:
    from pylearn.engine.download import check_download_allowed, download_prolog

    check_download_allowed()
    note("Fetching SWI-Prolog from conda-forge. This happens once.")
    return download_prolog()


@contextmanager
def _bar(description: str, total: float | None) -> Iterator[progress.Advance]:
    """One bar at a time: work inside this piece shows none of its own."""
    done, ended = 0.0, threading.Event()

    def advance(amount: float) -> None:
        nonlocal done
        done += amount

    def draw() -> None:
        if ended.wait(_QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(escape(description), total=total, completed=int(done))
            while not ended.wait(0.1):
                bar.update(task, completed=done)

    painter = threading.Thread(target=draw, daemon=True)
    painter.start()
    outer = progress.display.set(None)
    try:
        yield advance
    finally:
        progress.display.reset(outer)
        ended.set()
        painter.join()
