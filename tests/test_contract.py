"""What every row of the table of learners must do."""

import json
import pickle

import pytest
from sklearn.base import clone

from pylearn import PylearnError, load_model
from pylearn.data.options import ReadOptions
from pylearn.engine import read_clauses
from pylearn.errors import ModelFileError
from pylearn.learners import LEARNERS, learner_class


@pytest.fixture(scope="module", params=LEARNERS)
def method(request):
    return request.param


@pytest.fixture(scope="module")
def sample(method, kb_dir):
    return kb_dir / LEARNERS[method].sample


@pytest.fixture(scope="module")
def examples(method, sample):
    return learner_class(method).read_examples(sample, ReadOptions())


@pytest.fixture(scope="module")
def model(method, examples):
    return learner_class(method)().fit(*examples)


def test_the_constructor_only_stores_settings(method):
    learner = learner_class(method)()
    assert learner.method == method
    assert vars(learner) == learner.get_params() == clone(learner).get_params()
    with pytest.raises(ValueError, match="nonsense"):
        learner.set_params(nonsense=1)


def test_an_unfitted_learner_says_so(method, examples):
    with pytest.raises((PylearnError, ValueError), match="fit"):
        learner_class(method)().predict(examples[0])


def test_fit_starts_afresh_and_gives_the_same_model(model, examples):
    X, y = examples
    again = clone(model)
    some = [*range(0, len(X), 2), len(X) - 1]
    again.fit(X[some], [y[position] for position in some])
    assert again.fit(X, y) is again
    assert again.to_prolog() == model.to_prolog()
    assert again.stopped_ is None


def test_predictions_follow_the_input_order(model, examples):
    X, _ = examples
    forwards = list(model.predict(X))
    assert len(forwards) == len(X)
    assert list(model.predict(X[list(range(len(X)))[::-1]])) == forwards[::-1]


def test_prolog_finds_the_mistakes_that_predict_makes(model, examples):
    X, y = examples
    for labels in (y, [*y[1:], y[0]]):
        rows = zip(X.ids, model.predict(X), model.expected(labels), strict=True)
        report = model.check(X, labels)
        assert report.total == len(X)
        assert [one.example for one in report.wrong] == [id for id, a, b in rows if a != b]
    assert report.wrong


def test_every_example_is_explained(model, examples):
    reasons = model.explain(examples[0])
    assert len(reasons) == len(examples[0])
    assert all(str(reason).strip() for reason in reasons)


def test_rules_are_clauses(model, tmp_path):
    (tmp_path / "rules.pl").write_text("\n".join(map(str, model.rules_)), "utf-8")
    assert len(read_clauses(tmp_path / "rules.pl")) == len(model.rules_) > 0


def test_the_export_loads_in_plain_prolog(model, swipl, tmp_path):
    (tmp_path / "model.pl").write_text(model.to_prolog(), "utf-8")
    goal = "source_file(_, File), file_base_name(File, 'model.pl'), write(loaded)"
    assert swipl(goal, tmp_path / "model.pl") == "loaded"


def test_it_has_a_size_a_text_and_a_picture(model):
    assert model.size() > 0
    assert model.to_text().strip()
    assert model.to_graph().nodes
    assert model.to_dot().startswith("digraph")


def test_it_survives_saving_and_pickling(model, examples, sample, tmp_path):
    model.save(tmp_path / "model.json")
    for copy in (load_model(tmp_path / "model.json"), pickle.loads(pickle.dumps(model))):
        X, _ = copy.read_inputs(sample, ReadOptions())
        assert list(copy.predict(X)) == list(model.predict(examples[0]))
        assert (copy.to_text(), copy.to_prolog()) == (model.to_text(), model.to_prolog())
        assert copy.summary() == model.summary()


def test_a_damaged_or_newer_file_is_refused(model, tmp_path):
    path = tmp_path / "model.json"
    model.save(path)
    text = path.read_text("utf-8")
    whole = json.loads(text)
    for content, complaint in [
        (text[: len(text) // 2], "not a whole"),
        ("[]", "not a pylearn model"),
        (json.dumps(whole | {"version": 2}), "newer pylearn"),
        (json.dumps(whole | {"model": {}}), "damaged"),
        (json.dumps(whole | {"model": dict.fromkeys(whole["model"], 7)}), "damaged"),
    ]:
        path.write_text(content, "utf-8")
        with pytest.raises(ModelFileError, match=rf"model\.json.*{complaint}"):
            load_model(path)


def test_the_commands_take_it_from_examples_to_predictions(cli, method, model, sample, tmp_path):
    saved = tmp_path / "model.json"
    learned = cli("learn", method, sample, "-o", saved, "--trace", "--seed", 0, "--json")
    assert json.loads(learned.stdout)["rules"] == [str(rule) for rule in model.rules_]
    assert cli("show", saved, "--format", "prolog").stdout.strip() == model.to_prolog().strip()
    X, y = model.read_inputs(sample, ReadOptions(), labelled=True)
    rows = json.loads(cli("predict", saved, sample, "--explain", "--json").stdout)["predictions"]
    assert [row["prediction"] for row in rows] == list(model.predict(X))
    assert cli("predict", saved, sample, "--kb", tmp_path / "absent.pl").exit_code == 2
    assert cli("check", saved, sample).exit_code == (0 if model.check(X, y).consistent else 1)
