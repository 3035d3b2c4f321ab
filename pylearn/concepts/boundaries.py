"""The boundaries of a version space, as they stood after each example."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pylearn.concepts.conditions import Conjunction
from pylearn.concepts.examples import Examples
from pylearn.render.graph import Graph


@dataclass(frozen=True)
class Boundaries:
    attributes: Sequence[str]
    specific: Conjunction | None  # None before the first positive example: it covers nothing
    general: list[Conjunction]
    cut_short: bool  # whether G may have more members than `general` lists
    members: int | float | None  # infinite if S bounds a number; None if they were not counted

    def size_text(self) -> str:
        if self.members is None:
            return "members not counted"
        if isinstance(self.members, float):
            return "infinitely many members"
        if self.members.bit_length() > 200:
            return f"at least 2^{self.members.bit_length() - 1} members"
        return f"{self.members:,} member{'s' * (self.members != 1)}"

    def _specific_text(self) -> str:
        return "nothing" if self.specific is None else self.specific.vector(self.attributes)

    def _general_texts(self) -> list[str]:
        texts = [member.vector(self.attributes) for member in self.general]
        mark = [f"… cut short after {len(texts):,}: G may have more members"]
        return texts + mark * self.cut_short or ["nothing that the values seen can express"]

    def __str__(self) -> str:
        return f"S: {self._specific_text()}\nG: " + "\n   ".join(self._general_texts())

    def to_graph(self) -> Graph:
        graph = Graph(f"Version space: {self.size_text()}")
        specific = graph.add_node(self._specific_text(), "positive", "S")
        for position, text in enumerate(self._general_texts()):
            general = graph.add_node(
                text, "plain" if position < len(self.general) else "muted", "G"
            )
            graph.add_edge(general, specific)
        return graph


@dataclass(frozen=True)
class Step:
    row: int
    positive: bool
    boundaries: Boundaries

    def __str__(self) -> str:
        heading = f"row {self.row} {'+' if self.positive else '-'}  {self.boundaries.size_text()}"
        return "\n  ".join([heading, *str(self.boundaries).splitlines()])


class Trace(Sequence[Step]):
    """One step for each example, worked out when it is read.

    `after(position)` gives the boundaries after that example, and where they next change.
    """

    def __init__(self, examples: Examples, after: Callable[[int], tuple[Boundaries, int]]) -> None:
        self._examples = examples
        self._after = after
        self._latest: tuple[range, Boundaries] | None = None

    def __len__(self) -> int:
        return len(self._examples)

    def __getitem__(self, index: Any) -> Any:
        position = range(len(self))[index]
        if isinstance(position, range):
            return [self[each] for each in position]
        if not self._latest or position not in self._latest[0]:
            boundaries, change = self._after(position)
            self._latest = range(position, change), boundaries
        row, positive = self._examples.table.ids[position], self._examples.positive[position]
        return Step(int(row), bool(positive), self._latest[1])
