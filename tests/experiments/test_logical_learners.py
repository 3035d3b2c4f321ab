"""Learners that run in Prolog, abstain, or find no concept."""

import shutil

import pytest

from pylearn import Arches, CurrentBest, KnowledgeBase, VersionSpace, read_scenes
from pylearn.errors import InputError
from pylearn.experiments import Dataset, Study, evaluate, read_study


def test_a_fold_with_no_concept_is_a_result(reported, cli, kb_dir):
    arguments = ("evaluate", "version-space", "current-best", kb_dir / "restaurant.csv")
    space, best = reported(*arguments, "--folds", 6)["results"]
    assert space["statuses"]["no-concept"] >= 4
    assert best["statuses"] == {"ok": 6}
    for split in space["splits"]:
        if split["status"] == "no-concept":
            assert (split["accuracy"], split["abstentions"]) == (0, 2)
    assert "version-space found no concept on" in cli(*arguments).stdout


def test_an_overview_says_why_a_figure_is_low(kb_dir):
    datasets = [Dataset(kb_dir / name) for name in ("allergy.csv", "restaurant.csv")]
    text = Study(datasets, ["version-space"]).run().to_text()
    assert "On restaurant, version-space found no concept" in text
    assert "On allergy" not in text


def test_unknown_is_an_abstention_and_not_a_class(reported, kb_dir):
    [result] = reported("evaluate", "version-space", kb_dir / "allergy.csv")["results"]
    assert len(result["classes"]) == 2
    assert result["abstentions"] == sum(result["confusion"]["abstained"]) > 0


@pytest.mark.parametrize(("seen", "unseen"), [("no", "yes"), ("yes", "no")])
def test_a_class_that_training_lacks_is_still_itself(seen, unseen):
    row = {"colour": "red"}
    data = Dataset(([row], [seen]), test=([row, row], [seen, unseen]))
    [result] = evaluate(["current-best"], data).results
    assert result.confusion == {(seen, seen): 1, (unseen, seen): 1}


def test_a_class_that_only_the_test_set_has_is_never_right():
    red, blue = {"colour": "red"}, {"colour": "blue"}
    data = Dataset(([red, blue], ["yes", "no"]), test=([red, blue], ["yes", "maybe"]))
    [result] = evaluate(["current-best"], data).results
    assert result.confusion == {("yes", "yes"): 1, ("maybe", "no"): 1}


def test_one_learners_positive_class_is_everyones():
    data = [{"colour": colour} for colour in "rgb" * 4], list("xyz" * 4)
    findings = evaluate([CurrentBest(positive="y"), "id3"], data, folds=2)
    assert [result.confusion for result in findings.results] == [
        {("y", "y"): 4, ("not y", "not y"): 8}
    ] * 2
    with pytest.raises(InputError, match="one concept"):
        evaluate([CurrentBest(positive="y"), VersionSpace(positive="x")], data)


def test_mistakes_over_time_follow_the_version_spaces_trace(reported, kb_dir):
    """Each row of the table moves a boundary, so the space could not yet classify it."""
    [result] = reported("curve", "version-space", kb_dir / "allergy.csv", "--sizes", 9)["results"]
    assert result["mistakes"]["running_total"] == [1, 2, 3, 4, 5]
    assert result["mistakes"]["abstentions"] == 5


def test_an_example_that_leaves_no_concept_is_skipped(reported, tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("colour,good\nred,yes\nred,no\nred,yes\nred,yes\n")
    record = reported("curve", "version-space", table)["results"][0]["mistakes"]
    assert (record["running_total"], record["rejected"]) == ([1, 2, 2, 2], ["2"])


def test_a_time_limit_is_reported_as_one(reported, kb_dir):
    arguments = ("current-best", kb_dir / "restaurant.csv", "--folds", 2, "--timeout", 1e-9)
    [result] = reported("evaluate", *arguments, exit_code=3)["results"]
    assert result["statuses"] == {"limit": 2}


def test_an_open_knowledge_base_serves_in_this_process():
    data = [{"animal": name} for name in ("cat", "dog", "cow", "eel", "cod")], list("yyynn")
    with KnowledgeBase(
        text="kind_of(cat, mammal). kind_of(dog, mammal). kind_of(cow, mammal)."
    ) as kb:
        [result] = evaluate([VersionSpace(kb=kb)], data).results
    assert result.classes["y"].recall == 1


def test_rules_share_a_tables_folds_and_class_names(reported, kb_dir):
    report = reported("evaluate", "rules", "id3", kb_dir / "soparia.csv", "--folds", 2)
    rules, id3 = (
        {name: one["support"] for name, one in result["classes"].items()}
        for result in report["results"]
    )
    assert rules == id3 == {"Não": 5, "Sim": 7}


def test_scenes_are_evaluated_as_their_learners_would_be(reported, kb_dir):
    X, y = read_scenes(kb_dir / "arch.pl")
    arches, rules = reported("evaluate", "arches", "rules", kb_dir / "arch.pl")["results"]
    others = [[other for other in range(4) if other != left_out] for left_out in range(4)]
    right = [
        Arches().fit(X[train], [y[n] for n in train]).predict(X[[test]])[0] == y[test]
        for test, train in enumerate(others)
    ]
    assert arches["accuracy"] == sum(right) / 4
    assert rules["tested"] == 4


def test_a_relational_study_travels_and_follows_its_background(kb_dir, tmp_path, untimed):
    task, folder = shutil.copytree(kb_dir / "family", tmp_path / "family"), tmp_path / "out"
    study = Study([Dataset(task, test=task / "test.pl")], ["rules"])
    serial = study.run()
    assert serial.results[0].accuracy == 1
    assert untimed(study.run(jobs=2, folder=folder).to_json()) == untimed(serial.to_json())
    assert study.run(folder=folder).computed == 0
    with (task / "bk.pl").open("a") as background:
        background.write("unrelated(fact).\n")
    assert study.run(folder=folder).reused == 0


def test_a_closed_world_needs_a_test_file(cli, reported, kb_dir):
    arguments = ("evaluate", "rules", kb_dir / "family", "--closed-world")
    assert "held-out positives" in cli(*arguments).stderr
    [result] = reported(*arguments, "--test", kb_dir / "family" / "test.pl")["results"]
    assert result["settings"] == {"closed_world": True}


@pytest.mark.parametrize("entry", ["'task'", "{path = 'task', kb = 'kinds.pl'}"])
def test_a_data_file_that_a_background_reads_outdates_results(tmp_path, entry):
    (tmp_path / "task").mkdir()
    facts, study = tmp_path / "metals.csv", tmp_path / "study.toml"
    program = (
        f":- csv_read_file('{facts}', Rows, [functor(metal)]),"
        " forall(member(Row, Rows), assertz(Row))."
    )
    (tmp_path / ("kinds.pl" if "kb" in entry else "task/bk.pl")).write_text(program)
    (tmp_path / "task/exs.pl").write_text("pos(f(a)). pos(f(b)). neg(f(c)). neg(f(d)).")
    study.write_text(f"data = [{entry}]\nlearners = ['rules']\nfolds = 2")
    computed = []
    for rows in ("a\nb\n", "a\nb\n", "a\nc\n"):
        facts.write_text(rows)
        computed.append(read_study(study).run(folder=tmp_path / "out").computed)
    assert computed == [3, 0, 3]
