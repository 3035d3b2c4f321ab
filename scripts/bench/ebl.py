"""Speed-up learning and proof recording against plain SWI-Prolog; see docs/ebl.md."""

from __future__ import annotations

import math
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import geometric_mean

from ebl_goals import THEORIES
from harness import ROOT, best_time, report, run_pylearn

from pylearn import ExplanationLearner, KnowledgeBase
from pylearn.ebl import speed_up
from pylearn.engine.installation import find_prolog

SAMPLES = ROOT / "kb" / "speedup"
BENCH = Path(__file__).with_suffix(".pl")
LONG_PROOF = 50_000  # numbers to add up, at two steps each


def swipl(goal: str, *files: Path) -> list[list[str]]:
    command = [find_prolog().executable, "-q", "-g", goal, "-t", "halt", *map(str, files)]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [line.split() for line in output.splitlines()]


def write_goals(path: Path, goals: list[str]) -> Path:
    path.write_text("".join(f"{goal}.\n" for goal in goals))
    return path


def speedups(folder: Path) -> Iterator[list[object]]:
    for name, draw in THEORIES.items():
        stem = name.partition(",")[0]
        random, theory, fast = Random(1), SAMPLES / f"{stem}.pl", folder / "fast.pl"
        count = {"delivery": 200, "policy": 100}.get(stem, 400)
        samples = [draw(random) for _ in range(count)]
        drawn = (draw(random) for _ in range(150 if name == "delivery" else 3000))
        unseen = write_goals(folder / "unseen.pl", [goal for goal in drawn if goal not in samples])
        program = speed_up(theory, samples)
        program.save(fast)
        [figures] = swipl(f"speedup('{unseen}')", theory, fast, BENCH)
        before, after = map(float, figures)
        [utility] = program.utilities
        yield [
            name,
            count,
            f"{utility.rules_kept} of {utility.rules_learned}",
            utility.fallback,
            f"{program.hit_rate:.0%}",
            f"{program.learning_seconds:.1f} s",
            f"{before * 1e6:,.1f} µs",
            f"{after * 1e6:,.1f} µs",
            f"{before / after:.2f}×",
        ]


def recording() -> Iterator[list[object]]:
    ratios = []
    for name, native, recorded in swipl("recording", SAMPLES / "delivery.pl", BENCH):
        ratios.append(float(recorded) / float(native))
        times = (f"{float(seconds) * 1000:.1f} ms" for seconds in (native, recorded))
        yield [name.replace("_", " "), *times, f"{ratios[-1]:.1f}×"]
    yield ["geometric mean", "", "", f"{geometric_mean(ratios):.1f}×"]


def long_theory(folder: Path) -> Path:
    path = folder / "long.pl"
    path.write_text(
        "sum_to(N, Sum) :- numlist(1, N, Numbers), total(Numbers, Sum).\n"
        "total([], 0).\n"
        "total([X|Xs], Sum) :- total(Xs, Rest), Sum is Rest + X.\n"
        "count(0).\n"
        "count(N) :- N > 0, Less is N - 1, count(Less).\n"
    )
    return path


def long_proof(folder: Path) -> list[list[object]]:
    arguments = "why", long_theory(folder), f"sum_to({LONG_PROOF}, Sum)", "--json"
    seconds = best_time(lambda: run_pylearn(*arguments), repeats=1)
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    return [[f"{2 * LONG_PROOF + 3:,}", f"{seconds:.1f} s", f"{megabytes:.0f} MB"]]


def run_repl(theory: Path, goal: str) -> None:
    command = [sys.executable, "-m", "pylearn", "repl", str(theory)]
    subprocess.run(command, input=f"once({goal}).\n", capture_output=True, text=True, check=True)


def interfaces(folder: Path) -> Iterator[list[object]]:
    stacking, long = ROOT / "kb" / "stacking.pl", long_theory(folder)
    cases = [
        ("why", "10 steps", stacking, "safe_to_stack(a, b)"),
        ("why", "30,000 steps", long, "count(10000)"),
        ("ebl", "10 steps", stacking, "safe_to_stack(a, b)"),
        ("ebl", "3,000 steps", long, "count(1000)"),
    ]
    for feature, size, theory, goal in cases:

        def api(feature: str = feature, theory: Path = theory, goal: str = goal) -> object:
            with KnowledgeBase(theory, timeout=math.inf) as kb:
                return kb.why(goal) if feature == "why" else ExplanationLearner(kb).fit(goal)

        ways = [
            api,
            lambda: run_pylearn(feature, theory, goal),  # noqa: B023
            lambda: run_repl(theory, f"{feature}({goal})"),  # noqa: B023
        ]
        yield [feature, size, *(f"{best_time(way, 2):.3f}" for way in ways)]
    for count in (20, 400):
        theory, random = SAMPLES / "equations.pl", Random(2)
        samples = [THEORIES["equations"](random) for _ in range(count)]
        goals = write_goals(folder / "goals.pl", samples)
        ways = [
            lambda: speed_up(theory, goals),  # noqa: B023
            lambda: run_pylearn("speedup", theory, goals, "-o", folder / "fast.pl"),  # noqa: B023
        ]
        yield ["speedup", f"{count} goals", *(f"{best_time(way, 1):.3f}" for way in ways), "–"]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "--interfaces" in sys.argv:
            header = ["Feature", "Input", "API (s)", "CLI (s)", "REPL (s)"]
            report(f"ebl-{os.environ.get('PYLEARN_BRIDGE', 'janus')}", header, interfaces(folder))
            return
        report("long-proof", ["Steps", "Time", "Peak memory"], long_proof(folder))
        report("recording", ["Program", "Native", "With proof", "Ratio"], recording())
        header = ["Theory", "Samples", "Rules kept", "Fallback", "Hit rate", "Learning"]
        report("speedup", [*header, "Theory", "`learned_once`", "Speed-up"], speedups(folder))


if __name__ == "__main__":
    main()
