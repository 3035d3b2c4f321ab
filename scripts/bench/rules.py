"""The rule learner against Aleph and Popper, without a bias, at scale, and on generated tasks.

--aleph FILE      Aleph 5's source, to run it side by side
--popper COMMAND  the command that runs Popper, likewise (its noisy tasks take 90 s more)
--full            also the generated tasks
--interfaces      only the times through the API, the CLI and the REPL
"""

from __future__ import annotations

import argparse
import csv
import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from harness import ROOT, best_time, data_dir, report, run_pylearn
from rules_peers import Run, accuracy, run, run_aleph, run_popper
from rules_tasks import write_trains

from pylearn import RuleLearner, read_task
from pylearn.engine.installation import find_prolog


def learn(task: Path, repeats: int = 2) -> Run:
    """The quickest run of the whole command. What it prints is a program."""
    runs = [run([sys.executable, "-m", "pylearn", "learn", "rules", task]) for _ in range(repeats)]
    best = min(runs, key=lambda done: done.seconds)
    return best._replace(output=best.output[best.output.index("%") :])  # notes come first


def against_peers(aleph: str | None, popper: str | None) -> None:
    rows, ratios = [], []
    tasks = data_dir() / "relational"
    for record in csv.DictReader((tasks / "peers.csv").read_text().splitlines()):
        task, peer = tasks / record["task"], record["fastest_peer_at_that_accuracy"]
        installed, runner = (aleph, run_aleph) if "Aleph" in peer else (popper, run_popper)
        seconds, score = float(record["cpu_seconds"]), float(record["best_test_accuracy"])
        if installed:
            theirs = runner(installed, task, record["settings"])
            seconds, score = theirs.seconds, accuracy(theirs.output, task)
        ours = learn(task)
        ratios.append(seconds / ours.seconds)
        origin = f"{peer}, {'run here' if installed else 'recorded elsewhere'}"
        scores = f"{accuracy(ours.output, task):.3f}", f"{score:.3f}"
        times = f"{ours.seconds:.2f}", f"{seconds:.2f}", f"{ratios[-1]:.1f}×"
        rows.append([task.name, origin, *scores, *times])
    rows.append(["geometric mean", *[""] * 5, f"{statistics.geometric_mean(ratios):.1f}×"])
    header = ["Task", "Peer", "Accuracy", "Peer's", "CPU s", "Peer's CPU s", "Speed-up"]
    report("rules-peers", header, rows)


def without_bias(folder: Path) -> None:
    rows = []
    for name in ("trains1", "zendo1", "bongard", "kinship-ancestor"):
        ignored = shutil.ignore_patterns("bias.pl")
        task = shutil.copytree(data_dir() / "relational" / name, folder / name, ignore=ignored)
        ours = learn(task, repeats=1)
        rows.append([name, f"{accuracy(ours.output, task):.3f}", f"{ours.seconds:.2f}"])
    report("rules-no-bias", ["Task without bias.pl", "Accuracy", "CPU s"], rows)


def at_scale(folder: Path) -> None:
    runs = {n: learn(write_trains(folder / str(n), 100, n), repeats=1) for n in (1000, 10_000)}
    rows = [
        [
            f"{n:,}",
            f"{r.seconds:.2f}",
            f"{r.seconds / runs[1000].seconds:.1f}×",
            f"{r.megabytes:.0f}",
        ]
        for n, r in runs.items()
    ]
    report("rules-scale", ["Trains", "CPU s", "Against 1,000", "Peak MB"], rows)


def generated(folder: Path) -> None:
    rows = []
    for count, noise in ((100, 0), (300, 0), (300, 0.1), (1000, 0.2)):
        tasks = [
            write_trains(folder / f"{count}-{noise}-{seed}", seed, count, 1 + seed % 3, noise, 1000)
            for seed in range(200, 209)
        ]
        runs = [learn(task, repeats=1) for task in tasks]
        scores = [accuracy(done.output, task) for done, task in zip(runs, tasks, strict=True)]
        seconds = statistics.median(done.seconds for done in runs)
        summary = f"{statistics.mean(scores):.3f}", f"{min(scores):.3f}", f"{seconds:.2f}"
        rows.append([f"{count:,}", f"{noise:.0%}", *summary])
    header = ["Trains", "Flipped labels", "Mean accuracy", "Worst", "Median CPU s"]
    report("rules-generated", header, rows)


def interfaces(folder: Path) -> None:
    rows = []
    for name, task in (
        ("tiny", ROOT / "kb" / "family"),
        ("2,000 trains", write_trains(folder, 300, 2000)),
    ):
        rows += [[name, *row] for row in interface_times(task, folder / "model.json")]
    bridge = os.environ.get("PYLEARN_BRIDGE", "janus")
    report(f"rules-{bridge}", ["Input", "Feature", "API s", "CLI s", "REPL s"], rows)


def interface_times(task: Path, saved: Path) -> list[list[str]]:
    """The API's times leave out reading. The others are whole commands."""
    X, y = read_task(task)
    model = RuleLearner().fit(X, y)
    model.save(saved)
    clauses = ", ".join(str(rule.term) for rule in model.rules_)
    goal = f"theory_errors([{clauses}], '{task / 'exs.pl'}', _, _)"
    files = ROOT / "prolog" / "pylearn.pl", task / "bk.pl"
    features = {
        "learn": (lambda: RuleLearner().fit(X, y), lambda: run_pylearn("learn", "rules", task)),
        "check": (
            lambda: model.check(X, y),
            lambda: run_pylearn("check", saved, task),
            lambda: run([find_prolog().executable, "-q", "-g", goal, "-t", "halt", *files]),
        ),
        "explain": (
            lambda: model.explain(X),
            lambda: run_pylearn("predict", saved, task, "--explain"),
        ),
    }
    return [
        [feature, *(f"{best_time(work, 1):.3f}" for work in works), "–"][:4]
        for feature, works in features.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    for option in ("--aleph", "--popper"):
        parser.add_argument(option)
    for flag in ("--full", "--interfaces", "--record"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # An installed package has its bytecode compiled, whatever the checkout's settings are.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "bytecode"))
        learn(ROOT / "kb" / "family", repeats=1)
        if options.interfaces:
            return interfaces(Path(folder))
        against_peers(options.aleph, options.popper)
        without_bias(Path(folder))
        at_scale(Path(folder))
        return generated(Path(folder)) if options.full else None


if __name__ == "__main__":
    main()
