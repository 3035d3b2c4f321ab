"""Rules and exported programs, run in plain SWI-Prolog."""

import itertools
import shutil
from datetime import datetime, timedelta
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pylearn import ID3, DecisionTree

pytestmark = pytest.mark.any_bridge
HOSTILE = [
    "a & b",
    "<b>",
    "3 speed",
    "x,y",
    "it's",
    "X",
    "a). halt(",
    "信",
    "a\nb",
    "*/",
    "[]",
    "-",
]
CHOICES = {
    "word": ["p", "q", "r", None],
    "Row": [-1, 0.1, 2.5, 1e22, None],
    "size": ["s", "m", "xl", None],
    "tags": ["a", "b;a", " c ; b", None],
}
UNSEEN = {"word": "new", "Row": 0.7, "size": "l", "tags": "d;c"}
ALL_ROWS = [
    dict(zip(CHOICES, cells, strict=True))
    for cells in itertools.product(*([*cells, UNSEEN[name]] for name, cells in CHOICES.items()))
]
ROWS = st.fixed_dictionaries({name: st.sampled_from(cells) for name, cells in CHOICES.items()})


@settings(max_examples=12)
@given(st.lists(st.tuples(ROWS, st.sampled_from("xyz")), min_size=12, max_size=60))
def test_the_program_and_the_rules_agree_with_predict(assert_agrees, in_prolog, examples):
    X, y = zip((ALL_ROWS[0], "x"), *examples, strict=True)
    declared = {"ordered": {"size": ["s", "m", "l", "xl"]}, "set_valued": {"tags": ";"}}
    model = DecisionTree(pruning=None, **declared).fit(list(X), list(y))
    assert_agrees(model, [*ALL_ROWS, ALL_ROWS[0] | {"size": "undeclared"}])
    # The rules and the defaults that explain gives cover each row once.
    clauses = {str(rule) for rule in (*model.rules_, *model.explain(ALL_ROWS))}
    program = model.to_prolog().replace("predict(", "whole(") + "\n".join(clauses)
    assert in_prolog(program, ALL_ROWS) == [[label] for label in model.predict(ALL_ROWS)]


def test_every_row_of_seen_values_reaches_one_of_the_rules():
    random = np.random.default_rng(0)
    X = random.choice(["a", "b", "c", "d"], (80, 4))
    model = DecisionTree(pruning=None).fit(X, random.integers(0, 2, 80))
    rows = list(itertools.product(["a", "b", "c", "d", None], repeat=4))
    rules = model.explain(rows)
    assert set(rules) <= set(model.rules_)
    assert [rule.label for rule in rules] == list(model.predict(rows))
    for rule in model.rules_:
        assert len({condition.feature.column for condition in rule.conditions}) == len(
            rule.conditions
        )


@pytest.mark.parametrize("learner", [ID3(), DecisionTree(pruning=None)], ids=str)
def test_a_large_tree_is_exported_in_parts(learner, assert_agrees):
    random = np.random.default_rng(0)
    cells = random.choice(["a", "b", "c", None], (1500, 7)).tolist()
    cells += random.choice(["a", "b", "c", "new"], (1500, 7)).tolist()
    rows = [dict(zip("abcdefg", row, strict=True)) for row in cells]
    model = learner.fit(rows[:1500], random.integers(0, 3, 1500))
    assert "predict_rule_" in model.to_prolog()
    assert_agrees(model, rows)


@pytest.mark.parametrize("learner", [ID3, DecisionTree])
def test_hostile_text_stays_text(learner, assert_agrees):
    rows = [{"it's (Row, <a>\n": value} for value in HOSTILE] * 8
    model = learner().fit(rows, HOSTILE[::-1] * 8)
    assert list(model.predict(rows)) == HOSTILE[::-1] * 8
    assert_agrees(model, rows)
    assert len(model.to_text().splitlines()) == len(model.tree_) - 1
    if not shutil.which("dot"):
        pytest.skip("the rest needs Graphviz's dot program")
    drawn = "".join(ElementTree.fromstring(model.to_picture("svg")).itertext())
    assert all(value in drawn for value in HOSTILE[:8])


def test_dates_are_seconds_or_iso_atoms(in_prolog):
    days = [datetime(2020, 2, 25) + timedelta(days=n) for n in range(12)]
    model = DecisionTree().fit([{"day": day} for day in days], [str(day.month) for day in days])
    assert model.to_text() == "day <= 2020-02-29: 2 (5)\nday > 2020-02-29: 3 (7)"
    days.append(datetime(2020, 2, 29, 0, 0, 1))
    expected = [[label] for label in model.predict([{"day": day} for day in days])]
    for write in (
        lambda day: (day - datetime(1970, 1, 1)).total_seconds(),
        lambda day: day.isoformat().removesuffix("T00:00:00"),
    ):
        assert in_prolog(model.to_prolog(), [{"day": write(day)} for day in days]) == expected


def test_programs_with_different_names_live_together(in_prolog, tmp_path):
    X = [{"a": "p"}, {"a": "q"}]
    (tmp_path / "other.pl").write_text(ID3().fit(X, ["1", "2"]).to_prolog())
    program = ID3().fit(X, ["3", "4"]).to_prolog("Mine")
    assert in_prolog(program, X, tmp_path / "other.pl", name="'Mine'") == [["3"], ["4"]]


def test_a_bound_class_is_checked_not_assumed(swipl, tmp_path):
    (tmp_path / "p.pl").write_text(ID3().fit([["p"], ["p"], ["q"]], list("aab")).to_prolog())
    assert (
        swipl("\\+ predict([x0 = q], a), predict([x0 = q], b), write(ok)", tmp_path / "p.pl")
        == "ok"
    )
