"""The engine against pyswip's own calls: start-up, bulk facts, bulk answers and memory."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import ROOT, best_time, report, run_pylearn

from pylearn import KnowledgeBase
from pylearn.engine.installation import dotted
from pylearn.engine.runtime import runtime

ROWS = [(number, f"name{number % 5000}", number / 8) for number in range(100_000)]

# pyswip runs in its own process, on the same SWI-Prolog.
PEER = """
import json, sys, time
from pyswip import Prolog
rows = json.load(sys.stdin)
loads, reads = [], []
for name in "abc":
    start = time.perf_counter()
    for number, word, share in rows:
        Prolog.assertz(f"{name}({number},{word},{share})")
    middle = time.perf_counter()
    assert len(list(Prolog.query(f"{name}(N, W, S)"))) == len(rows)
    loads.append(middle - start)
    reads.append(time.perf_counter() - middle)
print(json.dumps([min(loads), min(reads)]))
"""


def peer_times() -> list[float]:
    prolog = runtime().bridge.prolog
    environment = os.environ | {"LIBSWIPL_PATH": prolog.library, "SWI_HOME_DIR": prolog.home}
    command = [sys.executable, "-c", PEER]
    return json.loads(
        subprocess.check_output(command, input=json.dumps(ROWS), env=environment, text=True)
    )


def own_times() -> list[float]:
    names = iter("abc")
    with KnowledgeBase() as kb:
        return [
            best_time(lambda: kb.add_rows(next(names), ROWS)),
            best_time(lambda: list(kb.query("a(N, W, S)"))),
        ]


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def memory_growth() -> str:
    """What 1,000 knowledge bases of 1,000 facts leave behind, once the allocator has warmed up."""
    text = "".join(f"edge({number}, {number + 1}).\n" for number in range(1000))
    sizes = []
    for count in (200, 1000):
        for _ in range(count):
            with KnowledgeBase(text=text + "linked(X) :- edge(X, _).") as kb:
                kb.holds("linked(7)")
        sizes.append(resident_megabytes())
    return f"{sizes[0]:.0f} MB to {sizes[1]:.0f} MB"


def targets(name: str) -> None:
    memory = memory_growth()
    query = ("query", ROOT / "kb" / "stacking.pl", "weight(a, W)")
    rows = [
        ["`pylearn --help`", f"{best_time(lambda: run_pylearn('--help'), 5):.3f} s", "", ""],
        ["`pylearn query`", f"{best_time(lambda: run_pylearn(*query), 5):.3f} s", "", ""],
    ]
    tasks = ("Load 100,000 facts", "Read 100,000 answers")
    for task, own, peer in zip(tasks, own_times(), peer_times(), strict=True):
        rows.append([task, f"{own:.3f} s", f"{peer:.3f} s", f"{peer / own:.1f}×"])
    rows.append(["Open and close 1,000 knowledge bases", memory, "", ""])
    bridge = runtime().bridge
    title = f"{bridge.name}, SWI-Prolog {dotted(bridge.prolog.version)}"
    report(name, [title, "pylearn", "pyswip alone", "Ratio"], rows)


def interfaces(name: str) -> None:
    rows = []
    for count in (10, 200_000):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "stock.pl")
            facts = "".join(f"stock(item{n}, {n % 97}).\n" for n in range(count))
            path.write_text(facts + "low(X) :- stock(X, N), N < 10.\n")
            start = time.perf_counter()
            with KnowledgeBase(path) as kb:
                list(kb.query("low(X)"))
            api = time.perf_counter() - start
            cli = best_time(lambda path=path: run_pylearn("query", path, "low(X)"), 2)
            start = time.perf_counter()
            command = [sys.executable, "-m", "pylearn", "repl", str(path)]
            goal = b"forall(low(X), writeln(X)).\n"
            subprocess.run(command, input=goal, capture_output=True, check=True)
            repl = time.perf_counter() - start
        rows.append([f"Load and query, {count:,} facts", *(f"{t:.3f} s" for t in (api, cli, repl))])
    report(name, ["Feature and input", "API", "CLI", "REPL"], rows)


if __name__ == "__main__":
    if "--interfaces" in sys.argv:
        interfaces(f"engine-{runtime().bridge.name}")
    else:
        targets(f"engine-targets-{runtime().bridge.name}")
