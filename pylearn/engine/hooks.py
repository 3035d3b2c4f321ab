"""Where the command line changes what the engine does."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pylearn.engine.installation import Installation

# Called when there is no SWI-Prolog. The library never downloads one.
when_missing: ContextVar[Callable[[], Installation] | None] = ContextVar("missing", default=None)

# The Prolog stream that knowledge bases print to, chosen when Prolog starts.
printed_to: ContextVar[str] = ContextVar("printed_to", default="user_output")
