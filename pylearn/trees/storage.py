"""A tree as JSON data, and back."""

from __future__ import annotations

import math
from dataclasses import fields, replace
from typing import Any, get_args, get_type_hints

import numpy as np

from pylearn.data.background import Background
from pylearn.trees.features import Feature, with_hierarchy
from pylearn.trees.kernels.arrays import LEAF, STOP
from pylearn.trees.tree import Tree

_KINDS = get_args(get_type_hints(Feature)["kind"])


def tree_to_state(tree: Tree, background: Background) -> dict[str, Any]:
    """The features, and the nodes in breadth-first order."""
    nodes = [{"counts": counts} for counts in tree.counts.tolist()]
    for node in tree.tests:
        nodes[node] |= {"feature": int(tree.attribute[node]), "routes": tree.routes_of(node)}
        if math.isfinite(tree.threshold[node]):
            nodes[node]["threshold"] = float(tree.threshold[node])
    return {"features": [_feature_to_state(f, background) for f in tree.features], "nodes": nodes}


def _feature_to_state(feature: Feature, background: Background) -> dict[str, Any]:
    if feature.kind == "kind_of":  # the hierarchy is stored once, with the background
        strays = tuple(value for value in feature.values if value not in background.vocabulary)
        feature = replace(feature, values=strays, extent=frozenset())
    values = ((part, getattr(feature, part.name)) for part in fields(feature))
    return {part.name: value for part, value in values if value != part.default}


def tree_from_state(state: dict[str, Any], background: Background, n_classes: int) -> Tree:
    features = [
        Feature(**part | {"values": tuple(part.get("values", ()))}) for part in state["features"]
    ]
    nodes = state["nodes"]
    routes = [node.get("routes", []) for node in nodes]
    lengths = np.array([len(listed) for listed in routes], np.intp)
    attribute = np.array([node.get("feature", LEAF) for node in nodes], np.intp)
    # A threshold that is left out is minus infinity: the test is for a missing value.
    ordered = np.array([*(feature.has_order for feature in features), False])[attribute]
    thresholds = np.array([node.get("threshold", math.nan) for node in nodes], float)
    tree = Tree(
        with_hierarchy(features, background),
        attribute,
        np.where(ordered, np.fmax(thresholds, -np.inf), np.nan),
        np.array([max(listed, default=STOP) + 1 for listed in routes], np.intp),
        lengths.cumsum() - lengths,
        np.array([branch for listed in routes for branch in listed], np.int32),
        np.array([node["counts"] for node in nodes], float).reshape(len(nodes), n_classes),
    )
    if not _is_whole(tree, lengths):
        raise ValueError("its nodes do not form a tree")
    return tree


def _is_whole(tree: Tree, route_lengths: np.ndarray) -> bool:
    """Whether every index is in range. The compiled kernel trusts that they are."""
    outcomes = np.array([*(feature.n_outcomes for feature in tree.features), 0])
    return bool(
        all(feature.kind in _KINDS for feature in tree.features)
        and tree.attribute.min() >= LEAF
        and np.array_equal(route_lengths, outcomes[tree.attribute])
        and tree.routes.min(initial=STOP) >= STOP
        and np.array_equal(tree.branches == 0, tree.is_leaf)
        and tree.branches.sum() == len(tree) - 1
        and np.all(tree.first_child > np.arange(len(tree)))
        and np.all(np.isfinite(tree.counts) & (tree.counts >= 0))
        and tree.counts[tree.parent].any(axis=1).all()
    )
