"""The levels of a graph, and the top of one that is too large to draw whole."""

from __future__ import annotations

from collections import Counter, deque

from pylearn.render.graph import Graph

_MAX_BRANCHES = 30  # drawn under one node of a graph that is being cut
_EDGES_A_NODE = 3


def levels(graph: Graph) -> tuple[dict[int, int], dict[int, int | None]]:
    """Each node's depth and parent, both in breadth-first order from the graph's roots."""
    children: list[list[int]] = [[] for _ in graph.nodes]
    for edge in graph.edges:
        children[edge.source].append(edge.target)
    targets = {edge.target for edge in graph.edges}
    everything = range(len(graph.nodes))
    depths: dict[int, int] = {}
    parents: dict[int, int | None] = {}

    def spread(roots: list[int]) -> None:
        depths.update(dict.fromkeys(roots, 0))
        parents.update(dict.fromkeys(roots))
        queue = deque(roots)
        while queue:
            node = queue.popleft()
            for child in children[node]:
                if child not in depths:
                    depths[child], parents[child] = depths[node] + 1, node
                    queue.append(child)

    spread([node for node in everything if node not in targets])
    for node in everything:
        if node not in depths:  # on a cycle that no root reaches
            spread([node])
    return depths, parents


def excerpt(graph: Graph, max_nodes: int) -> Graph:
    """The graph if it is small; else its top levels, with a count wherever a branch was cut."""
    max_edges = _EDGES_A_NODE * max_nodes
    if len(graph.nodes) <= max_nodes and len(graph.edges) <= max_edges:
        return graph
    _, parents = levels(graph)
    part = Graph()
    kept: dict[int, int] = {}
    branches: Counter[int | None] = Counter()
    hidden_under: dict[int, int | None] = {}
    hidden: Counter[int | None] = Counter()
    for node, parent in parents.items():
        if parent is not None and parent not in kept:
            hidden_under[node] = hidden_under[parent]
        elif len(kept) >= max_nodes or branches[parent] >= _MAX_BRANCHES:
            hidden_under[node] = parent
        else:
            branches[parent] += 1
            kept[node] = len(part.nodes)
            part.nodes.append(graph.nodes[node])
            continue
        hidden[hidden_under[node]] += 1

    edges = [edge for edge in graph.edges if edge.source in kept and edge.target in kept]
    edges.sort(key=lambda edge: parents[edge.target] != edge.source)  # keep the skeleton first
    for edge in edges[:max_edges]:
        part.add_edge(kept[edge.source], kept[edge.target], edge.label, edge.role)
    notice = (
        f"Showing {len(kept):,} of {len(graph.nodes):,} nodes and {len(part.edges):,} of "
        f"{len(graph.edges):,} links. The dot format has them all."
    )
    part.title = f"{graph.title}\n{notice}" if graph.title else notice
    for parent, count in hidden.items():
        stub = part.add_node(f"… {count:,} more", "muted")
        if parent is not None:
            part.add_edge(kept[parent], stub, role="muted")
    return part
