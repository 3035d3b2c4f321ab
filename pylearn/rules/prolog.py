"""The learner's line to Prolog, which carries its background and its limits."""

from __future__ import annotations

import math
import time
from typing import Any

from pylearn.engine import KnowledgeBase
from pylearn.errors import TimeLimitError
from pylearn.model import deadline_after


class Prolog:
    def __init__(
        self, kb: KnowledgeBase, max_inferences: int, timeout: float | None = None
    ) -> None:
        self.kb = kb
        self.max_inferences = max_inferences  # for one call to a background rule
        self._deadline = deadline_after(timeout)

    def call(self, step: str, *arguments: Any) -> Any:
        """Run a predicate in prolog/pylearn/rules/, within the time that is left."""
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise TimeLimitError("the time limit ran out.")
        return self.kb.call(f"rules/{step}", *arguments, timeout=left)

    def in_background(self, step: str, *arguments: Any) -> Any:
        """Run a predicate whose first argument is the background's module."""
        return self.call(step, self.kb.module, *arguments)

    def lift_deadline(self) -> None:
        self._deadline = math.inf
