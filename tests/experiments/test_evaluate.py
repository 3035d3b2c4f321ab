import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support
from sklearn.model_selection import StratifiedKFold, cross_val_predict, cross_val_score
from sklearn.naive_bayes import BernoulliNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder
from threadpoolctl import threadpool_limits

from pylearn import ID3, DecisionTree, read_table
from pylearn.errors import InputError
from pylearn.experiments import evaluate

pytestmark = pytest.mark.any_bridge

BAYES = "sklearn.naive_bayes.BernoulliNB"
FOLDS = StratifiedKFold(10, shuffle=True, random_state=0)


def test_every_figure_agrees_with_scikit_learn(reported, loans):
    report = reported("evaluate", "id3", BAYES, loans)
    frame = pd.read_csv(loans)
    X, y = frame.drop(columns="repaid"), frame["repaid"].to_numpy(object)
    oracles = [ID3(), make_pipeline(OneHotEncoder(), BernoulliNB()), DummyClassifier()]

    assert [result["method"] for result in report["results"]] == ["id3", BAYES]
    for result, oracle in zip(report["results"] + report["baselines"], oracles, strict=True):
        scores = cross_val_score(oracle, X, y, cv=FOLDS)
        predicted = cross_val_predict(oracle, X, y, cv=FOLDS)
        precision, recall, _, support = precision_recall_fscore_support(
            y, predicted, zero_division=0
        )
        classes = result["classes"].values()
        assert [split["accuracy"] for split in result["splits"]] == pytest.approx(scores)
        assert result["accuracy"] == pytest.approx(scores.mean())
        assert result["interval"][0] < result["accuracy"] < result["interval"][1]
        assert result["confusion"]["matrix"] == confusion_matrix(y, predicted).tolist()
        assert [one["precision"] or 0 for one in classes] == pytest.approx(precision)
        assert [one["recall"] for one in classes] == pytest.approx(recall)
        assert [one["support"] for one in classes] == support.tolist()


def test_the_paired_test_is_corrected_for_overlap(reported, loans):
    report = reported("evaluate", "id3", "tree", loans)
    id3, tree = ([split["accuracy"] for split in one["splits"]] for one in report["results"])
    t = stats.ttest_rel(tree, id3).statistic / np.sqrt(1 + 10 / 9)
    [test] = [one for one in report["tests"] if (one["better"], one["worse"]) == ("tree", "id3")]
    assert test["p_value"] == pytest.approx(2 * stats.t.sf(t, 9))


def test_numbers_and_gaps_are_encoded_from_the_training_rows_alone():
    random = np.random.default_rng(0)
    X = pd.DataFrame({"a": random.lognormal(0, 2, 200), "b": random.normal(0, 1000, 200)})
    y = (X["a"] > 1) ^ (random.random(200) < 0.2)
    X.loc[::7, "b"] = np.nan
    numbers = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), MinMaxScaler())
    oracle = make_pipeline(make_column_transformer((numbers, ["a", "b"])), KNeighborsClassifier(3))

    [result] = evaluate([KNeighborsClassifier(3)], (X, y)).results

    assert result.name == "KNeighborsClassifier n_neighbors=3"
    assert [s.accuracy for s in result.scores] == pytest.approx(
        cross_val_score(oracle, X, y, cv=FOLDS)
    )


def test_ties_between_neighbours_do_not_depend_on_the_number_of_threads():
    random = np.random.default_rng(0)
    data = random.integers(0, 2, (1500, 20)), random.integers(0, 2, 1500)
    confusions = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            confusions.append(evaluate([KNeighborsClassifier()], data).results[0].confusion)
    assert confusions[0] == confusions[1]


def test_labels_that_can_only_be_memorised_score_as_chance():
    random = np.random.default_rng(1)
    X = [{"name": f"row {number}"} for number in range(150)]
    learners = [ID3(), DecisionTree(), KNeighborsClassifier(1)]
    for result in evaluate(learners, (X, random.integers(0, 2, 150))).results:
        assert result.accuracy < 0.65
    assert not hasattr(learners[0], "classes_")


def test_a_test_file_is_read_as_the_training_file_was(reported, loans, tmp_path):
    frame = pd.read_csv(loans)
    train, test = frame[:300], frame[300:]
    train.to_csv(loans, index=False)
    test[frame.columns[::-1]].map(str.upper).to_csv(tmp_path / "test.csv", index=False)
    right = ID3().fit(*read_table(loans)).predict(test.drop(columns="repaid")) == test["repaid"]
    guessed = test["repaid"] == train["repaid"].mode()[0]
    wins, losses = (right & ~guessed).sum(), (guessed & ~right).sum()

    report = reported("evaluate", "id3", loans, "--test", tmp_path / "test.csv")

    assert report["results"][0]["accuracy"] == pytest.approx(right.mean())
    assert report["tests"][0]["p_value"] == pytest.approx(
        stats.binomtest(wins, wins + losses).pvalue
    )


def test_a_pipeline_joins_under_a_name_and_prints_nothing_among_results(loans, capsys):
    pipeline = make_pipeline(MinMaxScaler(), BernoulliNB(), verbose=True)
    piped, plain = evaluate({"piped": pipeline, "plain": BAYES}, loans).results
    assert (piped.name, piped.confusion) == ("piped", plain.confusion)
    assert capsys.readouterr().out == ""


def test_the_seed_reaches_a_pipelines_steps(loans):
    learners = {
        "piped": make_pipeline(DummyClassifier(strategy="uniform")),
        "seeded": DummyClassifier(strategy="uniform", random_state=5),
    }
    piped, seeded = evaluate(learners, loans, folds=2, seed=5).results
    assert [one.right_bits for one in piped.scores] == [one.right_bits for one in seeded.scores]


def test_a_data_frame_alone_is_refused(loans):
    with pytest.raises(InputError, match=r"DataFrame .* \(X, y\)"):
        evaluate("tree", pd.read_csv(loans))


def test_findings_are_saved_in_a_new_folder(loans, tmp_path):
    evaluate("id3", loans, folds=2).save(tmp_path / "new" / "folder")
    assert len(pd.read_csv(tmp_path / "new" / "folder" / "splits.csv")) == 4


def test_repeated_holdout(reported, loans):
    arguments = ("evaluate", "id3", loans, "--holdout", 0.2, "--repeats", 4)
    first, other = (reported(*arguments, "--seed", seed)["results"][0] for seed in (1, 2))
    assert [(one["train_size"], one["test_size"]) for one in first["splits"]] == [(400, 100)] * 4
    assert first["confusion"] != other["confusion"]


def test_a_setting_reaches_the_learners_that_have_it(reported, loans):
    cart = "sklearn.tree.DecisionTreeClassifier"
    settings = ("--set", "max_depth=2", "--set", "tree.max_depth=1")
    results = reported("evaluate", "tree", cart, BAYES, loans, *settings)["results"]
    assert [one["size"] for one in results] == [2, 4, None]


def test_positive_makes_the_same_two_classes_for_every_learner(reported, loans):
    report = reported("evaluate", "id3", BAYES, loans, "--target", "job", "--positive", "NONE")
    for result in report["results"] + report["baselines"]:
        assert list(result["classes"]) == ["none", "not none"]


def test_a_learner_that_cannot_use_the_data_does_not_cost_the_others(reported, loans):
    too_many = ("sklearn.neighbors.KNeighborsClassifier", "--set", "n_neighbors=1000")
    report = reported("evaluate", "id3", *too_many, loans, exit_code=2)
    assert [one["method"] for one in report["results"]] == ["id3"]
    assert "n_neighbors" in report["refused"][0]["message"]


def test_the_text_has_every_part(cli, kb_dir):
    text = cli("evaluate", "id3", "tree", kb_dir / "soparia.csv").stdout
    for part in ("12 examples", "10-fold", "interval", "majority", "paired", "precision", "Não"):
        assert part in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tre"], "Did you mean tree"),
        (["id3", "id3"], "twice"),
        (["sklearn.naive_bayes.BernouliNB"], "Did you mean BernoulliNB"),
        (["nowhere.Classifier"], "cannot import"),
        (["sklearn.linear_model.Ridge"], "not a scikit-learn classifier"),
        (["sklearn.base.ClassifierMixin"], "not a scikit-learn classifier"),
        (["sklearn.ensemble.VotingClassifier"], "estimators"),
        (["id3", "tree", "--set", "max_dept=2"], "Did you mean max_depth"),
        (["id3", "--set", "tree.max_depth=2"], "the learners are: id3"),
        ([BAYES, "--set", "alpha=-1"], "alpha"),
        ([BAYES, "--kb", "kinds.pl"], "no setting 'kb'"),
        (["id3", "--folds", 13], "12 examples cannot fill 13 folds"),
        (["id3", "--folds", 3, "--test", "other.csv"], "--test takes the place"),
        (["id3", "--positive", "Talvez"], "Não, Sim"),
        (["id3", "--repeats", 10**9], "over 1,000,000 fits"),
        (["id3", "--jobs", 0], "jobs cannot be 0"),
    ],
)
def test_a_mistake_is_named(cli, kb_dir, arguments, message):
    done = cli("evaluate", *arguments, kb_dir / "soparia.csv")
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr


def test_an_identifier_as_the_class_is_refused():
    with pytest.raises(InputError, match="5,000 classes"):
        evaluate(["tree"], (np.zeros((5000, 1)), np.arange(5000)))
