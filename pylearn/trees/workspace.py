"""Allocating the arrays that the growing kernel works on."""

from __future__ import annotations

import numpy as np

from pylearn.errors import LimitError
from pylearn.trees.kernels.arrays import (
    LEAF,
    RANGES,
    Growth,
    Nodes,
    Pairs,
    Policy,
    Sample,
    Scores,
    Sweep,
    Tally,
)
from pylearn.trees.kernels.lookahead import MAX_GROUPS, QUARTERS
from pylearn.trees.training import TrainingSet

MAX_NODE_BYTES = 500_000_000  # about four million nodes, with two classes
_COUNTS = np.arange(1, 2**15)
_XLOGX = np.append(0.0, _COUNTS * np.log2(_COUNTS))


def start_growth(data: TrainingSet, rows: np.ndarray, policy: Policy, trace: bool) -> Growth:
    """A tree that is one open node, which holds `rows`."""
    sizes = np.array([len(numbers) for numbers in data.numbers], np.intp)
    ordered = np.array([feature.has_order for feature in data.features], bool)
    ranged = ordered & (sizes > RANGES)
    offset = np.append(0, np.where(ranged, RANGES + 1, sizes).cumsum())
    slots, most = offset[-1], np.diff(offset).max(initial=3) + 1
    groups, n_classes = most_groups(data) if policy.pairs else 0, data.n_classes
    return Growth(
        sample=Sample(
            codes=data.codes,
            labels=data.labels,
            weights=np.empty(0) if data.weights is None else data.weights,
            sizes=sizes,
            ordered=ordered,
            ranged=np.flatnonzero(ranged),
            rows=rows,
            spare_rows=np.empty_like(rows),
        ),
        policy=policy,
        tally=Tally(
            table=np.zeros((n_classes, slots)),
            mass=np.zeros(slots),
            totals=np.zeros(n_classes),
            line=np.zeros(n_classes, np.intp),
            offset=offset,
            base=np.ones_like(sizes),
            shift=np.zeros_like(sizes),
        ),
        sweep=Sweep(np.zeros(most, np.intp), np.zeros(most), np.zeros(n_classes), _XLOGX),
        scores=Scores(*np.zeros((len(Scores._fields), len(sizes)))),
        pairs=Pairs(
            group=np.zeros(slots, np.intp),
            first=np.zeros_like(offset),
            joint=np.empty((n_classes, groups, groups)),
            held=np.zeros_like(offset),
            lots=np.zeros(len(data), np.uint16),
        ),
        nodes=Nodes(*np.zeros((len(Nodes._fields), 1), np.intp))._replace(
            end=np.array([len(rows)], np.intp),
            counts=data.weight_by_class(rows)[None],
            attribute=np.array([LEAF], np.intp),
            price=np.zeros(1),
            gains=np.zeros((1, len(sizes) if trace else 0)),
        ),
        routes=np.zeros(1, np.int32),
    )


def most_groups(data: TrainingSet) -> int:
    """How many groups of values looking ahead may make."""
    return sum(QUARTERS if f.has_order else min(f.n_codes + 1, MAX_GROUPS) for f in data.features)


def with_room(growth: Growth, n_nodes: int, n_routes: int) -> Growth:
    """The same growth, with room for at least one more node's children and routes."""
    if sum(array[:n_nodes].nbytes for array in growth.nodes) > MAX_NODE_BYTES:
        raise LimitError(
            f"the tree has passed {n_nodes:,} nodes, which is the limit. Ignore the columns that "
            "have very many values, or use `pylearn learn tree` with pruning or a max_depth."
        )
    most = len(growth.sweep.order)
    nodes = Nodes(*(_enlarged(array, n_nodes + most) for array in growth.nodes))
    return growth._replace(nodes=nodes, routes=_enlarged(growth.routes, n_routes + most))


def _enlarged(array: np.ndarray, needed: int) -> np.ndarray:
    if len(array) >= needed:
        return array
    larger = np.zeros((2 * needed + 2000, *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger
