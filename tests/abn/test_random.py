"""Random networks, most of them cyclic, against programs over all worlds."""

import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearn import AlgebraicNetwork, KnowledgeBase, Term
from pylearn.abn import ImpossibleEvidenceError, InconsistentError
from pylearn.files import PROLOG_DIR
from tests.abn import oracle

RANDOM = st.integers(0, 2**32).map(random.Random)
WIDENED = [0, Fraction(1, 20), Fraction(1, 7), Fraction(3, 10)]
# Far below what floating point can see, and to either side.
NUDGED = [0, 0, Fraction(1, 10), *(Fraction(s, 10**e) for s in (1, 1, -1) for e in (9, 13, 30))]


def answer(network, question):
    try:
        return network.probability(question.asked)
    except (ImpossibleEvidenceError, InconsistentError):
        return None


def near(bounds):
    return bounds and pytest.approx(bounds, abs=1e-7)


@given(RANDOM)
def test_queries_agree_with_all_worlds(rng):
    atoms = list("abcdefg")
    claims = oracle.random_claims(rng, atoms, rng.randint(0, 9), WIDENED)
    network = AlgebraicNetwork(oracle.network_text(claims))
    for _ in range(3):
        question = oracle.random_question(rng, atoms, conditional=0.5)
        assert answer(network, question) == near(oracle.bounds(claims, atoms, question))


@given(RANDOM)
def test_reconciled_bounds_agree_with_all_worlds(rng):
    atoms = list("abcdef")
    claims = oracle.random_claims(rng, atoms, rng.randint(1, 10), WIDENED)
    bounds = AlgebraicNetwork(oracle.network_text(claims)).check(c.asked for c in claims).bounds
    for claim in claims:
        assert bounds[claim.asked] == near(oracle.bounds(claims, atoms, claim))


@given(RANDOM)
def test_conflicts_are_real_and_minimal(rng):
    atoms = list("abcde")
    claims = oracle.random_claims(rng, atoms, 12, [0, Fraction(1, 10), Fraction(-1, 8)])
    verdict = AlgebraicNetwork(oracle.network_text(claims)).check([])
    assert verdict.consistent == oracle.consistent(claims, atoms)
    conflict = [claims[statement.line - 1] for statement in verdict.conflict]
    assert verdict.consistent or not oracle.consistent(conflict, atoms)
    for spared in range(len(conflict)):
        assert oracle.consistent(conflict[:spared] + conflict[spared + 1 :], atoms)


@given(RANDOM)
def test_explanations_stand_alone(rng):
    atoms = list("abcd")
    claims = oracle.random_claims(rng, atoms, 6, WIDENED)
    question = oracle.random_question(rng, atoms, conditional=0)
    explanation = AlgebraicNetwork(oracle.network_text(claims)).explain(question.asked)
    for end, bound in enumerate([explanation.low, explanation.high]):
        forcing = [claims[statement.line - 1] for statement in bound.statements]
        assert oracle.bounds(forcing, atoms, question)[end] == pytest.approx(bound.value)
        quanta = [f"prob({q}, {p})." for one in bound.distribution.values() for q, p in one.items()]
        pinned = AlgebraicNetwork("\n".join([oracle.network_text(claims), *quanta]))
        assert pinned.probability(question.asked).exact == (bound.value, bound.value)


@pytest.fixture(scope="module")
def clpq(tmp_path_factory):
    """Exact bounds from library(clpq), or None."""
    path = tmp_path_factory.mktemp("abn") / "network.pl"
    facade = (PROLOG_DIR / "pylearn" / "repl" / "abn.pl").as_posix()

    def bounds(claims, question):
        path.write_text(oracle.network_text(claims))
        goal = "network_probability(File, Text, Low, High)"
        found = kb.once(goal, File=str(path), Text=question.asked)
        return found and (found["Low"], found["High"])

    with KnowledgeBase(text=f":- {Term('use_module', facade)}.") as kb:
        yield bounds


@given(rng=RANDOM)
def test_near_misses_are_settled_exactly(clpq, rng):
    atoms = list("abcd")
    claims = oracle.random_claims(rng, atoms, rng.randint(2, 9), NUDGED)
    network = AlgebraicNetwork(oracle.network_text(claims))
    question = oracle.random_question(rng, atoms, conditional=0.5)
    found = answer(network, question)
    assert (found and found.exact) == clpq(claims, question)
    found = network.check([claims[0].asked, question.asked]).bounds.get(claims[0].asked)
    assert (found and found.exact) == clpq(claims, claims[0])
