"""Whatever a goal does, Python survives, hears why, and can go on."""

import signal
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

from pylearn import KnowledgeBase
from pylearn.errors import HaltError, StackOverflowError, TimeLimitError

PROGRAM = """
:- set_prolog_flag(stack_limit, 20_000_000).
spin :- repeat, fail.
stubborn :- catch(spin, _, stubborn).
deeper(N) :- deeper(M), N is M + 1.
fine(1).
"""


@pytest.fixture
def kb():
    with KnowledgeBase(text=PROGRAM) as opened:
        yield opened
        assert opened.once("fine(X)") == {"X": 1}


@pytest.mark.parametrize(
    "goal", ["spin", "\\+ spin", "catch(spin, _, fail)", "catch(spin, _, true)", "stubborn"]
)
def test_a_time_limit_is_never_an_answer(kb, goal):
    with pytest.raises(TimeLimitError, match=r"0\.1 s"):
        kb.holds(goal, timeout=0.1)


def test_a_cancelled_goal_really_stops(kb):
    with pytest.raises(TimeLimitError):
        kb.holds("thread_self(T), assertz(ran_in(T)), stubborn", timeout=0.1)
    assert kb.holds("ran_in(T), repeat, \\+ is_thread(T)", timeout=20)


def test_endless_answers_meet_the_limit_too(kb):
    with pytest.raises(TimeLimitError):
        list(kb.query("repeat", timeout=0.1))


def test_the_limit_works_off_the_main_thread(kb):
    with ThreadPoolExecutor(1) as pool, pytest.raises(TimeLimitError):
        pool.submit(kb.holds, "spin", timeout=0.1).result()


def test_a_sleeping_goal_meets_the_limit(kb):
    with pytest.raises(TimeLimitError):
        kb.holds("sleep(1000)", timeout=0.1)


@pytest.mark.parametrize(
    "goal", ["halt", "halt(3)", "catch(halt, _, true)", "\\+ lists:halt", "abort", "thread_exit(0)"]
)
def test_halt_ends_only_the_goal(kb, goal):
    with pytest.raises(HaltError):
        kb.holds(goal)


def test_halt_in_a_thread_of_the_goal_ends_only_that(kb):
    assert kb.holds("thread_create(halt, T), thread_join(T, exception(_))")


def test_a_stack_overflow_names_the_predicate(kb):
    with pytest.raises(StackOverflowError, match="deeper/1"):
        kb.holds("deeper(_)")


def test_reading_input_does_not_block(kb):
    assert kb.once("read(X)") == {"X": "end_of_file"}


def test_ctrl_c_stops_a_goal_and_leaves_the_engine_usable():
    code = f"""
        from pylearn import KnowledgeBase
        kb = KnowledgeBase(text={PROGRAM!r}, timeout=None)
        try:
            kb.holds("writeln(running), flush_output, stubborn")
        except KeyboardInterrupt:
            print(kb.once("fine(X)"))
    """
    with subprocess.Popen(
        [sys.executable, "-c", textwrap.dedent(code)],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        assert child.stdout.readline() == "running\n"
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=60) == ("{'X': 1}\n", None)
    assert child.returncode == 0


def test_python_exits_with_its_own_code_while_goals_run(python):
    code = """
        import sys, threading
        from pylearn import KnowledgeBase
        kb = KnowledgeBase()
        half_read = kb.query("repeat")
        next(half_read)
        threading.Thread(target=kb.holds, args=["repeat, fail"], daemon=True).start()
        kb.holds("sleep(0.1)")
        sys.exit(7)
    """
    done = python("-c", textwrap.dedent(code))
    assert (done.returncode, done.stderr) == (7, "")


def test_a_forked_process_is_refused_and_does_not_hang(python):
    code = """
        import os
        from pylearn import KnowledgeBase, PylearnError
        kb = KnowledgeBase()
        if os.fork() == 0:
            try:
                kb.holds("true")
            except PylearnError as error:
                print(error, flush=True)
            os._exit(0)
        os.wait()
        print(kb.holds("true"))
    """
    child, parent = python("-c", textwrap.dedent(code)).stdout.splitlines()
    assert "spawn" in child
    assert parent == "True"
