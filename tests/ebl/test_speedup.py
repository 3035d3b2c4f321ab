import json
import subprocess

import pytest

from pylearn.ebl import ExplanationLearner, speed_up
from pylearn.engine.installation import find_prolog

pytestmark = pytest.mark.any_bridge

# The first clauses search at length and fail, so skipping them pays on any machine. The cut keeps
# the clauses in their order, so only a rule can skip them.
THEORY = """\
:- dynamic staff/1, barred/1.
allowed(P, late) :- slow(P).
allowed(P, Hour) :- Hour = early, staff(P), \\+ barred(P).
allowed(guest, noon) :- !.
slow(P) :- between(1, 2000, N), lucky(P, N).
lucky(zed, 2000).
staff(ann). staff(bob). staff(cy). staff(di).
"""
FIB = """\
:- dynamic start/2.
start(0, 0). start(1, 1).
fib(N, F) :- start(N, F).
fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, X), fib(B, Y), F is X + Y.
"""
GOALS = "allowed(ann, _).\nallowed(bob, _).\n?- allowed(cy, early).\nallowed(di, _).\n"
AGREE = (
    "forall((member(P, [ann, eve, zed, guest, _]), member(H, [_, late, early, noon])),"
    "  ( G = allowed(P, H), ( learned_once(G) -> G ; \\+ G ) )), print(agree)"
)


@pytest.fixture(scope="module")
def learned(tmp_path_factory, cli):
    folder = tmp_path_factory.mktemp("speedup")
    theory, goals, fast = (folder / name for name in ("theory.pl", "goals.pl", "fast.pl"))
    theory.write_text(THEORY)
    goals.write_text(GOALS)
    result = cli("speedup", theory, goals, "-o", fast, "--json")
    assert result.exit_code == 0
    return theory, fast, json.loads(result.stdout)


def test_report(learned):
    report = learned[2]
    assert (report["hit_rate"], report["goals"][0]["rules_kept"]) == (1, 1)
    assert report["break_even"] > 0


def test_answers_are_the_theory_s(learned, swipl):
    edits = "assertz(staff(eve)), assertz(barred(ann))"
    assert swipl(f"{AGREE}, {edits}, {AGREE}", *learned[:2]) == "agreeagree"


def test_changed_facts_are_fine(learned, swipl, tmp_path):
    edited = tmp_path / "edited.pl"
    edited.write_text(THEORY.replace("staff(ann).", "staff(eve).").replace("zed, 2000", "eve, 1"))
    assert swipl(AGREE, edited, learned[1]) == "agree"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Hour = early", "Hour = dawn"),
        ("allowed(guest, noon) :- !.", ""),
        ("staff(di).", "staff(X) :- barred(X)."),
        (THEORY, ""),
    ],
)
def test_changed_rules_are_refused(learned, tmp_path, old, new):
    edited = tmp_path / "edited.pl"
    edited.write_text(THEORY.replace(old, new))
    goal = "( current_predicate(learned_once/1) -> print(loaded) ; print(refused) )"
    command = [find_prolog().executable, "-g", goal, "-t", "halt", edited, learned[1]]
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.stdout == "refused"
    assert "run pylearn speedup again" in done.stderr


def test_repeated_subgoals_are_tabled_and_follow_the_facts(swipl, tmp_path):
    theory, fast = tmp_path / "fib.pl", tmp_path / "fast.pl"
    theory.write_text(f"member(ann, club).\n{FIB}")
    program = speed_up(theory, [f"fib({n}, _)" for n in (17, 19, 18, 20)])
    program.save(fast)
    assert program.utilities[0].tabled == ("fib/2",)
    goal = "learned_once(fib(80, F)), retract(start(1, 1)), assertz(start(1, 2)),"
    goal += "learned_once(fib(80, G)), \\+ learned_once(fib(80, F)), print(F-G)"
    assert swipl(goal, theory, fast) == "23416728348467685-46833456696935370"


def test_each_kind_of_goal_refreshes_its_own_tables(swipl, tmp_path):
    theory, fast = tmp_path / "fib.pl", tmp_path / "fast.pl"
    theory.write_text(f"{FIB}big(N) :- fib(N, F), F > 5000.\n")
    speed_up(theory, ["fib(19, _)", "big(19)"] * 2).save(fast)
    goal = "\\+ learned_once(big(19)), retract(start(1, 1)), assertz(start(1, 2)),"
    goal += "learned_once(fib(19, _)), learned_once(big(19)), print(fresh)"
    assert swipl(goal, theory, fast) == "fresh"


def test_no_rule_throws_a_ball_that_the_theory_would_not(swipl, tmp_path):
    theory, fast = tmp_path / "theory.pl", tmp_path / "fast.pl"
    theory.write_text(
        "p(X) :- between(1, 2000, N), N == X.\np(X) :- check(X).\n"
        "check(X) :- ( atom(X) -> true ; throw(bad(X)) ).\n"
    )
    speed_up(theory, ["p(a)"] * 4, ["check/1"]).save(fast)
    assert swipl("learned_once(p(3)), print(yes)", theory, fast) == "yes"


def test_numbered_variables_in_the_theory_stay_terms(swipl, tmp_path):
    theory, fast = tmp_path / "theory.pl", tmp_path / "fast.pl"
    theory.write_text(THEORY.replace("Hour = early", "Hour = '$VAR'(1)"))
    speed_up(theory, ["allowed(ann, _)"] * 4).save(fast)
    goal = "learned_once(allowed(bob, Hour)), write_canonical(Hour)"
    assert swipl(goal, theory, fast) == "'$VAR'(1)"
    assert "'$VAR'(1)" in ExplanationLearner(theory).fit("allowed(ann, _)").to_prolog()


def test_goals_with_side_effects_are_left_to_the_theory(swipl, tmp_path):
    theory, fast = tmp_path / "theory.pl", tmp_path / "fast.pl"
    theory.write_text(THEORY.replace("slow(P) :-", "slow(P) :- write(tried),"))
    program = speed_up(theory, ["allowed(ann, _)"] * 4)
    program.save(fast)
    assert program.utilities[0].side_effects
    assert swipl("learned_once(allowed(bob, _))", theory, fast) == "tried"


def test_a_rule_that_would_loop_gives_way_to_the_theory(swipl, tmp_path):
    theory, fast = tmp_path / "theory.pl", tmp_path / "fast.pl"
    theory.write_text(
        "p(X) :- between(1, 2000, N), N == X.\np(stop).\n"
        "p(X) :- nat(N), N == X.\np(_) :- !, fail.\nnat(z).\nnat(s(N)) :- nat(N).\n"
    )
    program = speed_up(theory, ["p(s(z))"] * 4, ["nat/1"])
    program.save(fast)
    assert program.utilities[0].rules_kept == 1
    assert swipl("learned_once(p(stop)), print(ended)", theory, fast) == "ended"


def test_a_view_of_facts_stays_whole_so_that_rules_fit_more_goals(tmp_path):
    theory = tmp_path / "theory.pl"
    view = "known(P) :- staff(P) ; temp(P).\ntemp(tom).\n"
    theory.write_text(THEORY.replace("staff(P),", "known(P),") + view)
    program = speed_up(theory, [f"allowed({name}, _)" for name in ("ann", "tom", "bob", "cy")])
    assert (program.hit_rate, program.utilities[0].rules_kept) == (1, 1)


def test_a_rule_may_autoload_libraries(swipl, tmp_path):
    theory, fast = tmp_path / "theory.pl", tmp_path / "fast.pl"
    theory.write_text(THEORY.replace("staff(P),", "aggregate_all(count, staff(P), 1),"))
    speed_up(theory, ["allowed(ann, _)"] * 4).save(fast)
    assert swipl("learned_once(allowed(bob, Hour)), print(Hour)", theory, fast) == "early"


def test_a_theory_in_modules(swipl, tmp_path):
    theory, fast = tmp_path / "door.pl", tmp_path / "fast.pl"
    theory.write_text(f":- module(door, [allowed/2]).\n{THEORY}")
    program = speed_up(theory, ["allowed(ann, _)"] * 4)
    program.save(fast)
    assert "door:staff(" in program.text
    assert swipl(AGREE, theory, fast) == "agree"


@pytest.mark.parametrize(
    ("goals", "message"),
    [("allowed(a, b).\nalowed(a).\n", "goals.pl:2"), ("", "no sample"), ("a(.", "goals.pl:1")],
)
def test_bad_goal_files(learned, cli, tmp_path, goals, message):
    (tmp_path / "goals.pl").write_text(goals)
    result = cli("speedup", learned[0], tmp_path / "goals.pl", "-o", tmp_path / "fast.pl")
    assert (result.exit_code, (tmp_path / "fast.pl").exists()) == (2, False)
    assert message in result.stderr


def test_samples_that_raise_errors_are_left_out(tmp_path, caplog):
    (tmp_path / "half.pl").write_text("half(X, Y) :- Y is X / 2.\n")
    [utility] = speed_up(tmp_path / "half.pl", ["half(2, _)", "half(a, _)"]).utilities
    assert (utility.samples, utility.usable) == (2, 1)
    assert "left out 1" in caplog.text


def test_the_theory_is_not_overwritten(learned, cli):
    assert cli("speedup", learned[0], learned[1], "-o", learned[0]).exit_code == 2
    assert learned[0].read_text() == THEORY


def test_a_dynamic_predicate_with_rules_is_not_copied(swipl, tmp_path):
    theory, fast = tmp_path / "fib.pl", tmp_path / "fast.pl"
    theory.write_text(FIB.replace("start(0, 0).", "start(N, 0) :- N =:= 0."))
    speed_up(theory, ["fib(19, _)"] * 4).save(fast)
    goal = "retract(start(1, 1)), assertz(start(1, 2)), learned_once(fib(3, F)), print(F)"
    assert swipl(goal, theory, fast) == "4"


@pytest.mark.parametrize(("goals", "saved"), [(GOALS, True), ("", False)])
def test_a_limit_saves_the_best_program_so_far(cli, swipl, tmp_path, goals, saved):
    theory, samples, fast = (tmp_path / name for name in ("theory.pl", "goals.pl", "fast.pl"))
    theory.write_text(f"{THEORY}:- set_prolog_flag(stack_limit, 20000000).\ndeep :- deep, deep.\n")
    samples.write_text(f"{goals}deep.\n")
    assert (cli("speedup", theory, samples, "-o", fast).exit_code, fast.exists()) == (3, saved)
    if saved:
        assert swipl(AGREE, theory, fast) == "agree"
