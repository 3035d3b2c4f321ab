from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

pytestmark = pytest.mark.any_bridge


def table(cells, separator=","):
    return f"v{separator}c\n" + "".join(f'"{cell}"{separator}p\n' for cell in cells)


def at(*moment):
    return datetime(*moment, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["0", "1e-7", "+2", "-.5", "3."], [0, 1e-7, 2, -0.5, 3]),
        (["1,234.5", "12"], [1234.5, 12]),
        (["1.234,5", "12"], [1234.5, 12]),
        (["1\xa0234,5", "1\u202f000"], [1234.5, 1000]),
        (["1,234,567", "1,000"], [1234567, 1000]),
        (["1.234", "2.500"], [1.234, 2.5]),
        (["0,123", "1,234"], [0.123, 1.234]),
        (["−3", "１２"], [-3, 12]),
        (["12%", "7.1 %", "NA"], [0.12, 0.071, None]),
        (["$1,200.50", "-$3"], [1200.5, -3]),
        (["05", "2.5"], [5, 2.5]),
        (["1", "NA", "n/a", "NaN", "null", "None", "-", "#N/A"], [1, *[None] * 7]),
    ],
)
def test_numbers(read, cells, numbers):
    assert read(table(cells))[0]["v"] == ("numeric", numbers)


@pytest.mark.parametrize(
    "cells",
    [
        ["None", "NA", "Some"],
        ["01", "1", "10"],
        ["9007199254740993", "9007199254740992"],
        ["2", "3", "4", "5more", "5more", "2"],
        ["0-10", "10-30", ">60"],
        ["$", "$$"],
        ["$5", "€5"],
        ["1", "one", "two"],
        [*map(str, range(100, 160)), *(f"PC {n}" for n in range(25))],
    ],
)
def test_words_and_codes_stay_as_they_are(read, cells):
    assert read(table(cells))[0]["v"] == ("nominal", cells)


@pytest.mark.parametrize("length", [5, 600])
@pytest.mark.parametrize(
    "stray", ["abc", "1_000", "inf", "1e999", "#DIV/0!", "12 kg", "1,5", "(3)"]
)
def test_a_stray_among_numbers_is_named(read, refusal, stray, length):
    cells = [f"{n}.5" for n in range(length)]
    content = table([*cells[:3], stray, *cells[3:]])
    assert f"t.csv:5: row 4: {stray!r} in column 'v' is not a number" in refusal(content)
    assert read(content, missing=[stray])[0]["v"][1][2:5] == [2.5, None, 3.5]
    assert read(content, nominal=["v"])[0]["v"][1][2:5] == ["2.5", stray, "3.5"]


def test_a_number_may_stand_for_a_gap(read):
    assert read(table(["-999", "-999.0", "1"]), missing="-999")[0]["v"][1] == [None, None, 1]


def test_numbers_in_another_notation_never_turn_a_column_into_words(refusal):
    assert "not a number" in refusal(table(["1.5", "2,5", "3.5", "4,5"]))
    assert "row 3: '2,5'" in refusal(table(["1.250", "3.125", "2,5"]))
    assert "row 3: '5'" in refusal(table(["12%", "13%", "5"]))
    assert "not a number" in refusal(table(["1", *(f"({n})" for n in range(30))]))


@pytest.mark.parametrize("length", [3, 600])
def test_a_mark_that_may_part_thousands_is_not_guessed(read, refusal, length):
    content = table([f"1.{n:03}" for n in range(length)], ";")
    assert "--decimal point or --decimal comma" in refusal(content)
    assert read(content, decimal="comma")[0]["v"][1][:2] == [1000, 1001]
    assert read(content, decimal="point")[0]["v"][1][:2] == [1, 1.001]


def test_other_columns_settle_a_doubt(read, refusal):
    assert read("v;w;c\n1.234;0,5;p\n")[0]["v"] == ("numeric", [1234])
    assert read('v,w,c\n"1,234",0.5,p\n')[0]["v"] == ("numeric", [1234])
    assert read("v,w,c\n01/02/2024,13/02/2024,p\n")[0]["v"] == ("date", [at(2024, 2, 1)])
    assert "--decimal" in refusal('v,w,c\n1.234,"1,2",p\n')


@pytest.mark.parametrize(
    "text",
    [
        *["2024-01-31", "2024/1/31", "31/01/2024", "1/31/2024", "31.01.2024", "31-01-2024"],
        *["1/31/24", "31 Jan 2024", "31-JAN-24", "January 31, 2024", "31st January 2024"],
        *["2024年1月31日", "2024-01-31 00:00", "2024-01-31T03:00:00+03:00", "1/31/2024 12:00 AM"],
    ],
)
def test_date_spellings(read, text):
    assert read(table([text, "NA"]))[0]["v"] == ("date", [at(2024, 1, 31), None])


def test_times_of_day(read):
    cells = ["1/31/2024 1:05:09 PM", "2024-01-31T13:05:09.5Z"]
    assert read(table(cells))[0]["v"][1] == [at(2024, 1, 31, 13, 5, 9) + late for late in (0, 0.5)]


def test_a_doubtful_or_impossible_date_is_named(read, refusal):
    content = table(["01/01/2024", "01/02/2024"])
    assert "row 2: '01/02/2024'" in refusal(content)
    assert "--dates day-first" in refusal(content)
    assert read(content, dates="month-first")[0]["v"][1][1] == at(2024, 1, 2)
    assert "not a date" in refusal(table(["2024-02-28", "2024-02-30"]))
    assert "not a date" in refusal(table(["13/01/2024", "01/13/2024"]))


@given(cells=st.permutations(["Sunny", "sunny", "SUNNY", "Sunny", "rain", "Rain"]))
def test_words_take_their_commonest_spelling_in_any_order(read, cells):
    assert read(table(cells))[0]["v"][1] == ["Sunny" if len(c) == 5 else "rain" for c in cells]


@pytest.mark.parametrize("cells", [["AA", "Aa", "aa"], ["M", "F", "m"], ["T", "t"]])
def test_short_codes_that_differ_in_case_need_an_option(read, refusal, cells):
    assert "column 'v'" in refusal(table(cells))
    assert "--case keep" in refusal(table(cells))
    assert read(table(cells), case="keep")[0]["v"][1] == cells
    assert len(set(read(table(cells), case="ignore")[0]["v"][1])) == len({*map(str.lower, cells)})


def test_short_yes_and_no_words_need_none(read):
    assert read(table(["No", "no", "NO", "no", "maybe"]))[0]["v"][1] == [*["no"] * 4, "maybe"]
    assert read(table(["Y", "y", "Y", "N"]))[0]["v"][1] == ["Y", "Y", "Y", "N"]


def test_classes_are_words(read):
    assert read("v,c\nx,1\nx,1.0\nx,01\nx,Yes\nx,yes\n")[1] == ["1", "1", "01", "yes", "yes"]
