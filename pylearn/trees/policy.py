"""How hard DecisionTree searches where gain is blind. One rule of effort serves all tables."""

from __future__ import annotations

import numpy as np

from pylearn.trees.kernels.arrays import Policy
from pylearn.trees.kernels.growth import MAX_TRIAL_VALUES
from pylearn.trees.trace import entropy
from pylearn.trees.training import TrainingSet

K = dict(effort=1e8, light=50.0, stalled=0.9, share=64, heavy=20.0, knob2=1.0, knob3=1.0)


def two_way_policy(data: TrainingSet, lookahead: bool, pruned: bool) -> Policy:
    counts = data.weight_by_class()
    cells = max(data.codes.size, 1)
    trials = sum(
        1 if f.has_order or not 2 < f.n_codes <= MAX_TRIAL_VALUES else f.n_codes
        for f in data.features
    )
    passes = K["effort"] / cells
    return Policy(
        multiway=False,
        light=K["light"] if pruned else np.inf,
        stalled=K["stalled"] * min(float(entropy(counts)), 1.0),
        patience=max(int(passes), 3),
        look_aheads=max(int(passes / max(trials, 1)), int(cells * trials < 2e9)) * bool(lookahead),
        heavy=max(K["heavy"], float(counts.sum()) / K["share"]),
        knob2=K["knob2"],
        knob3=K["knob3"],
    )
