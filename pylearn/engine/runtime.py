"""The process's one Prolog, and the worker threads that run goals in it."""

from __future__ import annotations

import itertools
import os
import threading
import time
from collections.abc import Iterator
from typing import Any

from pylearn.engine.bridges import Bridge, open_bridge
from pylearn.engine.hooks import printed_to
from pylearn.engine.reports import reported_error
from pylearn.engine.terms import Term, to_prolog
from pylearn.engine.wire import decode
from pylearn.errors import InputError, SetupError, TimeLimitError
from pylearn.files import PROLOG_DIR

_POLL_SECONDS = 0.05  # how long Prolog may keep Python from noticing Ctrl-C
_ONE_BY_ONE = 32  # answers that are found only when asked for, before batches begin
_LARGEST_BATCH = 2048
# This comes before anything is loaded, because the locale also spells the names of files.
_USE_UTF8 = """(   current_prolog_flag(encoding, utf8) -> true
                ;   set_prolog_flag(encoding, utf8),
                    catch(setlocale(ctype, _, 'C.UTF-8'), error(_, _), true)
                )"""


class Runtime:
    def __init__(self) -> None:
        self.bridge: Bridge = open_bridge()
        self.process = os.getpid()
        self._used: set[str] = set()
        server = (PROLOG_DIR / "pylearn" / "engine" / "server.pl").as_posix()
        self.bridge.run(f"{_USE_UTF8}, use_module({to_prolog(server)}, [])")
        self.command(to_prolog(Term("prepare", PROLOG_DIR.as_posix(), printed_to.get())))

    def command(self, command: str, payload: str = "") -> Any:
        if os.getpid() != self.process:
            raise SetupError(
                "Prolog cannot run in a process that was forked after it started. "
                'Start workers with multiprocessing.get_context("spawn"), or use joblib.'
            )
        reply = decode(self.bridge.call("pylearn_engine_server", "exchange", command, payload))
        if isinstance(reply, Term):
            raise reported_error(reply)
        return reply

    def module(self, path: str) -> str:
        """Load prolog/pylearn/`path`.pl, and return the name of its module."""
        if path not in self._used:
            self.command(f"use({to_prolog((PROLOG_DIR / 'pylearn' / f'{path}.pl').as_posix())})")
            self._used.add(path)
        return "pylearn_" + path.replace("/", "_")


_runtime: Runtime | None = None
_starting = threading.Lock()


def runtime() -> Runtime:
    global _runtime
    with _starting:
        if _runtime is None:
            _runtime = Runtime()
        return _runtime


class Worker:
    """A Prolog thread. Once a request has been cut short, it is stopped and never used again."""

    _numbers = itertools.count(1)

    def __init__(self, module: str) -> None:
        self.number = next(self._numbers)
        self.alive = True
        self._command = runtime().command
        self._command(f"start({self.number}, {to_prolog(module)})")

    def stop(self) -> None:
        self.alive = False
        self._command(f"stop({self.number})")

    def batches(self, request: str, timeout: float, limit: float) -> Iterator[list[Any]]:
        """Yield a request's answers. Time that the reader spends between them does not count."""
        command = f"ask({self.number}, {_POLL_SECONDS})"
        status: Any = "busy"
        spent, count = 0.0, 0
        try:
            while True:
                start, status = time.monotonic(), "busy"
                status, answers = self._command(command, request)
                spent += time.monotonic() - start
                count += len(answers)
                request = ""
                if answers:
                    yield answers
                if status == "done" or count >= limit:
                    return
                if status == "closed":
                    raise InputError("the knowledge base was closed while its goal was running.")
                if isinstance(status, Term):
                    raise reported_error(status.args[0])
                if spent > timeout:
                    raise TimeLimitError(
                        f"the time limit of {timeout:g} s ran out, so the answer is not known. "
                        "Raise the timeout, or look for a goal that does not end."
                    )
                command = self._next_command(status, count, limit)
        finally:
            self._settle(status)

    def _next_command(self, status: str, count: int, limit: float) -> str:
        if status == "busy":
            return f"wait({self.number}, {_POLL_SECONDS})"
        size = 1 if count < _ONE_BY_ONE else min(count, _LARGEST_BATCH, limit - count)
        message = "resume" if status == "paused" else f"next({size})"
        return f"tell({self.number}, {message}, {_POLL_SECONDS})"

    def _settle(self, status: Any) -> None:
        """Leave the worker ready for another request, or stopped."""
        ready = False
        try:
            if status == "more":
                status, _ = self._command(f"tell({self.number}, next(0), 0.5)")
            ready = status == "done" or (isinstance(status, Term) and status.name == "error")
        finally:
            if not ready:
                self.stop()
