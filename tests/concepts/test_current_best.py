import json
from contextlib import contextmanager

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pylearn import CurrentBest, load_model, read_table
from pylearn.errors import NoSolutionError
from pylearn.progress import display
from tests.concepts import brute_force as brute


def accepts(model, row):
    return any(
        all(brute.passes(one, row[one.attribute]) for one in disjunct)
        for disjunct in model.hypothesis_
    )


@settings(max_examples=120)
@given(task=brute.tasks(widest=4, longest=25), data=st.data())
def test_it_ends_consistent_or_names_the_contradictions(task, data, background):
    names, examples = task
    examples = [(row, data.draw(st.booleans())) for row, _ in examples]
    clashing = [i for i, (row, label) in enumerate(examples, 1) if (row, not label) in examples]
    if clashing:
        with pytest.raises(NoSolutionError, match="contradict each other") as raised:
            CurrentBest(kb=background).fit(*brute.split(examples))
        assert sorted(raised.value.conflict) == clashing
        examples = [(row, (row, True) in examples) for row, _ in examples]

    model = CurrentBest(kb=background).fit(*brute.split(examples))
    assert [accepts(model, row) for row, _ in examples] == [label for _, label in examples]
    rows = brute.all_rows(names)[:: len(names) ** 2]
    predicted = model.predict(rows).tolist()
    assert [label == model.positive_ for label in predicted] == [accepts(model, r) for r in rows]
    assert brute.run_export(model, rows) == predicted


def test_one_row_at_a_time_takes_the_same_steps_across_a_save(kb_dir, tmp_path):
    X, y = read_table(kb_dir / "restaurant.csv")
    model = CurrentBest()
    for row in range(len(X)):
        model.partial_fit(X[[row]], y[[row]]).save(tmp_path / "m.json")
        model = load_model(tmp_path / "m.json")
        assert model.score(X[: row + 1], y[: row + 1]) == 1
    assert model.trace_ == CurrentBest().fit(X, y).trace_


def test_the_trace_names_each_mistake_and_step(cli, kb_dir):
    result = cli("learn", "current-best", kb_dir / "restaurant.csv", "--trace")
    assert "row 2 is a false positive\n  add the condition Patrons = Some to" in result.stdout
    assert "row 4 is a false negative\n  add the disjunct" in result.stdout
    assert "  backtrack: withdraw [" in result.stdout


def test_a_contradiction_exits_1_and_changes_nothing(cli, tmp_path):
    (tmp_path / "t.csv").write_text("a,ok\nred,yes\nblue,no\nred,no\n")
    result = cli("learn", "current-best", tmp_path / "t.csv", "--json")
    assert (result.exit_code, json.loads(result.stdout)["conflict"]) == (1, [1, 3])

    model = CurrentBest().fit([["red"], ["blue"]], ["yes", "no"])
    before = model.to_state()
    with pytest.raises(NoSolutionError):
        model.partial_fit([["pink"], ["red"]], ["yes", "no"])
    assert model.to_state() == before


def test_a_search_that_ran_out_of_time_can_go_on():
    random = np.random.default_rng(0)
    X, y = random.integers(0, 10**6, (80, 2)), random.integers(0, 2, 80)
    model = CurrentBest(timeout=1e-9).fit(X[:-1], y[:-1])
    assert model.stopped_ == "timeout"
    model.set_params(timeout=None).partial_fit(X[-1:], y[-1:])
    assert (model.stopped_, model.score(X, y)) == (None, 1)


def test_ctrl_c_keeps_the_hypothesis_so_far(kb_dir):
    @contextmanager
    def impatient(description, total):
        def advance(amount):
            raise KeyboardInterrupt

        yield advance

    X, y = read_table(kb_dir / "restaurant.csv")
    model = CurrentBest()
    token = display.set(impatient)
    with pytest.raises(KeyboardInterrupt):
        model.fit(X, y)
    display.reset(token)
    assert (model.stopped_, len(model.trace_)) == ("interrupt", 1)
    assert model.predict(X[:1]).tolist() == ["Yes"]


def test_explanations_name_the_rule():
    model = CurrentBest().fit([["red"], ["blue"]], ["yes", "no"])
    assert list(map(str, model.explain([["red"], ["blue"]]))) == [
        "yes: it meets rule 1: x0 = red",
        "no: it meets none of the rules",
    ]


@pytest.mark.parametrize("positive", ["e", "p"])
def test_mushroom_needs_few_disjuncts(positive, data_dir):
    X, y = read_table(data_dir / "tables/mushroom.arff")
    held_out, training = np.split(np.random.default_rng(0).permutation(len(y)), [len(y) // 3])
    model = CurrentBest(positive=positive).fit(X[training], y[training])
    assert model.check(X[training], y[training]).consistent
    assert len(model.hypothesis_) <= 12
    assert model.score(X[held_out], y[held_out]) >= 0.995
