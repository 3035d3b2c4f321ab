"""How hard DecisionTree searches where gain is blind.

One budget of counted cells serves all tables, so a small one gets many tries and a large one few.
"""

from __future__ import annotations

import numpy as np

from pylearn.trees.kernels.arrays import Policy
from pylearn.trees.kernels.lookahead import ENOUGH_ROWS
from pylearn.trees.trace import entropy
from pylearn.trees.training import TrainingSet
from pylearn.trees.workspace import most_groups

_LIGHT = 20.0  # so few rows cannot show that a split pays, so pruning is left to judge
_STALLED = 0.9  # of the whole table's entropy, or of one bit
_HEAVY_SHARE = 32  # a node looks ahead if it holds one row in so many, within these bounds:
_HEAVY = (8.0, 2000.0)
_ROWS_A_GROUP = 3.0  # with fewer, no triple could stand out from chance
_BLIND_CELLS = 1e6
_LOOKAHEAD_CELLS = 1e8
_MAX_JOINT_CELLS = 2e7  # a table so wide that its pairs need more is grown without looking ahead


def two_way_policy(data: TrainingSet, *, lookahead: bool, pruned: bool) -> Policy:
    counts, groups = data.weight_by_class(), most_groups(data)
    joint_cells = groups**2 * data.n_classes
    weight, row_cells = float(counts.sum()), len(data.features) ** 2 / 2
    # Pairs are tried at up to _HEAVY_SHARE nodes a level. Triples try them once for each group.
    pair_cells = min(len(data), _HEAVY_SHARE * ENOUGH_ROWS) * row_cells + _HEAVY_SHARE * joint_cells
    triple_cells = groups * (min(len(data), ENOUGH_ROWS) * row_cells + joint_cells)
    looks = lookahead and 0 < joint_cells <= _MAX_JOINT_CELLS
    return Policy(
        multiway=False,
        light=_LIGHT if pruned else np.inf,
        stalled=_STALLED * min(float(entropy(counts)), 1.0),
        patience=1 + int(_BLIND_CELLS / (1 + data.codes.size)),
        heavy=float(np.clip(weight / _HEAVY_SHARE, *_HEAVY)),
        pairs=1 + int(_LOOKAHEAD_CELLS / pair_cells) if looks else 0,
        triples=max(_ROWS_A_GROUP * groups, weight * triple_cells / _LOOKAHEAD_CELLS),
    )
