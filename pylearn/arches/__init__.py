"""Winston's ARCHES: one structural description, learned from examples and near misses."""

from pylearn.arches.learner import Arches
from pylearn.arches.results import Explanation, Link, Step

__all__ = ["Arches", "Explanation", "Link", "Step"]
