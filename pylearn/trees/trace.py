"""What the grower saw at each node that it split."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from pylearn.render.text import printable
from pylearn.trees.conditions import describe
from pylearn.trees.grower import Grown
from pylearn.trees.rules import paths_of


@dataclass(frozen=True)
class Step:
    path: tuple[str, ...]  # the conditions that lead to the node
    rows: float
    entropy: float
    gains: dict[str, float]  # of each attribute that offered a split
    chosen: str

    def __str__(self) -> str:
        place = " and ".join(self.path) or "All rows"
        lines = [f"{place}: {self.rows:.10g} rows, entropy {self.entropy:.4f}"]
        for name, gain in self.gains.items():
            lines.append(f"  gain({name}) = {gain:.4f}" + "  <- split" * (name == self.chosen))
        return "\n".join(map(printable, lines))


def entropy(counts: np.ndarray) -> np.ndarray:
    """The entropy in bits of class counts, along their last axis."""
    shares = counts / np.maximum(np.sum(counts, axis=-1, keepdims=True), 1e-300)
    return 0.0 - np.sum(shares * np.log2(np.where(shares > 0, shares, 1)), axis=-1)


def steps_of(grown: Grown) -> list[Step]:
    tree, steps = grown.tree, []
    paths, entropies = paths_of(tree), entropy(tree.counts).tolist()
    for node, _ in tree.walk():
        if not tree.is_leaf[node]:
            rows = float(tree.counts[node].sum())
            scored = zip(tree.features, grown.gains[node].tolist(), strict=True)
            gains = {f.name: max(0.0, gain / rows) for f, gain in scored if not math.isnan(gain)}
            path = tuple(map(describe, paths[node].values()))
            steps.append(Step(path, rows, entropies[node], gains, tree.feature(node).name))
    return steps
