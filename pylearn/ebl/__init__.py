"""Explanation-based learning, and speed-up learning on top of it."""

from pylearn.ebl.learner import Explanation, ExplanationLearner, Rule
from pylearn.ebl.speedup import FastProgram, speed_up

__all__ = ["Explanation", "ExplanationLearner", "FastProgram", "Rule", "speed_up"]
