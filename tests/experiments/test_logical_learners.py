"""Learners that run in Prolog, abstain, or find no concept."""

import pytest

from pylearn import CurrentBest, KnowledgeBase, VersionSpace
from pylearn.errors import InputError
from pylearn.experiments import Dataset, evaluate


def test_a_fold_with_no_concept_is_a_result(reported, cli, kb_dir):
    arguments = ("evaluate", "version-space", "current-best", kb_dir / "restaurant.csv")
    space, best = reported(*arguments, "--folds", 6)["results"]
    assert space["statuses"]["no-concept"] >= 4
    assert best["statuses"] == {"ok": 6}
    for split in space["splits"]:
        if split["status"] == "no-concept":
            assert (split["accuracy"], split["abstentions"]) == (0, 2)
    assert "version-space found no concept on" in cli(*arguments).stdout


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
