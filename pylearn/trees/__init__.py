"""Decision trees: textbook ID3, and DecisionTree for real tables. They share one grower."""

from pylearn.trees.decision_tree import DecisionTree
from pylearn.trees.id3 import ID3

__all__ = ["ID3", "DecisionTree"]
