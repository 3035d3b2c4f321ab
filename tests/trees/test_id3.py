import itertools
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearn import ID3, read_table
from pylearn.errors import InputError
from pylearn.trees.trace import entropy

pytestmark = pytest.mark.any_bridge


@pytest.fixture
def soparia(kb_dir):
    return ID3(trace=True).fit(*read_table(kb_dir / "soparia.csv"))


def test_entropy_of_nine_and_five():
    assert entropy(np.array([9, 5])) == pytest.approx(0.940, abs=5e-4)


def test_soparia_gains(soparia):
    root, pouco = soparia.trace_[:2]
    assert root.entropy == pytest.approx(0.9799, abs=5e-5)
    gains = [root.gains[name] for name in ("Sono", "Transporte", "Sair")]
    assert gains == pytest.approx([0.5207, 0.0753, 0.0616], abs=5e-5)
    assert pouco.path == ("Sono = Pouco",)
    assert [pouco.gains["Transporte"], pouco.gains["Sair"]] == pytest.approx([0.4591] * 2, abs=5e-5)
    assert (root.chosen, pouco.chosen) == ("Sono", "Transporte")


def test_soparia_rules(soparia):
    sono, transporte = "memberchk('Sono' = 'Pouco', Row)", "memberchk('Transporte' = '{}', Row)"
    bodies = [
        "memberchk('Sono' = 'Não', Row)",
        f"{sono}, {transporte.format('Carona')}, memberchk('Sair' = 'Sim', Row)",
        f"{sono}, {transporte.format('Carro')}",
    ]
    rules = [str(rule) for rule in soparia.rules_ if rule.label == "Sim"]
    assert rules == [f"predict(Row, 'Sim') :- {body}." for body in bodies]


def test_restaurant(kb_dir):
    model = ID3(trace=True).fit(*read_table(kb_dir / "restaurant.csv"))
    root = model.trace_[0]
    assert root.chosen == "Patrons"
    assert [root.gains["Patrons"], root.gains["Type"]] == pytest.approx([0.5409, 0], abs=5e-5)
    assert "Patrons = None" in model.to_text()


def test_the_command_prints_the_trace(cli, kb_dir):
    result = cli("learn", "id3", kb_dir / "soparia.csv", "--trace")
    assert "entropy 0.9799" in result.stdout
    assert "gain(Sono) = 0.5207" in result.stdout


def textbook(examples, attributes, row):
    """ID3 as the book has it, following only the branch that `row` takes."""

    def bits(part):
        return -sum(n * math.log2(n / len(part)) for n in Counter(c for _, c in part).values())

    def remainder(a):
        values = {x[a] for x, _ in examples}
        return sum(bits([e for e in examples if e[0][a] == v]) for v in values) / len(examples)

    counts = Counter(label for _, label in examples)
    if len(counts) > 1 and attributes:
        least = min(map(remainder, attributes))
        best = next(a for a in attributes if remainder(a) <= least + 1e-12)
        if branch := [e for e in examples if e[0][best] == row[best]]:
            return textbook(branch, [a for a in attributes if a != best], row)
    return max(sorted(counts), key=counts.get)


CELLS = st.sampled_from(["a", "b", "c", None])


@given(st.lists(st.tuples(st.tuples(CELLS, CELLS, CELLS), st.sampled_from("xyz")), min_size=1))
def test_agrees_with_the_textbook(examples):
    X, y = zip(*examples, strict=True)
    rows = list(itertools.product(["a", "b", "c", "new", None], repeat=3))
    attributes = [a for a in range(3) if any(x[a] for x in X)]
    expected = [textbook(examples, attributes, row) for row in rows]
    assert list(ID3().fit(list(X), list(y)).predict(rows)) == expected


def test_a_numeric_column_points_to_the_other_tree():
    with pytest.raises(InputError, match=r"'age'.*learn tree"):
        ID3().fit([{"age": 3}, {"age": 4}], ["a", "b"])


def test_mushroom_is_learned_checked_and_exported(cli, data_dir, tmp_path, in_prolog):
    data, saved = data_dir / "tables" / "mushroom.arff", tmp_path / "m.json"
    assert cli("learn", "id3", data, "-o", saved).exit_code == 0
    checked = cli("check", saved, data)
    assert checked.exit_code == 0
    assert "8,124" in checked.stdout
    X, y = read_table(data)
    program = cli("show", saved, "--format", "prolog").stdout
    assert in_prolog(program, list(X)) == [[label] for label in y]
