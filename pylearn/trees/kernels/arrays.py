"""The arrays that the growing kernel works on."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

GAP = 0  # the code, the slot and the outcome of a missing value
BELOW, ABOVE = 1, 2  # the other outcomes of a threshold
UNKNOWN = np.inf  # the outcome of a value that training never saw; it has no branch
LEAF = -1  # the attribute of a node that tests none
STOP = -1  # the branch of an outcome that has none: the row takes the node's majority
RANGES = 256  # an ordered attribute with more ranks is counted in ranges, then zoomed into
TIE = 1e-12  # gains this close are equal


class Sample(NamedTuple):
    """The training rows. Codes from 1 number a nominal attribute's values, or rank a number's."""

    codes: np.ndarray  # by row and attribute
    labels: np.ndarray
    weights: np.ndarray  # with exact sums; empty if every row counts once
    sizes: np.ndarray  # how many codes each attribute has, GAP included
    ordered: np.ndarray  # whether each attribute is split by a threshold
    ranged: np.ndarray  # the ordered attributes that have more ranks than RANGES
    rows: np.ndarray  # a permutation in which each node's rows are adjacent
    spare_rows: np.ndarray


class Policy(NamedTuple):
    """How to grow. The defaults are ID3.

    A node is blind if its best split gains fewer bits than it takes to name that split. It is
    stalled if it is also about as mixed as the whole table, which is how parity looks.
    """

    multiway: bool = True  # a branch for each value, or two branches
    ratio: bool = False  # choose by gain ratio, or by gain
    max_depth: int = 2**62
    min_leaf: float = 0.0  # a branch must weigh more than this
    light: float = np.inf  # a blind node up to this weight is split all the same
    stalled: float = np.inf  # the least entropy of a stalled node
    patience: int = 0  # it too is split, unless more than so many nodes on its path are blind
    heavy: float = np.inf  # the least weight at which a blind or nearly blind node looks ahead
    pairs: int = 0  # it tries attributes in pairs, while fewer nodes above it are blind than this
    triples: float = np.inf  # the least weight at which a path's first stalled node tries triples


class Nodes(NamedTuple):
    """The growing tree. A node's children are adjacent, and come after it."""

    parent: np.ndarray
    depth: np.ndarray
    blind: np.ndarray  # how many of the nodes on its path are
    start: np.ndarray  # its rows are sample.rows[start:end]
    end: np.ndarray
    counts: np.ndarray  # the weight of each class
    attribute: np.ndarray
    first_child: np.ndarray  # 0 while it is open
    branches: np.ndarray
    first_route: np.ndarray  # where its branch for each outcome lies in `routes`
    below: np.ndarray  # the codes on the two sides of a threshold
    above: np.ndarray
    price: np.ndarray  # the bits that it takes to name its test
    gains: np.ndarray  # of each attribute; no columns unless a trace is wanted


class Tally(NamedTuple):
    """The contingency tables of one node, with a line for each class that the node holds.

    Attribute `a` has the slots from `offset[a]` up to `offset[a + 1]`. A slot is a code or, for a
    ranged attribute, `2 ** shift[a]` codes, counted from `base[a]`.
    """

    table: np.ndarray  # the weight by line and slot
    mass: np.ndarray  # the weight by slot
    totals: np.ndarray  # the weight by line
    line: np.ndarray  # of each class
    offset: np.ndarray
    base: np.ndarray
    shift: np.ndarray


class Sweep(NamedTuple):
    """Room to try the cuts of one attribute."""

    order: np.ndarray  # its occupied slots, arranged
    keys: np.ndarray  # what they are sorted by
    left: np.ndarray  # the weight before the cut, by line
    xlogx: np.ndarray  # x log2 x of small integers


class Scores(NamedTuple):
    """Each attribute's best split at one node. Information is in bits, summed over the rows."""

    gain: np.ndarray  # NaN if the attribute offers no split
    price: np.ndarray  # what it takes to name this split among those of the attribute
    spread: np.ndarray  # the information in the branches' sizes


class Pairs(NamedTuple):
    """Room to look ahead. Attribute `a` has the groups from `first[a]` up to `first[a + 1]`."""

    group: np.ndarray  # of each slot, or -1 if its attribute has too many values
    first: np.ndarray
    joint: np.ndarray  # the weight by line, group and group
    held: np.ndarray  # one row's groups
    lots: np.ndarray  # each row's number in the draw of those to count; 0 until it is needed


class Growth(NamedTuple):
    """All that growing reads and writes, so that it can pause and go on."""

    sample: Sample
    policy: Policy
    tally: Tally
    sweep: Sweep
    scores: Scores
    pairs: Pairs
    nodes: Nodes
    routes: np.ndarray
