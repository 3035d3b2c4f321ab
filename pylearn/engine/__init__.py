"""SWI-Prolog for Python: isolated knowledge bases, terms, and errors that have types."""

from pylearn.engine.knowledge_base import KnowledgeBase, open_kb, read_clauses
from pylearn.engine.terms import Opaque, String, Term, Var, to_prolog

__all__ = [
    "KnowledgeBase",
    "Opaque",
    "String",
    "Term",
    "Var",
    "open_kb",
    "read_clauses",
    "to_prolog",
]
