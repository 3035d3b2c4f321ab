"""Backgrounds that misbehave, tasks with no answer, stopped searches and untrusted models."""

import json
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from pylearn import RuleLearner, load_model, read_task
from pylearn.errors import InputError, LimitError, TimeLimitError
from pylearn.rules.coverage import Coverage

FACTS = [f"red(o{i})." for i in range(6)] + [f"thing(o{i})." for i in range(12)]
TRUTHS = {f"t(o{i})": i < 6 for i in range(12)}
BIAS = "head_pred(t,1). body_pred(red,1). body_pred(bad,1). type(t,(o,)). type(bad,(o,))."


@pytest.mark.parametrize("bias", [None, BIAS])
@pytest.mark.parametrize("rule", ["bad(X) :- bad(X).", "bad(X) :- bad(f(X)), red(X)."])
def test_a_looping_predicate_is_a_named_limit(cli, labelled, rule, bias):
    folder = labelled([*FACTS, rule], TRUTHS, bias)
    result = cli("learn", "rules", folder, "--set", "max_inferences=50000")
    assert result.exit_code == 3
    assert "bk.pl:1" in result.stderr
    assert "bad/1" in result.stderr


@pytest.mark.parametrize(
    "rule", ["bad(X) :- X > 1.", "bad(X) :- missing(X).", "bad(_) :- throw(oops)."]
)
def test_a_throwing_predicate_is_named(cli, labelled, rule):
    declared = cli("learn", "rules", labelled([*FACTS, rule], TRUTHS, BIAS))
    assert (declared.exit_code, "bad/1" in declared.stderr) == (2, True)
    undeclared = cli("learn", "rules", labelled([*FACTS, rule], TRUTHS))
    assert (undeclared.exit_code, "left out: bad/1" in undeclared.stderr) == (0, True)


def test_a_loop_at_prediction_is_not_false(labelled):
    rule = "bad(X) :- ( X == new -> bad(X) ; red(X) )."
    bias = "head_pred(t,1). body_pred(bad,1)."
    model = RuleLearner(max_inferences=10_000).fit(
        *read_task(labelled([*FACTS, rule], TRUTHS, bias))
    )
    with pytest.raises(LimitError, match=r"bad/1.*limit"):
        model.predict(["t(new)"])


def test_contradictory_examples_are_blamed(cli, task):
    result = cli("learn", "rules", task(FACTS, ["t(o1)"], ["t(o1)"]))
    assert result.exit_code == 1
    assert "contradict" in result.stderr
    assert "t(o1)" in result.stderr


def test_one_contradiction_is_noise_and_is_noted(cli, task):
    result = cli("learn", "rules", task(FACTS, list(TRUTHS)[:6], list(TRUTHS)[5:]))
    assert result.exit_code == 0
    assert "contradict" in result.stderr
    assert "proves 6 of 6 positive examples and 1 of 7 negative" in result.stdout


def test_a_narrow_language_is_blamed(cli, labelled):
    result = cli("learn", "rules", labelled(FACTS[6:], TRUTHS))
    assert result.exit_code == 1
    assert "language is too narrow" in result.stderr


@pytest.mark.parametrize(
    ("stop", "exit_code"), [(TimeLimitError("out"), 3), (KeyboardInterrupt, 130)]
)
def test_a_stopped_search_saves_its_best_theory(
    cli, kb_dir, tmp_path, monkeypatch, stop, exit_code
):
    refinements = Coverage.refinements

    def stopping(self, clause, *arguments):
        if clause.length > 1:
            raise stop
        return refinements(self, clause, *arguments)

    monkeypatch.setattr(Coverage, "refinements", stopping)
    result = cli("learn", "rules", kb_dir / "family", "-o", tmp_path / "model.json")
    assert result.exit_code == exit_code
    assert "Stopped early" in result.stdout
    assert load_model(tmp_path / "model.json").stopped_


def test_the_time_limit_works_off_the_main_thread(labelled):
    slow = "bad(X) :- thing(X), sleep(30)."
    X, y = read_task(labelled([*FACTS, slow], TRUTHS, BIAS))
    with ThreadPoolExecutor() as pool, pytest.raises(TimeLimitError):
        pool.submit(RuleLearner(timeout=0.2).fit, X, y).result(20)


def test_two_fits_do_not_see_each_other(labelled):
    first = RuleLearner().fit(*read_task(labelled(FACTS, TRUTHS)))
    others = [f"red(o{i})." for i in range(6, 12)]
    second = RuleLearner().fit(*read_task(labelled(others, {a: not t for a, t in TRUTHS.items()})))
    assert first.to_prolog() == second.to_prolog()
    assert (first.predict(["t(o0)"]), second.predict(["t(o0)"])) == (["pos"], ["neg"])


def test_a_task_pickles_with_its_files(labelled):
    folder = labelled(":- [more].", TRUTHS)
    (folder / "more.pl").write_text("\n".join(FACTS))
    packed = pickle.dumps(read_task(folder))
    shutil.rmtree(folder)
    assert RuleLearner().fit(*pickle.loads(packed)).to_prolog() == "t(A) :- red(A).\n"


def test_a_background_elsewhere_is_given_with_kb(cli, labelled, tmp_path):
    folder = labelled(FACTS, TRUTHS)
    background, examples = (folder / "bk.pl").rename(tmp_path / "facts.pl"), folder / "exs.pl"
    saved = tmp_path / "model.json"
    assert "--kb" in cli("learn", "rules", examples).stderr
    assert cli("learn", "rules", examples, "--kb", background, "-o", saved).exit_code == 0
    assert "facts.pl" not in saved.read_text()
    assert "--kb" in cli("check", saved, examples).stderr
    assert cli("check", saved, examples, "--kb", background).exit_code == 0


def test_a_model_file_cannot_call_outside_the_background(cli, labelled, tmp_path):
    folder, saved, marker = labelled(FACTS, TRUTHS), tmp_path / "model.json", tmp_path / "made"
    cli("learn", "rules", folder, "-o", saved)
    document = json.loads(saved.read_text())
    document["model"]["rules"][0]["body"] = [{"name": "make_directory", "args": [str(marker)]}]
    saved.write_text(json.dumps(document))
    result = cli("predict", saved, folder / "exs.pl", "--explain")
    assert (result.exit_code, marker.exists()) == (2, False)
    assert "make_directory/1" in result.stderr


@pytest.mark.parametrize("setting", [{"effort": 0}, {"max_body": 1.5}, {"recursion": "yes"}])
def test_bad_settings(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        RuleLearner(**setting).validate_settings()


def test_the_command_loads_no_heavy_library(python, kb_dir):
    code = (
        "import sys; from pylearn.cli import main\n"
        f"main(['learn', 'rules', {str(kb_dir / 'family')!r}], standalone_mode=False)\n"
        "assert not {'sklearn', 'numba', 'numpy'} & set(sys.modules)"
    )
    assert python("-c", code).returncode == 0
