import gc
import itertools
import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearn import KnowledgeBase, PylearnError, String, Term, Var, read_table
from pylearn.engine import Opaque, to_prolog
from pylearn.errors import InputError, PrologError, PrologSyntaxError, UnknownPredicateError

FAMILY = """
parent(ann, bob). parent(bob, cid). parent(bob, dee).
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Y) :- parent(X, Z), ancestor(Z, Y).
natural(N) :- between(1, inf, N).
"""


@pytest.fixture
def kb():
    with KnowledgeBase(text=FAMILY) as opened:
        yield opened


@pytest.fixture(scope="module")
def empty():
    with KnowledgeBase() as opened:
        yield opened


def test_the_worked_example(kb_dir):
    with KnowledgeBase(kb_dir / "stacking.pl") as kb:
        assert list(kb.query("weight(X, W)", X="a")) == [{"W": 1}]
        assert kb.holds("lighter(a, b)")
        assert not kb.holds("lighter(b, a)")


def test_answers_come_in_the_order_of_plain_prolog(kb, swipl, tmp_path):
    (tmp_path / "family.pl").write_text(FAMILY)
    printed = swipl("forall(ancestor(X, Y), format('~w ~w~n', [X, Y]))", tmp_path / "family.pl")
    assert [f"{a['X']} {a['Y']}" for a in kb.query("ancestor(X, Y)")] == printed.splitlines()


@pytest.mark.parametrize("goal", ["parent(ann, X)", "parent(ann, X).", "?- parent(ann, X). % hm"])
def test_a_goal_reads_with_or_without_its_full_stop(kb, goal):
    assert kb.once(goal) == {"X": "bob"}


@pytest.mark.parametrize("goal", ["", "parent(ann", "true. fail.", "parent(‘ann’, X)"])
def test_an_unreadable_goal_is_an_error(kb, goal):
    with pytest.raises(PrologSyntaxError, match="in the goal"):
        kb.holds(goal)


def test_once_tells_no_answer_from_an_empty_one(kb):
    assert kb.once("parent(ann, bob)") == {}
    assert kb.once("parent(ann, _Child)") == {}
    assert kb.once("parent(cid, X)") is None


def test_values_are_bound_and_never_pasted(kb):
    assert not kb.holds("parent(X, _)", X="ann, _), halt, parent(ann")
    assert not kb.holds("parent(X, _)", X="Anyone")
    with pytest.raises(InputError, match="no variable Who"):
        kb.holds("parent(X, _)", Who="ann")
    with pytest.raises(InputError, match="no Prolog form"):
        kb.holds("parent(X, _)", X=object())


atomic = st.one_of(
    st.text(),
    st.sampled_from(["[]", "{}", "-", "dynamic", "|", ",", "a.b", "\\", "'", "$VAR"]),
    st.text().map(String),
    st.integers(),
    st.integers(-(10**700), 10**700),
    st.floats(allow_nan=False),
    st.fractions().filter(lambda number: number.denominator > 1),
)
terms = st.recursive(
    atomic,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.builds(
            lambda name, arguments: Term(name, *arguments),
            st.text(max_size=3) | st.sampled_from(["-", ":-", ",", "flat", "list", "string"]),
            st.lists(inner, max_size=3),
        )
    ),
)


@given(st.lists(terms, max_size=6))
def test_terms_round_trip(empty, value):
    back = empty.once("Y = X", X=value)["Y"]
    assert back == value
    assert to_prolog(back) == to_prolog(value)


def test_each_value_has_its_prolog_type(empty):
    goal = "atom(A), string(S), integer(I), rational(R, 1, 3), float(F), I =:= 7**6000"
    assert empty.holds(goal, A="信号", S=String("é"), I=7**6000, R=Fraction(1, 3), F=1e-7)
    answer = empty.once("I is 7**6000, N is nan, current_output(S), L = [a|b]")
    assert answer["I"] == 7**6000
    assert math.isnan(answer["N"])
    assert isinstance(answer["S"], Opaque)
    assert answer["L"] == Term("[|]", "a", "b")


def test_variables_stay_shared(empty):
    first, second, third = empty.once("Y = X", X=[Var("A"), Var("B"), Var("A")])["Y"]
    assert first == third != second
    assert not empty.holds("X = f(1, 2)", X=Term("f", Var("A"), Var("A")))


def test_deep_terms_round_trip(empty):
    deep = "zero"
    for level in range(20_000):
        deep = Term("s", deep) if level % 3 else Term("t", [], [deep, 1])
    assert empty.once("Y = X", X=deep)["Y"] == deep


def test_a_cyclic_answer_is_an_error(empty):
    with pytest.raises(PrologError, match="cyclic"):
        empty.once("X = f(X)")
    assert empty.holds("X = f(X)")


def test_constraints_are_not_dropped(empty):
    answer = empty.once("dif(X, a)")
    assert answer["_constraints"] == [Term("dif", answer["X"], "a")]
    assert list(empty.query_text("dif(X, a), Y = X+1")) == ["Y = X+1, dif(X, a)"]


def test_an_undefined_answer_is_neither_true_nor_false():
    with KnowledgeBase(text=":- table p/0.\np :- tnot(p).") as kb:
        assert kb.once("p") == {"_constraints": ["undefined"]}
        with pytest.raises(PrologError, match="neither true nor false"):
            kb.holds("p")
        assert kb.once("true") == {}


def test_an_infinite_relation_can_be_sampled(kb):
    assert [a["N"] for a in itertools.islice(kb.query("natural(N)"), 5000)] == [*range(1, 5001)]
    assert len(list(kb.query("natural(N)", limit=100))) == 100
    assert list(kb.query("natural(N)", limit=0)) == []


def test_answers_do_not_wait_for_a_later_one_that_never_comes(kb):
    answers = kb.query("natural(N), (N > 50 -> repeat, fail ; true)")
    assert list(itertools.islice(answers, 50))[-1] == {"N": 50}


def test_a_slow_answer_inside_a_batch_loses_nothing(kb):
    answers = kb.query("between(1, 200, N), (N mod 70 =:= 0 -> sleep(0.15) ; true)")
    assert [answer["N"] for answer in answers] == list(range(1, 201))


def test_answers_before_an_error_are_delivered(kb):
    seen = []
    with pytest.raises(PrologError, match="oops") as caught:
        seen.extend(kb.query("natural(N), (N > 100 -> throw(oops) ; true)"))
    assert len(seen) == 100
    assert caught.value.term == "oops"


def test_side_effects_never_run_ahead(kb):
    answers = kb.query("natural(N), assertz(seen(N))")
    assert len(list(itertools.islice(answers, 100))) == 100
    assert kb.once("aggregate_all(count, seen(_), Count)") == {"Count": 100}


def test_nested_and_abandoned_queries(kb):
    abandoned = [kb.query("natural(N)") for _ in range(5)]
    assert [next(answers) for answers in abandoned] == [{"N": 1}] * 5
    pairs = [
        (outer["Y"], inner["Z"])
        for outer in kb.query("parent(ann, Y)")
        for inner in kb.query("parent(Y, Z)", Y=outer["Y"])
    ]
    assert pairs == [("bob", "cid"), ("bob", "dee")]
    assert next(abandoned[2]) == {"N": 2}
    del abandoned
    gc.collect()
    assert kb.holds("parent(ann, bob)")


def test_threads_get_their_own_answers(kb):
    def multiples(factor):
        return [a["M"] for a in kb.query("between(1, 200, N), M is N * F", F=factor)]

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(multiples, range(40)))
    assert results == [[n * factor for n in range(1, 201)] for factor in range(40)]


def test_an_unknown_predicate_is_named_with_near_spellings(kb):
    with pytest.raises(UnknownPredicateError, match=r"parnet/2\. Did you mean parent/2\?"):
        kb.holds("parnet(_, _)")
    with pytest.raises(UnknownPredicateError, match="Did you mean parent/2"):
        kb.holds("parent(_)")


def test_add_and_retract(kb):
    kb.add("parent", "dee", "it's X")
    assert kb.holds("ancestor(ann, Y)", Y="it's X")
    assert kb.retract("parent", "bob", Var()) == 2
    assert kb.retract("nothing", 1) == 0
    assert [answer["Y"] for answer in kb.query("ancestor(ann, Y)")] == ["bob"]
    with pytest.raises(PylearnError, match="atom/1"):
        kb.add("atom", 1)


def test_tables_follow_changed_facts():
    text = ":- table path/2.\npath(X, Y) :- edge(X, Y) ; path(X, Z), edge(Z, Y).\nedge(a, b)."
    with KnowledgeBase(text=text) as kb:
        assert not kb.holds("path(a, c)")
        kb.add("edge", "b", "c")
        assert kb.holds("path(a, c)")


COLUMNS = {"name": ["ann", None], "age": [None, 2.5]}


@pytest.mark.parametrize(
    "rows",
    [
        [("ann", None), [None, 2.5]],
        pd.DataFrame(COLUMNS),
        pl.DataFrame(COLUMNS),
        np.array([["ann", math.nan], [None, 2.5]], dtype=object),
    ],
    ids=["list", "pandas", "polars", "numpy"],
)
def test_rows_become_facts(kb, rows):
    kb.add_rows("person", rows)
    assert list(kb.query("person(N, A)")) == [{"N": "ann", "A": "?"}, {"N": "?", "A": 2.5}]


def test_a_table_becomes_facts(kb, kb_dir):
    table, _ = read_table(kb_dir / "allergy.csv")
    kb.add_rows("meal", table)
    assert kb.once("meal(A, B, C, D)") == {"A": "tonho", "B": "Café", "C": "Quinta", "D": "Barato"}


@pytest.mark.parametrize("rows", [[(1, 2), (3,)], [(1, 2), (3, object())]])
def test_bad_rows_add_nothing(kb, rows):
    with pytest.raises(InputError):
        kb.add_rows("pair", rows)
    assert not kb.holds("current_predicate(pair/2)")


def test_a_closed_knowledge_base_says_so(kb):
    answers = kb.query("natural(N)")
    next(answers)
    kb.close()
    for use in (lambda: next(answers), lambda: kb.holds("true")):
        with pytest.raises(InputError, match="closed"):
            use()
    with pytest.raises(InputError, match="pickled"):
        pickle.dumps(kb)


@given(st.lists(st.text(max_size=3)), st.lists(st.integers()), st.lists(st.floats(allow_nan=False)))
def test_long_lists_of_one_type_round_trip(empty, words, integers, floats):
    lists = [words * 70, integers * 70, floats * 70]
    assert empty.once("Y = X", X=lists)["Y"] == lists


def test_requests_leave_nothing_on_the_stack(kb):
    used = []
    for number in range(200):
        kb.add("seen", number)
        used.append(kb.once("statistics(globalused, Bytes)")["Bytes"])
    assert used[-1] == used[10]
