import csv
import json
import subprocess
import sys
import time

import pytest

from pylearn import DecisionTree, read_table
from pylearn.experiments import read_study

pytestmark = pytest.mark.any_bridge

STUDY = """
data = [{ path = "loans.csv", name = "=loans" }]
folds = 3
seeds = [0, 1]
learners = ["id3", { method = "sklearn.naive_bayes.BernoulliNB", grid = { alpha = [1, 50] } }]
"""
JOBS = 3 * 3 * 2 + 1  # each learner on each fold of each seed, and the tree to show


@pytest.fixture
def study(loans):
    path = loans.with_name("study.toml")
    path.write_text(STUDY)
    return path


def run(study, **options):
    return read_study(study).run(folder=study.with_name("out"), **options)


def stored(study):
    files = study.with_name("out").glob("store/*.json")
    return {path: path.stat().st_mtime_ns for path in files}


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def test_exports_agree_with_each_other(reported, study, monkeypatch):
    monkeypatch.chdir(study.parent)
    report, folder = reported("run", study.name), study.with_name("study-results")
    everyone = report["results"] + report["baselines"]
    summary, splits = rows(folder / "results.csv"), rows(folder / "splits.csv")

    assert json.loads((folder / "results.json").read_text("utf-8")) == report
    assert [row["name"] for row in summary] == [
        "id3",
        "BernoulliNB alpha=1",
        "BernoulliNB alpha=50",
        "majority",
    ]
    assert [float(row["accuracy"]) for row in summary] == [one["accuracy"] for one in everyone]
    assert [float(row["accuracy"]) for row in splits] == [
        split["accuracy"] for one in everyone for split in one["splits"]
    ]
    assert (summary[0]["data"], everyone[0]["data"]) == ("'=loans", "=loans")


def test_a_second_run_does_nothing_and_finds_the_same(study):
    first, second = run(study), run(study)
    assert (first.computed, second.computed, second.reused) == (JOBS, 0, JOBS)
    assert first.to_json() == second.to_json()
    assert first.comparisons[0].results[0].model == second.comparisons[0].results[0].model
    record = json.loads(next(iter(stored(study))).read_text("utf-8"))
    assert record["version"] == 1
    assert {"pylearn", "scikit-learn", "python"} <= record["versions"].keys()


def test_only_what_a_change_touches_is_done_again(study, loans):
    before = run(study)
    study.write_text(STUDY.replace("[1, 50]", "[1, 2]").replace("=loans", "renamed"))
    assert run(study).computed == 6

    loans.write_text(loans.read_text().replace(",yes\n", ",no\n", 1))
    after = run(study)
    assert (after.computed, after.reused) == (JOBS, 0)
    assert after.results[0].classes["no"].support == before.results[0].classes["no"].support + 2


def test_with_a_test_file_one_fit_gives_the_score_and_the_model(study, loans):
    study.write_text("data = [{path = 'loans.csv', test = 'loans.csv'}]\nlearners = ['tree']")
    first, again = run(study), run(study)
    assert (first.computed, again.computed) == (1, 0)
    assert first.results[0].model == again.results[0].model
    assert again.results[0].model.text == DecisionTree().fit(*read_table(loans)).to_text().rstrip()


def test_a_damaged_result_is_made_again_and_a_newer_one_is_left_alone(cli, study):
    run(study)
    path = next(iter(stored(study)))
    path.write_text(path.read_text("utf-8")[:100])
    assert run(study).computed == 1

    path.write_text('{"format": "pylearn-result", "version": 2}')
    done = cli("run", study, "-o", study.with_name("out"))
    assert done.exit_code == 2
    assert "newer pylearn" in done.stderr


def test_no_output_replaces_the_data(cli, study, loans):
    data = loans.rename(loans.with_name("results.csv"))
    before = data.read_text()
    study.write_text(STUDY.replace("loans.csv", data.name))
    for command in (("run", study, "-o", data.parent), ("evaluate", "id3", data, "--report", data)):
        assert "would replace this input" in cli(*command).stderr
    assert data.read_text() == before


def test_a_killed_run_resumes_without_loss_or_repeat(study, untimed):
    study.write_text(STUDY.replace("folds = 3", "folds = 30"))
    command = [sys.executable, "-m", "pylearn", "run", "study.toml", "-o", "out", "--jobs", "2"]
    with subprocess.Popen(command, cwd=study.parent, stdout=subprocess.PIPE) as process:
        while len(stored(study)) < 5 and process.poll() is None:
            time.sleep(0.002)
        process.kill()
        process.communicate(timeout=60)  # the pipe closes only when the workers have ended too
    kept = stored(study)

    resumed = run(study)

    assert resumed.reused == len(kept) >= 5
    assert resumed.computed == 181 - len(kept) > 0
    assert kept.items() <= stored(study).items()
    assert untimed(resumed.to_json()) == untimed(read_study(study).run().to_json())


def test_pruning_cures_overfitting_in_the_sample(kb_dir):
    _, unpruned, pruned = read_study(kb_dir / "experiments" / "overfitting.toml").run().results
    assert unpruned.train_accuracy > pruned.train_accuracy
    assert unpruned.accuracy < pruned.accuracy
    assert unpruned.size > 5 * pruned.size


def test_the_public_samples_are_valid(kb_dir, data_dir):
    studies = [read_study(kb_dir / "experiments" / f"{n}.toml") for n in ("tables", "relational")]
    assert [len(study.datasets) for study in studies] == [16, 10]
