"""How much two jobs gain, and how much `evaluate` adds to the learners' own time.

`--full` adds the study that takes a minute, and the two comparisons on public data.
"""

from __future__ import annotations

import json
import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from harness import ROOT, best_time, data_dir, report, run_pylearn
from sklearn.model_selection import StratifiedKFold

from pylearn import DecisionTree, read_table
from pylearn.data.table import Table
from pylearn.experiments import Curves, evaluate, read_study

SAMPLES = ROOT / "kb" / "experiments"
STUDY_SECONDS = 60


def noisy_frame(rows: int, nominal: bool) -> pd.DataFrame:
    """Twenty attributes, of which four decide the class; a tenth of the labels are flipped."""
    random = np.random.default_rng(0)
    numbers = random.random((rows, 20))
    truth = (numbers[:, 0] + numbers[:, 1] > 1) & (numbers[:, 2] > 0.2) | (numbers[:, 3] > 0.8)
    cells = np.array(list("abcde"), object)[(numbers * 5).astype(int)] if nominal else numbers
    frame = pd.DataFrame(cells).add_prefix("x")
    return frame.assign(label=np.where(truth ^ (random.random(rows) < 0.1), "yes", "no"))


def write_study(folder: Path, data: Path, seeds: int) -> Path:
    path = folder / "study.toml"
    path.write_text(f"data = ['{data}']\nlearners = ['tree']\nseeds = {list(range(seeds))}\n")
    return path


def time_run(study: Path, *options: object) -> float:
    with TemporaryDirectory() as folder:
        return best_time(lambda: run_pylearn("run", study, "-o", folder, *options), 1)


def own_time(X: Table, y: np.ndarray) -> float:
    """The time inside `fit` and `predict` alone, on the folds that `evaluate` uses."""
    seconds = 0.0
    classes = pd.factorize(y)[0]
    for train, test in StratifiedKFold(10, shuffle=True, random_state=0).split(classes, classes):
        rows, labels, unseen = X[train], y[train], X[test]
        start = time.perf_counter()
        DecisionTree(random_state=0).fit(rows, labels).predict(unseen)
        seconds += time.perf_counter() - start
    return seconds


def evaluate_time(X: Table, y: np.ndarray) -> float:
    return best_time(lambda: evaluate(["tree"], (X, y)).to_text(), 1)


def overhead(folder: Path) -> None:
    rows = []
    for count, kind in ((1_000_000, "nominal"), (200_000, "numeric")):
        noisy_frame(count, kind == "nominal").to_parquet(folder / "table.parquet")
        data = read_table(folder / "table.parquet")
        runs = [(own_time(*data), evaluate_time(*data)) for _ in range(4)]
        own, whole = np.min(runs, axis=0)
        rows.append(
            (f"{count:,} × 20 {kind}", f"{own:.2f} s", f"{whole:.2f} s", f"{whole / own - 1:.1%}")
        )
    report("experiments-overhead", ("table", "fit and predict", "evaluate", "added"), rows)


def two_jobs(folder: Path) -> None:
    """Add seeds to a study until one job needs about a minute for it."""
    data = data_dir() / "tables" / "letter.arff"
    few, more = (time_run(write_study(folder, data, seeds)) for seeds in (1, 21))
    seeds = 1 + round(20 * (STUDY_SECONDS - few) / max(1, more - few))
    one, two = (time_run(write_study(folder, data, seeds), "--jobs", jobs) for jobs in (1, 2))
    row = (
        f"tree on letter, {seeds * 10} fits",
        f"{one:.1f} s",
        f"{two:.1f} s",
        f"{one / two:.2f}×",
    )
    report("experiments-jobs", ("study", "one job", "two jobs", "gain"), [row])


def public_samples(folder: Path) -> None:
    rows = []
    for name in ("tables", "relational"):
        start = time.perf_counter()
        arguments = ("run", SAMPLES / f"{name}.toml", "-o", folder / name, "--jobs", 2, "--json")
        results = pd.DataFrame(json.loads(run_pylearn(*arguments))["results"])
        seconds = f"{time.perf_counter() - start:.0f} s"
        means = results.groupby("name", sort=False)["accuracy"].mean()
        rows.append((f"{name}.toml", seconds, ", ".join(f"{n} {a:.2%}" for n, a in means.items())))
    report("experiments-samples", ("experiment", "two jobs", "mean accuracy"), rows)


def interfaces(folder: Path) -> None:
    large = folder / "large.csv"
    noisy_frame(20_000, nominal=True).to_csv(large, index=False)
    rows = []
    for size, data in (("12 rows", ROOT / "kb" / "soparia.csv"), ("20,000 rows", large)):
        study = write_study(folder, data, 1)
        features = {
            "evaluate": lambda data=data: evaluate(["tree"], data),
            "curve": lambda data=data: evaluate(["tree"], data, curves=Curves()),
            "run": lambda study=study: read_study(study).run().to_html(),
        }
        for name, call in features.items():
            api = best_time(call, 2)
            if name == "run":
                cli = time_run(study)
            else:
                cli = best_time(lambda name=name, data=data: run_pylearn(name, "tree", data), 1)
            rows.append((f"{name} tree", size, f"{api:.2f} s", f"{cli:.2f} s", "-"))
    bridge = os.environ.get("PYLEARN_BRIDGE", "janus")
    report(f"experiments-{bridge}", ("feature", "input", "API", "CLI", "REPL"), rows)


if __name__ == "__main__":
    parts = [overhead, two_jobs, public_samples] if "--full" in sys.argv else [overhead]
    for part in [interfaces] if "--interfaces" in sys.argv else parts:
        with TemporaryDirectory() as scratch:
            part(Path(scratch))
