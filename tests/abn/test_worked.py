"""The lecture's figures, and networks whose exact answers are known."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from pylearn import AlgebraicNetwork, PylearnError
from pylearn.abn import (
    ImpossibleEvidenceError,
    InconsistentError,
    KnowledgePattern,
    Observations,
    linear_form,
    normal_form,
    to_conjuncts,
    to_quanta,
)

CASES = json.loads((Path(__file__).parent / "cases.json").read_text())


def fractions(*texts):
    return tuple(map(Fraction, texts))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_answers(case):
    network = AlgebraicNetwork("\n".join(case["network"]))
    verdict = network.check()
    assert verdict.consistent == network.is_consistent() == case["consistent"]
    for formula, expected in case.get("reconciled", {}).items():
        assert verdict.bounds[formula].exact == fractions(*expected)
    if case.get("expected"):
        answer = network.probability(case["query"], case.get("given"))
        assert answer.exact == fractions(*case["expected"])
    elif "query" in case:
        with pytest.raises(ImpossibleEvidenceError):
            network.probability(case["query"], case["given"])


def test_quanta_give_conjuncts_and_back():
    assert to_conjuncts([0.1, 0.2, 0.3, 0.4]) == list(fractions("1", ".6", ".7", ".4"))
    assert to_quanta([1, 0.6, 0.7, 0.4]) == list(fractions(".1", ".2", ".3", ".4"))
    with pytest.raises(PylearnError, match="3 probabilities"):
        to_quanta([1, 0.6, 0.7])


def test_forms_of_a_formula():
    assert normal_form("x0 implies x1") == "not x0 and not x1 or not x0 and x1 or x0 and x1"
    assert linear_form("x0 implies x1") == {"true": 1, "x0": -1, "x0 and x1": 1}
    assert (normal_form("a and not a"), linear_form("a and not a")) == ("false", {})
    with pytest.raises(PylearnError, match="ratio"):
        linear_form("a given b")


def test_scalar_patterns():
    pattern = KnowledgePattern.from_quanta([0.5, 0.2, 0.1, 0.2])
    assert pattern.probability("x0 implies x1") == (0.8, 0.8)
    assert [interval.low for interval in pattern.conjuncts()] == [1, 0.4, 0.3, 0.2]
    with pytest.raises(InconsistentError):
        KnowledgePattern.from_conjuncts([1, 0.2, 0.3, 0.4]).quanta()
    with pytest.raises(PylearnError, match="do not fit"):
        KnowledgePattern.from_quanta([0.5, 0.2, 0.3])


def test_interval_patterns():
    pattern = KnowledgePattern.from_conjuncts([1, (0.7, 0.9), (0.1, 0.8), (0.5, 1)], ["and", "B"])
    assert pattern.conjuncts() == [(1, 1), (0.7, 0.9), (0.5, 0.8), (0.5, 0.8)]
    assert pattern.quanta() == [(0, 0.3), (0, 0.4), (0, 0.3), (0.5, 0.8)]


def test_the_access_table_gives_the_access_network(kb_dir):
    stated = {"x0": (0.4, 0.6), "x1": (0.4, 0.8), "x0 and x1": (0.2, 0.4)}
    learned, loaded = (
        AlgebraicNetwork.learn(kb_dir / "access.csv"),
        AlgebraicNetwork.load(kb_dir / "access.pl"),
    )
    assert list(map(str, learned.statements)) == list(map(str, loaded.statements))
    assert learned.check().bounds == loaded.check().bounds == stated


def test_queries_of_the_access_network(kb_dir):
    network = AlgebraicNetwork.load(kb_dir / "access.pl")
    assert repr(network.probability("x0 implies x1")) == "Interval(0.6, 1.0)"
    assert network.probability("x1 implies x0") == (0.4, 1)
    assert network.probability("x1 given x0").exact == fractions("1/3", "1")


def test_rows_answer_more_tightly_than_their_summary(kb_dir):
    assert Observations(kb_dir / "access.csv").probability("x1 implies x0") == (0.6, 0.8)
