"""The splits that DecisionTree finds."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearn import DecisionTree

pytestmark = pytest.mark.any_bridge


def bits(labels):
    return -sum(n * math.log2(n / len(labels)) for n in Counter(labels).values())


def left_by(sides, y):
    """The information that remains after a split, given each row's side."""
    return sum(bits([c for s, c in zip(sides, y, strict=True) if s == side]) for side in set(sides))


def stump_sides(cells, y):
    X = [{"a": cell} for cell in cells]
    return list(DecisionTree(pruning=None, max_depth=1, lookahead=False).fit(X, y).apply(X))


@given(st.lists(st.tuples(st.sampled_from([*"abcde", None]), st.booleans()), min_size=2))
def test_the_best_subset_is_found(examples):
    cells, y = zip(*examples, strict=True)
    subsets = [part for n in range(6) for part in itertools.combinations(set(cells), n)]
    best = min(left_by([cell in subset for cell in cells], y) for subset in subsets)
    assert left_by(stump_sides(cells, y), y) == pytest.approx(best)


@given(st.lists(st.tuples(st.none() | st.integers(-9, 9), st.sampled_from("xyz")), min_size=2))
def test_the_best_threshold_is_found(examples):
    cells, y = zip(*examples, strict=True)
    best = min(
        left_by([gaps if cell is None else cell <= limit for cell in cells], y)
        for limit in range(-10, 10)
        for gaps in (True, False)
    )
    assert left_by(stump_sides(cells, y), y) == pytest.approx(best)


@pytest.mark.parametrize(("low", "high"), [(0.3337, 2), (0.9999, 2), (0.5, 0.5003)])
def test_thresholds_are_exact_among_many_numbers(low, high):
    X = np.random.default_rng(0).random((100_000, 2))
    y = (X[:, 1] > low) & (X[:, 1] < high)
    model = DecisionTree().fit(X, y)
    assert (model.score(X, y), model.get_n_leaves()) == (1, 2 + (high < 1))


@pytest.mark.parametrize(
    "pair", [(0, 1e-7), (1, 1 + 2**-52), (0, 5e-324), (-1.7e308, 1.7e308), (2**52, 2**52 + 1)]
)
def test_close_and_extreme_numbers_are_told_apart(pair, assert_agrees):
    X = [{"x": number} for number in pair]
    model = DecisionTree().fit(X, ["a", "b"])
    assert list(model.predict(X)) == ["a", "b"]
    assert_agrees(model, X)


def test_thresholds_are_short():
    model = DecisionTree().fit([{"x": 0.1}, {"x": 0.7}] * 3, ["a", "b"] * 3)
    assert model.to_text() == "x <= 0.4: a (3)\nx > 0.4: b (3)"


def test_a_range_of_ages_is_one_rule():
    X = [{"age": age} for age in range(18, 80)]
    model = DecisionTree().fit(X, [45 <= row["age"] <= 52 for row in X])
    (rule,) = (rule for rule in model.rules_ if rule.label)
    (condition,) = rule.conditions
    assert (condition.low, condition.high, rule.support, rule.confidence) == (44.5, 52.5, 8, 1)


def test_missingness_is_a_split():
    model = DecisionTree().fit([{"x": 0}, {"x": None}] * 3, ["zero", "gap"] * 3)
    assert model.to_text() == "x is missing: gap (3)\nx is known: zero (3)"


def test_gaps_follow_the_branch_that_suits_them():
    cells = [1, 2, 3, 4, 5, 6, 7, 8, 9, None, None]
    model = DecisionTree().fit([{"x": x} for x in cells], [x is None or x < 3 for x in cells])
    assert model.to_text() == "x <= 2.5 or missing: true (4)\nx > 2.5: false (7)"


def test_gaps_that_training_lacked_follow_the_larger_branch():
    model = DecisionTree().fit([{"x": x} for x in range(9)], [x > 2 for x in range(9)])
    assert list(model.predict([{"x": None}])) == [True]


@pytest.mark.parametrize("rows", [8, 40, 600])
@pytest.mark.parametrize(
    "identify", [lambda i: {"name": f"n{i}"}, lambda i: {"customer_id": i}], ids=["text", "serial"]
)
def test_identifiers_never_win(rows, identify):
    y = [i < rows / 2 for i in range(rows)]
    X = [identify(i) | {"clue": str(y[i] != (i % 8 == 0))} for i in range(rows)]
    assert list(DecisionTree().fit(X, y).feature_importances_) == [0, 1]


@pytest.mark.parametrize("name", ["id", "customerid", "ticket number", "Código", "编号"])
def test_a_serial_number_with_a_gap_and_a_repeat_is_left_out(name):
    y = [i < 50 for i in range(100)]
    serials = [None, 2, *range(2, 100)]
    X = [{name: serial, "clue": y[i] != (i % 8 == 0)} for i, serial in enumerate(serials)]
    model = DecisionTree().fit(X, y)
    assert list(model.feature_importances_) == [0, 1]
    assert model.notes_ == [f"Left out as identifiers: {name}."]


@pytest.mark.parametrize(
    ("name", "numbers"),
    [("uv index", range(12)), ("amount paid", range(0, 900, 9)), ("ano", range(1900, 2020))],
)
def test_a_quantity_is_not_taken_for_a_serial_number(name, numbers):
    X, y = [{name: number} for number in numbers], [number > numbers[5] for number in numbers]
    model = DecisionTree().fit(X, y)
    assert (model.score(X, y), model.notes_) == (1, [])


def test_a_column_of_many_meaningless_values_does_not_win():
    random = np.random.default_rng(0)
    X = np.stack([random.integers(0, n, 3000) for n in (1000, 200, 2)], axis=1).astype(str)
    y = (X[:, 2] == "1") ^ (random.random(3000) < 0.2)
    assert DecisionTree().fit(X, y).get_n_leaves() == 2


@pytest.mark.parametrize(
    ("bits", "others", "rows"),
    [(2, 18, 300), (3, 12, 600), (2, 18, 60_000), (3, 17, 60_000), (2, 5, 200_000)],
)
def test_lookahead_finds_parity_among_idle_attributes(bits, others, rows):
    X = np.random.default_rng(1).integers(0, 2, (rows, others + bits))
    y = X[:, others:].sum(axis=1) % 2
    model = DecisionTree().fit(X, y)
    assert (model.score(X, y), model.get_n_leaves()) == (1, 2**bits)
    assert others < 10 or DecisionTree(lookahead=False).fit(X, y).get_n_leaves() != 2**bits


@pytest.mark.parametrize(("bits", "copies"), [(2, 1), (3, 2), (6, 2)])
def test_the_parity_of_a_whole_truth_table_is_learned(bits, copies):
    X = np.array(list(itertools.product("01", repeat=bits)) * copies)
    y = (X == "1").sum(axis=1) % 2
    assert DecisionTree().fit(X, y).score(X, y) == 1


def test_equality_is_learned_from_a_balanced_table():
    X = np.array(list(itertools.product("abc", repeat=3)) * 3)
    y = X[:, 1] == X[:, 2]
    model = DecisionTree().fit(X, y)
    assert (model.score(X, y), model.get_n_leaves()) == (1, 7)


def test_many_values_are_grouped_among_many_classes():
    codes = np.random.default_rng(0).integers(0, 300, 6000)
    model = DecisionTree().fit(codes.astype(str)[:, None], codes % 12)
    assert (model.score(codes.astype(str)[:, None], codes % 12), model.get_n_leaves()) == (1, 12)


def test_limits_on_growth():
    random = np.random.default_rng(0)
    X, y = random.random((400, 3)), random.integers(0, 3, 400)
    assert DecisionTree(pruning=None).fit(X, y).score(X, y) == 1
    assert DecisionTree(pruning=None, max_depth=3).fit(X, y).get_depth() == 3
    rules = DecisionTree(pruning=None, min_samples_leaf=7).fit(X, y).rules_
    assert min(rule.support for rule in rules) == 7


def test_gain_ratio_prefers_the_split_that_tells_less_about_itself():
    # `wide` gains more; `narrow` sets off a few rows, all of one class.
    groups = {("p", "q", 1): 20, ("p", "r", 1): 60, ("p", "r", 0): 30, ("s", "r", 1): 30}
    rows = [row for row, n in (groups | {("s", "r", 0): 80}).items() for _ in range(5 * n)]
    weak = [str(y == 1 and i % 100 == 0) for i, (_, _, y) in enumerate(rows)]
    X = [{"wide": a, "narrow": b, "weak": c} for (a, b, _), c in zip(rows, weak, strict=True)]
    y = [label for _, _, label in rows]
    chosen = [
        DecisionTree(criterion=criterion, trace=True).fit(X, y).trace_[0].chosen
        for criterion in ("gain", "gain_ratio")
    ]
    assert chosen == ["wide", "narrow"]
