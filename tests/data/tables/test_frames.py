import csv
import io
import pickle
from datetime import UTC, date, datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearn.data.background import read_background
from pylearn.data.factorize import factorize
from pylearn.data.frames import as_table
from pylearn.data.labels import encode_labels, positive_class
from pylearn.data.writing import csv_text
from pylearn.engine import to_prolog
from pylearn.errors import InputError

pytestmark = pytest.mark.any_bridge

HOLDERS = {
    "list": lambda cells: {"v": cells},
    "dicts": lambda cells: [{} if cell is None else {"v": cell} for cell in cells],
    "objects": lambda cells: np.array(cells, object)[:, None],
    "pandas": lambda cells: pd.DataFrame({"v": cells}),
    "pandas objects": lambda cells: pd.DataFrame({"v": cells}, dtype=object),
    "pandas nullable": lambda cells: pd.DataFrame({"v": cells}).convert_dtypes(),
    "pandas arrow": lambda cells: pd.DataFrame({"v": cells}).convert_dtypes(
        dtype_backend="pyarrow"
    ),
    "polars": lambda cells: pl.DataFrame({"v": cells}),
    "polars lazy": lambda cells: pl.LazyFrame({"v": cells}),
    "arrow": lambda cells: pa.table({"v": cells}),
}
WORD_HOLDERS = {
    "category": lambda cells: pd.DataFrame({"v": cells}, dtype="category"),
    "python strings": lambda cells: pd.DataFrame({"v": cells}, dtype="string[python]"),
    "polars categorical": lambda cells: pl.DataFrame({"v": cells}).cast(pl.Categorical),
    "polars enum": lambda cells: pl.DataFrame({"v": cells}, {"v": pl.Enum([*{*cells} - {None}])}),
    "masked": lambda cells: np.ma.masked_equal([[cell or "gap"] for cell in cells], "gap"),
}


@pytest.mark.parametrize("holder", [*HOLDERS, *WORD_HOLDERS])
def test_words_are_taken_as_given(holder):
    cells = ["b", None, "B", " b", "?", "NA", "1"] * 400 + ["late"]
    [column] = as_table((HOLDERS | WORD_HOLDERS)[holder](cells)).columns
    assert column.values == (" b", "1", "?", "B", "NA", "b", "late")
    assert (column.cells(), column.data.dtype) == (cells, np.int8)


@pytest.mark.parametrize("holder", HOLDERS)
@pytest.mark.parametrize(
    ("cells", "kind", "expected"),
    [
        ([1, None, 3], "numeric", [1, None, 3]),
        ([1e-7, None, 0.0], "numeric", [1e-7, None, 0]),
        ([Decimal("1.5"), None], "numeric", [1.5, None]),
        (["é".encode(), None], "nominal", ["é", None]),
        ([True, None, False], "nominal", ["true", None, "false"]),
        ([date(1970, 1, 2), None], "date", [86400, None]),
        ([datetime(1970, 1, 1, 1, tzinfo=UTC), None], "date", [3600, None]),
    ],
)
def test_other_types(holder, cells, kind, expected):
    [column] = as_table(HOLDERS[holder](cells)).columns
    assert (column.kind, column.cells()) == (kind, expected)


@pytest.mark.parametrize("holder", ["dicts", "pandas", "polars", "arrow"])
def test_collections_are_set_valued(holder):
    table = as_table(HOLDERS[holder]([["b", "a"], None, [], ["a", "b", "a"]]))
    assert table.columns[0].cells() == ["a;b", None, "", "a;b"]
    assert read_background(None, table.schema).set_valued == {"v": ";"}


@pytest.mark.parametrize("words", [["a", "b"], ["é1", "a\0\0", "abc"], ["ab", "a", "abc"]])
def test_long_columns_of_short_codes(words):
    cells = words * 30_000
    [column] = as_table(pd.DataFrame({"v": cells}, dtype="str")[6:]).columns
    assert column.cells() == cells[6:]


def test_an_ordered_categorical_keeps_its_order():
    sizes = pd.Categorical(["high", "low"], ["low", "mid", "high"], ordered=True)
    [column] = as_table(pd.DataFrame({"v": sizes})).columns
    assert (column.ordered, column.values) == (True, ("low", "mid", "high"))


@given(st.permutations([{"a": "x"}, {"b": 2, "a": "y"}, {"c": 1.0}, {"c": "z", "a": 1}]))
def test_the_order_of_rows_does_not_change_the_schema(rows):
    assert [attribute[:3] for attribute in as_table(rows).schema] == [
        ("b", "numeric", ()),
        ("a", "nominal", ("1", "x", "y")),
        ("c", "nominal", ("1", "z")),
    ]


@pytest.mark.parametrize(
    ("X", "words"),
    [
        (np.array([[1.0], [np.inf]]), "row 2.*infinity"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "named 'a'"),
        ([[1, 2], [3]], "one length"),
        ({"a": "x"}, "one row"),
        ([{"a": {"x;y"}}], "another separator"),
        ("table.csv", "read_table"),
    ],
)
def test_what_is_no_table_is_refused(X, words):
    with pytest.raises(InputError, match=words):
        as_table(X)


@given(
    seed=st.integers(0, 99),
    distinct=st.sampled_from([1, 7, 300, 30_000]),
    dtype=st.sampled_from(["i8", "i1", "f8", "?", "U5", "S7", "U20", "O"]),
)
def test_factorize_numbers_each_value_once(seed, distinct, dtype):
    cells = np.arange(distinct).astype(dtype)[
        np.random.default_rng(seed).integers(0, distinct, 20_000)
    ]
    codes, values = factorize(cells[::-1])
    assert [values[code] for code in codes.tolist()] == cells[::-1].tolist()
    assert len(set(values)) == len(values)


def test_a_table_selects_rows_and_gives_them_to_python_and_prolog():
    rows = [{"a": "it's", "n": 1, "d": datetime(1970, 1, 2)}, {"a": None, "n": 2.5, "d": None}]
    table = pickle.loads(pickle.dumps(as_table(rows)))
    assert list(table) == rows
    assert [list(table[at].ids) for at in ([1, 0], slice(1, 2), [False, True], 0, [])] == [
        *([2, 1], [2], [2], [1], [])
    ]
    assert list(map(to_prolog, table.rows())) == [
        "['='(a,'it\\'s'),'='(n,1),'='(d,86400)]",
        "['='(n,2.5)]",
    ]


@pytest.mark.parametrize(
    "labels", [["b", "a", "b"], [7, 3, 7], [True, False, True], [2.0, 1.0, 2.0]]
)
@pytest.mark.parametrize("holder", [list, np.array, pd.Series, pd.Categorical, pl.Series])
def test_labels_keep_their_type(labels, holder):
    classes, codes = encode_labels(holder(labels), 3)
    assert codes.tolist() == [1, 0, 1]
    assert list(map(repr, classes[codes].tolist())) == list(map(repr, labels))


def test_a_category_that_no_row_has_is_no_class():
    assert encode_labels(pd.Series(pd.Categorical(["b"], ["a", "b"])), 1)[0].tolist() == ["b"]


@pytest.mark.parametrize(
    ("y", "words"),
    [
        (["a", None], "row 2 has no class"),
        (pd.Series(["a", None]), "row 2 has no class"),
        ([1, np.nan], "row 2 has no class"),
        ([0.5, 1], "continuous"),
        (["a", 1], "mixes"),
        (["a"], "2 rows and y has 1"),
    ],
)
def test_bad_labels(y, words):
    with pytest.raises(InputError, match=words):
        encode_labels(y, 2)


@pytest.mark.parametrize(
    "pair", [("No", "Yes"), (False, True), (0, 1), ("-", "+"), ("Não", "sim"), (-1, 1)]
)
def test_the_positive_of_a_usual_pair_is_inferred(pair):
    assert positive_class(pair) is positive_class(pair[::-1]) is pair[1]


def test_any_other_positive_must_be_named():
    assert positive_class(["Edible", "Poisonous"], "edible") == "Edible"
    assert positive_class([0, 1, 2], "2") == 2
    for classes, positive in [("ep", None), (["yes", "no", "maybe"], None), ("ep", "x")]:
        with pytest.raises(InputError, match="--positive"):
            positive_class(classes, positive)


def test_written_csv_holds_no_formula():
    risky = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1"]
    harmless = ["-2.5", "+", "-", "a=b", "x,y", 'say "a"', "a\r=1", "a\n=1"]
    text = csv_text(["=h"], [[cell] for cell in [*risky, *harmless, -1]])
    cells = [cell for [cell] in csv.reader(io.StringIO(text, newline=""))]
    assert cells == ["'=h", *(f"'{cell}" for cell in risky), *harmless, "-1"]
