"""The Arches learner. It feeds examples to Prolog one at a time, and keeps the model."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal, Self

from pylearn.arches.drawing import network
from pylearn.arches.results import Explanation, Link, Step
from pylearn.arches.session import NO_MODEL, Session, read_saved, run_program
from pylearn.data.scenes import Scenes, as_scenes, merged, read_labelled_scenes, read_scenes
from pylearn.engine import KnowledgeBase, Term, open_kb, to_prolog
from pylearn.errors import InputError, LimitError, NotFittedError, TimeLimitError
from pylearn.model import CheckReport, Mistake, Model, Stop, deadline_after
from pylearn.progress import progress

if TYPE_CHECKING:
    from pylearn.data.options import ReadOptions
    from pylearn.files import StrPath
    from pylearn.render.graph import Graph

STYLES = ("radical", "cautious")
_STOPS: dict[type, Stop] = {TimeLimitError: "timeout", KeyboardInterrupt: "interrupt"}


class Arches(Model):
    """Learns one description of a structure from positive scenes and near misses.

    Args:
        style: "radical" blames every difference of a near miss; "cautious", at least one.
        kb: A knowledge base, or its path, with kind_of/2, symmetric/1 or update_rule/4.
        budget: The inferences that one match, or one complete search, may take.
        timeout: Seconds for one `fit`, after which the model so far is kept.

    `X` is what `read_scenes` gives, or a list of networkx graphs or of lists of facts.
    """

    method = "arches"
    trace_: list[Step]

    def __init__(
        self,
        style: Literal["radical", "cautious"] = "radical",
        kb: KnowledgeBase | StrPath | None = None,
        budget: int = 50_000_000,
        timeout: float | None = None,
    ) -> None:
        self.style = style
        self.kb = kb
        self.budget = budget
        self.timeout = timeout

    def validate_settings(self) -> None:
        if self.style not in STYLES:
            raise InputError(f"style is {self.style!r}. Choose {' or '.join(STYLES)}.")
        if not isinstance(self.budget, Real) or not 1 <= float(self.budget) < 2**62:
            raise InputError(f"budget is {self.budget!r}. Give a number such as 50000000.")
        if not isinstance(self.timeout, Real | None) or (self.timeout or 0) < 0:
            raise InputError(f"timeout is {self.timeout!r}. Give a number of seconds, or None.")

    @classmethod
    def read_examples(cls, path: StrPath, options: ReadOptions) -> tuple[Scenes, list[str]]:
        return read_labelled_scenes(path, options)

    def read_inputs(
        self, path: StrPath, options: ReadOptions, *, labelled: bool = False
    ) -> tuple[Scenes, list[str] | None]:
        if labelled:
            return read_labelled_scenes(path, options)
        return read_scenes(path, encoding=options.encoding)[0], None

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from the scenes in order. Those whose label is None are left out."""
        self.validate_settings()
        scenes, labels = _labelled(as_scenes(X), y)
        if "pos" not in labels:
            raise InputError("there is no positive scene to start from. Label at least one pos.")
        self._start(scenes.statements)
        return self._learn(scenes, labels)

    def partial_fit(self, X: Any, y: Any) -> Self:
        """Learn from more scenes. After an error, the model fits the scenes before that one."""
        self.validate_settings()
        known = vars(self).get("_seen")
        scenes, labels = _labelled(as_scenes(X, len(known or ()) + 1), y)
        if known is None:
            self._start(scenes.statements)
        elif (statements := self._background(scenes)) != known.statements:
            # New kinds or symmetries change what the earlier scenes mean.
            again = type(self)(**self.get_params())
            again._start(statements)
            self.__dict__ = vars(again._learn(known, self._labels))
        return self._learn(scenes, labels)

    def predict(self, X: Any) -> list[str]:
        """A label for each scene. Scenes are indexed on first use, and keep the index."""
        scenes = as_scenes(X)
        return self._indexed(scenes).classify(
            self._model, self._style, int(self.budget), scenes.ids
        )

    def index(self, X: Any) -> Scenes:
        """Index scenes ahead of `predict`. Graphs and lists come back as Scenes, to pass to it."""
        scenes = as_scenes(X)
        self._indexed(scenes)
        return scenes

    def explain(self, X: Any) -> list[Explanation]:
        scenes = as_scenes(X)
        return self._reader(scenes).explain(self._model, scenes)

    def check(self, X: Any, y: Any) -> CheckReport:
        scenes, labels = _labelled(as_scenes(X), y)
        _, program = self._reader(scenes).program(self._model, "concept")
        results = zip(scenes.ids, labels, run_program(program, scenes), strict=True)
        return CheckReport(len(scenes), [Mistake(*row) for row in results if row[1] != row[2]])

    def expected(self, y: Any) -> list[str | None]:
        return [_label(label) for label in y]

    def score(self, X: Any, y: Any) -> float:
        """The share of labelled scenes that are predicted rightly."""
        scenes, labels = _labelled(as_scenes(X), y)
        return sum(map(str.__eq__, self.predict(scenes), labels)) / max(1, len(labels))

    @property
    def links_(self) -> list[Link]:
        """The plain links, then the musts, then the must-nots."""
        return self._description[0]

    @property
    def rules_(self) -> list[str]:  # type: ignore[override]
        return [self._reader().program(self._model, "concept")[0]]

    def size(self) -> int:
        return len(self.links_)

    def to_text(self) -> str:
        return self._description[1]

    def to_prolog(self, name: str | None = None) -> str:
        return self._reader().program(self._model, name or "concept")[1]

    def to_graph(self) -> Graph:
        return network(self.links_)

    def to_state(self) -> dict[str, Any]:
        """The examples are kept, to revise against. The `kb` setting is code, and is not."""
        background = self._background()
        timeout = None if self.timeout == math.inf else self.timeout
        return {
            "settings": {"style": self._style, "budget": int(self.budget), "timeout": timeout},
            "description": to_prolog(self._model),
            "background": to_prolog(background),
            "examples": list(
                map(list, zip(self._seen.ids, self._labels, self._seen.texts, strict=True))
            ),
            "trace": [asdict(step) for step in self.trace_],
            "stopped": self.stopped_,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        settings = state["settings"]
        learner = cls(settings["style"], None, settings["budget"], settings["timeout"])
        learner.validate_settings()
        model, statements = read_saved(state["description"], state["background"])
        learner._start(statements)
        for name, label, text in state["examples"]:
            learner._keep(str(name), _label(label), str(text))
        learner._model, learner.stopped_ = model, state["stopped"]
        learner.trace_ = [Step(**step) for step in state["trace"]]
        return learner

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_session"}

    def _start(self, statements: list[Term]) -> None:
        self._seen = Scenes([], [], merged(statements, _statements_of(self.kb)))
        self._labels: list[str] = []
        self._model: Any = NO_MODEL
        self._style, self._merged_kb = self.style, self.kb
        self.trace_, self.stopped_ = [], None
        self._drop("_session", "_description", "_background_text")

    def _learn(self, scenes: Scenes, labels: Sequence[str]) -> Self:
        deadline = deadline_after(self.timeout)
        self.stopped_ = None
        self._drop("_description")
        try:
            with progress("Learning from scenes", len(scenes)) as advance:
                for name, text, label in zip(scenes.ids, scenes.texts, labels, strict=True):
                    if (seconds := deadline - time.monotonic()) <= 0:
                        raise TimeLimitError("no time was left for a positive. Raise the timeout.")
                    self._model, step = self._session.learn(self._model, name, text, label, seconds)
                    self._keep(name, label, text)
                    self.trace_.append(step)
                    advance(1)
        except (LimitError, KeyboardInterrupt) as stop:
            self._drop("_session")  # it may have taken the example whose result was lost
            if self._model != NO_MODEL:
                self.stopped_ = _STOPS.get(type(stop), "budget")
            if self.stopped_ != "timeout":
                raise
        return self

    def _keep(self, name: str, label: Any, text: str) -> None:
        self._seen.ids.append(name)
        self._seen.texts.append(text)
        self._labels.append(label)

    def _drop(self, *caches: str) -> None:
        for name in caches:
            vars(self).pop(name, None)

    @cached_property
    def _session(self) -> Session:
        rules = self.kb if isinstance(self.kb, KnowledgeBase | None) else KnowledgeBase(self.kb)
        session = Session(self._style, int(self.budget), self._seen.statements, rules)
        session.remember(self._seen, self._labels)
        return session

    @cached_property
    def _description(self) -> tuple[list[Link], str, list[Term]]:
        return self._reader().describe(self._model)

    @cached_property
    def _background_text(self) -> str:
        return to_prolog(self._seen.statements)

    def _background(self, scenes: Scenes | None = None) -> list[Term]:
        """What was known in training, with what these scenes and a new `kb` setting add."""
        if "_seen" not in vars(self):
            raise NotFittedError("this Arches has learned nothing yet. Call fit first.")
        return merged(self._seen.statements, self._added(), scenes.statements if scenes else [])

    def _added(self) -> list[Term]:
        return [] if self.kb == self._merged_kb else _statements_of(self.kb)

    def _reader(self, scenes: Scenes | None = None) -> Session:
        """A session with no examples, to apply the model or to put it into words."""
        background = self._background(scenes)
        return Session(self._style, int(self.budget), background)

    def _indexed(self, scenes: Scenes) -> Session:
        ranged = self._description[2]
        key = self._background_text + to_prolog([self._added(), ranged])
        if key not in scenes.indexes:
            session = self._reader(scenes)
            session.store(scenes, ranged)
            scenes.indexes[key] = session
        return scenes.indexes[key]


def _statements_of(source: KnowledgeBase | StrPath | None) -> list[Term]:
    if source is None:
        return []
    with open_kb(source) as kb:
        return kb.call("arches/links:module_statements", kb.module)


def _label(label: Any) -> str | None:
    if label is None or label in ("pos", "neg"):
        return label and str(label)
    from pylearn.data.values import text_of, truth_of

    if (truth := truth_of(text_of(label))) is None:
        raise InputError(
            f"the label {label!r} is neither pos nor neg. Use those, or True and False."
        )
    return "pos" if truth else "neg"


def _labelled(scenes: Scenes, y: Iterable[Any]) -> tuple[Scenes, list[str]]:
    if not isinstance(y, Iterable) or isinstance(y, str):
        raise InputError("y must be a list with a label, pos or neg, for each scene.")
    labels = [_label(label) for label in y]
    if len(labels) != len(scenes):
        raise InputError(f"there are {len(scenes)} scenes and {len(labels)} labels. Give one each.")
    known = {position: label for position, label in enumerate(labels) if label}
    return scenes if len(known) == len(scenes) else scenes[known], list(known.values())
