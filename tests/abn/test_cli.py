import json

import pytest


@pytest.fixture
def network(tmp_path):
    def write(text):
        (tmp_path / "net.pl").write_text(text)
        return tmp_path / "net.pl"

    return write


def test_what_learn_writes_passes_check(cli, kb_dir, tmp_path):
    path = tmp_path / "net.pl"
    assert cli("abn", "learn", kb_dir / "access.csv", "-o", path).exit_code == 0
    assert "prob(x0 and x1, 1/5, 2/5)." in path.read_text()
    result = cli("abn", "check", path, "--json")
    bounds = {"x0": [0.4, 0.6], "x1": [0.4, 0.8], "x0 and x1": [0.2, 0.4]}
    expected = {"consistent": True, "bounds": bounds, "conflict": [], "places": []}
    assert (result.exit_code, json.loads(result.stdout)) == (0, expected)


def test_learn_takes_patterns(cli, kb_dir):
    result = cli("abn", "learn", kb_dir / "soparia.csv", "--pattern", "Sair, Fome")
    assert result.stdout.startswith("pattern(['Sair', 'Fome']).\n")
    assert result.stdout.count("\n") == 4


def test_a_conflict_exits_1_with_files_and_lines(cli, network):
    path = network("prob(d, 0.5).\nprob(x, 0.5).\nprob(t given d, 0.8, 0.9).\nprob(t, 0.1).")
    result = cli("abn", "check", path)
    assert result.exit_code == 1
    assert [line.split(": ")[0].strip() for line in result.stdout.splitlines()[1:]] == [
        f"{path}:{line}" for line in (1, 3, 4)
    ]
    for command in ["check", path], ["query", path, "x"]:
        result = cli("abn", *command, "--json")
        assert result.exit_code == 1
        assert json.loads(result.stdout)["conflict"][1] == "prob(t given d, 0.8, 0.9)."


@pytest.mark.parametrize(
    ("source", "low", "high"), [("access.pl", 0.4, 1), ("access.csv", 0.6, 0.8)]
)
def test_query(cli, kb_dir, source, low, high):
    assert cli("abn", "query", kb_dir / source, "x1 implies x0").stdout == f"[{low}, {high}]\n"
    answer = json.loads(cli("abn", "query", kb_dir / source, "x1 implies x0", "--json").stdout)
    assert (answer["low"], answer["high"]) == (low, high)


def test_explain(cli, kb_dir):
    query = ["abn", "query", kb_dir / "access.pl", "x1", "--given", "x0", "--explain"]
    assert "access.pl:3: prob(x0 and x1, 0.2, 0.4)." in cli(*query).stdout
    answer = json.loads(cli(*query, "--json").stdout)
    assert answer["exact"] == ["1/3", "1"]
    assert answer["why_low"]["distribution"][0]["x0 and x1"] == "1/5"


def test_impossible_evidence_exits_1(cli, network):
    result = cli("abn", "query", network("prob(a, 0)."), "b", "--given", "a", "--json")
    assert (result.exit_code, json.loads(result.stdout)["low"]) == (1, None)
    assert "evidence is impossible" in result.stderr


def test_a_misspelt_atom_is_pointed_out(cli, network):
    result = cli("abn", "query", network("prob(rain, 0.3)."), "rian")
    assert result.stdout == "[0, 1]\n"
    assert "Did you mean rain?" in result.stderr


def test_bad_input_exits_2_and_a_limit_3(cli, network):
    assert cli("abn", "query", network("prob(a, 1)."), "a &").exit_code == 2
    assert cli("abn", "check", network("prob(a, 2).")).exit_code == 2
    assert (
        cli("abn", "check", network(f"pattern([{', '.join('abcdefghijklmnopq')}]).")).exit_code == 3
    )


def test_a_time_limit_exits_3_with_no_verdict(cli, kb_dir):
    result = cli("abn", "check", kb_dir / "access.pl", "--timeout", "1e-9", "--json")
    assert (result.exit_code, result.stdout) == (3, "")
    assert "not known" in result.stderr


def test_an_empty_file_is_pointed_out(cli, network):
    assert "holds no statements" in cli("abn", "check", network("")).stderr


def test_show(cli, network):
    path = network("prob(a and b, 0.1). prob(b and c, 0.1).")
    assert cli("abn", "show", path).stdout == "a, b\nb, c\n"
    assert "n0 -> n1" in cli("abn", "show", path, "--format", "dot").stdout


def test_no_heavy_library_is_loaded(python, kb_dir):
    code = (
        "import sys; from pylearn.cli import main\n"
        f"main(['abn', 'learn', {str(kb_dir / 'access.csv')!r}], standalone_mode=False)\n"
        f"main(['abn', 'check', {str(kb_dir / 'access.pl')!r}], standalone_mode=False)\n"
        "print({'sklearn', 'numba', 'scipy'} & set(sys.modules))"
    )
    assert python("-c", code).stdout.endswith("set()\n")


def test_a_table_is_not_read_as_a_network(cli, kb_dir):
    result = cli("abn", "check", kb_dir / "access.csv")
    assert result.exit_code == 2
    assert "pylearn abn learn" in result.stderr


@pytest.mark.parametrize("source", ["access.csv", "access.pl"])
def test_a_value_asked_of_a_yes_no_atom_gets_a_hint(cli, kb_dir, source):
    assert "'x0' is true or false" in cli("abn", "query", kb_dir / source, "x0 = 1").stderr
