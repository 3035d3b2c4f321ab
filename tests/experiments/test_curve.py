import pandas as pd
import pytest
from sklearn.naive_bayes import BernoulliNB

pytestmark = pytest.mark.any_bridge

BAYES = "sklearn.naive_bayes.BernoulliNB"


def test_a_curve_rises_and_ends_at_what_evaluate_reports(reported, loans):
    [result] = reported("curve", "tree", loans, "--sizes", "200,5,9999")["results"]
    assert [point["train_size"] for point in result["curve"]] == [5, 200, 450]
    first, *_, last = (point["accuracy"] for point in result["curve"])
    assert first + 0.15 < last == reported("evaluate", "tree", loans)["results"][0]["accuracy"]
    assert result["enough"] in (200, 450)
    assert "mistakes" not in result


def test_each_example_is_predicted_before_it_is_learned(reported, loans):
    frame = pd.read_csv(loans)[:40]
    X, y = pd.get_dummies(frame.drop(columns="repaid")).to_numpy(), frame["repaid"].to_numpy(object)
    oracle, expected = BernoulliNB(), [1]
    for seen in range(1, 40):
        oracle.partial_fit(X[seen - 1 : seen], y[seen - 1 : seen], classes=["no", "yes"])
        expected.append(expected[-1] + int(oracle.predict(X[[seen]])[0] != y[seen]))

    arguments = ("curve", BAYES, loans, "--sizes", 9, "--stream", 40)
    in_order, shuffled = (reported(*arguments, *more)["results"][0] for more in ([], ["--shuffle"]))

    assert in_order["mistakes"]["running_total"] == expected
    assert shuffled["mistakes"]["running_total"] != expected


@pytest.mark.parametrize(("name", "start"), [("c.svg", b"<?xml"), ("c.PNG", b"\x89PNG")])
def test_the_curve_is_in_the_terminal_and_in_the_picture(cli, kb_dir, tmp_path, name, start):
    done = cli("curve", "id3", BAYES, kb_dir / "restaurant.csv", "-o", tmp_path / name)
    assert done.exit_code == 0
    for part in ("training examples (log scale)", "o id3", "examples seen", "BernoulliNB missed"):
        assert part in done.stdout
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "c.pdf"], ".svg or .png"),
        (["--sizes", "a"], "whole numbers"),
        (["--sizes=0"], "1 or"),
    ],
)
def test_a_mistake_is_named_before_any_work(cli, loans, arguments, message):
    done = cli("curve", "id3", loans, *arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_learner_keeps_its_mark_in_both_charts(cli, loans):
    text = cli("curve", "id3", BAYES, loans, "--folds", 2, "--sizes", 50, "--stream", 5).stdout
    assert text.count("+ BernoulliNB") == 2
