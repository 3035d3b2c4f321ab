"""A time limit on one answer, which the solver's loops look at between their steps."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pylearn.errors import TimeLimitError

_limit: ContextVar[tuple[float, float | None]] = ContextVar("limit", default=(0, None))


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    token = _limit.set((time.monotonic(), seconds))
    try:
        yield
    finally:
        _limit.reset(token)


def check_time() -> None:
    start, seconds = _limit.get()
    if seconds is not None and time.monotonic() - start > seconds:
        raise TimeLimitError(
            f"the time limit of {seconds:g} s ran out, so the answer is not known. "
            "Raise the timeout, or use narrower patterns."
        )
