import pickle

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearn import PylearnError, read_scenes
from pylearn.data.options import ReadOptions
from pylearn.data.scenes import is_scenes
from pylearn.errors import InputError

TEXT = """kind_of(red, warm).
pos(1, [is_a(a, café), colour(a, red), near(a, b), part(b)]).
symmetric(near).
scene('a b', [edge(1, 2)]).
neg(x, []).
"""


@pytest.fixture
def read(tmp_path):
    def read_text(text, **options):
        path = tmp_path / "scenes.pl"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_scenes(path, **options)

    return read_text


def test_scenes_parts_and_what_follows(read):
    X, y = read(TEXT)
    assert (X.ids, y) == (["1", "a b", "x"], ["pos", None, "neg"])
    assert list(map(str, X.statements)) == ["kind_of(red,warm)", "symmetric(near)"]
    assert (X.parts(0), X.parts(1)) == (["a", "b"], [1, 2])
    implied = set(map(str, X.closed_facts(0))) - set(map(str, X.facts(0)))
    assert implied == {"colour(a,warm)", "near(b,a)"}


def test_selection_and_pickling(read):
    X, _ = read(TEXT)
    assert X[[2, 0]].ids == ["x", "1"]
    assert X[1:].ids == ["a b", "x"]
    assert pickle.loads(pickle.dumps(X)) == X


@pytest.mark.parametrize(
    ("saved", "options"),
    [
        ("\ufeff" + TEXT.replace("\n", "\r\n"), {}),
        (TEXT.replace("é", "e\u0301"), {}),
        (":- discontiguous pos/2.\n" + TEXT, {}),
        (TEXT.encode("cp1252"), {"encoding": "cp1252"}),
    ],
)
def test_files_as_people_save_them(read, saved, options):
    assert read(saved, **options) == read(TEXT)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (":- halt.", "is data"),
        ("pos(y, []) :- halt.", "is data"),
        ("pos(y, [on(A, b)]).", "variable in on"),
        ("pos(Y, []).", "variable for a name"),
        ("pos(y, on(a, b)).", "list of facts"),
        ("pos(y, [3]).", "not a fact"),
        ("pos(y, [{|string(X)||text|}]).", "variable"),
        ("pos(x, []).", "already a scene called x"),
        ("pos(y, [is_a(a, ‘b c’)]).", "curly quotes"),
        ("pos(y, [])\npos(z, []).", "full stop"),
        ("kind_of(warm, red).", "cycle"),
        ("symmetric(3).", "name of a relation"),
    ],
)
def test_faults_are_named_with_their_line(read, line, message):
    with pytest.raises(InputError, match=message) as raised:
        read(TEXT + line)
    assert (raised.value.file[-9:], raised.value.line) == ("scenes.pl", 6)


def test_a_test_file_gets_the_background(read, tmp_path):
    X, _ = read(TEXT)
    (tmp_path / "more.pl").write_text("neg(n, [p(a)]).\nscene(s, []).")
    more, y = X.read_like(tmp_path / "more.pl", ReadOptions())
    assert (more.ids, y, more.statements) == (["n"], ["neg"], X.statements)


def test_a_mask_is_not_read_as_positions(read):
    X, y = read(TEXT)
    assert X[[True, False, True]].ids == ["1", "x"]
    assert X[numpy.array(y) == "neg"].ids == ["x"]


def test_scenes_are_told_from_other_files(kb_dir):
    found = [is_scenes(kb_dir / name) for name in ("arch.pl", "stacking.pl", "soparia.csv", ".")]
    assert found == [True, False, False, False]


@given(st.integers(0, len(TEXT)), st.integers(0, 6), st.text("()[],.'\"_X|{}%\\\n\0 a", max_size=3))
def test_damage_gives_only_our_errors(read, start, length, inserted):
    try:
        X, y = read(TEXT[:start] + inserted + TEXT[start + length :])
    except PylearnError as error:
        assert isinstance(error, InputError)
    else:
        assert len([X.facts(i) for i in range(len(X))]) == len(y)
