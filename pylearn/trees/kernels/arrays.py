"""The arrays that the growing kernel works on."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

GAP = 0  # the code, the slot and the outcome of a missing value
BELOW, ABOVE = 1, 2  # the other outcomes of a threshold
UNKNOWN = np.inf  # the outcome of a value that training never saw; it has no branch
LEAF = -1  # the attribute of a node that tests none
STOP = -1  # the branch of an outcome that has none: the row takes the node's majority
BUCKETS = 256  # an ordered attribute with more values is counted in ranges, then zoomed into
TIE = 1e-12  # gains this close are equal


class Sample(NamedTuple):
    """The training rows. Codes from 1 number a nominal attribute's values, or rank a number's."""

    codes: np.ndarray  # by row and attribute
    labels: np.ndarray
    weights: np.ndarray  # empty if every row counts once
    sizes: np.ndarray  # how many codes each attribute has, GAP included
    ordered: np.ndarray  # whether each attribute is split by a threshold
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
    patience: int = 0  # so is a stalled one, unless so many blind nodes lie above it
    look_aheads: int = 0  # the same limit for trying tests in pairs at a stalled node
    heavy: float = np.inf  # the least weight at which that is done
    knob2: float = 1.0
    knob3: float = 1.0


class Nodes(NamedTuple):
    """The growing tree, in breadth-first order. A node's children are adjacent."""

    parent: np.ndarray
    depth: np.ndarray
    blind: np.ndarray  # how many of the nodes down to it are blind
    start: np.ndarray  # its rows are sample.rows[start:end]
    end: np.ndarray
    counts: np.ndarray  # the weight of each class
    attribute: np.ndarray
    first_child: np.ndarray
    branches: np.ndarray
    first_route: np.ndarray  # where its branch for each outcome lies in `routes`
    below: np.ndarray  # the codes on the two sides of a threshold
    above: np.ndarray
    price: np.ndarray  # the bits that it takes to name its test
    gains: np.ndarray  # of each attribute; no columns unless a trace is wanted


class Tally(NamedTuple):
    """The contingency tables of one node, over just the classes that the node holds.

    Attribute `a` has the slots `table[offset[a]:offset[a + 1]]`. A slot is a code or, for an
    attribute with many ranks, a range of `2 ** shift[a]` codes counted from `base[a]`.
    """

    table: np.ndarray  # the weight by slot and class
    offset: np.ndarray
    base: np.ndarray
    shift: np.ndarray
    column: np.ndarray  # of each class in `table`
    totals: np.ndarray  # the node's weight in each column
    left: np.ndarray  # the same for the left side of a split
    order: np.ndarray  # one attribute's occupied slots, in the order of a sweep
    keys: np.ndarray  # what they are sorted by
    xlogx: np.ndarray  # x log2 x of small integers


class Scores(NamedTuple):
    """Each attribute's best split at one node. Information is in bits, summed over the rows."""

    gain: np.ndarray  # NaN if the attribute offers no split
    price: np.ndarray  # what it takes to name this split among those of the attribute
    spread: np.ndarray  # the information in the branches' sizes


class Growth(NamedTuple):
    """All that growing reads and writes, so that it can pause and go on."""

    sample: Sample
    policy: Policy
    tally: Tally
    scores: Scores
    nodes: Nodes
    routes: np.ndarray
