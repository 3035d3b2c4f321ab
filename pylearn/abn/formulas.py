"""Formulas and probability vectors, apart from any network. Prolog does the work.

Over a list of atoms, bit i of an index stands for atom i.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from pylearn.engine import KnowledgeBase, String, to_prolog
from pylearn.errors import InputError, did_you_mean

Number = Fraction | float | str


def exact(number: Number) -> Fraction:
    """A number as a fraction. A float is the decimal that it prints as, so 0.1 is 1/10."""
    try:
        return Fraction(str(number))
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{number!r} is not a number. Give one such as 0.25 or '1/4'.") from None


def atom_text(atom: str) -> str:
    """An atom as it stands in a formula. Quotes keep it from being read as a connective."""
    return (
        f"'{atom}'" if atom in ("not", "and", "or", "implies", "iff", "given") else to_prolog(atom)
    )


def atom_hint(unknown: str, atoms: Sequence[str]) -> str:
    """What may have been meant by an atom that is not among `atoms`, as a sentence or nothing."""
    if (name := unknown.partition("=")[0]) in atoms:
        return f" {name!r} is true or false: write it alone, or after `not`."
    return did_you_mean(unknown, atoms)


def conjuncts(atoms: Iterable[str]) -> list[str]:
    """The ideal of conjuncts over `atoms`, by index. The empty one is `true`."""
    ideal = ["true"]
    for atom in map(atom_text, atoms):
        ideal += [atom, *(f"{conjunct} and {atom}" for conjunct in ideal[1:])]
    return ideal


def quanta(atoms: Iterable[str]) -> list[str]:
    """The quanta over `atoms`, by index."""
    prefixes = [""]
    for atom in map(atom_text, atoms):
        prefixes = [f"{p} and {literal}" for literal in (f"not {atom}", atom) for p in prefixes]
    return [prefix.removeprefix(" and ") or "true" for prefix in prefixes]


def pattern_clause(atoms: Iterable[str]) -> str:
    return f"pattern([{', '.join(map(atom_text, atoms))}]).\n"


def statement_clause(formula: str, *bounds: Fraction) -> str:
    return f"prob({formula}, {', '.join(map(str, dict.fromkeys(bounds)))}).\n"


def conditional(formula: str, given: str | None) -> str:
    """The text of `formula` under the evidence `given`, if there is any."""
    if given is None:
        return formula
    joint = "\ngiven " if "%" in formula else " given "  # or a comment would hide the evidence
    return joint.join(part.strip().removesuffix(".") for part in (formula, given))


def to_conjuncts(quanta: Sequence[Number]) -> list[Fraction]:
    """The J transform, from the probabilities of quanta to those of conjuncts."""
    return list(map(Fraction, _call("abn/transforms:transform", "j", list(map(exact, quanta)))))


def to_quanta(conjuncts: Sequence[Number]) -> list[Fraction]:
    """The I transform. A negative result shows the conjuncts to be inconsistent."""
    return list(map(Fraction, _call("abn/transforms:transform", "i", list(map(exact, conjuncts)))))


def normal_form(formula: str) -> str:
    """The perfect disjunctive normal form, over the formula's atoms as they first appear."""
    return _call("repl/abn:formula_normal_form", String(formula))


def linear_form(formula: str) -> dict[str, int]:
    """The coefficient of each conjunct's probability in the formula's."""
    terms = _call("repl/abn:formula_linear_form", String(formula))
    return {term.args[1]: term.args[0] for term in terms}


def truth_tables(formula: str) -> tuple[list[str], int, int]:
    """The formula's atoms, the quanta where it and its evidence hold, and those of the evidence."""
    return _call("abn/session:formula_tables", String(formula))


def _call(step: str, *arguments: Any) -> Any:
    with KnowledgeBase(timeout=math.inf) as kb:
        return kb.call(step, *arguments)
