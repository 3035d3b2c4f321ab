import itertools
import json

import numpy as np
import pytest

from pylearn import VersionSpace, load_model, read_table
from pylearn.concepts.teaching import Lesson, class_column
from pylearn.data.tables import read_unlabelled


def test_suggestions_are_open_rows_and_settle_the_pool_quickly():
    pool = np.array(list(itertools.product("abc", repeat=6)))
    truth = (pool[:, 1] == "b") & (pool[:, 4] == "c")
    model = VersionSpace()
    while (position := model.suggest(pool)) is not None:
        assert not hasattr(model, "classes_") or model.predict(pool)[position] == "unknown"
        model.partial_fit(pool[[position]], truth[[position]], classes=[False, True])
    assert (model.predict(pool) == truth).all()
    assert len(model.trace_) <= 20


def test_a_lesson_learns_the_allergy_in_the_tables_own_classes(kb_dir):
    X, y = read_table(kb_dir / "allergy.csv")
    table = read_unlabelled(kb_dir / "allergy.csv")
    lesson = Lesson(table, class_column(table), VersionSpace())
    while (position := lesson.question()) is not None:
        lesson.answer(position, y[position] == "sim")
    assert lesson.model.check(X, y).consistent


@pytest.fixture
def pool(tmp_path):
    (tmp_path / "pool.csv").write_text("size,colour\nbig,red\nbig,blue\nsmall,red\nsmall,blue\n")
    return tmp_path / "pool.csv"


def test_teach_asks_until_every_row_is_settled(cli, pool, tmp_path):
    result = cli("teach", pool, "-o", tmp_path / "m.json", input="y\nmaybe\ny\nu\nn\nn\nn\n")
    assert result.exit_code == 0
    assert "Converged: size = big and colour = red" in result.stdout
    assert "every row is settled" in result.stdout
    predicted = load_model(tmp_path / "m.json").predict(read_unlabelled(pool))
    assert predicted.tolist() == ["yes", "no", "no", "no"]


@pytest.mark.parametrize("replies", ["y\n", "y\nq\n", "s\ny\ns\ns\n"])
def test_teach_keeps_what_it_has_when_the_answers_end(replies, cli, pool, tmp_path):
    result = cli("teach", pool, "--json", "-o", tmp_path / "m.json", input=replies)
    report = json.loads(result.stdout)
    assert (report["answers"], report["open"]) == (1, 3)
    assert len(load_model(tmp_path / "m.json").trace_) == 1


def test_teach_with_no_answer_saves_nothing(cli, pool, tmp_path):
    result = cli("teach", pool, "-o", tmp_path / "m.json", input="")
    assert result.exit_code == 2
    assert not (tmp_path / "m.json").exists()


def test_teach_starts_from_a_partly_filled_class_column(cli, pool):
    pool.write_text("size,colour,ok\nbig,red,yes\nbig,blue,yes\nsmall,red,\nsmall,blue,\n")
    result = cli("teach", pool, input="n\n")
    assert "Converged: size = big\nAfter 1 answer," in result.stdout


def test_no_target_keeps_a_last_yes_no_attribute(cli, pool):
    pool.write_text("size,ripe\nbig,yes\nbig,no\n")
    assert "--no-target" in cli("teach", pool, input="y\n").stderr
    assert "ripe = yes" not in cli("teach", pool, input="y\nn\n").stdout
    assert "[big, yes]" in cli("teach", pool, "--no-target", input="y\nn\n").stdout
