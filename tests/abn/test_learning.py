"""Tables with gaps, against every way of filling the gaps in."""

import itertools
import random
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearn import AlgebraicNetwork
from pylearn.abn import ImpossibleEvidenceError, Observations
from pylearn.errors import InputError, LimitError
from tests.abn import oracle

RANDOM = st.integers(0, 2**32).map(random.Random)
DOMAINS = {"a": ["no", "yes"], "b": ["no", "yes"], "c": ["blue", "green", "red"]}
ATOMS = ["a", "b", "'c=blue'", "'c=green'", "'c=red'"]


def random_rows(rng):
    rows = [{name: rng.choice(values) for name, values in DOMAINS.items()} for _ in range(3)]
    for _ in range(4):
        rng.choice(rows)[rng.choice("abc")] = None
    return rows + [{"a": rng.choice([None, "no"]), "b": "yes", "c": c} for c in DOMAINS["c"]]


def frequencies(rows, question):
    """The question's frequency under each filling of the gaps."""

    def outcomes(row):
        choices = (DOMAINS[name] if value is None else [value] for name, value in row.items())
        for a, b, c in itertools.product(*choices):
            world = dict.fromkeys(ATOMS, False) | {
                "a": a == "yes",
                "b": b == "yes",
                f"'c={c}'": True,
            }
            if oracle.holds(question.given, world):
                yield oracle.holds(question.formula, world)
            else:
                yield None

    for filling in itertools.product(*(set(outcomes(row)) for row in rows)):
        if counted := [outcome for outcome in filling if outcome is not None]:
            yield Fraction(sum(counted), len(counted))


@given(RANDOM)
def test_rows_bound_a_formula_as_their_fillings_do(rng):
    rows, question = random_rows(rng), oracle.random_question(rng, ATOMS, conditional=0.6)
    if found := list(frequencies(rows, question)):
        assert Observations(rows).probability(question.asked).exact == (min(found), max(found))
    else:
        with pytest.raises(ImpossibleEvidenceError):
            Observations(rows).probability(question.asked)


@given(RANDOM, st.sampled_from([None, 1, 2]))
def test_what_is_learned_is_consistent_and_as_tight_as_the_rows(rng, width):
    rows = random_rows(rng)
    network = AlgebraicNetwork.learn(rows, width=width)
    observations, verdict = Observations(rows), network.check()
    assert verdict.consistent
    for formula in rng.sample(sorted(verdict.bounds), 4):
        assert verdict.bounds[formula].exact == observations.probability(formula).exact


def test_yes_no_words_are_one_atom_and_other_columns_an_atom_a_value(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("Wet,n,shape,true,or\nYES,3,s,1,true\nno,4,t,0,\n?,3,s,1,false\n")
    network = AlgebraicNetwork.learn(path, width=2)
    assert set(network.atoms) == {
        "Wet",
        "n=3",
        "n=4",
        "shape=s",
        "shape=t",
        "true=0",
        "true=1",
        "or",
    }
    assert network.probability("Wet").exact == (Fraction(1, 3), Fraction(2, 3))
    assert network.probability("n = 3 xor n = 4") == (1, 1)
    assert Observations(path).probability("wet", given="shape = s") == (0.5, 1)


def test_awkward_values_stay_text():
    values = ["a). halt(", "it's", "x,y", "a and b"]
    network = AlgebraicNetwork.learn(pd.DataFrame({"v": values, "not": [True, False] * 2}))
    assert set(network.atoms) == {"not", *(f"v={value}" for value in values)}
    assert network.probability("v = 'a). halt(' and (not)") == (0.25, 0.25)
    assert network.check()


def test_a_wide_table_gets_patterns_that_follow_its_dependencies():
    rng = np.random.default_rng(0)
    chain = np.logical_xor.accumulate(rng.random((2000, 20)) < [0.5] + [0.15] * 19, axis=1)
    frame = pd.DataFrame({f"x{n}": chain[:, n] for n in rng.permutation(20)})
    network = AlgebraicNetwork.learn(frame, width=2)
    assert set(map(frozenset, network.patterns)) == {
        frozenset([f"x{n}", f"x{n + 1}"]) for n in range(19)
    }
    assert {len(pattern) for pattern in AlgebraicNetwork.learn(frame).patterns} == {3}
    assert network.check()


def test_named_patterns_may_form_a_cycle():
    network = AlgebraicNetwork.learn(
        random_rows(random.Random(0)), patterns=[*map(list, ["ab", "bc", "ca"])]
    )
    assert network.to_prolog().count("pattern(") == 3
    assert network.check()


def test_public_data_passes_its_check(data_dir):
    assert AlgebraicNetwork.learn(data_dir / "tables" / "breast-cancer.arff", width=2).check()


@pytest.mark.parametrize(
    ("rows", "options", "error", "complaint"),
    [
        ({"id": range(200)}, {}, LimitError, "'id' has 200 values.*--ignore"),
        ({"n": range(11)}, {"patterns": [["n"]]}, LimitError, "11 atoms"),
        ({"rain": [0, 1]}, {"patterns": [["rian"]]}, InputError, "Did you mean rain"),
        ({"a": [0, 1]}, {"width": 0}, InputError, "from 1 to 10"),
        ({"a": ["b", "c"], "a=b": [0, 1]}, {}, InputError, "two columns"),
        ({"a": []}, {}, InputError, "empty"),
    ],
)
def test_refusals(rows, options, error, complaint):
    with pytest.raises(error, match=complaint):
        AlgebraicNetwork.learn(rows, **options)
