"""Random networks, and one linear program over all their worlds that shares no code with ours."""

import itertools
import operator
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from scipy.optimize import linprog

CONNECTIVES = {
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.ne,
    "iff": operator.eq,
    "implies": operator.le,
}


class Claim(NamedTuple):
    """Formulas are atoms, ("not", F) and (connective, F, G)."""

    formula: object
    given: object = None
    low: Fraction = Fraction(0)
    high: Fraction = Fraction(1)

    @property
    def asked(self):
        return text(self.formula) + (f" given {text(self.given)}" if self.given else "")

    def __str__(self):
        return f"prob({self.asked}, {self.low}, {self.high})."


def network_text(claims):
    return "\n".join(map(str, claims))


def text(formula):
    if isinstance(formula, str):
        return formula
    if formula[0] == "not":
        return f"(not {text(formula[1])})"
    return f"({text(formula[1])} {formula[0]} {text(formula[2])})"


def holds(formula, world):
    if formula is None:
        return True
    if isinstance(formula, str):
        return world[formula]
    if formula[0] == "not":
        return not holds(formula[1], world)
    return CONNECTIVES[formula[0]](holds(formula[1], world), holds(formula[2], world))


def worlds(atoms):
    truths = itertools.product([False, True], repeat=len(atoms))
    return [dict(zip(atoms, truth, strict=True)) for truth in truths]


def indicators(claim, atoms):
    given = np.array([holds(claim.given, world) for world in worlds(atoms)], dtype=int)
    return given * [holds(claim.formula, world) for world in worlds(atoms)], given


def bounds(claims, atoms, question):
    """None if no distribution meets the claims and makes the evidence possible."""
    rows = [np.zeros(2 ** len(atoms))]
    for claim in claims:
        joint, given = indicators(claim, atoms)
        rows += [float(claim.low) * given - joint, joint - float(claim.high) * given]
    joint, given = indicators(question, atoms)
    low, high = (linprog(c, rows, np.zeros(len(rows)), [given], [1]) for c in (joint, -joint))
    return (low.fun, -high.fun) if low.success else None


def consistent(claims, atoms):
    return bounds(claims, atoms, Claim(atoms[0])) is not None


def random_formula(rng, atoms, size):
    if size == 1:
        atom = rng.choice(atoms)
        return atom if rng.random() < 0.7 else ("not", atom)
    left = rng.randrange(1, size)
    parts = (random_formula(rng, atoms, part) for part in (left, size - left))
    return rng.choice(["and", "and", *CONNECTIVES]), *parts


def random_question(rng, atoms, conditional=0.3):
    given = random_formula(rng, atoms, rng.randint(1, 2)) if rng.random() < conditional else None
    return Claim(random_formula(rng, atoms, rng.randint(1, 3)), given)


def random_claims(rng, atoms, count, nudges):
    """Claims that one distribution meets exactly, before each bound is moved by some nudge."""
    weights = [rng.choice([0, 0, 1, 2, 5]) for _ in worlds(atoms)]
    weights[0] += 1
    claims = []
    for _ in range(count):
        claim = random_question(rng, atoms)
        joint, given = (int(indicator @ weights) for indicator in indicators(claim, atoms))
        p = Fraction(joint, given or 1)
        low, high = sorted(min(1, max(0, p + sign * rng.choice(nudges))) for sign in (-1, 1))
        claims.append(claim._replace(low=Fraction(low), high=Fraction(high)))
    return claims
