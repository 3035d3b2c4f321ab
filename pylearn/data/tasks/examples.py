"""Files of relational examples. They are read as data, and never run."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from pylearn.data.tasks.bias import Predicate
from pylearn.engine import KnowledgeBase, String, Term, Var, read_clauses, to_prolog
from pylearn.errors import InputError

POSITIVE, NEGATIVE = "pos", "neg"
ALEPH_LABELS = {".f": POSITIVE, ".n": NEGATIVE}
_LAYOUT_DIRECTIVES = ("discontiguous", "style_check", "dynamic", "encoding")


class Example(NamedTuple):
    atom: Term
    label: str | None
    file: Path
    line: int


def read_examples(path: Path, target: Predicate | None = None) -> list[Example]:
    """Read `pos(Atom)`, `neg(Atom)` and bare atoms, which Aleph's suffixes label."""
    return checked(listed_examples(path), path, target)


def listed_examples(path: Path) -> Iterable[Example]:
    for term, line in read_clauses(path):
        match term:
            case Term("pos" | "neg" as label, (Term() as atom,)):
                yield Example(atom, label, path, line)
            case Term(":-", (Term(name, _),)) if name in _LAYOUT_DIRECTIVES:
                pass
            case _:
                yield Example(term, ALEPH_LABELS.get(path.suffix), path, line)


def checked(found: Iterable[Example], path: Path, target: Predicate | None = None) -> list[Example]:
    """The examples of `path`, if they are ground atoms of `target`, or of one predicate."""
    examples = list(found)
    if not examples:
        raise InputError("no examples. Write each as pos(Atom). or neg(Atom).", file=path)
    for atom, _, file, line in examples:
        if problem := _fault(atom, target):
            raise InputError(problem, file=file, line=line)
        target = target or Predicate.of(atom)
    return examples


def atoms_of(given: Any, target: Predicate) -> tuple[Term, ...]:
    """Examples that a program gives as Terms or as Prolog text."""
    with KnowledgeBase() as kb:
        atoms = [
            (kb.once("term_string(Atom, Text)", Text=String(one)) or {})["Atom"]
            if isinstance(one, str)
            else one
            for one in ([given] if isinstance(given, str | Term) else given)
        ]
    for atom in atoms:
        if problem := _fault(atom, target):
            raise InputError(problem)
    return tuple(atoms)


def _fault(atom: Any, target: Predicate | None) -> str | None:
    """What keeps `atom` from being an example of `target`, with the remedy."""
    if not isinstance(atom, Term) or not atom.args or atom.name in (":-", "?-", "-->", ":"):
        problem = "is not an example. Write a fact with arguments, such as pos(parent(ann, bob))."
    elif target and (atom.name, len(atom.args)) != target:
        problem = f"is not an example of {target}. Keep to one predicate."
    elif not _is_ground(atom):
        problem = "has a variable. Quote names that start with a capital or an underscore."
    else:
        return None
    return f"{to_prolog(atom)[:80]} {problem}"


def _is_ground(atom: Term) -> bool:
    parts = list(atom.args)
    for part in parts:
        if type(part) in (Term, list):
            parts += part.args if type(part) is Term else part
    return Var not in map(type, parts)


def labelled(examples: Iterable[Example]) -> list[str]:
    """The labels of examples that must all have one."""
    labels = []
    for atom, label, file, line in examples:
        if label is None:
            message = f"{atom} has no label. Write pos({atom}). or neg({atom})."
            raise InputError(message, file=file, line=line)
        labels.append(label)
    return labels
