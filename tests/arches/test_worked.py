"""The textbook arch and the other domains in kb/, through the API and the command line."""

import csv
import io
import json
from itertools import permutations

import pytest

from pylearn import Arches, read_scenes

ARCH = {
    "is_a(A, rectangle)",
    "is_a(B, rectangle)",
    "is_a(C, convex_polygon)",
    "must supports(A, C)",
    "must supports(B, C)",
    "must not touches(A, B)",
}


@pytest.fixture(scope="module")
def examples(kb_dir):
    return read_scenes(kb_dir / "arch.pl")


@pytest.fixture(scope="module")
def new(kb_dir):
    return read_scenes(kb_dir / "arch_new.pl")[0]


@pytest.fixture(scope="module")
def arch(examples):
    return Arches().fit(*examples)


def test_trace(arch):
    e1, e2, e3, e4 = arch.trace_
    assert len(e1.model) == 5
    assert e2.differences == ["extra touches(A, B)"]
    assert e2.rules == ["forbid_link: must not touches(A, B)"]
    assert e3.differences == ["missing supports(A, C)", "missing supports(B, C)"]
    assert e3.rules == ["require_link: must supports(A, C)", "require_link: must supports(B, C)"]
    assert e4.match["C"] == "c"
    assert e4.rules == ["climb_tree: is_a(C, rectangle) becomes is_a(C, convex_polygon)"]
    assert set(e4.model) == set(map(str, arch.links_)) == ARCH


def test_verdicts_and_reasons(arch, new):
    assert arch.predict(new) == ["pos", "neg", "neg", "neg"]
    good, circle, touching, one_post = arch.explain(new)
    assert (good.prediction, good.match["C"], good.reasons) == ("pos", "top", [])
    assert circle.reasons == ["is_a(top, convex_polygon) is needed, but it has is_a(top, circle)"]
    assert touching.reasons in (["touches(p, q) is forbidden"], ["touches(q, p) is forbidden"])
    assert one_post.reasons[0].startswith("no part is left for")


@pytest.mark.parametrize("style", ["radical", "cautious"])
def test_every_order_ends_consistent(examples, new, style):
    X, y = examples
    for order in permutations(range(4)):
        model = Arches(style).fit(X[order], [y[i] for i in order])
        assert model.predict(X) == y
        assert model.predict(new) == ["pos", "neg", "neg", "neg"]


def test_export_runs_alone(arch, kb_dir, swipl, tmp_path):
    program = tmp_path / "arch.pl"
    program.write_text(arch.to_prolog("is_arch"), "utf-8")
    goal = "forall((scene(Id, Facts), is_arch(Facts)), writeln(Id))"
    assert swipl(goal, program, kb_dir / "arch_new.pl") == "trapezoid_on_top\n"


def test_drawing_marks_the_links(arch):
    graph = arch.to_graph()
    assert [node.label for node in graph.nodes][2] == "C\nconvex_polygon"
    assert sorted((edge.role, edge.label) for edge in graph.edges) == [
        ("must", "must: supports"),
        ("must", "must: supports"),
        ("must-not", "must not: touches"),
    ]


@pytest.mark.parametrize(
    ("domain", "ban"),
    [("alcohol", "must not double_bond(A, Other)"), ("pin", "must not between(Other, A, B)")],
)
def test_other_domains(kb_dir, domain, ban):
    X, y = read_scenes(kb_dir / f"{domain}.pl")
    model = Arches().fit(X, y)
    assert [str(link) for link in model.links_ if link.status == "must-not"] == [ban]
    assert model.predict(X) == [*y[:-2], "pos", "neg"]
    assert model.check(X, y).consistent
    assert "any other part" in model.to_dot()


def test_command_line(cli, kb_dir, tmp_path):
    saved = tmp_path / "arch.json"
    learned = cli("learn", "arches", kb_dir / "arch.pl", "--trace", "-o", saved)
    assert "difference  extra touches(A, B)" in learned.stdout
    predicted = cli("predict", saved, kb_dir / "arch_new.pl", "--explain")
    rows = {row["example"]: row for row in csv.DictReader(io.StringIO(predicted.stdout))}
    assert [row["prediction"] for row in rows.values()] == ["pos", "neg", "neg", "neg"]
    assert "touches" in rows["posts_touch"]["explanation"]


def test_command_line_names_a_conflict(cli, tmp_path):
    data = tmp_path / "either.pl"
    data.write_text(
        "pos(box, [is_a(a, box)]). neg(empty, []). pos(ball, [is_a(a, ball)]).\n"
        "neg(two, [is_a(a, box), is_a(b, ball)])."
    )
    result = cli("learn", "arches", data, "--json")
    assert result.exit_code == 1
    assert "learn rules" in result.stderr
    assert json.loads(result.stdout)["conflict"] == ["box", "two"]
