"""Concept learning: version spaces and current-best-hypothesis search."""

from pylearn.concepts.conditions import Condition, Conjunction
from pylearn.concepts.current_best import CurrentBest
from pylearn.concepts.version_space import VersionSpace

__all__ = ["Condition", "Conjunction", "CurrentBest", "VersionSpace"]
