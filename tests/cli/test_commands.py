import csv
import io
import json
import os
import resource
import signal
import subprocess
import sys

import pexpect
import pytest

from pylearn.cli import COMMANDS
from pylearn.cli.demo import DEMOS


@pytest.fixture
def soparia(cli, kb_dir, tmp_path):
    assert cli("learn", "id3", kb_dir / "soparia.csv", "-o", tmp_path / "m.json").exit_code == 0
    return tmp_path / "m.json"


@pytest.mark.any_bridge
@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(cli, name):
    assert name in cli("--help").stdout
    assert f"Usage: pylearn {name} " in cli(name, "--help").stdout


@pytest.mark.parametrize(
    "line",
    [
        "--help",
        "query stacking.pl true",
        "why stacking.pl lighter(a,b)",
        "ebl stacking.pl lighter(a,b)",
        "abn query access.pl x0",
        "abn query access.csv x0",
        "learn arches arch.pl",
        "learn rules family",
    ],
)
def test_logic_commands_load_no_heavy_library(python, kb_dir, line):
    done = python("-X", "importtime", "-m", "pylearn", *line.split(), cwd=kb_dir)
    imported = {row.rpartition("|")[2].strip() for row in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "click" in imported
    assert not imported & {"sklearn", "numba"}


@pytest.mark.parametrize("name", DEMOS)
def test_each_demo_runs_and_leaves_nothing(cli, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = cli("demo", name)
    assert (done.exit_code, done.stderr) == (0, "")
    assert done.stdout.count("$ pylearn ") == len(DEMOS[name]) - 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "exit_code", "printed"),
    [
        (["weight(X, W)"], 0, "X = a, W = 1\nX = b, W = 5\n"),
        (["between(1, inf, N)", "--limit", 2], 0, "N = 1\nN = 2\n"),
        (["lighter(a, b)."], 0, "true\n"),
        (["lighter(b, a)"], 1, "false\n"),
        (["lighter(b, a)", "--json"], 1, '{"answers": [], "complete": true}\n'),
        (
            ["X = [a, 1, f(b)]", "--json"],
            0,
            '{"answers": [{"X": ["a", 1, "f(b)"]}], "complete": true}\n',
        ),
        (["lihgter(a, b)"], 2, ""),
        (["halt"], 2, ""),
        (["X = 1 ; repeat, fail", "--timeout", 0.3], 3, "X = 1\n"),
        (
            ["X = 1 ; repeat, fail", "--timeout", 0.3, "--json"],
            3,
            '{"answers": [{"X": 1}], "complete": false}\n',
        ),
    ],
)
def test_query(cli, kb_dir, arguments, exit_code, printed):
    done = cli("query", kb_dir / "stacking.pl", *arguments)
    assert (done.exit_code, done.stdout) == (exit_code, printed)
    assert done.stderr.startswith("pylearn: ") == (exit_code > 1)


def test_what_a_knowledge_base_prints_stays_out_of_the_results(python, tmp_path):
    (tmp_path / "loud.pl").write_text(":- writeln(loading).\np(1) :- writeln(proving).\n")
    done = python("-m", "pylearn", "query", tmp_path / "loud.pl", "p(X)")
    assert (done.stdout, done.stderr) == ("X = 1\n", "loading\nproving\n")


def test_a_closed_pipe_does_not_read_as_false(kb_dir):
    line = [sys.executable, "-m", "pylearn", "query", kb_dir / "stacking.pl", "repeat"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.stdout.close()
        assert (child.wait(30), child.stderr.read()) == (141, b"")


def in_terminal(*arguments):
    return pexpect.spawn(
        sys.executable,
        list(map(str, arguments)),
        encoding="utf-8",
        timeout=100,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def test_ctrl_c_exits_with_130(kb_dir):
    goal = "writeln(started), flush_output, repeat, fail"
    child = in_terminal("-m", "pylearn", "query", kb_dir / "stacking.pl", goal)
    child.expect("started")
    child.sendintr()
    child.expect("pylearn: interrupted")
    assert child.wait() == 130


@pytest.mark.any_bridge
def test_long_work_shows_a_bar_in_a_terminal():
    code = """if True:
        from pylearn.cli.session import session
        from pylearn.progress import progress
        with session(), progress("Counting [sheep]", 4) as advance:
            advance(1)
            input()
    """
    child = in_terminal("-c", code)
    child.expect(r"Counting \[sheep\].*25%")
    child.sendline()
    child.expect(pexpect.EOF)
    assert child.wait() == 0


def test_predict_keeps_columns_and_defuses_formulas(cli, tmp_path):
    (tmp_path / "t.csv").write_text("id,colour,class\n007,red,=A1\n=2+2,blue,ok\n")
    cli("learn", "id3", tmp_path / "t.csv", "--ignore", "id", "-o", tmp_path / "m.json")
    line = ["predict", tmp_path / "m.json", tmp_path / "t.csv", "--keep", "id"]
    assert list(csv.reader(io.StringIO(cli(*line).stdout))) == [
        ["id", "prediction"],
        ["007", "'=A1"],
        ["'=2+2", "ok"],
    ]
    assert json.loads(cli(*line, "--proba", "--json").stdout)["predictions"] == [
        {"id": "007", "prediction": "=A1", "p(=A1)": 1, "p(ok)": 0},
        {"id": "=2+2", "prediction": "ok", "p(=A1)": 0, "p(ok)": 1},
    ]


def test_check_lists_wrong_and_contradicting_rows(cli, tmp_path):
    (tmp_path / "t.csv").write_text("colour,class\nred,yes\nblue,no\nred,no\nred,yes\n")
    cli("learn", "id3", tmp_path / "t.csv", "-o", tmp_path / "m.json")
    done = cli("check", tmp_path / "m.json", tmp_path / "t.csv")
    assert done.exit_code == 1
    assert "row 3: expected no, got yes" in done.stdout
    assert json.loads(cli("check", tmp_path / "m.json", tmp_path / "t.csv", "--json").stdout) == {
        "consistent": False,
        "total": 4,
        "wrong": [{"example": 3, "expected": "no", "predicted": "yes"}],
        "contradictions": [[1, 3, 4]],
    }


def test_an_export_can_be_renamed_run_and_checked(cli, soparia, swipl, kb_dir, tmp_path):
    assert cli("show", soparia, "--name", "goes", "-o", tmp_path / "goes.pl").exit_code == 0
    assert swipl("goes(['Sono' = 'Sim'], Class), write(Class)", tmp_path / "goes.pl") == "Não"
    cli("show", soparia, "-o", tmp_path / "rules.pl")
    assert cli("check", tmp_path / "rules.pl", kb_dir / "soparia.csv").exit_code == 0


@pytest.mark.any_bridge
@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["tre", "{data}"], "Did you mean tree?"),
        (["id3", "{data}", "--target", "Sonno"], "Sono"),
        (["tree", "{data}", "--set", "max_dept=2"], "Did you mean max_depth?"),
        (["tree", "{data}", "--set", "max_depth=deep"], "max_depth"),
        (["tree", "{data}", "--positive", "Sim"], "tree does not use --positive"),
        (["id3", "{data}", "-o", "{data}"], "would replace this input"),
        (["id3", "{data}", "-o", "{data}/m.json"], "a folder that exists"),
        (["id3", "absent.csv"], "absent.csv"),
        (["id3", "{data}", "-o", "{data}.pl"], "a model is JSON"),
        (["arches", "{data}", "--timeout", "nan"], "seconds above 0"),
        (["id3", "{data}", "--timeout", "1", "--set", "timeout=2"], "Drop one"),
        (["tree", "{data}", "--set", "kb=7"], "7 is not a path"),
    ],
)
def test_a_mistake_gets_a_message(cli, kb_dir, tmp_path, arguments, complaint):
    data = tmp_path / "t.csv"
    data.write_bytes((kb_dir / "soparia.csv").read_bytes())
    done = cli("learn", *(argument.format(data=data) for argument in arguments))
    assert (done.exit_code, done.stdout) == (2, "")
    assert complaint in done.stderr
    assert data.read_bytes() == (kb_dir / "soparia.csv").read_bytes()


@pytest.mark.any_bridge
def test_a_full_disk_leaves_the_old_model_whole(python, soparia, kb_dir):
    before = soparia.read_bytes()
    line = ("-B", "-m", "pylearn", "learn", "id3", kb_dir / "restaurant.csv", "-o", soparia)
    done = python(*line, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert done.returncode == 2
    assert "Nothing was changed" in done.stderr
    assert soparia.read_bytes() == before
    assert list(soparia.parent.iterdir()) == [soparia]


@pytest.mark.any_bridge
def test_a_kill_during_a_save_leaves_the_old_model_whole(python, soparia):
    before = soparia.read_bytes()
    code = """if True:
        import os, sys
        from pylearn.files import write_atomically
        sys.addaudithook(lambda event, _: event == "os.rename" and os.kill(os.getpid(), 9))
        write_atomically(sys.argv[1], "new")
    """
    assert python("-c", code, soparia).returncode == -signal.SIGKILL
    assert soparia.read_bytes() == before


@pytest.mark.any_bridge
@pytest.mark.parametrize(
    ("words", "expected"),
    [("pre", "predict"), ("learn ver", "version-space"), ("show --fo", "--format")],
)
def test_shell_completion(python, words, expected):
    typed = {"COMP_WORDS": f"pylearn {words}", "COMP_CWORD": str(len(words.split()))}
    done = python("-m", "pylearn", env=typed | {"_PYLEARN_COMPLETE": "bash_complete"})
    assert done.stdout == f"plain,{expected}\n"


def test_a_spent_budget_saves_the_model_so_far(cli, tmp_path):
    arch = "is_a(a, post), is_a(b, post), is_a(c, lintel), supports(a, c), supports(b, c)"
    stray = "is_a(d, post), is_a(e, post), touches(d, e)"
    (tmp_path / "s.pl").write_text(f"pos(one, [{arch}]).\nneg(two, [{arch}, {stray}]).\n")
    done = cli(
        "learn", "arches", tmp_path / "s.pl", "--set", "budget=500", "-o", tmp_path / "m.json"
    )
    assert done.exit_code == 3
    assert json.loads(cli("show", tmp_path / "m.json", "--json").stdout)["stopped"] == "budget"


@pytest.mark.parametrize(("method", "sample"), [("arches", "arch.pl"), ("rules", "family")])
def test_an_option_for_tables_is_refused_elsewhere(cli, kb_dir, method, sample):
    done = cli("learn", method, kb_dir / sample, "--target", "colour")
    assert done.exit_code == 2
    assert "--target is for tables" in done.stderr
