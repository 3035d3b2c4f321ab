import json

import pytest

from pylearn.data.values import text_of
from pylearn.engine.terms import Term, to_prolog


@pytest.fixture
def in_prolog(swipl, tmp_path):
    """Every answer of a program's `predict/2` for each row, a dict, in plain SWI-Prolog."""

    def run(program, rows, *beside, name="predict"):
        terms = [[Term("=", *cell) for cell in row.items() if cell[1] is not None] for row in rows]
        facts = "".join(f"row({to_prolog(term)}).\n" for term in terms)
        (tmp_path / "program.pl").write_text(program, "utf-8")
        (tmp_path / "rows.pl").write_text(f":- encoding(utf8).\n{facts}", "utf-8")
        answers = f"findall(Codes, ({name}(Row, Class), atom_codes(Class, Codes)), All)"
        goal = f"forall(row(Row), ({answers}, writeq(All), nl))"
        printed = swipl(goal, *beside, tmp_path / "program.pl", tmp_path / "rows.pl")
        return [
            ["".join(map(chr, codes)) for codes in json.loads(line)]
            for line in printed.splitlines()
        ]

    return run


@pytest.fixture
def assert_agrees(in_prolog):
    """The exported program gives each row one answer, which is the model's."""

    def check(model, rows, *beside):
        expected = [[text_of(label)] for label in model.predict(rows)]
        assert in_prolog(model.to_prolog(), rows, *beside) == expected

    return check
