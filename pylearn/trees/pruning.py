"""Pruning a tree of two-way splits.

Every method puts a cost on leaves and on splits, and keeps the pruning that costs least.
"""

from __future__ import annotations

from dataclasses import replace
from statistics import NormalDist

import numpy as np

from pylearn.trees.grower import Grower, Grown
from pylearn.trees.training import TrainingSet
from pylearn.trees.tree import Tree

_ERRORS_A_BIT = 2.5  # what a bit of a test's name costs, as a multiple of the noise rate
_GUESSED_NOISE = 0.04  # the rate of the first pass
_CLEAN_ROWS = 50  # added to the table's when measuring noise, so that a few rows never show much
_HELD_OUT = 3  # reduced-error pruning holds out one row in so many
_FOLDS = 5


def cheapest(tree: Tree, leaf_cost: np.ndarray, split_cost: np.ndarray | float = 0.0) -> np.ndarray:
    """Which nodes are split in the cheapest pruning. Sibling leaves of one class always merge."""
    cost, splits = leaf_cost.copy(), np.zeros(len(tree), bool)
    split_cost = np.broadcast_to(split_cost, len(tree))
    for nodes in reversed(tree.tests_by_level):
        left = tree.first_child[nodes]
        right = left + 1
        as_split = cost[left] + cost[right] + split_cost[nodes]
        useful = splits[left] | splits[right] | (tree.majority[left] != tree.majority[right])
        splits[nodes] = keep = useful & (as_split < cost[nodes] - 1e-9)
        cost[nodes[keep]] = as_split[keep]
    return splits


def pessimistic(grown: Grown, confidence: float) -> np.ndarray:
    """Charge each leaf an upper limit on its errors, and each test for the search that found it.

    In noise, the best of many tests fits some errors by luck, so a test pays for the bits that name
    it, in proportion to the noise. A first pass measures the noise as the errors that it leaves.
    """
    tree, price = grown.tree, _ERRORS_A_BIT * grown.price
    weights, wrong = tree.counts.sum(axis=1), _errors(tree, tree.counts)
    leaf_cost = upper_limit(wrong, weights, confidence)
    if not wrong[tree.is_leaf].any():
        splits = cheapest(tree, leaf_cost)
        if not wrong[tree.leaves_given(splits)].any():
            return splits  # there is no sign of noise
    leaves = tree.leaves_given(cheapest(tree, leaf_cost, _GUESSED_NOISE * price))
    noise = wrong[leaves].sum() / (weights[0] + _CLEAN_ROWS)
    return cheapest(tree, leaf_cost, noise * price)


def upper_limit(wrong: np.ndarray, weights: np.ndarray, confidence: float) -> np.ndarray:
    """The errors to expect, at a rate so high that `wrong` or fewer has chance `confidence`.

    The binomial limit is exact for no errors. From one error on it is Wilson's, with a continuity
    correction, and in between it is interpolated.
    """
    z = NormalDist().inv_cdf(1 - confidence)
    seen = np.minimum(np.maximum(wrong, 1) + 0.5, weights)
    spread = z * np.sqrt(seen * (1 - seen / weights) + z**2 / 4)
    wilson = (seen + z**2 / 2 + spread) / (1 + z**2 / weights)
    flawless = weights * (1 - confidence ** (1 / weights))
    return flawless + np.minimum(wrong, 1) * (wilson - flawless)


def reduced_error(grower: Grower, seed: int) -> tuple[Grown, np.ndarray]:
    """Grow on most rows, keep the splits that help on the others, then count all the rows."""
    held_out = _deal(grower.data, seed) % _HELD_OUT == _HELD_OUT - 1
    grown = grower.grow(np.flatnonzero(~held_out))
    counts = _recount(grown.tree, grower.data, held_out)
    tree = replace(grown.tree, counts=grown.tree.counts + counts)
    return grown._replace(tree=tree), cheapest(tree, _errors(grown.tree, counts))


def cross_validated(grower: Grower, seed: int) -> tuple[Grown, np.ndarray]:
    """Charge the same for every split: the highest charge that does best on held-out folds."""
    grown, folds = grower.grow(), _deal(grower.data, seed) % _FOLDS
    charges = 0.5 * 1.5 ** np.arange(np.log(grown.tree.counts[0].sum() + 2) / np.log(1.5))[::-1]
    mistakes = np.zeros(len(charges))
    for fold in range(_FOLDS if len(folds) >= _FOLDS else 0):
        tree = grower.grow(np.flatnonzero(folds != fold)).tree
        if grower.stopped:
            break
        seen = _errors(tree, tree.counts)
        unseen = _errors(tree, _recount(tree, grower.data, folds == fold))
        mistakes += [unseen[tree.leaves_given(cheapest(tree, seen, c))].sum() for c in charges]
    charge = charges[mistakes.round(9).argmin()] if mistakes.any() else charges[-1]
    return grown, cheapest(grown.tree, _errors(grown.tree, grown.tree.counts), charge)


def _errors(tree: Tree, counts: np.ndarray) -> np.ndarray:
    """How much of `counts` each node would get wrong as a leaf."""
    return counts.sum(axis=1) - counts[np.arange(len(tree)), tree.majority]


def _recount(tree: Tree, data: TrainingSet, chosen: np.ndarray) -> np.ndarray:
    """The weight of the chosen rows of each class that reach each node."""
    counts = np.zeros_like(tree.counts)
    places = tree.apply(data.columns, len(data))[chosen], data.labels[chosen]
    np.add.at(counts, places, 1.0 if data.weights is None else data.weights[chosen])
    for nodes in reversed(tree.tests_by_level):
        counts[nodes] += counts[tree.first_child[nodes]] + counts[tree.first_child[nodes] + 1]
    return counts


def _deal(data: TrainingSet, seed: int) -> np.ndarray:
    """A place for each row in a shuffle within its class, whatever order the rows came in.

    Rows are first sorted by content, with nominal values ranked by their class counts.
    """
    keys = [] if data.weights is None else [data.weights]
    for feature, codes in zip(data.features, data.codes.T, strict=True):
        if feature.kind == "nominal":
            counts = np.zeros((data.n_classes, feature.n_codes + 1))
            np.add.at(counts, (data.labels, codes), 1)
            codes = np.lexsort(counts).argsort()[codes]
        keys.append(codes)
    order = np.random.default_rng(seed).permutation(np.lexsort([*keys, data.labels]))
    return order[data.labels[order].argsort(kind="stable")].argsort()
