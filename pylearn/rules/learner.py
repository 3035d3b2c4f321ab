"""RuleLearner: first-order rules from relations, scenes or a table."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from pylearn.data.tasks import Background
from pylearn.engine import KnowledgeBase, Term
from pylearn.errors import InputError, NoSolutionError, NotFittedError, TimeLimitError
from pylearn.files import StrPath
from pylearn.model import CheckReport, Mistake, Model
from pylearn.render.graph import Graph
from pylearn.rules.examples import contradictions
from pylearn.rules.prolog import Prolog
from pylearn.rules.rule import Rule
from pylearn.rules.sources import Source, kind_of, read_any, source_class
from pylearn.rules.training import Outcome, search_task

if TYPE_CHECKING:
    from pylearn.data.options import ReadOptions
    from pylearn.engine.proofs import Proof

_BIAS_SETTINGS = ("max_body", "max_vars", "max_clauses", "recursion")


class Counts(NamedTuple):
    """How a theory does on its training examples, by plain resolution."""

    true_positives: int
    false_negatives: int
    false_positives: int
    true_negatives: int


class RuleLearner(Model):
    """Learns the clauses that give the shortest description of the examples.

    `max_body`, `max_vars`, `max_clauses` and `recursion` override a task's bias. `effort` scales
    the work that the search may do, and `max_inferences` bounds one call to a background rule.
    `kb` is a background, open or as a path, that
    replaces the task's, `positive` picks a table's class,
    and `closed_world` takes whatever is not a positive example as negative.
    """

    method = "rules"

    rules_: list[Rule]
    counts_: Counts
    notes_: list[str]

    def __init__(
        self,
        *,
        kb: StrPath | KnowledgeBase | None = None,
        positive: Any = None,
        closed_world: bool = False,
        max_body: int | None = None,
        max_vars: int | None = None,
        max_clauses: int | None = None,
        recursion: bool | None = None,
        effort: float = 1.0,
        max_inferences: int = 2_000_000,
        timeout: float | None = None,
    ) -> None:
        self.kb = kb
        self.positive = positive
        self.closed_world = closed_world
        self.max_body = max_body
        self.max_vars = max_vars
        self.max_clauses = max_clauses
        self.recursion = recursion
        self.effort = effort
        self.max_inferences = max_inferences
        self.timeout = timeout

    @classmethod
    def read_examples(cls, path: StrPath, options: ReadOptions) -> tuple[Any, Any]:
        return read_any(path, options)

    def read_inputs(
        self, path: StrPath, options: ReadOptions, *, labelled: bool = False
    ) -> tuple[Any, Any]:
        return self._fitted().read(path, options, labelled, self.kb)

    def validate_settings(self) -> None:
        for name in ("max_body", "max_vars", "max_clauses", "max_inferences", "effort", "timeout"):
            value, whole = getattr(self, name), name.startswith("max_")
            optional = name not in ("max_inferences", "effort")
            number = type(value) is int if whole else type(value) in (int, float)
            if not (number and value > 0) and not (optional and value is None):
                kind = "whole number" if whole else "number"
                raise InputError(f"{name} is {value!r}. Give a {kind} above 0.")
        if self.recursion not in (None, True, False) or self.closed_world not in (True, False):
            raise InputError("recursion and closed_world must be true or false.")

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from a task, scenes or a table. The same input gives the same theory."""
        self.validate_settings()
        if kind_of(X) != "rows" and self.positive not in (None, "pos"):
            raise InputError("--positive is for tables; here pos marks the concept. Leave it out.")
        source = source_class(kind_of(X)).of(X, y, self.positive)
        task, ids, descriptions = source.view(X, self.kb)
        truths = _truths(source, y, len(task))
        given = {name: getattr(self, name) for name in _BIAS_SETTINGS}
        bias = replace(task.bias, **{name: v for name, v in given.items() if v is not None})
        prolog = Prolog(task.background.kb, self.max_inferences, self.timeout)
        outcome = search_task(
            replace(task, bias=bias), truths, prolog, self.closed_world, self.effort
        )
        conflicts = contradictions(ids, descriptions, truths)
        if not outcome.rules:
            raise _no_theory(outcome, conflicts)
        self.rules_, self.counts_ = self._checked(outcome, task.background)
        self.notes_ = outcome.notes + ([_contradiction_text(conflicts)] if conflicts else [])
        self.trace_, self.stopped_, self._source = outcome.trace, outcome.stopped, source
        if outcome.stopped == "interrupt":
            raise KeyboardInterrupt
        return self

    def _checked(self, outcome: Outcome, background: Background) -> tuple[list[Rule], Counts]:
        """Run the theory by plain resolution, and count what it and each of its rules prove."""
        proved = self._proving(outcome.rules, background, outcome.positives + outcome.negatives)
        right, wrong = proved[: len(outcome.positives)], proved[len(outcome.positives) :]
        rules = [
            replace(
                rule, positives=sum(n in p for p in right), negatives=sum(n in p for p in wrong)
            )
            for n, rule in enumerate(outcome.rules, 1)
        ]
        rules.sort(key=lambda rule: (rule.is_recursive, -rule.positives, str(rule)))
        missed, rejected = right.count([]), wrong.count([])
        return rules, Counts(len(right) - missed, missed, len(wrong) - rejected, rejected)

    def _proving(
        self, rules: Sequence[Rule], background: Background, atoms: Sequence[Term]
    ) -> list[list[int]]:
        """For each atom, the numbers of the rules that prove it."""
        prolog = Prolog(background.kb, self.max_inferences)
        clauses = [rule.term for rule in rules]
        prolog.in_background("theory:vet_theory", clauses)
        return prolog.in_background("theory:proving_clauses", self.max_inferences, clauses, atoms)

    def predict(self, X: Any) -> list[Any]:
        """For each example "pos" or "neg", or one of a table's own classes."""
        task = self._fitted().view(X, self.kb).task
        proved = self._proving(self.rules_, task.background, task.atoms)
        return [self._source.labels[bool(numbers)] for numbers in proved]

    def expected(self, y: Any) -> list[Any]:
        return [self._fitted().labels[truth] for truth in self._source.truths(y)]

    def score(self, X: Any, y: Any) -> float:
        """The share of the examples that are classified rightly."""
        report = self.check(X, y)
        return 1 - len(report.wrong) / report.total

    def check(self, X: Any, y: Any) -> CheckReport:
        task, ids, descriptions = self._fitted().view(X, self.kb)
        truths, labels = _truths(self._source, y, len(task)), list(map(str, self._source.labels))
        proved = self._proving(self.rules_, task.background, task.atoms)
        wrong = [
            Mistake(name, labels[truth], labels[not truth])
            for name, truth, numbers in zip(ids, truths, proved, strict=True)
            if truth != bool(numbers)
        ]
        return CheckReport(len(task), wrong, contradictions(ids, descriptions, truths))

    def explain(self, X: Any) -> list[Proof]:
        """For each example, its proof, or the conditions of each rule that fail."""
        from pylearn.rules.explanation import explanations

        task = self._fitted().view(X, self.kb).task
        self._proving(self.rules_, task.background, task.atoms)  # names a goal that would loop
        return explanations(self.rules_, task)

    def size(self) -> int:
        return sum(rule.size for rule in self.rules_)

    def summary(self) -> dict[str, Any]:
        return super().summary() | {"counts": self.counts_._asdict(), "notes": self.notes_}

    def to_text(self) -> str:
        lines = self._fitted().legend(self.rules_)
        lines += [f"% {r.positives} positive, {r.negatives} negative\n{r}" for r in self.rules_]
        found, missed, wrong, rejected = self.counts_
        lines.append(
            f"\n% Checked by resolution: proves {found} of {found + missed} positive examples "
            f"and {wrong} of {wrong + rejected} negative."
        )
        if self.stopped_:
            lines.append(f"% Stopped early ({self.stopped_}): this is the best theory so far.")
        return "\n".join(lines)

    def to_prolog(self, name: str | None = None) -> str:
        program = self._fitted().export(self.rules_, name)
        return program if program.isascii() else f":- encoding(utf8).\n{program}"

    def to_graph(self) -> Graph:
        """The target, with a branch for each rule."""
        graph = Graph()
        root = graph.add_node(self.rules_[0].head.name, "positive")
        for rule in self.rules_:
            head, *body = rule.texts()
            node = graph.add_node("\n".join((f"{head} if", *body)) if body else head, "test")
            graph.add_edge(root, node, f"{rule.positives} pos, {rule.negatives} neg")
        return graph

    def to_state(self) -> dict[str, Any]:
        """The `kb` setting is left out, so that a model file never names a program to run."""
        settings = self.get_params() | {"kb": None}
        settings["positive"] = None if self.positive is None else str(self.positive)
        settings["timeout"] = None if self.timeout == math.inf else self.timeout
        return {
            "settings": settings,
            "data": self._fitted().kind,
            "source": self._source.to_state(),
            "rules": [rule.to_state() for rule in self.rules_],
            "counts": self.counts_._asdict(),
            "notes": self.notes_,
            "stopped": self.stopped_,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        model = cls(**state["settings"] | {"kb": None})
        model.validate_settings()
        model._source = source_class(state["data"]).from_state(state["source"])
        model.rules_ = list(map(Rule.from_state, state["rules"]))
        if not model.rules_ or state["stopped"] not in (None, "timeout", "interrupt"):
            raise ValueError("it has no rules, or no proper mark of how its search ended")
        model.counts_ = Counts(**{name: int(count) for name, count in state["counts"].items()})
        model.notes_, model.stopped_, model.trace_ = list(state["notes"]), state["stopped"], []
        return model

    def _fitted(self) -> Source:
        if not hasattr(self, "_source"):
            raise NotFittedError("this RuleLearner is not fitted yet. Call fit first.")
        return self._source


def _truths(source: Source, y: Any, count: int) -> list[bool]:
    truths = source.truths(y)
    if len(truths) != count:
        raise InputError(f"X has {count} examples and y has {len(truths)}. Give each one label.")
    return truths


def _no_theory(outcome: Outcome, conflicts: list[list[Any]]) -> BaseException:
    """Why there are no rules: time, the examples or the language."""
    if outcome.stopped == "interrupt":
        return KeyboardInterrupt()
    if outcome.stopped:
        return TimeLimitError("the time limit ran out before any rule was found. Raise --timeout.")
    if conflicts:
        message = f"no rules fit: {_contradiction_text(conflicts)}. Correct their labels."
        return NoSolutionError(message, conflict=[name for group in conflicts for name in group])
    return NoSolutionError(
        "no rules fit: the examples are consistent, but the language is too narrow to tell the "
        "positives from the negatives. Add background predicates, loosen the bias, or raise effort."
        + "".join(f" ({note})" for note in outcome.notes)
    )


def _contradiction_text(conflicts: list[list[Any]]) -> str:
    shown = "; ".join(" and ".join(map(str, group[:4])) for group in conflicts[:3])
    more = f"; and {len(conflicts) - 3} more" if len(conflicts) > 3 else ""
    return f"the examples contradict each other, being both positive and negative: {shown}{more}"
