"""A tree for people: as indented text, and as a graph."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from pylearn.data.values import truth_of
from pylearn.render.graph import Graph, NodeRole
from pylearn.render.text import printable
from pylearn.trees.conditions import Condition, describe
from pylearn.trees.rules import paths_of
from pylearn.trees.tree import Tree

_MAX_INDENT = 40  # deeper lines give their depth as a number


def to_text(tree: Tree, classes: Sequence[str], gapped: Collection[str]) -> str:
    """One line a branch. The way of a missing value is shown for the columns in `gapped`."""
    if len(tree) == 1:
        return printable(_verdict(tree, 0, classes))
    conditions, lines = _conditions(tree), []
    for node, depth in tree.walk():
        if node:
            indent = "|   " * min(depth - 1, _MAX_INDENT) + f"[{depth}] " * (depth > _MAX_INDENT)
            verdict = f" {_verdict(tree, node, classes)}" if tree.is_leaf[node] else ""
            lines.append(printable(f"{indent}{_branch(conditions[node], gapped)}:{verdict}"))
    return "\n".join(lines)


def to_graph(tree: Tree, classes: Sequence[str], gapped: Collection[str]) -> Graph:
    graph = Graph()
    truths = [truth_of(label) for label in classes]
    roles: list[NodeRole] = ["leaf"] * len(classes)
    if len(classes) == 2 and set(truths) == {True, False}:
        roles = ["positive" if truth else "negative" for truth in truths]
    for node in range(len(tree)):
        if tree.is_leaf[node]:
            graph.add_node(_verdict(tree, node, classes), roles[tree.majority[node]])
        else:
            graph.add_node(tree.feature(node).column, "test")
    for node, condition in _conditions(tree).items():
        label = _branch(condition, gapped).removeprefix(f"{condition.feature.column} ")
        graph.add_edge(int(tree.parent[node]), node, label.removeprefix("= "))
    return graph


def _conditions(tree: Tree) -> dict[int, Condition]:
    """What each branch asks, narrowed by the tests above it."""
    paths = paths_of(tree)
    return {node: paths[node][tree.feature(tree.parent[node])] for node in range(1, len(tree))}


def _branch(condition: Condition, gapped: Collection[str]) -> str:
    return describe(condition, mention_gaps=condition.feature.column in gapped)


def _verdict(tree: Tree, node: int, classes: Sequence[str]) -> str:
    """A leaf's class with the weight of its rows, and of those that it gets wrong."""
    label, weight = tree.majority[node], tree.counts[node].sum()
    wrong = round(weight - tree.counts[node, label], 2)
    return f"{classes[label]} ({round(weight, 2):.10g}{f', {wrong:.10g} wrong' if wrong else ''})"
