import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearn.errors import InputError
from pylearn.experiments import read_study

pytestmark = pytest.mark.any_bridge

DATA, LEARNERS = 'data = ["loans.csv"]\n', 'learners = ["id3"]\n'
TREE = DATA + '[[learners]]\nmethod = "tree"\n'


def test_a_grid_is_every_combination(loans):
    path = loans.with_name("study.toml")
    path.write_text(TREE + 'name = "t"\ngrid = { max_depth = [1, "none"], random_state = [3, 4] }')
    entrants = read_study(path).entrants
    assert [tuple(one.settings.values()) for one in entrants] == [
        (1, 3),
        (1, 4),
        (None, 3),
        (None, 4),
    ]
    assert entrants[2].name == "t max_depth=none random_state=3"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DATA + "learners = [id3]", "line 2"),
        (DATA, "learners is missing"),
        (DATA + LEARNERS + "fold = 3", "Did you mean folds"),
        (DATA + LEARNERS + "folds = true", "folds must be a whole number"),
        (DATA + LEARNERS + "folds = 501", "500 examples cannot fill"),
        (DATA + LEARNERS + "seeds = 3", "a list of whole numbers"),
        (DATA + LEARNERS + "timeout = 0", "more than 0"),
        (DATA + LEARNERS + "curves = { sizes = [0] }", "curves: sizes must be"),
        (LEARNERS + 'data = ["loans.csv", "gone.csv"]', "data entry 2: there is no"),
        (LEARNERS + 'data = ["$UNSET_FOLDER/a.csv"]', "variable UNSET_FOLDER"),
        (LEARNERS + 'data = ["loans.csv", "./loans.csv"]', "'loans' is there twice"),
        (LEARNERS + '[[data]]\npath = "loans.csv"\ntarget = "repayd"', "repaid"),
        (DATA + 'learners = ["id3", "tre"]', "learners entry 2: unknown method 'tre'"),
        (DATA + 'learners = ["pathlib.Path"]', "not a scikit-learn classifier"),
        (TREE + "grid = { max_depth = 3 }", "grid.max_depth must be a list"),
        (TREE + "grid = { depth = [3] }", "no setting 'depth'"),
        (TREE + 'grid = { max_depth = [3, "deep"] }', "max_depth"),
        (TREE + f"grid = {{ max_depth = {list(range(2000))} }}", "over 1,000 combinations"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named_before_any_work(cli, loans, text, message):
    path, folder = loans.with_name("study.toml"), loans.with_name("results")
    path.write_text(text)
    done = cli("run", path, "-o", folder)
    assert done.exit_code == 2
    assert message in done.stderr
    assert str(loans.parent) in done.stderr
    assert not folder.exists()


KEYS = "data learners seeds folds holdout curves sizes path method settings grid name header kb"
values = st.recursive(
    st.sampled_from(
        ['"tree"', '"."', '""', '"\\u0000"', '"~x"', "0", "-1", "nan", "true", "2020-01-01"]
    ),
    lambda inner: (
        st.lists(inner, max_size=2).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=3).map(
            lambda table: "{" + ", ".join(f"{k} = {v}" for k, v in table.items()) + "}"
        )
    ),
    max_leaves=5,
)


@given(st.dictionaries(st.sampled_from(KEYS.split()[:6]), values, min_size=1, max_size=2))
def test_any_file_is_read_or_refused_with_our_error(tmp_path, changes):
    entries = {"data": '["."]', "learners": '["tree"]'} | changes
    path = tmp_path / "study.toml"
    path.write_text("\n".join(f"{key} = {value}" for key, value in entries.items()))
    try:
        assert read_study(path).entrants
    except InputError as error:
        assert error.file == str(path)
