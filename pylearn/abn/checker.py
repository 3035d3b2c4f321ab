"""Python's side of prolog/pylearn/abn/session.pl: the statements, and the checks made on them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple

from pylearn.abn.deadline import check_time
from pylearn.abn.join_tree import JoinTree
from pylearn.abn.linear import Rational
from pylearn.abn.results import Statement
from pylearn.engine import KnowledgeBase, String

# [pattern, joint, given]: two tables, whose bit q is set if quantum q of the pattern is in them.
Question = Sequence[int]
Stakes = list[tuple[int, Rational]]  # statements' numbers, each with its multiplier
LOW, HIGH = 1, -1  # the sides of an interval, as the signs of what is minimised


class Stated(NamedTuple):
    atoms: list[str]
    low: Rational
    high: Rational
    line: int


class Claim(NamedTuple):
    """That a distribution is extreme for a goal, because of stakes or of its evident bound."""

    goal: int
    reason: Stakes | Literal["evident"]


class Witness(NamedTuple):
    weights: list[int]
    claims: list[Claim]


class Source:
    """The text of a network, as Prolog has read it."""

    def __init__(self, text: str, file: str) -> None:
        self.file = file
        self._kb = KnowledgeBase(timeout=math.inf)
        self.declared: list[list[str]]
        stated, self.declared = self.call("load_statements", file, String(text))
        self.stated = [Stated(*statement) for statement in stated]
        self.scopes = self.declared + [statement.atoms for statement in self.stated]

    def call(self, step: str, *arguments: Any) -> Any:
        return self._kb.call(
            f"abn/session:{step}", self._kb.module, *arguments, timeout=check_time()
        )

    def describe(self, formulas: Sequence[str]) -> list[tuple[str, list[str]]]:
        """The standard spelling and the atoms of each formula."""
        return self._kb.call("abn/session:describe_formulas", list(map(String, formulas)))

    @cached_property
    def formulas(self) -> list[str]:
        return self.call("stated_formulas")

    def statements(self, numbers: Sequence[int]) -> list[Statement]:
        clauses = self.call("stated_clauses", numbers)
        return [
            Statement(clause, self.file, self.stated[number].line)
            for number, clause in zip(numbers, clauses, strict=True)
        ]


@dataclass
class Checker:
    """The statements on one join tree. Making a checker ends the last one that had its slot."""

    source: Source
    tree: JoinTree
    slot: Literal["own", "widened"]

    def __post_init__(self) -> None:
        patterns = [
            [pattern.parent, pattern.separator, pattern.atoms[len(pattern.separator) :]]
            for pattern in self.tree.patterns[1:]
        ]
        homes = [self.tree.home(statement.atoms) for statement in self.source.stated]
        self.stated_questions: list[Question] = self._call("place_statements", patterns, homes)

    def _call(self, step: str, *arguments: Any) -> Any:
        return self.source.call(step, self.slot, *arguments)

    def questions(self, described: Sequence[tuple[str, list[str]]]) -> list[Question]:
        texts = [String(text) for text, _ in described]
        return self._call("place_formulas", texts, [self.tree.home(a) for _, a in described])

    def allows(self, weights: list[int], waived: Iterable[int]) -> bool:
        """Whether `weights` is a distribution that meets every statement not `waived`."""
        bits = sum(1 << statement for statement in waived)
        return self._call("check_weights", weights, bits) == "accepted"

    def measure(self, weights: list[int], question: Question) -> Rational | None:
        """The question's probability, if `weights` is allowed and gives its evidence weight."""
        value = self._call("measure", weights, question)
        return None if isinstance(value, str) else value

    def proves(self, stakes: Stakes, question: Question, side: int, bound: Rational) -> bool:
        return self._call("check_proof", stakes, question, side, bound) == "accepted"

    def refutes(self, stakes: Stakes) -> bool:
        return self._call("check_refutation", stakes) == "accepted"

    def set_goals(self, questions: Sequence[Question]) -> list[float]:
        """Roughly, each question's low and high bounds that are evident from single statements."""
        return self._call("set_goals", questions)

    def confirm(self, witnesses: Sequence[Witness]) -> dict[int, Rational]:
        """The goal of each claim that is right, with its tightest bound."""
        plain = [(weights, list(map(tuple, claims))) for weights, claims in witnesses]
        confirmed = self._call("confirm", plain)
        return {goal: Fraction(*bound) for goal, *bound in confirmed}
