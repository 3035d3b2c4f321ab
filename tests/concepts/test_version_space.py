import copy
import json
import pickle

import numpy as np
import pytest

from pylearn import VersionSpace, load_model, read_table
from pylearn.errors import InputError, ModelFileError, NoSolutionError
from tests.concepts import brute_force as brute

AWKWARD = ["a & b", "<b>", "3 speed", "x,y", "it's", "X", "a). halt(", "\\+", "信号", "dynamic"]


@pytest.fixture(scope="module")
def allergy(kb_dir):
    return read_table(kb_dir / "allergy.csv")


def test_the_allergy_trace_is_the_lectures(allergy):
    names = allergy[0].names
    found = [
        (b.members, b.specific.vector(names), [g.vector(names) for g in b.general])
        for b in (step.boundaries for step in VersionSpace().fit(*allergy).trace_)
    ]
    first, last = "[tonho, Café, Quinta, Barato]", "[tonho, ?, ?, Barato]"
    assert found == [
        (16, first, ["[?, ?, ?, ?]"]),
        (14, first, ["[tonho, ?, ?, ?]", "[?, Café, ?, ?]", "[?, ?, ?, Barato]"]),
        (3, last, ["[tonho, ?, ?, ?]", "[?, ?, ?, Barato]"]),
        (2, last, ["[tonho, ?, ?, ?]"]),
        (1, last, [last]),
    ]


def test_the_command_prints_the_trace_and_convergence(cli, kb_dir):
    result = cli("learn", "version-space", kb_dir / "allergy.csv", "--trace")
    assert "row 3 +  3 members\n  S: [tonho, ?, ?, Barato]\n  G: [tonho, ?, ?, ?]" in result.stdout
    assert result.stdout.endswith("Converged: restaurante = tonho and custo = Barato\n")


def test_json_reports_the_boundaries(cli, tmp_path):
    (tmp_path / "t.csv").write_text("age,ok\n45,yes\n60,no\n")
    report = json.loads(cli("learn", "version-space", tmp_path / "t.csv", "--json").stdout)
    assert (report["specific"], report["general"]) == ("age ≥ 45 and age ≤ 45", ["age < 60"])
    assert (report["members"], report["converged"]) == ("infinite", False)


def test_the_trace_repeats_boundaries_that_a_row_leaves_alone():
    model = VersionSpace().fit(
        [["a", "x"], ["a", "x"], ["b", "x"], ["b", "y"], ["a", "y"]], [1, 1, 0, 0, 1]
    )
    assert [step.boundaries.members for step in model.trace_] == [4, 4, 2, 2, 1]
    assert [step.row for step in model.trace_[-2:]] == [4, 5]


def test_an_exponential_g_is_cut_short_and_still_classifies():
    rows = np.ones((101, 200), bool)
    for pair in range(100):
        rows[pair + 1, 2 * pair : 2 * pair + 2] = False
    model = VersionSpace(max_general=3).fit(rows, [True] + [False] * 100)
    found = model.boundaries_
    assert (len(found.general), found.cut_short, found.members) == (3, True, 3**100)
    assert "cut short after 3" in model.to_text()
    one_of_each = np.arange(200) % 2 == 0
    assert model.predict(np.array([*rows[:2], one_of_each])).tolist() == [True, False, "unknown"]


def test_explanations_name_the_evidence(allergy):
    X, y = allergy
    said = list(map(str, VersionSpace().fit(X[:3], y[:3]).explain(X)))
    assert said[0].startswith("sim: every member accepts it")
    assert said[1].endswith("to exclude row 2, each demands restaurante = tonho or custo = Barato")
    assert said[4] == "unknown: the members disagree: some demand custo = Barato"


def test_a_missing_value_meets_no_condition():
    rows = [{"a": "x", "b": "u"}, {"a": "x", "b": None}, {"a": None, "b": "u"}]
    model = VersionSpace().fit(rows, ["yes", "yes", "no"])
    assert str(model.specific_) == "a = x"
    assert model.converged_


def test_a_column_that_starts_empty_takes_words_or_numbers_later():
    model = VersionSpace().partial_fit([{"a": None, "b": None}], ["no"])
    model.predict([{"a": None, "b": None}])
    model.partial_fit([{"a": "x", "b": 2.5}], ["yes"])
    assert str(model.specific_) == "a = x and b ≥ 2.5 and b ≤ 2.5"


@pytest.mark.parametrize(
    "low, high",
    [(0, 1e-7), (-5e-324, 5e-324), (-1e308, 1.7e308), (0.1, 0.1 + 2e-17), (2.0**53, 2.0**53 + 2)],
)
def test_numbers_cross_exactly(low, high):
    model = VersionSpace().fit([[low], [high]], ["no", "yes"])
    assert [float(one.value) for one in model.specific_] == [high, high]
    assert brute.run_export(model, [{"x0": low}, {"x0": high}]) == ["no", "yes"]


def test_dates_are_shown_as_dates(tmp_path):
    (tmp_path / "t.csv").write_text("day,ok\n2020-03-01,yes\n2020-04-01,yes\n2021-01-01,no\n")
    X, y = read_table(tmp_path / "t.csv")
    model = VersionSpace().fit(X, y)
    assert str(model.specific_) == "day ≥ 2020-03-01 and day ≤ 2020-04-01"
    assert model.check(X, y).consistent


@pytest.mark.parametrize("text", AWKWARD)
def test_awkward_text_stays_text(text):
    rows = [{text: text, "b": text}, {text: "other", "b": "other"}, {text: text, "b": None}]
    model = VersionSpace(positive=text).fit(rows[:2], [text, "no"])
    assert brute.run_export(model, rows) == [text, "no", "unknown"]


def test_a_long_table_with_sorted_numbers():
    values = np.abs(np.arange(-10_000.0, 10_000.0)).reshape(-1, 1)
    labels = (values[:, 0] >= 500) & (values[:, 0] < 9000)
    model = VersionSpace().fit(values, labels)
    assert str(model.boundaries_) == "S: [≥ 500 and ≤ 8999]\nG: [> 499 and < 9000]"
    assert (model.predict(values) == labels).all()


def test_a_conflict_exits_1_and_points_to_the_learner_that_can(cli, kb_dir):
    result = cli("learn", "version-space", kb_dir / "restaurant.csv")
    assert result.exit_code == 1
    assert "positive rows 1 and 4 also covers the negative row 2" in result.stderr
    assert "current-best" in result.stderr


def test_a_refused_example_leaves_no_trace(allergy):
    model = VersionSpace().fit(*allergy)
    before = model.to_state()
    row = {"restaurante": "tonho", "refeicao": "Jantar", "dia": "Quinta", "custo": "Barato"}
    with pytest.raises(NoSolutionError) as raised:
        model.partial_fit([row], ["não"])
    assert raised.value.conflict == [1, 3, 6]
    assert model.to_state() == before
    assert model.partial_fit([row], ["sim"]).converged_


def test_several_classes_need_a_positive_one():
    rows, labels = [["a"], ["b"], ["c"]], [1, 2, 3]
    with pytest.raises(InputError, match="--positive"):
        VersionSpace().fit(rows, labels)
    with pytest.raises(InputError, match="no row has the class"):
        VersionSpace(positive=4).fit(rows, labels)
    model = VersionSpace(positive="2").fit(rows, labels)
    assert model.predict(rows).tolist() == ["not 2", 2, "not 2"]
    assert model.score(rows, labels) == 1
    assert model.check(rows, labels).consistent


def test_retraction_checks_its_rows_and_may_empty_the_space(allergy):
    model = VersionSpace().fit(*allergy)
    with pytest.raises(InputError, match="no row 9"):
        model.retract([1, 9])
    assert model.retract(5).boundaries_.members == 2
    assert set(model.retract([1, 2, 3, 4]).predict(allergy[0])) == {"unknown"}
    assert "S: nothing" in model.to_text()


@pytest.mark.parametrize("how", ["file", "pickle", "copy"])
def test_a_copy_goes_on_learning_without_the_knowledge_base(how, tmp_path):
    (tmp_path / "kb.pl").write_text(brute.KB)
    model = VersionSpace(kb=tmp_path / "kb.pl").fit([{"beast": "dog"}, {"beast": "carp"}], [1, 0])
    model.save(tmp_path / "m.json")
    (tmp_path / "kb.pl").unlink()
    again = {
        "file": lambda: load_model(tmp_path / "m.json"),
        "pickle": lambda: pickle.loads(pickle.dumps(model)),
        "copy": lambda: copy.deepcopy(model),
    }[how]()
    again.partial_fit([{"beast": "whale"}], [1])
    assert str(again.explain([{"beast": "cat"}])[0]).endswith("beast is a kind of mammal")
    assert model.predict([{"beast": "cat"}]).tolist() == ["unknown"]


def test_damaged_examples_are_reported(allergy, tmp_path):
    VersionSpace().fit(*allergy).save(tmp_path / "m.json")
    text = (tmp_path / "m.json").read_text("utf-8")
    (tmp_path / "m.json").write_text(
        text.replace('"positive": "AQ', '"positive": "AQABAQ'), "utf-8"
    )
    with pytest.raises(ModelFileError):
        load_model(tmp_path / "m.json")


@pytest.mark.parametrize("setting", [{"max_general": 0}, {"timeout": "soon"}])
def test_bad_settings_are_named(setting, allergy):
    with pytest.raises(InputError, match=next(iter(setting))):
        VersionSpace(**setting).fit(*allergy)


def test_an_empty_pool_has_nothing_to_suggest():
    space = VersionSpace().fit([{"a": "x"}], ["yes"])
    assert (space.suggest([]), space.predict([]).tolist()) == (None, [])
