"""The join tree of a set of patterns, found by triangulating the graph of their atoms."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from pylearn.errors import LimitError
from pylearn.render.graph import Graph
from pylearn.render.text import shorten

MAX_WIDTH = 16  # atoms in one pattern
MAX_QUANTA = 2**20  # in all the patterns together


class TooWideError(LimitError):
    """A pattern has more atoms than an exact answer allows."""

    def __init__(self, atoms: Sequence[str]) -> None:
        super().__init__(
            f"the widest pattern, [{shorten(', '.join(atoms), 400)}], has {len(atoms)} atoms, and "
            f"the limit is {MAX_WIDTH}. Shorten the formulas over these atoms, or drop some of "
            "the statements that tie them together."
        )


@dataclass
class Pattern:
    """A node of the tree. Its atoms begin with its separator, which it shares with its parent."""

    parent: int
    separator: list[str]
    atoms: list[str]


@dataclass
class JoinTree:
    """Patterns, parents first. Pattern 0 is the root, and has no atoms."""

    patterns: list[Pattern] = field(default_factory=lambda: [Pattern(0, [], [])])
    first_pattern: dict[str, int] = field(default_factory=dict)  # of each atom

    @classmethod
    def covering(cls, scopes: Sequence[Sequence[str]]) -> JoinTree:
        """A tree in which each scope, a list of atoms, lies within one pattern."""
        if len(widest := max(scopes, key=len, default=())) > MAX_WIDTH:
            raise TooWideError(widest)
        tree = cls()
        for atom, neighbours in reversed(list(_eliminate(scopes))):
            tree._add(atom, neighbours)
        if (quanta := sum(1 << len(pattern.atoms) for pattern in tree.patterns)) > MAX_QUANTA:
            widest = max((pattern.atoms for pattern in tree.patterns), key=len)
            raise LimitError(
                f"the patterns have {quanta:,} quanta in all, and the limit is {MAX_QUANTA:,}. "
                f"The widest, [{', '.join(widest)}], has {len(widest)} atoms. Use narrower "
                "patterns, or split the network."
            )
        return tree

    def _add(self, atom: str, neighbours: list[str]) -> None:
        home = self.home(neighbours)
        if not neighbours or len(neighbours) < len(self.patterns[home].atoms):
            self.patterns.append(Pattern(home, neighbours, list(neighbours)))
            home = len(self.patterns) - 1
        self.patterns[home].atoms.append(atom)
        self.first_pattern[atom] = home

    def home(self, atoms: Iterable[str]) -> int:
        """The first pattern that has all of `atoms`, given that one does."""
        return max(map(self.first_pattern.__getitem__, atoms), default=0)

    def covers(self, atoms: Sequence[str]) -> bool:
        """Whether some pattern has all of `atoms`."""
        known = all(atom in self.first_pattern for atom in atoms)
        return known and set(atoms) <= set(self.patterns[self.home(atoms)].atoms)

    def to_graph(self) -> Graph:
        graph = Graph("Join graph")
        for pattern in self.patterns[1:]:
            node = graph.add_node(", ".join(sorted(pattern.atoms)), "test")
            if pattern.separator:
                graph.add_edge(pattern.parent - 1, node, ", ".join(pattern.separator), "undirected")
        return graph


def _eliminate(scopes: Iterable[Sequence[str]]) -> Iterator[tuple[str, list[str]]]:
    """Remove the atoms one by one, and yield each with the neighbours that it leaves joined.

    The next atom is the one that adds the fewest edges, so a graph with no long cycle gains none.
    Among equals the latest atom goes first, which keeps the tree in the order of the statements.
    """
    graph: dict[str, set[str]] = {}
    for scope in scopes:
        for atom in scope:
            graph.setdefault(atom, set()).update(scope)
    for atom, neighbours in graph.items():
        neighbours.remove(atom)
    rank = {atom: -position for position, atom in enumerate(graph)}

    def cost(atom: str) -> tuple[float, int, int, str]:
        around = graph[atom]
        if len(around) >= MAX_WIDTH:
            return math.inf, len(around), rank[atom], atom
        missing = sum(len(around - graph[other]) - 1 for other in around)
        return missing, len(around), rank[atom], atom

    costs = {atom: cost(atom) for atom in graph}
    queue = sorted(costs.values())
    while queue:
        *_, atom = entry = heapq.heappop(queue)
        if costs.get(atom) != entry:
            continue
        del costs[atom]
        neighbours = graph.pop(atom)
        if len(neighbours) >= MAX_WIDTH:
            raise TooWideError(sorted({atom, *neighbours}))
        for other in neighbours:
            graph[other] |= neighbours
            graph[other] -= {other, atom}
        for other in neighbours:
            costs[other] = cost(other)
            heapq.heappush(queue, costs[other])
        yield atom, sorted(neighbours)
