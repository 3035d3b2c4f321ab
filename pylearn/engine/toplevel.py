"""SWI-Prolog's own toplevel, in a process of its own."""

from __future__ import annotations

import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path

from pylearn.engine.installation import find_prolog
from pylearn.engine.terms import to_prolog
from pylearn.files import PROLOG_DIR, StrPath, read_text


def run_toplevel(paths: Sequence[StrPath]) -> int:
    """Run the toplevel on this terminal with the files loaded, and return its exit code."""
    for path in paths:
        read_text(path)  # a missing or misencoded file gets the same error as in other commands
    files = to_prolog([Path(path).resolve().as_posix() for path in paths])
    start = "use_module(library(pylearn/repl/start), []), "
    start += f"pylearn_repl_start:start_toplevel({files})"
    command = [find_prolog().executable, "-q", "-p", f"library={PROLOG_DIR}", "-g", start]
    previous = signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is Prolog's to handle
    try:
        return subprocess.run(command).returncode
    finally:
        signal.signal(signal.SIGINT, previous)
