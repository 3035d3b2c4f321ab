"""Learn logic programs from examples, checked and explained by Prolog."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pylearn.abn import AlgebraicNetwork as AlgebraicNetwork
    from pylearn.arches import Arches as Arches
    from pylearn.concepts import CurrentBest as CurrentBest
    from pylearn.concepts import VersionSpace as VersionSpace
    from pylearn.data.scenes import read_scenes as read_scenes
    from pylearn.data.tables import read_table as read_table
    from pylearn.data.tasks import read_task as read_task
    from pylearn.ebl import ExplanationLearner as ExplanationLearner
    from pylearn.engine import KnowledgeBase as KnowledgeBase
    from pylearn.engine import String as String
    from pylearn.engine import Term as Term
    from pylearn.engine import Var as Var
    from pylearn.errors import PylearnError as PylearnError
    from pylearn.model import load_model as load_model
    from pylearn.rules import RuleLearner as RuleLearner
    from pylearn.trees import ID3 as ID3
    from pylearn.trees import DecisionTree as DecisionTree

# Names are imported on first use, so that a Prolog query never waits for scikit-learn.
_HOMES = {
    "AlgebraicNetwork": "pylearn.abn",
    "Arches": "pylearn.arches",
    "CurrentBest": "pylearn.concepts",
    "DecisionTree": "pylearn.trees",
    "ExplanationLearner": "pylearn.ebl",
    "ID3": "pylearn.trees",
    "KnowledgeBase": "pylearn.engine",
    "PylearnError": "pylearn.errors",
    "RuleLearner": "pylearn.rules",
    "String": "pylearn.engine",
    "Term": "pylearn.engine",
    "Var": "pylearn.engine",
    "VersionSpace": "pylearn.concepts",
    "load_model": "pylearn.model",
    "read_scenes": "pylearn.data.scenes",
    "read_table": "pylearn.data.tables",
    "read_task": "pylearn.data.tasks",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pylearn' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
