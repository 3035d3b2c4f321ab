import json

import pytest

from pylearn import KnowledgeBase
from pylearn.engine.proofs import why_each
from pylearn.errors import InputError, LimitError, PrologError, UnknownPredicateError

THEORY = r"""
:- use_module(library(clpfd)).
:- table path/2, fib/2, cheapest(_, _, min).
:- dynamic seen/1, flexible/1.
:- meta_predicate twice(1, ?).
e(a, b). e(b, c). e(c, a).
path(X, Y) :- path(X, Z), e(Z, Y).
path(X, Y) :- e(X, Y).
loops(X, Y) :- loops(X, Z), e(Z, Y).
loops(X, Y) :- e(X, Y).
cheapest(X, Y, 1) :- e(X, Y).
cheapest(X, Y, N) :- cheapest(X, Z, M), e(Z, Y), N is M + 1.
fib(0, 0).
fib(1, 1).
fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, X), fib(B, Y), F is X + Y.
first(X) :- e(X, _), !.
soft(X) :- ( e(X, _) *-> true ; X = none ).
kind(f(X, X), K), X > 1 => K = big.
kind(a, K) => K = a.
safe(X, Y) :- catch(Y is 1 / X, error(_, _), Y = inf).
twice(G, X) :- call(G, X), call(G, X).
flexible(X) :- e(X, _), X \== a, !.
flexible(z).
words([W|Ws]) --> [W], ( words(Ws) ; { Ws = [] } ).
late(G) :- G.
note(X) :- assertz(seen(X)), seen(X).
bounded(X) :- X #> 1, X #< 4, label([X]).
count(0).
count(N) :- N > 0, M is N - 1, count(M).
positive([]).
positive([X|Xs]) :- X > 0, positive(Xs).
flies(X) :- e(X, c), !, fail.
flies(X) :- e(X, _), \+ first(X).
"""


@pytest.fixture(scope="module")
def kb():
    with KnowledgeBase(text=THEORY) as loaded:
        yield loaded


def outline(proof):
    return [(step.depth, step.kind, step.goal) for step in proof.steps]


@pytest.mark.parametrize(
    "goal",
    [
        "first(X)",
        "soft(X)",
        "kind(f(2, 2), X)",
        "member(Y, [0, 2]), safe(Y, X)",
        "twice(soft, X)",
        "member(G, [e(a), e(b), lists:append([1], [2])]), call(G, X)",
        "member(G, [words([_]), words([_, _]), [a]]), phrase(G, [a, b], X)",
        "flexible(X)",
        "phrase(words(X), [a, b], _)",
        "late((e(X, _), !))",
        "G = !, call((e(X, _), G))",
        "bounded(X)",
        "bagof(Y, e(Y, Z), X)",
        "lists:append(X, _, [1, 2])",
        "( e(X, _) ; X = d ), \\+ X = b",
        "cheapest(a, a, X)",
    ],
)
def test_answers_come_in_prolog_s_order(kb, goal):
    expected = [line["X"] for line in kb.query(f"({goal}), true")]
    proofs = why_each(kb, goal, limit=50)
    assert [kb.once(f"X = {proof.bindings['X']}")["X"] for proof in proofs] == expected


def test_a_proof_has_the_file_and_line_of_each_clause(kb_dir):
    with KnowledgeBase(kb_dir / "stacking.pl") as stacking:
        proof = stacking.why("weight(X, W)", X="b")
    assert proof.bindings == {"W": "5"}
    assert [(step.goal, step.line) for step in proof.steps] == [
        ("weight(b, 5)", 4),
        ("isa(b, endtable)", 8),
        ("usual_weight(endtable, 5)", 11),
    ]
    assert proof.steps[0].file.endswith("kb/stacking.pl")
    assert len(proof.to_graph().edges) == 2


def test_a_tabled_left_recursion_has_a_finite_proof(kb):
    assert {proof.bindings["X"] for proof in why_each(kb, "path(a, X)", limit=9)} == set("abc")
    facts = [step.goal for step in kb.why("path(a, a)").steps if step.kind == "fact"]
    assert facts == ["e(a, b)", "e(b, c)", "e(c, a)"]


def test_a_tabled_answer_is_proved_once(kb):
    assert len(kb.why("fib(200, _)").steps) < 1500


def test_deepening_finds_a_proof_where_prolog_loops(kb):
    assert len(kb.why("loops(a, c)", deepening=True).steps) == 4
    assert not kb.why("count(-1)", deepening=True)
    with pytest.raises(LimitError):
        kb.why("loops(a, z)", deepening=True, timeout=0.2)


def test_an_overflow_names_the_theory_s_predicate():
    text = ":- set_prolog_flag(stack_limit, 10_000_000). p(X) :- p(Y), X = s(Y)."
    with KnowledgeBase(text=text) as looping, pytest.raises(LimitError, match=r"in p/1.*deepening"):
        looping.why("p(_)")


def test_errors_are_prolog_s_own(kb):
    with pytest.raises(UnknownPredicateError, match="frist/1"):
        kb.why("frist(X)")
    with pytest.raises(PrologError, match=r"matches kind\(b,"):
        kb.why("kind(b, _)")


def test_a_paradox_is_neither_proved_nor_refuted():
    with (
        KnowledgeBase(text=":- table liar/0. liar :- tnot(liar).") as paradox,
        pytest.raises(InputError, match="its own negation"),
    ):
        paradox.why("liar")


def test_side_effects_happen_once(kb):
    assert kb.why("note(1)")
    assert not kb.why("note(2), fail")
    assert [answer["X"] for answer in kb.query("seen(X)")] == [1, 2]


def test_a_proof_sees_the_changes_that_it_makes():
    theory = ":- dynamic n/1. n(1). step(Y) :- retract(n(X)), Z is X + 1, assertz(n(Z)), n(Y)."
    with KnowledgeBase(text=theory) as counter:
        assert [counter.why("n(_), step(Y)").bindings["Y"] for _ in range(2)] == ["2", "3"]


def test_proofs_follow_changes_to_the_theory():
    with KnowledgeBase(text="p(X) :- q(X). q(1).") as changing:
        assert not changing.why("p(2)")
        changing.add("q", 2)
        assert changing.why("p(2)")
        changing.load(text="p(3).")
        assert changing.why("p(3)")


def test_why_not_blames_each_clause(kb):
    assert outline(kb.why_not("flies(a)")) == [
        (0, "failed", "flies(a)"),
        (1, "clause", "flies(a)"),
        (2, "missing", "e(a, c)"),
        (1, "clause", "flies(a)"),
        (2, "false", "\\+ first(a)"),
        (3, "holds", "first(a)"),
    ]
    assert [step.kind for step in kb.why_not("flies(b)").steps] == [
        "failed",
        "cut",
        "holds",
        "false",
    ]
    assert {step.kind for step in kb.why_not("positive(x)").steps[1:]} == {"mismatch"}


def test_deep_explanations_print_folded(kb):
    proof = kb.why("count(3000)")
    assert len(proof.steps) == 9001
    assert len(str(proof).splitlines()) < 50
    assert "count(0)" in str(proof)
    assert "0>0 is false" in str(kb.why_not(f"positive({[1] * 100 + [0]})"))


def test_command(cli, kb_dir):
    result = cli("why", kb_dir / "stacking.pl", "lighter(X, b)", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["holds"], report["bindings"]) == (0, True, {"X": "a"})
    assert [step["parent"] for step in report["steps"][:3]] == [None, 0, 1]
    assert cli("why", kb_dir / "stacking.pl", "on(a, b)", "--format", "dot").stdout[:7] == "digraph"
    failed = cli("why", kb_dir / "driving.pl", "前进可能(carB)")
    assert failed.exit_code == 1
    assert "前方障碍(carB, none) fails" in failed.stdout
    assert cli("why", kb_dir / "driving.pl", "p(").exit_code == 2
