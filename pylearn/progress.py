"""How long work reports its progress. The library is silent; the CLI installs a display."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Advance = Callable[[float], None]
Display = Callable[[str, float | None], AbstractContextManager[Advance]]

display: ContextVar[Display | None] = ContextVar("display", default=None)


@contextmanager
def progress(description: str, total: float | None = None) -> Iterator[Advance]:
    """Announce a piece of work, and yield a function to call with each amount done."""
    show = display.get()
    if show is None:
        yield lambda amount: None
    else:
        with show(description, total) as advance:
            yield advance
