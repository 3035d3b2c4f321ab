import os
import sys
from pathlib import Path

import pexpect
import pytest

from pylearn.engine.installation import find_prolog

PROMPT = r"\?- "


@pytest.fixture
def terminal():
    opened = []

    def start(program, *arguments):
        environment = {**os.environ, "TERM": "dumb", "LC_ALL": "C"}
        opened.append(
            pexpect.spawn(program, list(map(str, arguments)), env=environment, encoding="utf-8")
        )
        opened[-1].expect(PROMPT)
        return opened[-1]

    yield start
    for child in opened:
        child.close(force=True)


def ask(child, goal):
    child.sendline(f"once(({goal})).")
    child.expect(PROMPT)
    return child.before


def test_an_author_s_session(terminal, kb_dir, tmp_path):
    theory = tmp_path / "driving.pl"
    theory.write_text((kb_dir / "driving.pl").read_text("utf-8"), "utf-8")
    repl = terminal(sys.executable, "-m", "pylearn", "repl", theory)
    assert "pylearn_help" in repl.before
    assert "why_not(Goal)" in ask(repl, "pylearn_help")
    assert "daytime  % driving.pl:7" in ask(repl, "why(前进可能(carA))")
    assert "前方障碍(carB, none) fails" in ask(repl, "why_not(前进可能(carB))")
    assert "制动器(" in ask(repl, "ebl(前进可能(carA), Rule)")
    assert "制动器(" in ask(repl, "learned_rule(Rule)")

    theory.write_text(theory.read_text("utf-8").replace(", 制动器(X, off)", ""), "utf-8")
    os.utime(theory, (0, theory.stat().st_mtime + 5))
    assert "Warning" not in ask(repl, "make")
    assert "false" in ask(repl, "learned_rule(Rule)")
    assert "制动器" not in ask(repl, "why(前进可能(carA))")

    repl.sendline("repeat, fail.")
    repl.expect("repeat, fail.")
    repl.sendintr()
    repl.expect(["Action", PROMPT])
    assert repl.isalive()


def test_the_repository_is_a_pack(terminal, tmp_path):
    theory = tmp_path / "theory.pl"
    theory.write_text("same(X, Y) :- X = a, Y == X.\n")
    swipl = terminal(find_prolog().executable, "-q", "-f", "none", theory)
    ask(swipl, f"pack_attach('{Path(__file__).parents[2]}', []), use_module(library(pylearn))")
    assert "a==a" in ask(swipl, "why(same(_, a))")
    swipl.sendline("halt.")
    swipl.expect(pexpect.EOF)


def test_a_missing_file_is_named(cli):
    result = cli("repl", "nowhere.pl")
    assert (result.exit_code, "nowhere.pl" in result.stderr) == (2, True)
