"""Why a goal holds, or why it fails. The steps are found in prolog/pylearn/proofs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from pylearn.engine.terms import String, Term
from pylearn.errors import LimitError
from pylearn.render.graph import Drawable, Graph, NodeRole

if TYPE_CHECKING:
    from pylearn.engine.knowledge_base import KnowledgeBase

Goal = str | Term

_COPY = re.compile(r"'\$proof (.*?)'/(\d+)")  # records a predicate's proofs, in one more argument

_ROLES: dict[str, NodeRole] = {
    **dict.fromkeys(("fact", "holds"), "positive"),
    **dict.fromkeys(("builtin", "negation", "table", "caught"), "leaf"),
    **dict.fromkeys(("failed", "missing", "false", "more"), "negative"),
    **dict.fromkeys(("repeat", "again", "mismatch"), "muted"),
}


class Step(NamedTuple):
    """One goal of a proof. The steps that support it follow it, one level deeper."""

    depth: int
    kind: str
    goal: str
    file: str | None = None
    line: int | None = None


@dataclass(frozen=True, repr=False)
class Proof(Drawable):
    """The proof of one answer to a goal or, if it is false, the reasons why the goal fails."""

    goal: str
    holds: bool
    bindings: dict[str, str]
    steps: tuple[Step, ...]
    text: str

    @classmethod
    def from_report(cls, report: Sequence[Any]) -> Self:
        """Read what `steps_report/5` wrote."""
        goal, holds, bindings, rows, text = report
        steps = tuple(Step(depth, kind, str(shown), *place) for depth, kind, shown, *place in rows)
        answer = {name: str(value) for name, value in bindings}
        return cls(str(goal), holds == "true", answer, steps, str(text))

    def __bool__(self) -> bool:
        return self.holds

    def __str__(self) -> str:
        return self.text or self.goal

    __repr__ = __str__

    def to_json(self) -> dict[str, Any]:
        """Steps are a flat list, since JSON readers refuse to nest as deeply as proofs do."""
        steps = [{"parent": parent, **step._asdict()} for parent, step in self._with_parents()]
        return {"goal": self.goal, "holds": self.holds, "bindings": self.bindings, "steps": steps}

    def to_graph(self) -> Graph:
        graph = Graph()
        self.draw_on(graph)
        return graph

    def draw_on(self, graph: Graph, group: str | None = None) -> None:
        first = len(graph.nodes)
        for parent, step in self._with_parents():
            place = f"\n{step.file.rpartition('/')[2]}:{step.line}" if step.file else ""
            node = graph.add_node(step.goal + place, _ROLES.get(step.kind, "plain"), group)
            if parent is not None:
                graph.add_edge(first + parent, node)

    def _with_parents(self) -> Iterator[tuple[int | None, Step]]:
        ancestors: list[int] = []
        for number, step in enumerate(self.steps):
            del ancestors[step.depth :]
            yield (ancestors[-1] if ancestors else None), step
            ancestors.append(number)


def goal_texts(goals: Goal | Iterable[Goal]) -> list[String]:
    """One goal or several, as Prolog will read them."""
    return [String(goal) for goal in ([goals] if isinstance(goals, str | Term) else goals)]


def why_each(
    kb: KnowledgeBase,
    goals: Goal | Iterable[Goal],
    /,
    *,
    limit: int = 1,
    deepening: bool = False,
    timeout: float | None = None,
    **values: Any,
) -> list[Proof]:
    """For each goal, the proofs of its first `limit` answers, or one Proof that is false.

    `deepening` finds one proof by iterative deepening, even where depth-first search loops.
    Other keywords bind variables, as in `KnowledgeBase.query`.
    """
    search = "deepening" if deepening else "depth_first"
    pairs = [Term("-", name, value) for name, value in values.items()]
    arguments = kb.module, goal_texts(goals), pairs, search, limit
    try:
        reports = kb.call("proofs/explain:explanations", *arguments, timeout=timeout)
    except LimitError as error:
        error.message = _COPY.sub(lambda copy: f"{copy[1]}/{int(copy[2]) - 1}", error.message)
        if not deepening:
            error.message += " If the search loops, try iterative deepening (--deepening)."
        raise
    return [Proof.from_report(report) for report in reports]


def why(kb: KnowledgeBase, goal: Goal, /, **options: Any) -> Proof:
    """The proof of the first answer to `goal`, or a false Proof that says why there is none."""
    return why_each(kb, goal, **options)[0]


why_not = why
