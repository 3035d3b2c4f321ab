"""First-order rule learning: top-down search, guided by description length."""

from pylearn.rules.learner import RuleLearner
from pylearn.rules.rule import Rule

__all__ = ["Rule", "RuleLearner"]
