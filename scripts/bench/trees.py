"""DecisionTree beside its peers: accuracy, size, speed and memory.

python scripts/bench/trees.py [--record] [--full | --interfaces]
"""

from __future__ import annotations

import csv
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import geometric_mean, mean
from typing import Any

import numpy as np
import pandas as pd
from harness import ROOT, best_time, data_dir, report, run_pylearn
from sklearn import datasets
from sklearn.compose import make_column_transformer
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from pylearn import ID3, DecisionTree, read_table

Data = tuple[pd.DataFrame, np.ndarray]
LETTERS = np.array(list("abcde"))


def public(name: str) -> Data:
    folder = data_dir() / "tables"
    (path,) = (p for p in folder.glob(f"{name}.*") if p.suffix != ".data")
    target = "class" if name.startswith("monks") else None
    table, y = read_table(path, target, ignore=["animal"] if name == "zoo" else [])
    return pd.DataFrame({column.name: column.cells() for column in table.columns}), y


def flipped(truth: np.ndarray, noise: float, random: np.random.Generator) -> np.ndarray:
    return (truth ^ (random.random(len(truth)) < noise)).astype(int)


def words(codes: np.ndarray) -> pd.DataFrame:
    letters = pd.array(LETTERS, "str")
    return pd.DataFrame({f"a{j}": letters.take(column) for j, column in enumerate(codes)})


def noisy_words(rows: int, noise: float = 0.1) -> Data:
    random = np.random.default_rng(0)
    a = random.integers(0, 5, (20, rows), np.int8)
    truth = (a[0] < 2) & (a[1] != 1) | (a[2] > 2) & (a[3] > 0) & (a[4] < 3) | (a[5] == a[6])
    return words(a), flipped(truth, noise, random)


def noisy_numbers(rows: int, noise: float = 0.1) -> Data:
    random = np.random.default_rng(0)
    x = random.normal(size=(20, rows))
    truth = (x[0] + x[1] * x[2] > 0.3) | (x[3] > 1) & (x[4] < 0)
    return pd.DataFrame(x.T, columns=[f"x{j}" for j in range(20)]), flipped(truth, noise, random)


def unseen_sets() -> Iterator[tuple[str, Data]]:
    """Data that is not among the 16 public sets."""
    for name in ("iris", "wine", "breast_cancer", "digits"):
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True, as_frame=True)
        yield name, (X, y.to_numpy())
    yield "words, 10% noise", noisy_words(3000)
    yield "numbers, 10% noise", noisy_numbers(3000)
    random = np.random.default_rng(0)
    bits = random.integers(0, 2, (11, 2000))
    address = 3 + 4 * bits[0] + 2 * bits[1] + bits[2]
    yield "multiplexer, 5% noise", (words(bits), flipped(address.choose(bits), 0.05, random))
    yield "3 of 11 parity, 5% noise", (words(bits), flipped(bits[4:7].sum(0) % 2, 0.05, random))


def scikit_learn(X: pd.DataFrame) -> Any:
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    nominal = list(X.select_dtypes(exclude="number"))
    if not nominal:
        return make_pipeline(tree)
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False, dtype=np.float32)
    return make_pipeline(make_column_transformer((encoder, nominal), remainder="passthrough"), tree)


def cross_validate(model: Any, X: pd.DataFrame, y: np.ndarray) -> tuple[float, float]:
    """Mean accuracy in percent, and mean leaves."""
    tree, scores, leaves = getattr(model, "steps", [(0, model)])[-1][1], [], []
    for train, test in StratifiedKFold(10, shuffle=True, random_state=0).split(X, y):
        scores.append(model.fit(X.iloc[train], y[train]).score(X.iloc[test], y[test]))
        leaves.append(tree.get_n_leaves())
    return 100 * mean(scores), mean(leaves)


def report_accuracy(name: str, learners: list[str], results: dict[str, list[Any]]) -> None:
    by_learner = [list(zip(*pairs, strict=True)) for pairs in zip(*results.values(), strict=True)]
    results["**mean**"] = [(mean(scores), geometric_mean(sizes)) for scores, sizes in by_learner]
    rows = [[data, *(f"{a:.2f}% / {n:.1f}" for a, n in pairs)] for data, pairs in results.items()]
    report(name, ["accuracy / leaves", *learners], rows)


def accuracy() -> None:
    with (data_dir() / "tables" / "peers.csv").open() as stream:
        peers = {
            (row["dataset"], row["learner"]): (
                100 * float(row["mean_accuracy"]),
                float(row["mean_leaves"]),
            )
            for row in csv.DictReader(stream)
        }
    results = {
        name: [
            cross_validate(DecisionTree(), *public(name)),
            *(peers[name, peer] for peer in ("C5.0", "weka-J48", "sklearn-onehot")),
        ]
        for name in sorted({name for name, _ in peers})
    }
    report_accuracy("trees-accuracy", ["DecisionTree", "C5.0", "J48", "scikit-learn"], results)
    choices: list[Any] = ["pessimistic", "reduced-error", "cross-validated"]
    results = {
        name: [
            *(cross_validate(DecisionTree(pruning=pruning), X, y) for pruning in choices),
            cross_validate(scikit_learn(X), X, y),
        ]
        for name, (X, y) in unseen_sets()
    }
    report_accuracy("trees-other-data", [*choices, "scikit-learn"], results)


def fit_lightgbm(X: pd.DataFrame, y: np.ndarray, leaves: int) -> None:
    """One tree. Given several classes LightGBM grows a tree for each, so it gets their codes."""
    import lightgbm

    labels, classes = pd.factorize(y)
    frame = X.astype(dict.fromkeys(X.select_dtypes(exclude="number"), "category"))
    objective = "binary" if len(classes) == 2 else "regression"
    settings = {"objective": objective, "num_leaves": leaves, "num_threads": 1, "verbose": -1}
    lightgbm.train(settings | {"min_data_in_leaf": 1}, lightgbm.Dataset(frame, labels), 1)


def fit_ydf(X: pd.DataFrame, y: np.ndarray) -> None:
    import ydf

    ydf.CartLearner(label="label", num_threads=1).train(X.assign(label=y), verbose=0)


def compare_speed(name: str, X: pd.DataFrame, y: np.ndarray, slow_peers: bool) -> list[str]:
    ours, theirs, repeats = DecisionTree(n_jobs=1), scikit_learn(X), 9 if len(y) < 50_000 else 3
    fit = best_time(lambda: ours.fit(X, y), repeats)
    threaded = best_time(lambda: DecisionTree().fit(X, y), repeats)
    peers = [best_time(lambda: fit_lightgbm(X, y, ours.get_n_leaves()), repeats)]
    if slow_peers:
        slow = (lambda: theirs.fit(X, y), lambda: fit_ydf(X, y))
        peers += [best_time(work, repeats // 3) for work in slow]
    else:  # a tree from a part of the rows is smaller, and so predicts sooner
        theirs.fit(X[:20_000], y[:20_000])
    ratio = best_time(lambda: theirs.predict(X), repeats // 3) / best_time(lambda: ours.predict(X))
    times = [f"{1000 * seconds:,.1f}" for seconds in (fit, threaded, *peers)]
    times += ["not run"] * (5 - len(times))
    return [name, str(ours.get_n_leaves()), *times, f"{min(peers) / fit:.1f}×", f"{ratio:.1f}×"]


def speed(full: bool) -> None:
    rows = [compare_speed(name, *public(name), True) for name in ("nursery", "adult", "letter")]
    rows.append(compare_speed("1M × 20 words", *noisy_words(1_000_000), full))
    rows.append(compare_speed("200k × 20 numbers", *noisy_numbers(200_000), full))
    header = ["fit, ms", "leaves", "one thread", "all threads", "LightGBM", "scikit-learn", "YDF"]
    report(
        "trees-speed", [*header, "fit against the fastest", "predict against scikit-learn"], rows
    )


def memory() -> None:
    rows = []
    for name, make, cell_bytes in (("words", noisy_words, 1), ("numbers", noisy_numbers, 8)):
        DecisionTree().fit(*make(300_000))  # loads the compiled kernel
        X, y = make(10_000_000)
        tracemalloc.start()
        seconds = best_time(lambda X=X, y=y: DecisionTree().fit(X, y), 1)
        peak, encoded = tracemalloc.get_traced_memory()[1], X.size * cell_bytes
        tracemalloc.stop()
        sizes = (f"{size / 1e6:,.0f} MB" for size in (encoded, peak))
        rows.append([name, f"{seconds:.1f} s", *sizes, f"{peak / encoded:.1f}×"])
    report("trees-memory", ["10M × 20", "fit", "encoded", "peak beyond the input", "ratio"], rows)


def first_runs() -> None:
    rows = []
    larger = (data_dir() / "tables" / name for name in ("nursery.arff", "adult.names"))
    for path in (ROOT / "kb" / "soparia.csv", *larger):
        with tempfile.TemporaryDirectory() as cache:
            command = [sys.executable, "-m", "pylearn", "learn", "tree", str(path)]
            row = [path.name]
            for _ in range(2):
                start, env = time.perf_counter(), os.environ | {"PYLEARN_CACHE": cache}
                subprocess.run(command, env=env, check=True, capture_output=True)
                row.append(f"{time.perf_counter() - start:.1f} s")
        rows.append(row)
    report("trees-first-run", ["`learn tree`", "empty cache", "second run"], rows)


def time_interfaces(learner: Any, X: pd.DataFrame, y: np.ndarray, folder: Path) -> dict[str, Any]:
    data, saved, model = folder / "data.csv", folder / "model.json", learner().fit(X, y)
    agreed = folder / "agreed.csv"  # with no wrong row, so that `check` succeeds
    X.assign(label=y).to_csv(data, index=False)
    X.assign(label=model.predict(X)).to_csv(agreed, index=False)
    jobs: dict[str, tuple[Callable[[], object], list[object]]] = {
        "learn": (lambda: learner().fit(X, y), ["learn", learner.method, data, "-o", saved]),
        "explain": (lambda: model.explain(X), ["predict", saved, data, "--explain"]),
        "check": (lambda: model.check(X, y), ["check", saved, agreed]),
    }
    return {
        f"{learner.method}: {job}": [
            f"{best_time(call, 2):.3f}",
            f"{best_time(lambda line=line: run_pylearn(*line), 1):.2f}",
        ]
        for job, (call, line) in jobs.items()
    }


def interfaces() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for learner in (ID3, DecisionTree):
            tiny, large = (
                time_interfaces(learner, *noisy_words(size), Path(folder)) for size in (12, 10_000)
            )
            rows += [[job, *tiny[job], *large[job]] for job in tiny]
    header = ["seconds", "API, 12 rows", "CLI, 12 rows", "API, 10,000 rows", "CLI, 10,000 rows"]
    report(f"trees-{os.environ.get('PYLEARN_BRIDGE', 'janus')}", header, rows)


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "The least populated class")
    if "--interfaces" in sys.argv:
        interfaces()
    else:
        accuracy()
        speed("--full" in sys.argv)
        first_runs()
        if "--full" in sys.argv:
            memory()
