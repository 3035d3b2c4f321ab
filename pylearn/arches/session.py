"""The Prolog side of a learner: prolog/pylearn/arches/session.pl, and scenes indexed there."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from pylearn.arches.results import Explanation, Fact, Link, Step
from pylearn.data.scenes import Scenes
from pylearn.engine import KnowledgeBase, String, Term
from pylearn.errors import LimitError, NoSolutionError
from pylearn.progress import progress

NO_MODEL = "none"  # until the first positive; after it, a model is a Term


class Session:
    """Options and examples, held in Prolog. `rules` has the author's update rules, if any."""

    def __init__(
        self, style: str, budget: int, statements: list[Term], rules: KnowledgeBase | None = None
    ) -> None:
        self._kb = KnowledgeBase(timeout=math.inf)
        self._rules = rules or self._kb
        self._call("configure", style, budget, self._rules.module, statements)

    def remember(self, scenes: Scenes, labels: Sequence[str]) -> None:
        """Add examples that the model already fits."""
        done = 0
        for batch in scenes.batches():
            self._call("remember", labels[done : done + len(batch)], batch)
            done += len(batch)

    def learn(
        self, model: Any, name: str, text: str, label: str, seconds: float
    ) -> tuple[Any, Step]:
        """The model that fits one more scene, and how it came about."""
        result = self._call("learn", model, label, Term("-", name, String(text)), timeout=seconds)
        if result.name == "conflict":
            message, positives, negatives = result.args
            raise NoSolutionError(str(message), conflict=positives + negatives)
        model, worded = result.args
        match, *lines, whole = worded.args
        differences, rules, shown = map(_plain, lines)
        return model, Step(name, label, _match(match), differences, rules, shown, str(whole))

    def describe(self, model: Any) -> tuple[list[Link], str, list[Term]]:
        """The model's links, its text, and the ranged shapes that an index needs for it."""
        links, lines, ranged = self._call("links", model).args
        return [_link(*link.args) for link in links], "\n".join(lines), ranged

    def program(self, model: Any, name: str) -> tuple[str, str]:
        """The concept's clause, and a whole program that holds it."""
        clause, program = _plain(self._call("program", model, name).args)
        return clause.rstrip(), program

    def explain(self, model: Any, scenes: Scenes) -> list[Explanation]:
        results = [one for batch in scenes.batches() for one in self._call("explain", model, batch)]
        return [
            _explanation(name, *result.args)
            for name, result in zip(scenes.ids, results, strict=True)
        ]

    def store(self, scenes: Scenes, ranged: list[Term]) -> None:
        """Index scenes for `classify`."""
        stored = 0
        with progress("Indexing scenes", len(scenes)) as advance:
            for batch in scenes.batches():
                stored = self._call("store", ranged, stored, batch)
                advance(len(batch))

    def classify(self, model: Any, style: str, budget: int, names: Sequence[str]) -> list[str]:
        """A label for each stored scene."""
        if model == NO_MODEL:
            return ["neg"] * len(names)
        signs = self._call("classify", style, budget, model)
        if signs.endswith("?"):
            raise LimitError(
                f"matching scene {names[len(signs) - 1]} used its budget of {budget:,} "
                "inferences, so its class is not known. Raise the setting budget."
            )
        return ["pos" if sign == "+" else "neg" for sign in signs]

    def _call(self, step: str, *arguments: Any, timeout: float | None = None) -> Any:
        return self._kb.call(f"arches/session:{step}", self._kb.module, *arguments, timeout=timeout)


def run_program(program: str, scenes: Scenes) -> list[str]:
    """The labels that an exported `concept/1` gives, by plain resolution."""
    with KnowledgeBase(text=program) as kb:
        return [
            label
            for batch in scenes.batches()
            for label in kb.call("arches/session:run_export", kb.module, batch)
        ]


def read_saved(model: str, statements: str) -> tuple[Any, list[Term]]:
    """A model and its background from their text, which is read as data."""
    with KnowledgeBase() as kb:
        result = kb.call("arches/session:read_saved", String(model), String(statements))
    if result == "damaged":
        raise ValueError("its description cannot be read")
    return result.args


def _plain(texts: Sequence[str]) -> list[str]:
    return list(map(str, texts))


def _match(pairs: list[Term]) -> dict[str, Any]:
    return dict(pair.args for pair in pairs)


def _link(status: Any, text: str, alternatives: list[list[Term]]) -> Link:
    facts = [[_fact(*fact.args) for fact in alternative] for alternative in alternatives]
    return Link(status, str(text), facts)


def _fact(relation: str, parts: list[str], values: list[str], symmetric: str) -> Fact:
    return Fact(relation, parts, _plain(values), symmetric == "true")


def _explanation(name: str, verdict: Term, text: str) -> Explanation:
    label, match, reasons = verdict.args
    return Explanation(name, label, _match(match), _plain(reasons), str(text))
