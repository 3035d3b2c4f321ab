"""DecisionTree as an estimator: pruning, weights, stability and scikit-learn's manners."""

import csv
from statistics import geometric_mean, mean

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.stats import beta
from sklearn.ensemble import AdaBoostClassifier
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from pylearn import ID3, DecisionTree, load_model, read_table
from pylearn.errors import InputError
from pylearn.trees.pruning import upper_limit

pytestmark = pytest.mark.any_bridge
PRUNINGS = ["pessimistic", "reduced-error", "cross-validated"]


def noisy(rows, seed=0, noise=0.15):
    """A frame, its labels, and the labels before noise."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame({f"w{j}": random.choice([*"abcde", None], rows) for j in range(4)})
    X["x"], X["z"] = random.normal(size=rows), random.integers(0, 50, rows)
    truth = (X.w0.isin(["a", "d"]) & (X.x > -0.5) | (X.w1 == "c")).to_numpy()
    return X, truth ^ (random.random(rows) < noise), truth


def test_check_estimator():
    check_estimator(DecisionTree(), on_skip=None)


def test_search_over_a_pipeline():
    X, y, _ = noisy(600)
    search = GridSearchCV(make_pipeline(DecisionTree()), {"decisiontree__max_depth": [1, 4]}, cv=3)
    assert search.fit(X, y).best_params_ == {"decisiontree__max_depth": 4}


def test_every_kind_of_frame_gives_the_same_tree():
    X, y, _ = noisy(300)
    model = DecisionTree().fit(X, y)
    for other in (pl.from_pandas(X), X.to_dict("records"), X.astype({"w0": "category"})):
        assert DecisionTree().fit(other, y).to_text() == model.to_text()
    array = X.to_numpy()
    assert np.array_equal(DecisionTree().fit(array, y).predict(array), model.predict(X))
    assert np.array_equal(model.predict(X[X.columns[::-1]].assign(extra=1)), model.predict(X))


@pytest.mark.parametrize("pruning", PRUNINGS)
def test_pruning_recovers_the_concept_from_noise(pruning):
    X, y, _ = noisy(3000)
    model = DecisionTree(pruning=pruning).fit(X, y)
    test, _, truth = noisy(3000, seed=1)
    assert model.score(test, truth) > 0.97
    assert model.get_n_leaves() < 12 < DecisionTree(pruning=None).fit(X, y).get_n_leaves() / 20
    assert sum(rule.support for rule in model.rules_) == len(y)


@pytest.mark.parametrize("pruning", PRUNINGS)
def test_sibling_leaves_of_one_class_are_merged(pruning):
    X = [{"a": a} for a in "p" * 300 + "q" * 300]
    y = [1] * 300 + [1, 1, 0] * 100
    assert DecisionTree(pruning=None).fit(X, y).get_n_leaves() == 2
    assert DecisionTree(pruning=pruning).fit(X, y).get_n_leaves() == 1


def test_the_upper_limit_is_near_the_binomial_one():
    wrong, rows = np.array([0, 0, 1, 3, 40.0]), np.array([1, 16, 16, 10, 500.0])
    exact = rows * beta.ppf(0.75, wrong + 1, rows - wrong)
    assert upper_limit(wrong, rows, 0.25) == pytest.approx(exact, rel=0.04)


@pytest.mark.parametrize("rows", [200, 12_000])
@pytest.mark.parametrize("pruning", [*PRUNINGS, None])
def test_row_order_and_value_names_do_not_matter(pruning, rows):
    (X, y, _), (test, _, _) = noisy(rows), noisy(500, seed=1)
    random = np.random.default_rng(2)
    weights, order = random.random(rows), random.permutation(rows)
    names = dict(zip("abcde", "zxwyv", strict=True))
    first = DecisionTree(pruning=pruning).fit(X, y, weights)
    second = DecisionTree(pruning=pruning).fit(
        X.iloc[order].replace(names), y[order], weights[order]
    )
    assert np.array_equal(first.predict_proba(test), second.predict_proba(test.replace(names)))


def test_threads_do_not_change_the_tree():
    X, y, _ = noisy(100_000)
    one, two = (DecisionTree(n_jobs=jobs).fit(X, y) for jobs in (1, 2))
    assert one.to_text() == two.to_text()
    assert np.array_equal(one.predict(X), two.predict(X))


def test_whole_weights_are_repeated_rows():
    X, y, _ = noisy(200)
    weights = np.random.default_rng(0).integers(0, 4, 200)
    repeated = np.repeat(np.arange(200), weights)
    expected = DecisionTree().fit(X.iloc[repeated], y[repeated]).to_text()
    assert DecisionTree().fit(X, y, weights).to_text() == expected


def test_other_weights_are_relative():
    X, y, _ = noisy(300)
    assert (
        DecisionTree().fit(X, y, np.full(300, 1e-3)).to_text() == DecisionTree().fit(X, y).to_text()
    )
    numbers = np.random.default_rng(0).normal(size=(300, 2))
    boosted = AdaBoostClassifier(DecisionTree(max_depth=1), n_estimators=30)
    assert (
        boosted.fit(numbers, numbers.sum(axis=1) > 0).score(numbers, numbers.sum(axis=1) > 0) > 0.9
    )


@pytest.mark.parametrize("class_weight", ["balanced", {1: 9}])
def test_class_weights_bring_out_a_rare_class(class_weight, tmp_path):
    X, y = [{"a": a} for a in "p" * 160 + "q" * 40], [0] * 160 + [0, 0, 0, 1] * 10
    assert list(DecisionTree().fit(X, y).predict(X[-1:])) == [0]
    DecisionTree(class_weight=class_weight).fit(X, y).save(tmp_path / "m.json")
    assert list(load_model(tmp_path / "m.json").fit(X, y).predict(X[-1:])) == [1]


def test_probabilities_and_importances():
    X = [{"idle": "same", "a": a} for a in "p" * 40 + "q" * 40]
    model = DecisionTree().fit(X, list("xxxy" * 10 + "y" * 40))
    assert model.predict_proba([X[0], X[-1]]).tolist() == [[0.75, 0.25], [0, 1]]
    assert model.feature_importances_.tolist() == [0, 1]


@pytest.mark.parametrize("learner", [ID3, DecisionTree])
def test_an_unseen_value_takes_the_majority_of_its_node(learner):
    counts = {("u", "red", "A"): 8, ("u", "blue", "B"): 6, ("u", "green", "C"): 6}
    counts |= {("v", colour, "D"): 9 for colour in ("red", "blue", "green")}
    rows = [row for row, n in counts.items() for _ in range(n)]
    model = learner().fit([{"a": a, "b": b} for a, b, _ in rows], [row[2] for row in rows])
    new = [{"a": "u", "b": "pink"}, {"a": "w", "b": "red"}]
    assert list(model.predict(new)) == ["A", "D"]
    assert [rule.label for rule in model.explain(new)] == ["A", "D"]


@pytest.mark.parametrize("learner", [ID3(), *(DecisionTree(pruning=p) for p in PRUNINGS)], ids=str)
@pytest.mark.parametrize(
    ("cells", "y", "majority"),
    [(["k"] * 3, "abb", "b"), ([None] * 3, "abb", "b"), ("pqr", "aaa", "a"), ("p", "a", "a")],
    ids=["constant", "empty", "one class", "one row"],
)
def test_degenerate_tables_learn_and_print(learner, cells, y, majority):
    X = [{"a": cell} for cell in cells]
    model = learner.fit(X, list(y))
    assert set(model.predict(X)) == {majority}
    assert all(majority in text for text in (model.to_text(), model.to_prolog(), model.to_dot()))


@pytest.mark.parametrize(
    "setting",
    [
        {"criterion": "gini"},
        {"pruning": ["none"]},
        {"confidence": 0.9},
        {"max_depth": 2.5},
        {"min_samples_leaf": 0},
        {"lookahead": "no"},
        {"class_weight": "equal"},
        {"class_weight": {"c": 2}},
        {"class_weight": {"a": -1}},
        {"n_jobs": 0},
        {"timeout": "soon"},
    ],
    ids=str,
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        DecisionTree(**setting).fit([[1], [2]], ["a", "b"])


@pytest.mark.filterwarnings("ignore:The least populated class")
def test_accuracy_and_size_on_the_public_sets(data_dir):
    with (data_dir / "tables" / "peers.csv").open() as stream:
        names = {row["dataset"] for row in csv.DictReader(stream)}
    scores, sizes = [], []
    for name in names:
        (path,) = (p for p in (data_dir / "tables").glob(f"{name}.*") if p.suffix != ".data")
        target, ignore = "class" if "monks" in name else None, ["animal"] * (name == "zoo")
        X, y = read_table(path, target, ignore=ignore)
        folds = list(StratifiedKFold(10, shuffle=True, random_state=0).split(y, y))
        trees = [(DecisionTree().fit(X[train], y[train]), test) for train, test in folds]
        scores.append(mean(tree.score(X[test], y[test]) for tree, test in trees))
        sizes.append(mean(tree.get_n_leaves() for tree, _ in trees))
    assert mean(scores) >= 0.918
    assert geometric_mean(sizes) <= 21
