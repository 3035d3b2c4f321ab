import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearn.render.text import printable, shorten, table, width, wrap

pytestmark = pytest.mark.any_bridge

words = st.text("ab ,信é", max_size=120)


@pytest.mark.parametrize(("text", "columns"), [("abc", 3), ("信号", 4), ("na\u0303o", 3), ("", 0)])
def test_width_counts_terminal_columns(text, columns):
    assert width(text) == columns


def test_control_characters_are_spelled_out():
    assert printable("a\nb\x1b[2J\u202e") == "a\\nb\\x1b[2J\\u202e"


@given(words, st.integers(2, 30))
def test_wrapping_fits_and_loses_only_spaces(line, columns):
    pieces = wrap(line, columns)
    assert all(width(piece) <= columns for piece in pieces)
    assert "".join(pieces).replace(" ", "") == line.replace(" ", "")


@given(words, st.integers(1, 30))
def test_shortening_fits_and_marks_the_cut(text, columns):
    short = shorten(text, columns)
    assert width(short) <= columns
    assert short == text or (short.endswith("…") and text.startswith(short[:-1]))


def test_a_table_lines_up_in_any_script():
    assert table(["名", "n"], [["信号灯", 1], ["não", 200]], "lr").splitlines() == [
        "名        n",
        "------  ---",
        "信号灯    1",
        "não     200",
    ]
