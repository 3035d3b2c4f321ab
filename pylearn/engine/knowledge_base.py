"""Prolog programs, each in a world of its own."""

from __future__ import annotations

import itertools
import logging
import math
import os
import threading
import weakref
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from pylearn.engine.runtime import Worker, runtime
from pylearn.engine.sources import source
from pylearn.engine.terms import Term, to_prolog
from pylearn.errors import InputError, PrologError, PylearnError
from pylearn.files import StrPath, read_text

if TYPE_CHECKING:
    from pylearn.engine.proofs import Proof

Answer = dict[str, Any]

DEFAULT_TIMEOUT = 60.0
CONSTRAINTS = "_constraints"  # the key of an answer that holds only under further goals
_SHOWN_WARNINGS = 10
_numbers = itertools.count(1)


class KnowledgeBase:
    """A Prolog program, loaded from files or text and isolated from every other.

    `timeout` is the seconds that Prolog may spend on one load or goal; `math.inf` lifts it.
    Threads may share a knowledge base, and queries may nest.
    """

    def __init__(
        self, *paths: StrPath, text: str | None = None, timeout: float = DEFAULT_TIMEOUT
    ) -> None:
        self.timeout = math.inf if timeout is None else timeout
        self.module = f"user@kb{next(_numbers)}"
        self.modules = [self.module]
        self.files: list[str] = []
        self._texts = self._loads = self._changes = 0
        self._workers: dict[Worker, threading.Lock] = {}  # a worker's lock is held while it works
        self._loading = threading.Lock()
        self._free = weakref.finalize(self, _free, self.module, self._workers, runtime().process)
        self._free.atexit = False
        try:
            self._workers[Worker(self.module)] = threading.Lock()
            for path in paths:
                self.load(path)
            if text is not None:
                self.load(text=text)
        except BaseException:
            self.close()
            raise

    def load(self, path: StrPath | None = None, *, text: str | None = None) -> None:
        """Add a file or a text, whole or not at all. A file loaded before is replaced."""
        with self._loading:
            if path is not None and text is None:
                text, name = read_text(path), Path(path).resolve().as_posix()
            elif text is not None and path is None:
                self._texts += 1
                name = "<text>" if self._texts == 1 else f"<text {self._texts}>"
            else:
                raise InputError("give load either a path or text=..., but not both.")
            try:
                loaded = self._change(Term("load", name, source(text)))
            except PylearnError as error:
                if error.file in (None, name):
                    error.file = name if path is None else os.fspath(path)
                raise
            self._loads += 1
            files, self.modules, warnings = loaded.args
            self.files = [file for file in dict.fromkeys(files) if not file.startswith("<text")]
        _log_warnings(warnings)

    def query(
        self, goal: str, /, limit: int | None = None, timeout: float | None = None, **values: Any
    ) -> Generator[Answer, None, None]:
        """Yield the answers to `goal` as they are asked for, each a dict of its variables.

        Keywords bind variables: `kb.query("age(P, A)", P="ann")`. Those, and variables that
        begin with `_`, are left out of the answers.
        """
        for names, rows in self._rows(goal, values, "values", limit, timeout):
            for row in rows:
                if type(row) is list:
                    yield dict(zip(names, row, strict=True))
                else:
                    yield dict(zip(names, row.args[0], strict=True)) | {CONSTRAINTS: row.args[1]}

    def query_text(
        self, goal: str, /, limit: int | None = None, timeout: float | None = None, **values: Any
    ) -> Generator[str, None, None]:
        """Like `query`, but each answer is a line as Prolog writes it: `X = a, Y = 1+2`."""
        for _, rows in self._rows(goal, values, "text", limit, timeout):
            yield from (", ".join(row) or "true" for row in rows)

    def once(self, goal: str, /, timeout: float | None = None, **values: Any) -> Answer | None:
        """The first answer to `goal`, or None. A goal with no variables answers `{}`."""
        with closing(self.query(goal, 1, timeout, **values)) as answers:
            return next(answers, None)

    def holds(self, goal: str, /, timeout: float | None = None, **values: Any) -> bool:
        """Whether `goal` has a proof."""
        undefined = False
        for _, rows in self._rows(goal, values, "truth", None, timeout):
            if "true" in rows:
                return True
            undefined = True
        if undefined:
            raise PrologError(f"{goal} is neither true nor false: it depends on its own negation.")
        return False

    def why(self, goal: str, /, **options: Any) -> Proof:
        """A proof of `goal`."""
        from pylearn.engine.proofs import why

        return why(self, goal, **options)

    def why_not(self, goal: str, /, **options: Any) -> Any:
        """Which conditions of which clauses make `goal` fail."""
        from pylearn.engine.proofs import why_not

        return why_not(self, goal, **options)

    def add(self, name: str, *arguments: Any) -> None:
        """Add the fact `name(arguments...)`, after the predicate's other clauses."""
        self._change(Term("add", name, 1, [[argument] for argument in arguments]))

    def add_rows(self, name: str, rows: Any, *, missing: Any = "?") -> None:
        """Add a fact for each row of a table, a data frame, an array or a list of sequences."""
        from pylearn.engine.rows import plain_columns

        if columns := plain_columns(rows, missing):
            self._change(Term("add", name, len(columns[0]), columns), math.inf)

    def retract(self, name: str, *arguments: Any) -> int:
        """Remove the facts that match, where `Var()` matches anything. Returns how many."""
        return self._change(Term("retract", name, arguments))

    def call(self, step: str, *arguments: Any, timeout: float | None = None) -> Any:
        """Run one of pylearn's own predicates and return its last argument.

        The step "abn/verify:bound" is `bound` in prolog/pylearn/abn/verify.pl.
        """
        path, _, name = step.partition(":")
        goal = Term(":", runtime().module(path), Term(name, *arguments) if arguments else name)
        return self._result(Term("call", goal), timeout)

    def close(self) -> None:
        """Stop this knowledge base's goals and free its clauses."""
        self._free()

    @property
    def closed(self) -> bool:
        return not self._free.alive

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __deepcopy__(self, memo: object) -> Self:
        return self  # scikit-learn clones a learner's settings, and may be given one of these

    def __reduce__(self) -> Any:
        raise InputError("a KnowledgeBase cannot be pickled. Pass the path of its file instead.")

    def __repr__(self) -> str:
        return f"KnowledgeBase({', '.join(map(repr, self.files))})"

    def _rows(
        self, goal: str, values: Answer, form: str, limit: int | None, timeout: float | None
    ) -> Iterator[tuple[list[str], list[Any]]]:
        if limit is not None and limit < 1:
            return
        pairs = [Term("-", name, value) for name, value in values.items()]
        request = Term("query", source(goal), pairs, form)
        names = None
        for rows in self._batches(request, timeout, limit or math.inf):
            if names is None:
                names, rows[0] = rows[0].args
            yield names, rows

    def _change(self, request: Term, timeout: float | None = None) -> Any:
        try:
            return self._result(request, timeout)
        finally:
            self._changes = next(_numbers)

    def _result(self, request: Term, timeout: float | None) -> Any:
        [[result]] = self._batches(request, timeout, math.inf)
        return result

    def _batches(self, request: Term, timeout: float | None, limit: float) -> Iterator[list[Any]]:
        if self.closed:
            raise InputError("this knowledge base is closed. Open a new one.")
        text = f"({self._loads}-{self._changes})-{to_prolog(request)}"
        worker, lock = self._idle_worker()
        try:
            yield from worker.batches(text, self.timeout if timeout is None else timeout, limit)
        finally:
            if worker.alive:
                lock.release()
            else:
                self._workers.pop(worker, None)

    def _idle_worker(self) -> tuple[Worker, threading.Lock]:
        """The oldest worker that is free, so that goals run in turn share tables and globals."""
        for worker, lock in self._workers.copy().items():
            if lock.acquire(blocking=False):
                return worker, lock
        worker, lock = Worker(self.module), threading.Lock()
        lock.acquire()
        self._workers[worker] = lock
        return worker, lock


def _free(module: str, workers: dict[Worker, threading.Lock], process: int) -> None:
    if os.getpid() == process:
        for worker in workers.copy():
            worker.stop()
        runtime().command(f"free({to_prolog(module)})")


def _log_warnings(warnings: Sequence[Term]) -> None:
    log = logging.getLogger("pylearn")
    for warning in warnings[:_SHOWN_WARNINGS]:
        file, line, text = warning.args
        log.warning("%s: warning: %s", f"{file}:{line}" if type(line) is int else file, text)
    if len(warnings) > _SHOWN_WARNINGS:
        log.warning("... and %d more warnings", len(warnings) - _SHOWN_WARNINGS)


@contextmanager
def open_kb(setting: KnowledgeBase | StrPath | None) -> Iterator[KnowledgeBase]:
    """The knowledge base that a learner's setting names. One that was open stays open."""
    if isinstance(setting, KnowledgeBase):
        yield setting
    else:
        with KnowledgeBase(*([] if setting is None else [setting])) as kb:
            yield kb


def read_clauses(
    path: StrPath, ops: Iterable[tuple[int, str, str]] = (), exact: bool = False
) -> list[tuple[Any, int]]:
    """Read a file of Prolog terms as data, each with its line. `exact` makes decimals Fractions."""
    options = [
        Term("text", source(read_text(path), os.fspath(path))),
        Term("ops", [Term("op", *op) for op in ops]),
        Term("exact", exact),
    ]
    with KnowledgeBase(timeout=math.inf) as kb:
        clauses = kb.call("engine/reading:file_clauses", os.fspath(path), options)
    return [clause.args for clause in clauses]
