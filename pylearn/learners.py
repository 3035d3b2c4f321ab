"""The table of learners. A new learner is one package and one row here."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from pylearn.errors import InputError, did_you_mean

if TYPE_CHECKING:
    from pylearn.model import Model


class Learner(NamedTuple):
    path: str
    sample: str  # a worked example in kb/, on which the contract test runs the learner
    summary: str


LEARNERS = {
    "id3": Learner("pylearn.trees:ID3", "soparia.csv", "the textbook decision tree"),
    "tree": Learner("pylearn.trees:DecisionTree", "soparia.csv", "a pruned tree for real tables"),
    "version-space": Learner(
        "pylearn.concepts:VersionSpace", "allergy.csv", "every conjunction that fits"
    ),
    "current-best": Learner(
        "pylearn.concepts:CurrentBest", "restaurant.csv", "one rule set, revised row by row"
    ),
    "arches": Learner("pylearn.arches:Arches", "arch.pl", "a structure, from near misses"),
    "rules": Learner("pylearn.rules:RuleLearner", "family", "first-order rules from relations"),
}


def learner_class(method: str) -> type[Model]:
    """Import the learner that the command line calls `method`."""
    if method not in LEARNERS:
        hint = did_you_mean(method, LEARNERS) or f" Choose from {', '.join(LEARNERS)}."
        raise InputError(f"unknown method {method!r}.{hint}")
    module, _, name = LEARNERS[method].path.partition(":")
    return getattr(import_module(module), name)
