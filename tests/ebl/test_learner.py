import json
import re
from pathlib import Path

import pytest

from pylearn import ExplanationLearner, KnowledgeBase, String
from pylearn.errors import InputError

TRAPS = json.loads(Path(__file__).with_name("traps.json").read_text())
LOOPS_IN_PROLOG = {"Left recursion", "Cyclic graph"}


def squeezed(text):
    return re.sub(r"\s", "", str(text))


def learned(theory, *goals, operational=None):
    with KnowledgeBase(text=theory) as kb:
        return [squeezed(rule) for rule in ExplanationLearner(kb, operational).fit(goals).rules_]


@pytest.mark.parametrize(
    ("file", "goal", "rule"),
    [
        (
            "driving.pl",
            "前进可能(carA)",
            "前进可能(X) :- 色(信号, 蓝), 前方障碍(X, none), daytime, 发动机(X, on), 齿轮(X, d),"
            "制动器(X, off).",
        ),
        (
            "stacking.pl",
            "safe_to_stack(a, b)",
            "safe_to_stack(X, Y) :- volume(X, V), density(X, D), WX is V * D,"
            "isa(Y, endtable), usual_weight(endtable, WY), WX < WY.",
        ),
    ],
)
def test_worked_examples(cli, kb_dir, file, goal, rule):
    result = cli("ebl", kb_dir / file, goal, "--format", "prolog")
    assert (result.exit_code, squeezed(result.stdout)) == (0, squeezed(rule))


@pytest.mark.any_bridge
@pytest.mark.parametrize("trap", TRAPS, ids=[trap["name"] for trap in TRAPS])
def test_traps_against_plain_prolog(trap, swipl, tmp_path):
    theory, rules = tmp_path / "theory.pl", tmp_path / "rules.pl"
    theory.write_text(f":- dynamic night/0.\n{trap['theory']}\n")
    with KnowledgeBase(text=trap["theory"]) as kb:
        [rule] = ExplanationLearner(kb, trap["operational"]).fit(trap["example"]).rules_
    rules.write_text(f"rule(({str(rule)[:-1]})).\n")
    checks = [f"\\+ \\+ (rule((({trap['example']}) :- B0)), B0)", trap.get("edit_before_probe")]
    if trap["name"] not in LOOPS_IN_PROLOG:
        checks += [
            f"P = ({trap['probe']}), findall(P, P, Right), findall(P, (rule((P :- B)), B), Given)",
            "forall(member(G, Given), (member(R, Right), R =@= G))",
        ]
    if "edit_before_probe" in trap:
        checks.append("Given =@= Right")
    assert swipl(", ".join(filter(None, [*checks, "print(sound)"])), theory, rules) == "sound"


@pytest.mark.parametrize(
    ("theory", "goal", "rule"),
    [
        ("k(a, R) => R = yes. k(_, R) => R = no.", "k(b, _)", "k(A,B):-\\+A==a,B=no."),
        ("n([], 0) :- !. n([_|T], s(N)) :- n(T, N).", "n([x], _)", None),
        ("p(X) :- call(q, X). q(X) :- r(X). r(1).", "p(1)", "p(A):-r(A)."),
        (
            "all(_, []). all(G, [X|T]) :- call(G, X), all(G, T). p(L) :- all(q, L). q(1).",
            "p([1])",
            "p([A]):-q(A).",
        ),
        ("p(X) :- (q(X) *-> r(X) ; fail). q(X) :- r(X). r(1).", "p(1)", "p(A):-r(A),r(A)."),
        ("p(X, Y) :- var(X), Y = a.", "p(_, _)", "p(A,B):-var(A),B=a."),
        ("p(X, Y) :- X = a, Y == X.", "p(a, a)", "p(a,A):-A==a."),
        ("p(X) :- rational(X), !. rational(a). rational(b).", "p(_)", "p(A):-once(rational(A))."),
        ("p(N) :- M is 2 + 1, N > M.", "p(5)", "p(A):-A>3."),
        ("p(X) :- X is random(1) + 1.", "p(_)", "p(A):-Aisrandom(1)+1."),
        ("s --> n, [runs]. n --> [cat]. n --> [dog].", "phrase(s, [cat, runs])", None),
    ],
)
def test_kinds_of_trap(theory, goal, rule):
    [found] = learned(theory, goal)
    assert found == rule if rule else not re.search(r"n\(.*n\(|cat", found)


def test_a_pure_theory_unfolds_to_operational_leaves():
    theory = "anc(X, Y) :- par(X, Y). anc(X, Y) :- par(X, Z), anc(Z, Y). par(a, b). par(b, c)."
    assert learned(theory, "anc(a, c)") == ["anc(A,B):-par(A,C),par(C,B)."]
    assert learned(theory, "anc(a, c)", operational="none") == ["anc(a,c)."]
    assert learned(f"{theory} operational(anc/2).", "anc(a, c)") == ["anc(A,B):-anc(A,B)."]
    assert learned(f"{theory} operational(anc/2).", "anc(a, b)", operational=["par/2"]) == [
        "anc(A,B):-par(A,B)."
    ]


def test_a_branch_that_changes_the_database_is_not_left_out():
    theory = ":- dynamic off/0. p :- q, \\+ off. q :- assertz(off), fail. q :- retractall(off)."
    assert learned(theory, "p") == ["p:-q,\\+off."]


def test_duplicate_and_subsumed_rules_are_dropped():
    theory = "p(X) :- q(X), r(X). p(X) :- q(X). q(1). q(2). q(3). r(1)."
    assert learned(theory, "p(1)", "p(2)", "p(3)") == ["p(A):-q(A)."]


def test_an_impure_rule_replaces_only_rules_whose_examples_it_covers():
    theory = "p(X) :- q(X), nonvar(X). p(X) :- nonvar(X), q(X), r. q(1). r."
    both = "p(X) :- nonvar(X), q(X). p(X) :- q(X), nonvar(X), r. q(1). r."
    assert len(learned(theory, "p(1)", "p(_)")) == 1
    assert len(learned(both, "p(1)", "p(_)")) == 2


def test_modules_keep_their_public_names(tmp_path):
    (tmp_path / "geo.pl").write_text(
        ":- module(geo, [near/2]).\nnear(X, Y) :- link(X, Y), \\+ shut(Y).\nlink(a, b).\nshut(c).\n"
    )
    (tmp_path / "main.pl").write_text(":- use_module(geo).\ngo(X, Y) :- near(X, Y).\n")
    learner = ExplanationLearner(tmp_path / "main.pl").fit("go(a, b)")
    assert squeezed(learner.to_prolog()) == "go(X,Y):-geo:link(X,Y),\\+geo:shut(Y)."
    assert "@" not in learner.to_text() + json.dumps(learner.to_json()) + learner.to_dot()


@pytest.mark.parametrize(
    ("edited", "stands"),
    [
        ("p(X) :- q(X), r(X).\nq(1).\nq(2).\nr(1).\n", True),
        ("p(X) :- s(X).\np(X) :- q(X), r(X).\nq(1).\nr(1).\ns(3).\n", True),
        ("p(X) :- q(X), \\+ r(X).\nq(1).\nr(1).\n", False),
        ("p(2) :- !, fail.\np(X) :- q(X), r(X).\nq(1).\nr(1).\n", False),
        ("p(X) :- q(X), r(X).\nq(X) :- var(X).\nr(1).\n", False),
    ],
)
def test_a_rule_is_withdrawn_when_what_it_rests_on_changes(tmp_path, edited, stands):
    path = tmp_path / "theory.pl"
    path.write_text("p(X) :- q(X), r(X).\nq(1).\nr(1).\n")
    with KnowledgeBase(path) as kb:
        learner = ExplanationLearner(kb).fit(["p(1)"])
        [rule] = learner.rules_
        assert rule.clauses == ((path.as_posix(), 1),)
        path.write_text(edited)
        kb.load(path)
        assert (learner.rules_, learner.withdrawn_) == (([rule], []) if stands else ([], [rule]))


def test_a_subsumed_rule_returns_when_the_other_is_withdrawn(tmp_path):
    path = tmp_path / "theory.pl"
    first = "q(1).\nq(2).\nr(1).\np(X) :- q(X), r(X).\n"
    path.write_text(f"{first}p(X) :- q(X).\n")
    with KnowledgeBase(path) as kb:
        learner = ExplanationLearner(kb).fit("p(1)").partial_fit("p(2)")
        path.write_text(first)
        kb.load(path)
        assert squeezed(learner.to_prolog()) == "p(X):-q(X),r(X)."


def test_a_failure_gives_a_condition_and_exit_code_1(cli, kb_dir):
    result = cli("ebl", kb_dir / "driving.pl", "前进可能(carB)", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["rules"]) == (1, [])
    assert squeezed(*report["failures"]) == "fails(前进可能(A)):-\\+前方障碍(A,none)."
    assert cli("ebl", kb_dir / "driving.pl", "前进可能(carB)", "--format", "prolog").stdout == ""


def test_a_condition_for_failure_is_withdrawn_by_a_new_clause():
    with KnowledgeBase(text="p(X) :- q(X). q(1).") as kb:
        learner = ExplanationLearner(kb).fit("p(2)")
        assert len(learner.failures_) == 1
        kb.add("p", 2)
        assert learner.failures_ == []


def test_text_and_pictures_show_all_three_stages(cli, kb_dir):
    arguments = "ebl", kb_dir / "stacking.pl", "safe_to_stack(a, b)."
    for output in (cli(*arguments).stdout, cli(*arguments, "--format", "dot").stdout):
        assert all(part in output for part in ("weight(b, 5)", "weight(Y, WY)", ":-"))


def test_a_rule_reads_back_whatever_its_atoms_hold():
    theory = r"""p(X, Y) :- X = 'a). halt(', Y = "it's", q(- 1, -1, (a :- b), \). q(_, _, _, _)."""
    with KnowledgeBase(text=theory) as kb:
        [rule] = ExplanationLearner(kb).fit("p(_, _)").rules_
        goal = "term_string((H :- _B), T), _B = q(-(1), -1, (a :- b), \\)"
        assert kb.once(goal, T=String(rule))["H"].args == ("a). halt(", "it's")


@pytest.mark.parametrize(
    ("goal", "operational", "message"),
    [
        ("p(X), p(X)", None, "one call"),
        ("member(X, [1])", None, "one call"),
        ("X", None, "one call"),
        ("p(1)", ["p"], "NAME/ARITY"),
    ],
)
def test_bad_input(goal, operational, message):
    with pytest.raises(InputError, match=message):
        learned("p(1).", goal, operational=operational)
