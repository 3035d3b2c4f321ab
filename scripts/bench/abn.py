"""Algebraic Bayesian networks against one cold `linprog` call for each bound, and abslib.

PYLEARN_ABSLIB_PYTHON names a Python that has abslib installed. Without it that column is empty.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial, reduce
from pathlib import Path
from typing import NamedTuple

import numpy as np
from harness import ROOT, best_time, peak_megabytes, report, run_pylearn
from scipy import sparse
from scipy.optimize import linprog

from pylearn import AlgebraicNetwork
from pylearn.abn import Observations
from pylearn.engine.installation import find_prolog

FULL = "--full" in sys.argv
SAMPLED_BOUNDS, SAMPLE_SECONDS = 16, 0.5  # the least that linprog is timed on
ABSLIB_ATOMS = 8 if FULL else 6
ABSLIB = """
import json, sys, time
from abslib.kp import ConjunctKnowledgePatternItem, KnowledgePatternManager
from cvxopt import solvers
solvers.options["show_progress"] = False
pattern = ConjunctKnowledgePatternItem(json.load(sys.stdin))
start = time.perf_counter()
KnowledgePatternManager.checkConsistency(pattern)
print(time.perf_counter() - start)
"""

Conjunct = tuple[int, ...]
Formulation = tuple[sparse.csr_array, dict[str, object]]  # objectives, and linprog's constraints


class Instance(NamedTuple):
    patterns: list[Conjunct]
    bounds: dict[Conjunct, tuple[float, float]]

    def text(self) -> str:
        return "".join(
            f"prob({name(c)}, {low}, {high}).\n" for c, (low, high) in self.bounds.items()
        )


def name(conjunct: Conjunct) -> str:
    return " and ".join(f"x{atom}" for atom in conjunct)


def ideal(atoms: Conjunct) -> list[Conjunct]:
    indices = range(2 ** len(atoms))
    return [tuple(a for bit, a in enumerate(atoms) if index >> bit & 1) for index in indices]


def power(matrix: list[list[int]], atoms: int) -> sparse.csr_array:
    return reduce(partial(sparse.kron, format="csr"), [sparse.csr_array(matrix)] * atoms)


def instance(count: int, width: int, seed: int = 0) -> Instance:
    """A random tree of patterns, with each conjunct's true probability widened by up to 0.15.

    A pattern shares one atom or more with its parent.
    """
    rng = np.random.default_rng(seed)
    patterns, quanta, atoms = [tuple(range(width))], [rng.dirichlet(np.ones(2**width))], width
    while len(patterns) < count:
        parent = rng.integers(len(patterns))
        bits = np.sort(rng.choice(width, rng.integers(1, width), replace=False))
        cells = sum((np.arange(2**width) >> bit & 1) << place for place, bit in enumerate(bits))
        shared, new = np.bincount(cells, quanta[parent]), width - len(bits)
        quanta.append((rng.dirichlet(np.ones(2**new), len(shared)).T * shared).ravel())
        patterns.append((*(patterns[parent][bit] for bit in bits), *range(atoms, atoms + new)))
        atoms += new
    bounds, to_conjuncts = {}, power([[1, 1], [0, 1]], width)
    for pattern, weights in zip(patterns, quanta, strict=True):
        for conjunct, p in list(zip(ideal(pattern), to_conjuncts @ weights, strict=True))[1:]:
            low, high = p - 0.15 * rng.random(), p + 0.15 * rng.random()
            bounds[conjunct] = max(0, np.floor(low * 1e4) / 1e4), min(1, np.ceil(high * 1e4) / 1e4)
    return Instance(patterns, bounds)


def over_conjuncts(case: Instance) -> Formulation:
    """The textbook program: a bounded variable for each conjunct, and `I c >= 0`."""
    column = {conjunct: number for number, conjunct in enumerate([(), *case.bounds])}
    variables = sparse.eye_array(len(column), format="csr")
    picked = [column[conjunct] for pattern in case.patterns for conjunct in ideal(pattern)]
    rows = -blocks(case, [[1, -1], [0, 1]]) @ variables[picked]
    box = np.array([(1, 1), *case.bounds.values()])
    return variables[1:], {"A_ub": rows, "b_ub": np.zeros(len(picked)), "bounds": box}


def over_quanta(case: Instance) -> Formulation:
    """A variable for each quantum, and a pair of rows for each conjunct."""
    sums = blocks(case, [[1, 1], [0, 1]])
    listed = [conjunct for pattern in case.patterns for conjunct in ideal(pattern)]
    first: dict[Conjunct, int] = {}
    firsts = np.array([first.setdefault(conjunct, row) for row, conjunct in enumerate(listed)])
    again = np.flatnonzero(firsts != np.arange(len(listed)))
    stated = sums[[first[conjunct] for conjunct in case.bounds]]
    low, high = np.array(list(case.bounds.values())).T
    return stated, {
        "A_ub": sparse.vstack([stated, -stated]),
        "b_ub": np.concatenate([high, -low]),
        "A_eq": sparse.vstack([sums[[0]], sums[again] - sums[firsts[again]]]),
        "b_eq": np.concatenate([[1], np.zeros(len(again))]),
    }


def blocks(case: Instance, kernel: list[list[int]]) -> sparse.csr_array:
    block = power(kernel, len(case.patterns[0]))
    return sparse.block_diag([block] * len(case.patterns), format="csr")


def cold_linprog(formulation: Formulation, expected: np.ndarray) -> float:
    """Seconds for all the bounds, from a sample whose answers must be the `expected` ones."""
    objectives, constraints = formulation
    times: list[float] = []
    for goal in np.random.default_rng(0).permutation(expected.size):
        costs = (-1) ** goal * objectives[[goal // 2]].toarray()[0]
        start = time.perf_counter()
        result = linprog(costs, **constraints)
        times.append(time.perf_counter() - start)
        assert abs(abs(result.fun) - expected.flat[goal]) < 1e-6
        if len(times) >= SAMPLED_BOUNDS and sum(times) > SAMPLE_SECONDS:
            break
    return float(np.mean(times)) * expected.size


def abslib(case: Instance) -> float | None:
    python = os.environ.get("PYLEARN_ABSLIB_PYTHON")
    if not python or len(case.patterns) > 1 or len(case.patterns[0]) > ABSLIB_ATOMS:
        return None
    bounds = json.dumps([(1, 1), *case.bounds.values()])
    done = subprocess.run([python, "-c", ABSLIB], input=bounds, capture_output=True, text=True)
    done.check_returncode()
    return float(done.stdout.split()[-1])


def reconciling(count: int, width: int) -> list[str]:
    case = instance(count, width)
    repeats = 15 if len(case.bounds) < 100 else 3 if len(case.bounds) < 600 else 1
    fresh = [AlgebraicNetwork(case.text(), timeout=np.inf) for _ in range(repeats)]
    verdicts = []  # the networks stay open, so that closing one is not timed
    ours = best_time(lambda: verdicts.append(fresh[len(verdicts)].check()), repeats)
    found = np.array([verdicts[0].bounds[name(conjunct)] for conjunct in case.bounds])
    textbook, other = (cold_linprog(form(case), found) for form in (over_conjuncts, over_quanta))
    peer = abslib(case)
    return [
        f"{count:,} × {width}",
        f"{(found != list(case.bounds.values())).sum():,} of {found.size:,}",
        duration(ours),
        *(f"{duration(t)} ({t / ours:.0f}×)" if t else "" for t in (textbook, other, peer)),
    ]


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:,.1f} s"


def write_rows(path: Path, rows: int, columns: int) -> Path:
    """Each column copies the one before it 80% of the time, and a tenth of the cells are gaps."""
    rng = np.random.default_rng(0)
    cells = np.full((rows, 2 * columns), ord(","), np.uint8)
    truth = rng.random(rows) < 0.5
    for column in range(columns):
        truth ^= rng.random(rows) < 0.2
        cells[:, 2 * column] = np.where(rng.random(rows) < 0.1, ord("*"), ord("0") + truth)
    cells[:, -1] = ord("\n")
    path.write_bytes(",".join(f"x{n}" for n in range(columns)).encode() + b"\n" + cells.tobytes())
    return path


def scale(folder: Path) -> Iterator[list[str]]:
    case, path = instance(1000, 3), folder / "tree.pl"
    path.write_text(case.text())
    far = f"x0 and x{case.patterns[-1][-1]}"
    for what, query in ("within a pattern", ["x0 implies x1"]), ("across patterns", [far]):
        yield timings(
            f"Load 1,000 patterns and query {what}",
            lambda query=query: AlgebraicNetwork.load(path).probability(*query),
            ["query", path, *query],
        )
    yield timings(
        "The same, given evidence",
        lambda: AlgebraicNetwork.load(path).probability(far, "x1"),
        ["query", path, far, "--given", "x1"],
    )
    yield ["Peak memory so far, SciPy included", f"{peak_megabytes():.0f} MB", ""]
    for columns in 8, 20:
        table = write_rows(folder / "rows.csv", 1_000_000, columns)
        yield timings(
            f"Learn from a CSV file of 1,000,000 × {columns}",
            partial(AlgebraicNetwork.learn, table),
            ["learn", table],
        )


def timings(what: str, call: Callable[[], object], command: list[object]) -> list[str]:
    whole = partial(run_pylearn, "abn", *command)
    return [what, duration(best_time(call, 2)), duration(best_time(whole, 2))]


def repl(goal: str) -> str:
    library = ROOT / "prolog" / "pylearn.pl"
    command = [find_prolog().executable, "-g", goal, "-t", "halt", library]
    return duration(best_time(partial(subprocess.run, command, check=True), 2))


def interfaces(folder: Path) -> Iterator[list[str]]:
    tiny, large = ROOT / "kb" / "access.pl", folder / "large.pl"
    large.write_text(instance(150, 4, seed=1).text())
    for size, path in ("2 atoms", tiny), ("150 × 4 atoms", large):
        load = partial(AlgebraicNetwork.load, path)
        check = timings(f"check, {size}", lambda load=load: load().check(), ["check", path])
        query = timings(
            f"query, {size}",
            lambda load=load: load().probability("x1", "x0"),
            ["query", path, "x1", "--given", "x0"],
        )
        goals = (
            f"network_consistent('{path}')",
            f"network_probability('{path}', 'x1 given x0', _, _)",
        )
        for row, goal in zip((check, query), goals, strict=True):
            yield [*row, repl(goal) if path is tiny else ""]
    rows = write_rows(folder / "rows.csv", 200_000, 30)
    for size, path in ("5 × 2", ROOT / "kb" / "access.csv"), ("200,000 × 30", rows):
        yield [
            *timings(f"learn, {size}", partial(AlgebraicNetwork.learn, path), ["learn", path]),
            "",
        ]
        ask = timings(
            f"query a table, {size}",
            lambda path=path: Observations(path).probability("x1", "x0"),
            ["query", path, "x1", "--given", "x0"],
        )
        yield [*ask, ""]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "--interfaces" in sys.argv:
            title = f"abn-{os.environ.get('PYLEARN_BRIDGE', 'janus')}"
            report(title, ["Task", "API", "CLI", "REPL"], list(interfaces(folder)))
            return
        report("abn-scale", ["Task", "API", "Whole command"], list(scale(folder)))
    shapes = [(1, width) for width in range(4, 11)] + [(100, 3), (1000, 3), (100, 4)]
    shapes += [(1000, 4)] * FULL
    header = ["Patterns × atoms", "Bounds that tighten", "pylearn", "linprog", "over quanta"]
    report("abn-reconcile", [*header, "abslib"], [reconciling(*shape) for shape in shapes])


if __name__ == "__main__":
    main()
