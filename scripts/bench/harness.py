"""What the benchmarks share: timing, and recording their tables under docs/."""

from __future__ import annotations

import os
import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# An installed package is byte-compiled, so the commands that are timed should be too.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def data_dir() -> Path:
    if not os.environ.get("PYLEARN_DATA"):
        sys.exit("This benchmark needs the public data sets: set PYLEARN_DATA to their folder.")
    return Path(os.environ["PYLEARN_DATA"])


def best_time(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest wall-clock time of `repeats` runs, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def run_pylearn(*arguments: object) -> str:
    """Run the whole command in a new process, and return what it prints."""
    command = [sys.executable, "-m", "pylearn", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def peak_megabytes() -> float:
    """The most memory that this process has held."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def report(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table. With `--record`, also put it between its markers in the docs."""
    lines = [header, ["---"] * len(header), *rows]
    table = "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
    print(f"{name}\n{table}", flush=True)
    if "--record" in sys.argv:
        opening, closing = f"<!-- {name} -->\n", f"<!-- /{name} -->"
        pattern = re.compile(f"{re.escape(opening)}.*?{re.escape(closing)}", re.DOTALL)
        for page in sorted((ROOT / "docs").rglob("*.md")):
            text, found = pattern.subn(lambda _: opening + table + closing, page.read_text("utf-8"))
            if found:
                page.write_text(text, "utf-8")
                return
        sys.exit(f"No page under docs/ has the markers {opening.strip()} and {closing}.")
