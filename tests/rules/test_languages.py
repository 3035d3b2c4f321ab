"""Languages beyond plain facts: lists, labels in the head, outputs, and borrowed backgrounds."""

import random
from itertools import product

import pytest

from pylearn import KnowledgeBase, RuleLearner, read_table, read_task
from pylearn.errors import LimitError
from pylearn.rules.prolog import Prolog
from pylearn.rules.survey import survey_task

LISTS = """
head([H|_], H).
tail([_|T], T).
empty([]).
even(N) :- integer(N), N mod 2 =:= 0.
"""


def lists(count):
    choose = random.Random(1)
    return [choose.choices(range(1, 40), k=choose.randint(1, 6)) for _ in range(count)]


def test_a_direction_of_one_argument_is_honoured(task):
    bias = "head_pred(f,1). body_pred(even,1). direction(even,(in,)). direction(f,(out,))."
    X, _ = read_task(task(LISTS, ["f(2)"], ["f(3)"], bias))
    assert [t.places[0].role for t in (X.bias.head, *X.bias.body)] == ["-", "+"]


def test_body_predicates_that_asp_derives_are_not_lost(task):
    bias = "head_pred(f,1). body_pred(big,1). body_pred(P,1) :- colour(P). colour(red)."
    folder = task("big(a). big(b). red(a). red(c).", ["f(a)"], ["f(b)", "f(c)"], bias)
    X, y = read_task(folder)
    assert RuleLearner().fit(X, y).score(X, y) == 1


def test_labels_in_the_head_need_no_declaration(task):
    background = "milk(dog). milk(cat). gills(eel). gills(cod). flies(owl). flies(jay)."
    classes = zip(["dog", "cat", "eel", "cod", "owl", "jay"], "aabbcc", strict=True)
    X, y = read_task(task(background, [f"class({one}, {label})" for one, label in classes]))
    assert set(map(str, RuleLearner(closed_world=True).fit(X, y).rules_)) == {
        "class(A, a) :- milk(A).",
        "class(A, b) :- gills(A).",
        "class(A, c) :- flies(A).",
    }


def test_an_output_of_the_head_is_bound_before_it_is_tested(labelled, swipl, tmp_path):
    bias = """head_pred(f,2). body_pred(head,2). body_pred(tail,2). body_pred(even,1).
        type(f,(l,e)). type(head,(l,e)). type(tail,(l,l)). type(even,(e,)). direction(f,(in,out)).
        direction(head,(in,out)). direction(tail,(in,out)). direction(even,(in,))."""
    truths = {
        f"f({items}, {n})": items[1:2] == [n] and n % 2 == 0 for items in lists(60) for n in items
    }
    folder = labelled(LISTS, truths, bias)
    (tmp_path / "model.pl").write_text(RuleLearner().fit(*read_task(folder)).to_prolog())
    goal = "forall(f([1, 8, 3], X), print(X))"
    assert swipl(goal, folder / "bk.pl", tmp_path / "model.pl").strip() == "8"


def test_a_recursion_may_end_where_no_example_does(labelled):
    evens = [[2 * n for n in items] for items in lists(40)]
    spoiled = [[*items[:n], 7, *items[n:]] for items in evens for n in (len(items) // 2, 9)]
    truths = {f"f({items})": items in evens for items in evens + spoiled if len(items) > 1}
    model = RuleLearner().fit(*read_task(labelled(LISTS, truths)))
    long = list(range(2, 40, 2))
    assert model.predict([f"f({long})", f"f({[*long, 1]})"]) == ["pos", "neg"]


def test_a_guard_of_three_literals_and_a_base_case_among_constants(labelled):
    truths = {f"f({x})": x == sorted(x) for items in lists(40) for x in (items, sorted(items))}
    bias = "enable_recursion. direction(f,(in,)). direction(geq,(in,in))."
    model = RuleLearner().fit(*read_task(labelled(LISTS + "geq(A, B) :- A >= B.", truths, bias)))
    long = list(range(50, 70))
    assert model.predict([f"f({long})", f"f({[*long, 60]})"]) == ["pos", "neg"]


def test_rules_that_build_terms_do_not_breed_types(labelled):
    background = LISTS + "zero(0). one(1). cons(H, T, [H|T])."
    X, _ = read_task(labelled(background, {f"f({items}, {items[0]})": True for items in lists(9)}))
    survey = survey_task(X, Prolog(X.background.kb, 10_000))
    assert len(survey.domains.values) <= 5


def test_tuned_thresholds_agree_with_brute_force(labelled):
    points = list(product(range(0, 300, 7), range(0, 300, 23)))
    background = [f"{n}(p{x}_{y}, {v}.5)." for x, y in points for n, v in (("x", x), ("y", y))]
    truths = {f"f(p{x}_{y})": 60 < x < 200 and y > 100 for x, y in points}
    X, y = read_task(labelled(background, truths))
    model = RuleLearner().fit(X, y)
    assert (len(model.rules_), model.score(X, y)) == (1, 1)


def test_an_open_knowledge_base_is_used_and_left_as_it_was(kb_dir):
    with KnowledgeBase(kb_dir / "family" / "bk.pl") as kb:
        model = RuleLearner(kb=kb).fit(*read_task(kb_dir / "family"))
        kb.add("female", "ben")
        [proof] = model.explain(["grandmother(ben, jon)"])
        assert str(proof).splitlines()[0] == "grandmother(ben, jon)  % rule 1"
        assert "% bk.pl:" in str(proof)
        assert not kb.holds("current_predicate(grandmother/2)")


def test_explanations_of_a_table_cite_only_rules(kb_dir):
    X, y = read_table(kb_dir / "soparia.csv")
    for proof in RuleLearner().fit(X, y).explain(X):
        assert {step.file for step in proof.steps} == {"rule", None}
        assert "% rule " in str(proof)
        assert "<text" not in str(proof)


def test_a_limit_does_not_cut_an_autoload_short(labelled):
    model = RuleLearner().fit(*read_task(labelled("p(a).", {"f(a)": True, "f(b)": False})))
    rules = "p(X) :- q(X). q(X) :- forall(true, list_to_heap([1-X], _)), numlist(1, 900, _)."
    with KnowledgeBase(text=rules) as kb:
        with pytest.raises(LimitError):
            model.set_params(kb=kb, max_inferences=300).predict(["f(a)"])
        assert model.set_params(max_inferences=100_000).predict(["f(a)"]) == ["pos"]
