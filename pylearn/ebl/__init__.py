"""Explanation-based learning, and speed-up learning on top of it."""

from pylearn.ebl.learner import Explanation, ExplanationLearner, Rule

__all__ = ["Explanation", "ExplanationLearner", "Rule"]
