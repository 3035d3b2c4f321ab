"""A time limit on one answer, which the solver's loops look at between their steps."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pylearn.errors import TimeLimitError

_limit: ContextVar[tuple[float, float]] = ContextVar("limit", default=(0, math.inf))


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    token = _limit.set((time.monotonic(), seconds))
    try:
        yield
    except TimeLimitError:
        raise TimeLimitError(
            f"the time limit of {seconds:g} s ran out, so the answer is not known. "
            "Raise the timeout, or use narrower patterns."
        ) from None
    finally:
        _limit.reset(token)


def check_time() -> float:
    """The seconds that are left, if any are."""
    start, seconds = _limit.get()
    if (left := start + seconds - time.monotonic()) <= 0:
        raise TimeLimitError("no time is left.")
    return left
