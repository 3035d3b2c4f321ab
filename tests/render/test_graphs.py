import shutil
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearn.errors import InputError, SetupError
from pylearn.render.dot import to_dot, to_picture
from pylearn.render.graph import Drawable, Graph
from pylearn.render.outline import excerpt

pytestmark = pytest.mark.any_bridge
needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz's dot program")

AWKWARD = ["a & b", "<b>", "&amp;", "x,y", "it's", 'say "no"', "a). halt(", "\\N", "信号", "Não"]


def tree(branches, nodes):
    graph = Graph()
    for number in range(nodes):
        graph.add_node(f"node {number}")
        if number:
            graph.add_edge((number - 1) // branches, number)
    return graph


def texts(svg):
    return [node.text.strip() for node in ElementTree.fromstring(svg).findall(".//{*}text")]


class Drawing(Drawable):
    def to_graph(self):
        return tree(2, 3)


@needs_dot
@pytest.mark.parametrize("label", AWKWARD)
def test_users_text_stays_text_everywhere_in_a_picture(label):
    graph = Graph(label)
    graph.add_edge(graph.add_node(label, group=label), graph.add_node("other"), label)
    assert texts(to_picture(graph)).count(label) == 4


@needs_dot
def test_a_very_long_label_is_whole_in_dot_and_cut_in_a_picture():
    graph = Graph()
    graph.add_node("word " * 10_000)
    assert to_dot(graph).count("word") == 10_000
    assert texts(to_picture(graph))[-1].endswith("more lines")


@needs_dot
def test_a_large_graph_is_drawn_in_part_and_says_so():
    shown = texts(to_picture(tree(3, 5000), max_nodes=50))
    assert "node 0" in shown
    assert any(text.startswith("Showing 50 of 5,000 nodes") for text in shown)


@given(st.integers(1, 40), st.integers(1, 200), st.integers(1, 50))
def test_an_excerpt_accounts_for_every_node(branches, nodes, limit):
    part = excerpt(tree(branches, nodes), limit)
    kept = [node for node in part.nodes if node.role != "muted"]
    hidden = [int(node.label.split()[1]) for node in part.nodes if node.role == "muted"]
    assert len(kept) <= limit
    assert len(kept) + sum(hidden) == nodes


def test_an_excerpt_reaches_into_cycles():
    ring = tree(1, 20)
    ring.add_edge(19, 0)
    assert [node.label for node in excerpt(ring, 2).nodes] == ["node 0", "node 1", "… 18 more"]


def test_a_wide_graph_runs_down_the_page():
    assert "rankdir=TB" in to_dot(tree(2, 7))
    assert "rankdir=LR" in to_dot(tree(40, 41))


@needs_dot
@pytest.mark.parametrize("group", [None, "frame"])
def test_branches_read_from_top_to_bottom_in_a_wide_graph(group):
    graph = tree(30, 31)
    graph.nodes = [replace(node, group=group) for node in graph.nodes]
    drawn = ElementTree.fromstring(to_picture(graph)).findall(".//{*}text")
    heights = {text.text: float(text.get("y")) for text in drawn}
    branches = [f"node {number}" for number in range(1, 31)]
    assert sorted(branches, key=heights.get) == branches


@needs_dot
def test_png_and_jupyter():
    assert Drawing().to_picture("png").startswith(b"\x89PNG")
    assert "node 2" in texts(Drawing()._repr_mimebundle_()["image/svg+xml"].encode())


def test_without_graphviz_the_message_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "node 2" in Drawing().to_dot()
    with pytest.raises(SetupError, match="apt install graphviz"):
        Drawing().to_picture()
    with pytest.warns(UserWarning, match="apt install graphviz"):
        assert list(Drawing()._repr_mimebundle_()) == ["text/plain"]


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match="svg or png"):
        to_picture(tree(2, 3), "pdf")
