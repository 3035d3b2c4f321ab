import sys
from xml.etree import ElementTree

import pytest

from pylearn.errors import SetupError
from pylearn.render.chart import Chart, Series, chart_text
from pylearn.render.document import Grid, Listing, Section, document_text
from pylearn.render.graph import Graph
from pylearn.render.page import to_page
from pylearn.render.plot import plot

pytestmark = pytest.mark.any_bridge


def chart(*names):
    lines = [Series(name, [1, 10, 100], [0.5, 0.75, 1]) for name in names]
    return Chart("title", "examples", "accuracy", lines, log_x=True, percent=True)


def test_a_terminal_chart_puts_points_where_they_belong():
    lines = chart_text(chart("only")).splitlines()
    assert lines[1] == "  100% |" + " " * 59 + "o"
    assert lines[7] == "   75% |" + " " * 30 + "o"
    assert lines[13] == "   50% |o"
    assert lines[-1].strip() == "o only"


def test_points_that_coincide_are_marked_so():
    assert chart_text(chart("a", "b")).endswith("o a   + b   * several")


def test_a_single_point_is_a_chart():
    assert "0 |o" in chart_text(Chart("", "x", "y", [Series("a", [1], [0])]))


def test_a_plot_keeps_names_as_text_and_is_the_same_each_time():
    names = ["$\\frac{a$", "_hidden", "<b> & 信号"]
    svg = plot([chart(*names)])
    assert set(names) <= {node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")}
    assert svg == plot([chart(*names)])
    assert plot([chart("Não"), chart("b")], "png").startswith(b"\x89PNG")


@pytest.mark.filterwarnings("error:constrained_layout")
def test_a_plot_makes_room_for_many_lines_and_close_sizes():
    series = [Series(f"tree max_depth={n}", [10, 701, 702], [n, n, n]) for n in range(30)]
    svg = plot([Chart("curves", "x", "y", series, log_x=True)]).decode()
    assert ">702<" in svg
    assert ">701<" not in svg


def test_a_document_as_text():
    blocks = ["Said.", Section("Part", [Grid(["a", "b"], [["x", "10"]]), Graph(), Listing(" p.")])]
    assert document_text(blocks) == "Said.\n\n== Part ==\n\na   b\n-  --\nx  10\n\n p."


def test_a_page_escapes_text_in_every_block():
    text = "<script>alert(1)</script>"
    page = to_page(text, [text, Section(text, [Grid([text], [[text]]), Listing(text)])])
    assert "<script" not in page
    assert page.count("&lt;script&gt;") == 7


def test_a_page_survives_without_graphviz_and_matplotlib(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(SetupError, match="pip install matplotlib"):
        plot([chart("a")])
    page = to_page("title", [chart("a"), Graph()])
    assert "100% |" in page
    assert "pip install matplotlib" in page
    assert "apt install graphviz" in page
