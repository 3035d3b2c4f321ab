"""A model as a network: parts are nodes, and musts and must-nots are marked."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from pylearn.arches.results import Fact, Link, Status
from pylearn.render.graph import EdgeRole, Graph

_OUTSIDE = "Other"
_MARKS = {"plain": "", "must": "must: ", "must-not": "must not: "}


def network(links: Sequence[Link]) -> Graph:
    """Kinds and properties are written in their part's node. Relations join the nodes."""
    claims, groups = [], count(1)
    for link in links:
        note = f" (one of group {next(groups)})" if len(link.alternatives) > 1 else ""
        for fact, *properties in link.alternatives:
            label = _MARKS[link.status] + _words(fact) + note
            claims.append((fact, label, link.status, properties))

    lines = {part: [part] for fact, *_ in claims for part in fact.parts if part != _OUTSIDE}
    for fact, label, *_ in claims:
        if len(fact.parts) == 1:
            lines[fact.parts[0]].append(label)

    graph = Graph()
    nodes = {part: graph.add_node("\n".join(lines[part])) for part in sorted(lines)}
    for fact, label, status, properties in claims:
        if _OUTSIDE in fact.parts:
            description = "\n".join(["any other part", *map(_words, properties)])
            nodes[_OUTSIDE] = graph.add_node(description, "muted")
        if len(fact.parts) != 1:
            ends = [nodes[part] for part in fact.parts]
            _add_relation(graph, ends, label, _role(status, fact.symmetric))
    return graph


def _words(fact: Fact) -> str:
    values = ", ".join(fact.values)
    return values if fact.relation == "is_a" and values else f"{fact.relation} {values}".strip()


def _role(status: Status, symmetric: bool) -> EdgeRole:
    return "undirected" if symmetric and status == "plain" else status


def _add_relation(graph: Graph, ends: list[int], label: str, role: EdgeRole) -> None:
    """A relation of two parts is an edge. Any other is a node, with an edge for each argument."""
    if len(ends) == 2:
        graph.add_edge(ends[0], ends[1], label, role)
        return
    hub = graph.add_node(label, "negative" if role == "must-not" else "test")
    for position, end in enumerate(ends, 1):
        graph.add_edge(hub, end, str(position), role)
