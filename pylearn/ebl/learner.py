"""Rules from the proofs of examples. The logic is in prolog/pylearn/ebl."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from pylearn.engine import KnowledgeBase, String
from pylearn.engine.proofs import Goal, Proof, goal_texts
from pylearn.errors import NotFittedError
from pylearn.files import StrPath
from pylearn.render.graph import Drawable, Graph

Operational = str | Iterable[str] | None


@dataclass(frozen=True)
class Rule:
    """A learned clause. `clauses` has the file and line of each clause that it unfolds."""

    text: str
    clauses: tuple[tuple[str, int], ...] = field(repr=False, compare=False)
    _term: String = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Explanation:
    """What one example taught. If it failed, `proof` is false and `rule` says when it fails."""

    proof: Proof
    general_proof: Proof | None
    rule: Rule
    text: str

    @classmethod
    def from_report(cls, report: Sequence[Any]) -> Self:
        term, specific, general, rule, places, text = report
        general_proof = None if general == "none" else Proof.from_report(general)
        learned = Rule(str(rule), tuple(map(tuple, places)), term)
        return cls(Proof.from_report(specific), general_proof, learned, str(text))

    def __str__(self) -> str:
        return self.text

    __repr__ = __str__

    def to_json(self) -> dict[str, Any]:
        return {
            "proof": self.proof.to_json(),
            "general_proof": self.general_proof and self.general_proof.to_json(),
            "rule": self.rule.text,
        }


class ExplanationLearner(Drawable):
    """Learns sound rules from goals that a theory proves, and conditions from those that fail.

    `operational` lists the predicates that stay in the rules, as "name/arity". With None they are
    the theory's `operational/1` facts or, without any, the predicates made only of facts.
    `deepening` goes straight to iterative deepening, which is otherwise tried when a proof is long
    in coming. `timeout` replaces the knowledge base's limit on one call to `fit`.
    """

    def __init__(
        self,
        kb: KnowledgeBase | StrPath,
        operational: Operational = None,
        *,
        deepening: bool = False,
        timeout: float | None = None,
    ) -> None:
        self.kb = kb
        self.operational = operational
        self.deepening = deepening
        self.timeout = timeout

    def fit(self, goals: Goal | Iterable[Goal]) -> Self:
        """Learn from each goal, and forget what was learned before."""
        self._theory = self.kb if isinstance(self.kb, KnowledgeBase) else KnowledgeBase(self.kb)
        self.explanations_: list[Explanation] = []
        self._general: list[Explanation] = []
        self._standing: tuple[int, list[int]] = 0, []  # how many were reviewed, and which stood
        return self.partial_fit(goals)

    def partial_fit(self, goals: Goal | Iterable[Goal]) -> Self:
        """Learn from more goals."""
        if not hasattr(self, "explanations_"):
            return self.fit(goals)
        operational = operational_texts(self._theory, self.operational)
        search = "deepening" if self.deepening else "either"
        reports = self._call("lessons", self._theory.module, goal_texts(goals), operational, search)
        self.explanations_ += map(Explanation.from_report, reports)
        self._review()
        return self

    @property
    def rules_(self) -> list[Rule]:
        """The rules that the theory still supports, without duplicate or subsumed ones."""
        return self._kept(holding=True)

    @property
    def failures_(self) -> list[Rule]:
        """Likewise the conditions for failure, each a clause for `fails(Goal)`."""
        return self._kept(holding=False)

    @property
    def withdrawn_(self) -> list[Rule]:
        """The rules and conditions that rest on clauses which have changed since."""
        standing = self._review()
        lost = (each.rule for n, each in enumerate(self.explanations_) if n not in standing)
        return list(dict.fromkeys(lost))

    def to_prolog(self) -> str:
        return "".join(f"{rule}\n" for rule in self.rules_)

    def to_text(self) -> str:
        parts = list(map(str, self.explanations_))
        if len(parts) > 1 and (rules := self.to_prolog()):
            parts.append(f"Rule set:\n{rules.rstrip()}")
        return "\n\n".join(parts)

    def to_json(self) -> dict[str, Any]:
        return {
            "examples": [explanation.to_json() for explanation in self.explanations_],
            "rules": list(map(str, self.rules_)),
            "failures": list(map(str, self.failures_)),
        }

    def to_graph(self) -> Graph:
        graph = Graph()
        for number, each in enumerate(self.explanations_, 1):
            each.proof.draw_on(graph, f"Example {number}")
            if each.general_proof is not None:
                each.general_proof.draw_on(graph, f"General proof {number}")
            graph.add_node(each.rule.text, "test", f"Rule {number}")
        return graph

    def _kept(self, holding: bool) -> list[Rule]:
        self._review()
        return [each.rule for each in self._general if each.proof.holds == holding]

    def _review(self) -> set[int]:
        """Ask which rules still stand. A closed knowledge base cannot change its last answer."""
        if not hasattr(self, "explanations_"):
            raise NotFittedError("this learner has no rules yet. Call fit first.")
        if not self._theory.closed:
            terms = [each.rule._term for each in self.explanations_]
            standing = self._call("standing_numbers", terms)
            if (len(terms), standing) != self._standing:
                general = self._call("general_numbers", [terms[n] for n in standing])
                self._general = [self.explanations_[standing[n]] for n in general]
                self._standing = len(terms), standing
        return set(self._standing[1])

    def _call(self, step: str, *arguments: Any) -> Any:
        return self._theory.call(f"ebl/api:{step}", *arguments, timeout=self.timeout)


def operational_texts(kb: KnowledgeBase, operational: Operational) -> str | list[String]:
    """The setting as Prolog takes it. A name that is not defined may be misspelt: say so."""
    if operational is None:
        return "default"
    texts = [text for text in goal_texts(operational) if text != "none"]
    for text in kb.call("ebl/api:undefined_operational", kb.module, texts):
        logging.getLogger("pylearn").warning("warning: operational %s has no clauses.", text)
    return texts
