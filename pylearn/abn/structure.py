"""Choosing from the data which atoms share a pattern."""

from __future__ import annotations

import numpy as np

from pylearn.abn.observations import Observations, Variable
from pylearn.data.table import MISSING

WHOLE_PATTERN = 8  # atoms, up to which a table is one pattern
DEFAULT_WIDTH = 3  # columns in a pattern
_SAMPLE_ROWS = 20_000


def choose_patterns(observations: Observations, width: int | None) -> list[list[str]]:
    """The patterns of a junction tree, each with at most `width` columns.

    This is Chow and Liu's tree, widened. Columns join in Prim's order, and each forms a pattern
    with those that tell most about it in one earlier pattern. A column with many values joins in
    groups of atoms, so that any two groups fit in a pattern.
    """
    if width is None and len(observations.variable_of) <= WHOLE_PATTERN:
        return [list(observations.variable_of)]
    width = width or DEFAULT_WIDTH
    room, step = max(WHOLE_PATTERN, width), WHOLE_PATTERN // 2
    groups = [
        list(variable.atoms)[start : start + step]
        for variable in observations.variables
        for start in range(0, len(variable.atoms), step)
    ]
    ties = _association(observations, groups)

    def separator(group: int, pattern: list[int]) -> list[int]:
        chosen: list[int] = []
        for other in sorted(pattern, key=lambda other: -ties[group, other]):
            atoms = sum(len(groups[member]) for member in (group, other, *chosen))
            if len(chosen) < width - 1 and atoms <= room:
                chosen.append(other)
        return sorted(chosen)

    patterns = [[0]]
    waiting = np.arange(len(groups)) > 0
    closest = ties[0].copy()  # each group's strongest tie to one that has joined
    while waiting.any():
        group = int(np.where(waiting, closest, -1).argmax())
        partner = int(np.where(waiting, -1, ties[group]).argmax())
        options = (separator(group, pattern) for pattern in patterns if partner in pattern)
        shared = max(options, key=lambda option: ties[group, option].sum())
        if shared in patterns:
            patterns.remove(shared)
        patterns.append(sorted([*shared, group]))
        waiting[group] = False
        closest = np.maximum(closest, ties[group])
    return [[atom for group in pattern for atom in groups[group]] for pattern in patterns]


def _association(observations: Observations, groups: list[list[str]]) -> np.ndarray:
    """For each two groups, the sum of the squared correlations between their atoms."""
    rows: np.ndarray | slice = slice(None)
    if observations.count > _SAMPLE_ROWS:
        rows = np.random.default_rng(0).integers(observations.count, size=_SAMPLE_ROWS)
    scores = np.concatenate([_scores(variable, rows) for variable in observations.variables])
    starts = np.cumsum([0, *map(len, groups[:-1])])
    squares = (scores @ scores.T) ** 2
    return np.add.reduceat(np.add.reduceat(squares, starts), starts, axis=1).round(12)


def _scores(variable: Variable, rows: np.ndarray | slice) -> np.ndarray:
    """Each atom's truths, centred and of unit length. A gap is at the centre."""
    codes = variable.codes[rows]
    known = codes != MISSING
    truths = np.equal.outer(list(variable.atoms.values()), codes)
    centred = (truths - truths.sum(axis=1, keepdims=True) / max(1, known.sum())) * known
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    return centred / np.where(lengths > 0, lengths, 1)
