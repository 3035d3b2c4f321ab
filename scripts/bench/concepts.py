"""Version spaces and current-best search: speed, growth, labels saved and accuracy.

The comparison with aima-python runs if its `aima` package is on PYTHONPATH.
"""

from __future__ import annotations

import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from harness import ROOT, best_time, data_dir, peak_megabytes, report, run_pylearn

from pylearn import CurrentBest, Term, VersionSpace, read_table
from pylearn.data.frames import as_table
from pylearn.data.table import Table

Row = list[object]
PEER_SECONDS, PEER_GIGABYTES = 10, 3
TRIALS = 10


def planted(kind: str, rows: int, columns: int, seed: int = 0) -> tuple[Table, np.ndarray]:
    """Random rows, labelled by a conjunction of three random conditions."""
    random = np.random.default_rng(seed)
    relevant = random.choice(columns, 3, replace=False)
    if kind == "numbers":
        cells = random.normal(size=(rows, columns))
        return as_table(cells), (np.abs(cells[:, relevant] - random.random(3)) < 1).all(axis=1)
    cells = random.choice(list("ab" if kind == "Booleans" else "abcd"), (rows, columns))
    return as_table(cells), (cells[:, relevant] == cells[-1, relevant]).all(axis=1)


def in_new_process(work: Callable[..., object], *arguments: object, seconds: float = 120) -> object:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(os.getpid)  # start-up does not count against the time limit
        return pool.apply_async(work, arguments).get(seconds)


def exponential() -> Row:
    rows = np.ones((101, 200), bool)
    for pair in range(100):
        rows[pair + 1, 2 * pair : 2 * pair + 2] = False
    queries = np.random.default_rng(0).random((1000, 200)) < 0.95
    seconds = best_time(lambda: VersionSpace().fit(rows, rows.all(axis=1)).predict(queries))
    return ["G of 2^100 members: learn, then classify 1,000 rows", f"{seconds:.2f} s", "", ""]


def growth(kind: str) -> Row:
    small, large = planted(kind, 10_000, 30), planted(kind, 100_000, 30)
    short = best_time(lambda: VersionSpace().fit(*small), 5)
    long = best_time(lambda: VersionSpace().fit(*large))
    figures = [f"{long:.2f} s", f"{long / short:.1f}×", f"{peak_megabytes():.0f} MB"]
    return [f"Learn 100,000 rows of 30 attributes: {kind}", *figures]


def labels_needed(pool: Table, truth: np.ndarray, seed: int) -> tuple[int, int, int]:
    """Labels until the pool is settled: suggested, in random order, and skipping settled rows."""
    order = np.random.default_rng(seed).permutation(len(pool))
    pool, truth = pool[order], truth[order]

    def first_open(model: VersionSpace, rows: Table) -> int | None:
        return next(iter(np.flatnonzero(model.predict(rows) == "unknown")), None)

    asked = []
    for choose in (VersionSpace.suggest, first_open):
        model, position, positions = VersionSpace(), 0, []
        while position is not None:
            model.partial_fit(pool[[position]], truth[[position]], classes=[False, True])
            positions.append(position)
            position = choose(model, pool)
        asked.append(positions)
    return len(asked[0]), asked[1][-1] + 1, len(asked[1])


def suggestions() -> Iterator[Row]:
    for kind, columns in [("Booleans", 20), ("words", 8), ("numbers", 3)]:
        counts = [labels_needed(*planted(kind, 1000, columns, s), s) for s in range(TRIALS)]
        suggested, in_order, open_only = np.mean(counts, axis=0)
        baselines = (f"{labels:.0f} ({suggested / labels:.2f})" for labels in (in_order, open_only))
        yield [f"{columns} {kind}", f"{suggested:.0f}", *baselines]


def current_best() -> Iterator[Row]:
    sets = [("mushroom", "p"), ("mushroom", "e"), ("kr-vs-kp", "won"), ("car", "unacc")]
    for name, positive in [*sets, ("hypothyroid", "negative"), ("credit-g", "good")]:
        X, y = read_table(data_dir() / "tables" / f"{name}.arff")
        test, train = np.split(np.random.default_rng(0).permutation(len(y)), [len(y) // 3])
        model = CurrentBest(positive)
        seconds = best_time(lambda: model.fit(X[train], y[train]), 2)  # noqa: B023
        if not model.check(X[train], y[train]).consistent:
            sys.exit(f"{name}: the hypothesis does not fit its examples")
        figures = [len(model.hypothesis_), model.size(), f"{model.score(X[test], y[test]):.2%}"]
        yield [f"{name}, {positive}", f"{len(train):,}", f"{seconds:.2f} s", *figures]


def aima_seconds(method: str, examples: list[dict[str, object]]) -> float:
    from aima import knowledge

    resource.setrlimit(resource.RLIMIT_AS, (PEER_GIGABYTES * 2**30,) * 2)
    if method == "version-space":
        return best_time(lambda: knowledge.version_space_learning(examples), 1)
    return best_time(lambda: knowledge.current_best_learning(examples, []), 1)


def against_aima() -> Iterator[Row]:
    restaurant = read_table(ROOT / "kb" / "restaurant.csv")
    X, y = read_table(data_dir() / "tables" / "mushroom.arff")
    cases = [
        (VersionSpace(), "allergy", *read_table(ROOT / "kb" / "allergy.csv")),
        (CurrentBest(), "restaurant", *restaurant),
        (CurrentBest("p"), "mushroom, first 100 rows", X[:100], y[:100]),
    ]
    for model, name, rows, labels in cases:
        ours = best_time(lambda: model.fit(rows, labels))  # noqa: B023
        pairs = zip(rows, labels, strict=True)
        examples = [row | {"GOAL": label == model.positive_} for row, label in pairs]
        try:
            theirs = in_new_process(aima_seconds, model.method, examples, seconds=PEER_SECONDS)
            figures = [f"{theirs:.3f} s", f"{theirs / ours:.1f}×"]
        except (multiprocessing.TimeoutError, MemoryError):
            figures = [f"no result in {PEER_SECONDS} s and {PEER_GIGABYTES} GB", ""]
        yield [f"{model.method}: {name}", f"{ours:.3f} s", *figures]


def interfaces(folder: Path) -> Iterator[Row]:
    for rows in (10, 10_000):
        X, truth = planted("words", rows, 12, seed=7)
        y = np.where(truth, "yes", "no")
        table, program = folder / "rows.csv", folder / "rows.pl"
        lines = [[*X.names, "class"], *([*row.values(), c] for row, c in zip(X, y, strict=True))]
        table.write_text("".join(",".join(line) + "\n" for line in lines))
        facts = zip(np.where(truth, "pos", "neg"), X.rows(), strict=True)
        program.write_text("".join(f"e({Term(sign, row)}).\n" for sign, row in facts))
        for feature, *ways in features(X, y, table, program):
            yield [feature, f"{rows:,}", *(f"{best_time(way, 1):.3f} s" for way in ways)]


def features(X: Table, y: np.ndarray, table: Path, program: Path) -> list[tuple]:
    def run(*arguments: object, typed: str) -> None:
        command = [sys.executable, "-m", "pylearn", *map(str, arguments)]
        subprocess.run(command, input=typed, capture_output=True, text=True, check=True)

    def repl(goal: str) -> None:
        run("repl", program, typed=f"\\+ \\+ (findall(E, e(E), Es), {goal}).\n")

    pool = "findall(R, (member(E, Es), arg(1, E, R)), Rs), Es = [E1|_], version_space([E1], S)"
    return [
        (
            "version space",
            lambda: VersionSpace().fit(X, y).to_text(),
            lambda: run_pylearn("learn", "version-space", table),
            lambda: repl("version_space(Es, S), version_space_general(S, _)"),
        ),
        (
            "suggest",
            lambda: VersionSpace().fit(X[:1], y[:1]).suggest(X),
            lambda: run("teach", table, typed="n\nq\n"),
            lambda: repl(f"{pool}, version_space_suggest(S, Rs, _)"),
        ),
        (
            "current best",
            lambda: CurrentBest().fit(X, y),
            lambda: run_pylearn("learn", "current-best", table),
            lambda: repl("current_best_revise(Es, [], _, _)"),
        ),
    ]


def main() -> None:
    for learner in (VersionSpace, CurrentBest):  # load the Prolog modules
        learner().fit([["a"], ["b"]], [1, 0]).to_text()
    if "--interfaces" in sys.argv:
        with tempfile.TemporaryDirectory() as folder:
            name = f"concepts-{os.environ.get('PYLEARN_BRIDGE', 'janus')}"
            report(name, ["Feature", "Rows", "API", "CLI", "REPL"], interfaces(Path(folder)))
        return
    rows = [exponential(), *(in_new_process(growth, kind) for kind in ("words", "numbers"))]
    report("version-space", ["Task", "Time", "Against a tenth of the rows", "Peak memory"], rows)
    header = ["Attributes", "`suggest`", "Random order", "Random open rows"]
    report("suggest", header, suggestions())
    header = ["Data, class", "Rows", "Time", "Disjuncts", "Conditions", "Held-out accuracy"]
    report("current-best", header, current_best())
    if find_spec("aima"):
        report("concepts-aima", ["Task", "pylearn", "aima-python", "Ratio"], against_aima())


if __name__ == "__main__":
    main()
