"""Cases that floating point cannot settle, and certificates that Prolog must reject."""

import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearn import AlgebraicNetwork
from pylearn.abn import ImpossibleEvidenceError, KnowledgePattern, simplex, to_conjuncts
from pylearn.abn.checker import HIGH, LOW, Checker, Claim, Source, Witness
from pylearn.abn.encoding import Encoding
from pylearn.abn.join_tree import JoinTree
from pylearn.abn.linear import Basis
from tests.abn import oracle

TRIANGLE = """prob(a, 0.5). prob(b, 0.5). prob(c, 0.5).
              prob(a and b, {}). prob(b and c, 0.2). prob(a and c, 0.2)."""


@pytest.mark.parametrize("digits", [9, 12, 20, 400])
def test_a_contradiction_of_any_size_is_caught(digits):
    step = Fraction(1, 10**digits)
    assert len(AlgebraicNetwork(TRIANGLE.format(Fraction(1, 10) - step)).check().conflict) == 6
    assert AlgebraicNetwork(TRIANGLE.format(Fraction(1, 10) + step)).check()


def test_decimals_are_read_exactly():
    assert AlgebraicNetwork("prob(a, 0.1). prob(b, 0.2). prob(a xor b, 0.3).").check()
    assert not AlgebraicNetwork("prob(a, 0.1). prob(not a, 0.90000000000000000001).").check()


def test_a_tiny_tightening_is_found():
    verdict = AlgebraicNetwork("prob(a, 0.5, 1). prob(b, 1.0e-20). prob(a and not b, 0.5). "
                               "prob(b implies a, 1).").check()  # fmt: skip
    assert verdict.bounds["a"].exact == (Fraction(1, 2) + Fraction(1, 10**20),) * 2


@pytest.mark.parametrize("exponent", [9, 15, 60])
def test_evidence_of_tiny_probability(exponent):
    text = f"prob(e, 3.0e-{exponent}, 4.0e-{exponent}). prob(h and e, 1.0e-{exponent})."
    answer = AlgebraicNetwork(text).probability("h", given="e")
    assert answer.exact == (Fraction(1, 4), Fraction(1, 3))


def test_almost_equal_conditionals_make_their_evidence_impossible():
    network = AlgebraicNetwork("prob(b given a, 1/3). prob(b given a, 0.333333333333333333).")
    assert network.check().bounds["a"] == (0, 0)
    assert network.check().bounds["b given a"] is None
    with pytest.raises(ImpossibleEvidenceError):
        network.probability("b", given="a")


@pytest.fixture
def no_pivots_in_rationals(monkeypatch):
    """They take a step for each link of a chain, and each step solves the whole chain."""
    monkeypatch.delattr(simplex, "minimise")


@pytest.mark.usefixtures("no_pivots_in_rationals")
def test_a_long_chain_of_conditionals_has_its_exact_bounds():
    links = (
        f"prob(a{n + 1} given a{n}, 0.8, 0.9). prob(a{n + 1} given not a{n}, 0.1, 0.25)."
        for n in range(200)
    )
    low = high = Fraction(1, 2)
    for _ in range(200):
        low, high = (low * 7 + 1) / 10, (high * 13 + 5) / 20
    network = AlgebraicNetwork("prob(a0, 0.5).\n" + "\n".join(links))
    assert network.probability("a200").exact == (low, high)


@pytest.mark.usefixtures("no_pivots_in_rationals")
def test_a_probability_that_dwindles_along_a_chain():
    links = "".join(f"prob(a{n + 1} given a{n}, 0.7, 1).\n" for n in range(200))
    network = AlgebraicNetwork("prob(a0, 0.5).\n" + links)
    assert network.probability("a200").exact == (Fraction(7, 10) ** 200 / 2, 1)


def test_a_dense_pattern_whose_vertices_have_long_fractions():
    rng = np.random.default_rng(0)
    truths = np.array(to_conjuncts(rng.dirichlet(np.ones(128))), dtype=float)
    estimates = (truths[:, None] * rng.uniform([0.5, 1], [1, 1.5], (128, 2))).clip(0, 1).round(9)
    pattern = KnowledgePattern.from_conjuncts(estimates)
    bounds = pattern.check().bounds
    for formula in list(bounds)[::9]:
        assert bounds[formula].exact == pattern.probability(formula).exact


def checker_of(text):
    source = Source(text, "test")
    return Checker(source, JoinTree.covering(source.scopes), "own")


@given(st.integers(0, 2**32).map(random.Random))
def test_the_rational_simplex_needs_no_help(rng):
    atoms = list("abcd")
    claims = oracle.random_claims(rng, atoms, 6, [0, Fraction(1, 5), Fraction(-1, 10)])
    checker = checker_of(oracle.network_text(claims))
    encoding = Encoding(checker.tree, checker.source.stated, checker.stated_questions)
    question = checker.stated_questions[0]
    # This basis is singular unless the first row happens to hold the root's column.
    start = Basis(np.array([0]), np.array([False]), np.array([0]))
    costs = encoding.costs(question, LOW, 0)
    point, _ = simplex.minimise(encoding.program, costs, start)
    assert (point is not None) == oracle.consistent(claims, atoms)
    if point:
        joint = ("and", claims[0].formula, claims[0].given or claims[0].formula)
        least, _ = oracle.bounds(claims, atoms, oracle.Claim(joint))
        assert costs.floats() @ point.floats() == pytest.approx(least)


def test_prolog_rejects_wrong_distributions():
    checker = checker_of("prob(a and b, 0.25). prob(b and c, 0, 0.25).")
    assert [pattern.atoms for pattern in checker.tree.patterns] == [[], ["a", "b"], ["b", "c"]]
    assert checker.allows([4, 1, 1, 1, 1, 1, 1, 1, 1], [])
    assert checker.allows([4, 1, 1, 0, 2, 1, 1, 1, 1], [0])
    for wrong in (
        [4, 1, 1, 0, 2, 1, 1, 1, 1],  # breaks a statement
        [4, 2, 1, 0, 1, 1, 1, 1, 1],  # disagrees on b
        [4, 3, -1, 1, 1, 1, 1, 1, 1],  # is negative
        [4, 1, 1, 1, 1, 2, 1, 1, 1],  # has another total
        [4, 1, 1, 1, 1],
        [0] * 9,
    ):
        assert not checker.allows(wrong, [])


def test_prolog_rejects_wrong_proofs():
    checker = checker_of("prob(p, 0.8). prob(p implies q, 0.9). prob(q implies r, 1).")
    [question] = checker.questions([("r", ["r"])])
    stakes, bound = [(0, 1), (1, 1), (2, 1)], Fraction(7, 10)
    assert checker.proves(stakes, question, LOW, bound)
    assert not checker.proves(stakes, question, LOW, bound + Fraction(1, 10**30))
    assert not checker.proves(stakes[::2], question, LOW, bound)
    assert not checker.proves(stakes, question, HIGH, bound)
    assert not checker.refutes(stakes)
    assert not checker.refutes([])


def test_prolog_confirms_only_bounds_that_are_attained_and_forced():
    checker = checker_of("prob(a, 0.25, 0.5).")
    assert checker.set_goals(checker.stated_questions) == [0.25, 0.5]
    claims = [Claim(0, "evident"), Claim(1, "evident"), Claim(1, [(0, -1)]), Claim(0, [])]
    assert checker.confirm([Witness([4, 3, 1], claims), Witness([4, 4, 1], claims)]) == {0: 0.25}


def test_a_statement_in_an_earlier_pattern_gives_an_evident_bound():
    checker = checker_of("prob(a and b, 0.1, 1). prob(b, 0, 0.5). prob(b and c, 0, 1).")
    assert checker.set_goals(checker.stated_questions[2:]) == [0, 0.5]
