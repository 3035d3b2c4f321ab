"""Algebraic Bayesian networks: exact probability bounds from partial knowledge."""

from pylearn.abn.formulas import linear_form, normal_form, to_conjuncts, to_quanta
from pylearn.abn.network import AlgebraicNetwork
from pylearn.abn.observations import Observations
from pylearn.abn.pattern import KnowledgePattern
from pylearn.abn.results import (
    Bound,
    Consistency,
    Explanation,
    ImpossibleEvidenceError,
    InconsistentError,
    Interval,
    Statement,
)

__all__ = [
    "AlgebraicNetwork",
    "Bound",
    "Consistency",
    "Explanation",
    "ImpossibleEvidenceError",
    "InconsistentError",
    "Interval",
    "KnowledgePattern",
    "Observations",
    "Statement",
    "linear_form",
    "normal_form",
    "to_conjuncts",
    "to_quanta",
]
