"""Rules from tables and from scenes."""

import pytest

from pylearn import RuleLearner, load_model, read_scenes, read_table
from pylearn.engine import to_prolog
from pylearn.errors import NoSolutionError


def test_a_table_is_accepted_and_its_export_stands_alone(kb_dir, swipl, tmp_path):
    X, y = read_table(kb_dir / "soparia.csv")
    RuleLearner().fit(X, y).save(tmp_path / "model.json")
    model = load_model(tmp_path / "model.json")
    assert model.predict(X) == list(y)
    rows = "".join(f"row({to_prolog(row)}).\n" for row in X.rows())
    (tmp_path / "model.pl").write_text(model.to_prolog() + rows, "utf-8")
    printed = swipl("forall(row(R), (predict(R, C), writeln(C)))", tmp_path / "model.pl")
    assert printed.split() == list(y)


def test_users_text_stays_text(swipl, tmp_path):
    values = ["a). halt(", "it's", "X", "x,y", "{name}"]
    rows = [{"3 speed": value, "n": number} for value in values for number in range(4)]
    y = ["<b>" if row["3 speed"] in values[:2] else "it's" for row in rows]
    model = RuleLearner(positive="<b>").fit(rows, y)
    assert model.predict(rows) == y
    (tmp_path / "model.pl").write_text(model.to_prolog("p"))
    assert swipl("p(['3 speed' = 'a). halt('], C), write(C)", tmp_path / "model.pl") == "<b>"


def test_one_class_against_the_rest_with_gaps():
    rows = [{"size": None if number % 7 == 0 else number} for number in range(60)]
    y = ["big" if (row["size"] or 0) > 30 else "ab"[n % 2] for n, row in enumerate(rows)]
    model = RuleLearner(positive="big").fit(rows, y)
    assert model.predict([{"size": 99}, {"size": None}]) == ["big", "not big"]
    assert model.check(rows, y).consistent


def test_equal_rows_with_different_classes_are_named():
    with pytest.raises(NoSolutionError, match="contradict") as raised:
        RuleLearner().fit([{"a": "x"}, {"a": "x"}], ["yes", "no"])
    assert raised.value.conflict == [1, 2]


def test_scenes_and_their_export_agree(cli, kb_dir, swipl, tmp_path):
    saved = tmp_path / "model.json"
    assert cli("learn", "rules", kb_dir / "arch.pl", "-o", saved).exit_code == 0
    assert cli("check", saved, kb_dir / "arch.pl").exit_code == 0
    model, (X, _) = load_model(saved), read_scenes(kb_dir / "arch_new.pl")
    (tmp_path / "model.pl").write_text(model.to_prolog())
    goal = "forall(scene(_, Facts), (concept(Facts) -> writeln(pos) ; writeln(neg)))"
    assert swipl(goal, tmp_path / "model.pl", kb_dir / "arch_new.pl").split() == model.predict(X)


def test_kinds_are_climbed_in_scenes(swipl, tmp_path):
    shapes = {"square": "polygon", "triangle": "polygon", "kite": "polygon", "disc": "round"}
    lines = [f"kind_of({shape}, {kind})." for shape, kind in shapes.items()]
    for top in shapes:
        for base in shapes:
            facts = f"[is_a(a, {top}), is_a(b, {base}), on(a, b)]"
            lines.append(f"{'neg' if top == 'disc' else 'pos'}({top}_{base}, {facts}).")
    (tmp_path / "scenes.pl").write_text("\n".join(lines))
    model = RuleLearner().fit(*read_scenes(tmp_path / "scenes.pl"))
    assert (model.size(), "polygon" in str(model.rules_[0])) == (3, True)
    (tmp_path / "model.pl").write_text(model.to_prolog())
    assert swipl("concept([on(p, q), is_a(p, kite)]), write(yes)", tmp_path / "model.pl") == "yes"


def test_dates_are_read_as_in_training_and_spelled_out(cli, tmp_path):
    table, later, saved = (tmp_path / name for name in ("t.csv", "later.csv", "model.json"))
    table.write_text("d,y\n01/02/2024,yes\n03/02/2024,yes\n05/02/2024,no\n02/06/2024,no\n")
    later.write_text("d\n02/01/2024\n01/03/2024\n")
    learned = cli("learn", "rules", table, "--dates", "day-first", "-o", saved)
    assert "% 1707004800 is 2024-02-04" in learned.stdout
    assert cli("predict", saved, later).stdout.split() == ["prediction", "yes", "no"]
