import random
from datetime import date

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import arff

from pylearn import PylearnError, read_table
from pylearn.data.options import ReadOptions
from pylearn.data.tables import read_cells

pytestmark = pytest.mark.any_bridge

ARFF = r"""% A comment
@RELATION 'a test'
@attribute 'gene type' { AA, Aa, 'x,y', 'it\'s', '?', "50%", unused}
@attribute	n INTEGER [0,9]
@attribute note string
@attribute day date "dd/MM/yyyy"
@attribute c{p,q}

@data
AA, 1, None, 02/01/1970, p % so it is
'x,y',?,"a, b",?,q
'it\'s',3,'',?,'p'
'?' 4 * ? q
"50%",5,x,?,q
{0 Aa, 2 'u, v', 3 ?}
"""
NAMES = """| A comment
good, bad.

age: continuous.
id: ignore.
job: clerk, U.S\\. agent,
     a\\,b.   | goes on
town: discrete 20
"""
DATA = "| first line\n39, 7, U.S. agent, Natal, good.\n?, 8, a\\,b, ?, bad\n\n"


def test_arff(read):
    assert read(ARFF, "t.ARFF") == (
        {
            "gene type": ("nominal", ["AA", "x,y", "it's", "?", "50%", "Aa"]),
            "n": ("numeric", [1, None, 3, 4, 5, 0]),
            "note": ("nominal", ["None", "a, b", "", "*", "x", "u, v"]),
            "day": ("date", [86400, *[None] * 5]),
        },
        list("pqpqqp"),
    )


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("AA, 1", "aa, 1", ":10: row 1: 'aa' in column 'gene type' is not among"),
        ("AA, 1", "AA, one", ":10: row 1: 'one' in column 'n' is not a number"),
        ("AA, 1,", "AA,", ":10: row 1 has 4 cells"),
        ("note string", "note relational", ":5: cannot read the type"),
        ("note string", "n string", "columns 2 and 3"),
        ("3 ?}", "5 ?}", ":15: write each part"),
        ("@data", "", ":10: expected"),
    ],
)
def test_arff_faults(refusal, old, new, words):
    assert words in refusal(ARFF.replace(old, new), "t.arff")


def test_c45_by_either_file(read, save):
    meaning = {
        "age": ("numeric", [39, None]),
        "job": ("nominal", ["U.S. agent", "a,b"]),
        "town": ("nominal", ["Natal", None]),
    }
    save(DATA, "t.data")
    for content, name in ((NAMES, "t.names"), (DATA, "t.data"), (DATA, "t.TEST")):
        assert read(content, name) == (meaning, ["good", "bad"])


def test_c50_names_its_class_among_the_columns(read, save):
    save("c.\nc: p, q.\nsize: [ordered] low, high.\n", "t.names")
    assert read("p, low\n", "t.data") == ({"size": ("nominal", ["low"])}, ["p"])


def test_a_names_file_of_prose_points_to_the_way_out(read, refusal, save):
    save("1. Title: Iris\n\nSome notes follow\n", "t.names")
    assert "--header 0" in refusal("5.1,a\n", "t.data")
    assert read("5.1,a\n", "t.data", header=0) == ({"x0": ("numeric", [5.1])}, ["a"])


HEADER = ["city", "kg", "day", "code", "c"]
ROWS = [
    ["Natal", 1.234, date(2024, 1, 31), "01", 1],
    ["natal", None, date(2024, 2, 1), "02", 0],
    ["Natal", 3, None, "?", 1],
]
AS_CSV = "city,kg,day,code,c\nNatal,1.234,2024-01-31,01,1\nnatal,,2024-02-01,02,0\nNatal,3,,?,1\n"


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path.read_bytes()


def test_xlsx_means_what_its_csv_does(read, refusal, tmp_path):
    titled = [["Deliveries"], [], HEADER, *ROWS]
    faulty = [["n", "c"], [1, "p"], [], ["#DIV/0!", "q"], [2, "p"]]
    content = workbook(tmp_path / "b.xlsx", data=titled, other=faulty)
    assert read(content, "t.xlsx", sheet="data") == read(AS_CSV)
    assert "several sheets" in refusal(content, "t.xlsx")
    covered = workbook(tmp_path / "b.xlsx", cover=[["Report"], ["March"]], data=titled)
    assert read(covered, "t.xlsx") == read(AS_CSV)
    assert "t.xlsx:4: row 2: '#DIV/0!'" in refusal(content, "t.xlsx", sheet="other")
    assert "data, other" in refusal(content, "t.xlsx", sheet="absent")


def test_parquet_means_what_its_csv_does(read):
    content = pd.DataFrame(ROWS, columns=HEADER, index=[7, 3, 5]).to_parquet()
    assert read(content, "t [1]*.parquet") == read(AS_CSV)


def test_parquet_keeps_every_digit_of_an_identifier(save):
    path = save(pd.DataFrame({"id": [2**60 + 1], 'a "b"': [True]}).to_parquet(), "t.parquet")
    cells = read_cells(path, ReadOptions(), ["id", 'a "b"'])
    assert cells == {"id": [str(2**60 + 1)], 'a "b"': ["true"]}


def test_parquet_floats(read, refusal):
    frame = pd.DataFrame({"v": np.float32([0.1, np.nan]), "c": "p"})
    assert read(frame.to_parquet(), "t.parquet")[0] == {"v": ("numeric", [0.1, None])}
    assert "row 2: column 'v' holds infinity" in refusal(frame.fillna(np.inf).to_parquet(), "t.pq")


@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_damaged_binary_files_raise_only_our_errors(read, tmp_path, suffix):
    if suffix == "xlsx":
        whole = workbook(tmp_path / "b.xlsx", data=[HEADER, *ROWS])
    else:
        whole = pd.DataFrame(ROWS, columns=HEADER).to_parquet()
    chance = random.Random(0)
    for content in [b"", AS_CSV, *(whole[: chance.randrange(len(whole))] for _ in range(5))]:
        with pytest.raises(PylearnError, match=f"t.{suffix}"):
            read(content, f"t.{suffix}")


SCRAPS = st.sampled_from(
    [*",;\t\"'\n\r\\{}%|:.?* -e\0\ufeffé²", "", "1", "1,5", "@data", "1/2/2024", "\n\n", "\ud800"]
)
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), SCRAPS), min_size=1, max_size=6)


@settings(max_examples=300)
@given(name=st.sampled_from(["t.csv", "t.arff", "t.names", "t.data"]), edits=EDITS)
def test_mangled_text_gives_a_whole_table_or_our_own_error(save, name, edits):
    texts = {"t.csv": AS_CSV, "t.arff": ARFF, "t.names": NAMES, "t.data": DATA}
    for place, cut, scrap in edits:
        at = int(place * len(texts[name]))
        texts[name] = texts[name][:at] + scrap + texts[name][at + cut :]
    paths = {one: save(text.encode(errors="surrogatepass"), one) for one, text in texts.items()}
    try:
        X, y = read_table(paths[name])
    except PylearnError as error:
        assert error.file
    else:
        assert len(list(X)) == len(y) > 0


SHAPES = {
    **{"adult.data": (32561, 14), "soybean.arff": (683, 35), "zoo.arff": (101, 17)},
    **{"letter.arff": (20000, 16), "mushroom.arff": (8124, 22), "monks-1.csv": (432, 6)},
}


def test_every_public_table_is_read(data_dir):
    shapes = {path.name: read_table(path)[0].shape for path in (data_dir / "tables").iterdir()}
    assert shapes.items() >= SHAPES.items()


@pytest.mark.parametrize("name", ["credit-g", "hypothyroid", "vote"])
def test_arff_agrees_with_scipy(data_dir, name):
    path = data_dir / "tables" / f"{name}.arff"
    X, _ = read_table(path)
    rows, _ = arff.loadarff(path)
    for column, field in zip(X.columns, rows.dtype.names, strict=False):
        if column.kind == "numeric":
            np.testing.assert_array_equal(column.data, rows[field])
        else:
            theirs = [cell.decode().strip("'") for cell in rows[field]]
            assert [cell or "?" for cell in column.cells()] == theirs


def test_a_long_parquet_file_is_read_cell_for_cell(tmp_path):
    words = ["it's", None, "a\0b", "信号", "'); --"] * 10_000
    names = [f"n{number % 500}" for number in range(50_000)]
    columns = {"w": words, "name": names, "n": range(50_000), "ok": [True, False] * 25_000}
    pd.DataFrame(columns).to_parquet(tmp_path / "t.parquet")
    X, y = read_table(tmp_path / "t.parquet")
    assert X.column("w").cells() == [word and word.replace("\0", "") for word in words]
    assert X.column("name").cells() == names
    assert X.column("n").cells() == list(range(50_000))
    assert list(y) == ["true", "false"] * 25_000
