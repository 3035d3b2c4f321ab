"""Prolog text on its way in."""

from __future__ import annotations

import re
from itertools import accumulate

from pylearn.engine.terms import MAX_NESTING, String
from pylearn.errors import InputError

_STEPS = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)


def source(text: str, name: str | None = None) -> String:
    """`text` without its byte order mark, once it is known not to be nested too deeply."""
    clauses = text.split(".\n") if len(text) > MAX_NESTING else []
    for position, clause in enumerate(clauses):
        if len(clause) > MAX_NESTING and _depth(clause) > MAX_NESTING:
            line = 1 + sum(earlier.count("\n") + 1 for earlier in clauses[:position])
            message = f"brackets nest over {MAX_NESTING:,} deep. Use a list, or several facts."
            raise InputError(message, file=name, line=line)
    return String(text.removeprefix("\ufeff"))


def _depth(clause: str) -> int:
    return max(accumulate(map(_STEPS.__getitem__, re.findall(r"[][(){}]", clause))), default=0)
