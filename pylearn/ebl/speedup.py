"""Speed-up learning: a program that answers a theory's usual goals faster."""

from __future__ import annotations

import logging
import math
import os
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self
from uuid import uuid4

from pylearn.ebl.learner import Operational, operational_texts
from pylearn.engine import KnowledgeBase, String, Term, open_kb
from pylearn.engine.proofs import Goal, goal_texts
from pylearn.errors import LimitError
from pylearn.files import StrPath, read_text, write_atomically
from pylearn.progress import progress
from pylearn.render.text import table

DEFAULT_TIMEOUT = 900.0


@dataclass(frozen=True)
class Utility:
    """What was learned for the goals of one predicate. Seconds are for all held-out goals."""

    goal: str
    samples: int
    side_effects: bool
    usable: int = 0  # the samples that raise no error
    held_out: int = 0
    rules_learned: int = 0
    rules_kept: int = 0
    reordered: bool = False
    tabled: tuple[str, ...] = ()
    hits: int = 0
    seconds_before: float = 0.0
    seconds_after: float = 0.0

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> Self:
        goal, samples, *figures = row
        if not figures:
            return cls(str(goal), samples, side_effects=True)
        counts, reordered, tabled, *measured = figures
        fields: list[Any] = [*counts, reordered == "true", tuple(map(str, tabled)), *measured]
        return cls(str(goal), samples, False, *fields)

    @property
    def fallback(self) -> str:
        """What answers the goals that no rule does."""
        if self.side_effects:
            return "the theory, as the goal may have side effects"
        changes = ["clauses reordered"] * self.reordered + [f"{p} tabled" for p in self.tabled]
        return ", ".join(changes) or "the theory"


@dataclass(frozen=True, repr=False)
class FastProgram:
    """Prolog text that defines `learned_once/1`, with what it gained on held-out goals."""

    text: str
    utilities: tuple[Utility, ...]
    learning_seconds: float

    @property
    def hit_rate(self) -> float:
        """The share of held-out goals that a rule answered."""
        return self._total("hits") / (self._total("held_out") or 1)

    @property
    def speedup(self) -> float:
        after = self._total("seconds_after")
        return self._total("seconds_before") / after if after else 1.0

    @property
    def break_even(self) -> int | None:
        """After how many goals the time saved exceeds the time spent learning, if ever."""
        saved = self._total("seconds_before") - self._total("seconds_after")
        return math.ceil(self.learning_seconds * self._total("held_out") / saved) if saved else None

    def save(self, path: StrPath) -> None:
        write_atomically(path, self.text)

    def to_json(self) -> dict[str, Any]:
        return {
            "hit_rate": self.hit_rate,
            "speedup": self.speedup,
            "break_even": self.break_even,
            "learning_seconds": self.learning_seconds,
            "goals": list(map(asdict, self.utilities)),
        }

    def __str__(self) -> str:
        rows = [
            (each.goal, each.samples, f"{each.rules_kept} of {each.rules_learned}", each.fallback)
            for each in self.utilities
        ]
        break_even = "never" if self.break_even is None else f"after {self.break_even:,} goals"
        return (
            f"{table(('Goal', 'Samples', 'Rules kept', 'Fallback'), rows, 'lrl')}\n\n"
            f"On {self._total('held_out'):,} held-out goals: hit rate {self.hit_rate:.0%}, "
            f"speed-up {self.speedup:.1f}x, break-even {break_even}."
        )

    __repr__ = __str__

    def _total(self, figure: str) -> float:
        return sum(getattr(utility, figure) for utility in self.utilities)


def speed_up(
    kb: KnowledgeBase | StrPath,
    goals: StrPath | Iterable[Goal],
    operational: Operational = None,
    *,
    timeout: float = DEFAULT_TIMEOUT,
    on_stop: Callable[[FastProgram], None] | None = None,
) -> FastProgram:
    """Learn from sample goals, given as a list or as the path of a file with one a clause.

    Before a limit or Ctrl-C is raised, `on_stop` gets the best program so far, if it gains time.
    """
    if isinstance(goals, str | os.PathLike):
        source: Any = Term("file", os.fspath(goals), String(read_text(goals)))
    else:
        source = goal_texts(goals)
    with open_kb(kb) as theory:
        start, run = time.perf_counter(), uuid4().hex
        leaves = operational_texts(theory, operational)

        def best_program() -> FastProgram:
            text, rows = theory.call("ebl/api:sped_up", theory.module, run, leaves, timeout=timeout)
            utilities = tuple(map(Utility.from_row, rows))
            return FastProgram(str(text), utilities, time.perf_counter() - start)

        try:
            with progress("Learning and timing rules"):
                arguments = theory.module, run, source, leaves
                theory.call("ebl/api:learn_speed", *arguments, timeout=timeout)
        except (LimitError, KeyboardInterrupt):
            if on_stop and (program := best_program()).break_even is not None:
                on_stop(program)
            raise
        program = best_program()
    for each in program.utilities:
        if (skipped := each.samples - each.usable) and not each.side_effects:
            message = "warning: left out %d samples of %s, which raise errors."
            logging.getLogger("pylearn").warning(message, skipped, each.goal)
    return program
