import csv
import io
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearn import read_table
from pylearn.data.options import ReadOptions
from pylearn.data.tables import blocks, delimited, grid, read_cells, read_unlabelled
from pylearn.errors import InputError, LimitError

pytestmark = pytest.mark.any_bridge

CLEAN = "cidade,peso,ok\nSão Paulo,1.5,sim\nBelém,-20,não\nSão Paulo,?,sim\nNatal,3.25,não\n"
MEANING = (
    {
        "cidade": ("nominal", ["São Paulo", "Belém", "São Paulo", "Natal"]),
        "peso": ("numeric", [1.5, -20, None, 3.25]),
    },
    ["sim", "não", "sim", "não"],
)
LINES = CLEAN.splitlines()
SAVED = {
    "clean": CLEAN,
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("3.25", '"3,25"'),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "blank rows": "\n" + CLEAN.replace("sim\n", "sim\n\n  \n,,\n") + ",,\n\n",
    "title": "Entregas\n" + CLEAN,
    "padded title": "Entregas,,\n,,\n" + CLEAN,
    "title with a comma": "Entregas, 2024\n\n" + CLEAN,
    "notes": "# feito hoje\nFonte:,IBGE\n" + CLEAN,
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators below": LINES[0] + "\n" + "".join(f"{line},\n" for line in LINES[1:]),
    "trailing separator above": CLEAN.replace("ok\n", "ok,\n"),
    "empty first column": "".join(f",{line}\n" for line in LINES),
    "row labels": "".join(f"{n or ''},{line}\n" for n, line in enumerate(LINES)),
    "padded": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in LINES),
    "quoted and padded": "".join('"' + line.replace(",", '" , "') + '" \n' for line in LINES),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "one decomposed": CLEAN.replace("São", unicodedata.normalize("NFD", "São"), 1),
    "no-break space": CLEAN.replace("São ", "São\xa0", 1),
    "NA": CLEAN.replace("?", "NA"),
    "star": CLEAN.replace("?", "*"),
    "empty": CLEAN.replace("?", ""),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_means_what_the_clean_one_does(read, form):
    assert read(SAVED[form]) == MEANING


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(read, refusal, encoding):
    assert "--encoding" in refusal(CLEAN.encode(encoding))
    assert read(CLEAN.encode(encoding), encoding=encoding) == MEANING


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("a,b,c\nx,y,p\n\nx,q\nx,y,p\n", ["t.csv:4:", "row 2 has 2 cells"]),
        ("a,b,c\nx,y,p\nx,y,z,q\nx,y,p\n", ["t.csv:3:", "row 2 has 4 cells"]),
        ('a,c\n"x\ny",p\nz,\n', ["t.csv:4:", "row 2", "no class"]),
        ("a,c\nx,p\nz,?\n", ["row 2", "no class"]),
        ("a,b,a\nx,y,p\n", ["t.csv:1:", "columns 1 and 3", "'a'"]),
        ("a,,c\nx,y,p\nz,y,q\n", ["column 2", "no name"]),
        ("a,b\nx,y,p\nz,y,q\n", ["t.csv:1:", "2 columns", "--header"]),
        ("5.1,3.5,setosa\n4.9,3.0,setosa\n", ["t.csv:1:", "--header 0"]),
        ("sky,ok\nx,p\nsky,ok\nx,q\n", ["repeated"]),
        ("sky,ok\n" + "x,p\n" * 300 + "sky,ok\n", ["t.csv:302:", "repeated"]),
        ("Sales,EU\n\na,c\nx,p\ny,q\nx,q\n", ["t.csv:3:", "--header"]),
        ('a,c\nx,p\nx,"q\ny,p\n', ["t.csv:3:", "quote"]),
        ("a,n,c\nx,1,0\ny,2,1\nTotal,3,1\n", ["t.csv:4:", "totals"]),
        ("Sales, EU\na,c\n" + "x,p\ny,q\n" * 5, ["t.csv:2:", "--header"]),
        ("# by me, today\na,c\nx,p\ny,q\nx,q\n", ["t.csv:2:", "--header"]),
        ("a,c\nx,1\ny,NA\nz,0\n", ["row 2", "no class"]),
        ("a,c\nx,p\ny,#N/A\n", ["row 2", "no class"]),
        ("a,c\n" + "".join(f"{n},p\nlost,q\n" for n in range(11)), ["row 2", "'lost'"]),
        ("a,c\n" + "".join(f"{n}.5,p\n{n},p\n<{n},q\n" for n in range(30)), ["row 3", "'<0'"]),
        ("a,c\n", ["no rows"]),
        ("", ["no table"]),
    ],
)
def test_a_fault_is_named_with_its_place(refusal, content, words):
    message = refusal(content)
    assert [word for word in words if word not in message] == []


def test_options_settle_the_layout(read):
    assert read("1,p\n2,p\n", header=0) == ({"x0": ("numeric", [1, 2])}, ["p", "p"])
    assert read("Sales,EU\n\na,c\nx,p\n", header=3) == ({"a": ("nominal", ["x"])}, ["p"])
    assert read("a  c\nx,1  p\n", separator=" ") == ({"a": ("nominal", ["x,1"])}, ["p"])


def test_a_one_letter_name_may_also_be_a_value(read):
    assert read("a,y\na,y\nb,n\n") == ({"a": ("nominal", ["a", "b"])}, ["y", "n"])


def test_a_name_above_figures_shows_the_header(read):
    assert read("age,smoker,sick\n50,smoker,sick\n20,never,well\n")[1] == ["sick", "well"]


def test_classes_that_are_numbers_have_one_spelling(read):
    assert read("a;c\nx;1,0\ny;1\nz;1.00\n")[1] == ["1", "1", "1"]
    assert read('a,c\nx,"1,0"\ny,1\n')[1] == ["1,0", "1"]
    assert read("a,c\nx,1\ny,NA\n", nominal="c")[1] == ["1", "NA"]


@pytest.mark.parametrize(
    "text",
    [
        "Monday, January 15, 2024 9:00",
        "Mon, 15 Jan 2024 14:30:00 +0530",
        "2024/01/15 10:00:00 AM GMT+1",
        "2024-01-15 06:00 UTC-3",
        "2024-01-15 02:00 PM +05:00",
        "2024-01-15 09:00:00 UTC",
    ],
)
def test_dates_may_have_a_weekday_and_a_zone(read, text):
    assert read(f'a,c\n"{text}",p\n')[0] == {"a": ("date", [1705309200])}


def test_a_separator_inside_every_value_does_not_mislead(read):
    assert read("tags,c\na;b,p\nb;c,q\n")[0] == {"tags": ("nominal", ["a;b", "b;c"])}
    assert read("kg, net;c\n1,5;p\n2,5;q\n")[0] == {"kg, net": ("numeric", [1.5, 2.5])}


def test_target_and_ignored_columns(read, refusal):
    assert read(CLEAN, target="Cidade", ignore="peso") == (
        {"ok": ("nominal", MEANING[1])},
        MEANING[0]["cidade"][1],
    )
    assert "Did you mean peso" in refusal(CLEAN, ignore=["pesos"])
    assert "cidade, peso, ok" in refusal(CLEAN, target="class")


def test_a_table_may_have_no_class(kb_dir):
    table = read_unlabelled(kb_dir / "access.csv")
    assert list(table)[:2] == [{"x0": 1, "x1": None}, {"x0": None, "x1": 0}]


def test_kept_cells_are_as_the_file_has_them(save):
    path = save("id,n,c\n007,1.50,p\nAb,?,q\nab,,q\n")
    assert read_cells(path, ReadOptions(), ["n", "id"]) == {
        "n": ["1.50", "?", ""],
        "id": ["007", "Ab", "ab"],
    }


def test_what_is_not_a_table_is_named(tmp_path, kb_dir):
    for path in (tmp_path / "absent.csv", tmp_path / "absent.xlsx"):
        with pytest.raises(InputError, match="cannot read"):
            read_table(path)
    for path in (tmp_path, kb_dir / "arch.pl"):
        with pytest.raises(InputError, match="not a table"):
            read_table(path)


def test_limits_are_refused(read, save, monkeypatch):
    with pytest.raises(LimitError, match="100,000"):
        read(",".join(f"c{n}" for n in range(100_001)) + "\n")
    with pytest.raises(LimitError, match="131,072"):
        read(f"a,c\n{'x' * 200_000},p\n")
    with save("").open("r+b") as sparse:
        sparse.truncate(5 * 2**30)
        with pytest.raises(LimitError, match="4 GB"):
            read_table(sparse.name)
    monkeypatch.setattr(grid, "MAX_CELLS", 10)
    with pytest.raises(LimitError, match="cells"):
        read(CLEAN)


def test_reading_leaves_the_heavy_libraries_alone(python, kb_dir):
    code = (
        f"import sys, pylearn; pylearn.read_table({str(kb_dir / 'soparia.csv')!r});"
        "print({'sklearn', 'numba', 'pandas', 'duckdb'} & set(sys.modules))"
    )
    assert python("-c", code).stdout == "set()\n"


def test_a_long_file_is_read_exactly_and_its_faults_are_placed(save):
    random = np.random.default_rng(0)
    numbers = random.normal(size=30_000)
    words = random.choice(["é", "a rather longer value", "信号"], 30_000)
    rows = [
        f'{number!r},"{word}",p\n' for number, word in zip(numbers.tolist(), words, strict=True)
    ]
    rows[20_000], numbers[20_000] = f',"{words[20_000]}",p\n', np.nan
    X, _ = read_table(save("n,w,c\n" + "".join(rows)))
    np.testing.assert_array_equal(X.column("n").data, numbers)
    assert X.column("w").cells() == words.tolist()
    for fault, problem in [
        ("1_0,é,p\n", "not a number"),
        ("1,é\n", "2 cells"),
        ("1,é,\n", "class"),
    ]:
        with pytest.raises(InputError, match=f":25002: row 25001.*{problem}"):
            read_table(save("n,w,c\n" + "".join([*rows[:25_000], fault, *rows[25_000:]])))


PLAIN = st.sampled_from(["", "a", "é", "12345678", "123456789", "x" * 17])
CELLS = st.one_of(PLAIN, PLAIN, PLAIN, st.text('ab,"\n', max_size=3))


@given(
    rows=st.lists(st.lists(CELLS, min_size=3, max_size=3), max_size=12),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    cut=st.integers(1, 4),
)
def test_blocks_hold_what_was_written_wherever_the_text_is_cut(rows, quoting, cut):
    text = io.StringIO()
    csv.writer(text, quoting=quoting, lineterminator="\n").writerows([list("abc"), *rows])
    lines = text.getvalue().splitlines(keepends=True)
    cuts = ("".join(lines[start : start + cut]) for start in range(0, len(lines), cut))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "_FEWEST_ROWS", 1)
        patch.setattr(delimited, "_cuts", lambda _: cuts)
        found = grid.gather("t", list("abc"), delimited._pieces("t", "", ","))
    columns = [column.as_nominal().cells() for column in found.columns]
    filled = [tuple(row) for row in rows if "".join(row).strip()]
    assert list(zip(*columns, strict=True))[1:] == filled
