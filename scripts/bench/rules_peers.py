"""Running Aleph and Popper, if they are installed, on a task in Popper's layout."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pylearn import KnowledgeBase, Term, read_task
from pylearn.engine.installation import find_prolog
from pylearn.rules.language import infer_language
from pylearn.rules.prolog import Prolog
from pylearn.rules.survey import survey_task


class Run(NamedTuple):
    output: str
    seconds: float  # of CPU
    megabytes: float


def run(command: Sequence[object]) -> Run:
    """Run a whole command, and measure it."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": subprocess.STDOUT}
        process = subprocess.Popen(list(map(str, command)), **streams)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        if process.returncode:
            raise RuntimeError(f"{command} failed:\n{output.read()[-2000:]}")
        return Run(output.read(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def accuracy(program: str, task: Path) -> float:
    """The share of test.pl that a program gets right, beside the task's background."""
    X, y = read_task(task / "test.pl")
    text = ":- style_check(-singleton).\n" + (program or f":- dynamic {X.target}.")
    with KnowledgeBase(task / "bk.pl", text=text) as kb:
        proved = [kb.holds(atom) for atom in X.ids]
    return sum(a == (label == "pos") for a, label in zip(proved, y, strict=True)) / len(y)


def run_aleph(source: str, task: Path, settings: str) -> Run:
    """Give Aleph the declared predicates, with the directions that pylearn itself follows."""
    X, y = read_task(task)
    language = infer_language(survey_task(X, Prolog(X.background.kb, 10**6)), X.bias)
    lines = [":- style_check(-discontiguous).", ":- set(verbosity, 0)."]
    lines += [f":- set({setting.replace('=', ', ')})." for setting in settings.split()]
    plain = [mode for mode in language.modes if mode.cost == 1]
    generators = {mode.template.predicate for mode in plain if any(mode.outputs)}
    for mode in (language.head.mode, *plain):
        template = mode.template
        literal = template.fill(Term(str(place.role), place.type) for place in template.places)
        if mode is language.head.mode:
            lines.append(f":- modeh(1, {literal}).")
        elif any(mode.outputs) or template.predicate not in generators:
            lines.append(
                f":- modeb(*, {literal}), determination({X.target}, {template.predicate})."
            )
    with tempfile.TemporaryDirectory() as folder:
        stem = Path(folder, "task")
        stem.with_suffix(".b").write_text("\n".join([*lines, (task / "bk.pl").read_text()]))
        for suffix, wanted in ((".f", "pos"), (".n", "neg")):
            atoms = [atom for atom, label in zip(X.ids, y, strict=True) if label == wanted]
            stem.with_suffix(suffix).write_text("".join(f"{atom}.\n" for atom in atoms))
        goal = f"read_all('{stem}'), induce, write_rules('{stem}.rules')"
        done = run([find_prolog().executable, "-q", "-g", goal, "-t", "halt", source])
        return done._replace(output=stem.with_suffix(".rules").read_text())


def run_popper(command: str, task: Path, settings: str) -> Run:
    options = ["--noisy", "--timeout", "40"] if "--noisy" in settings else []
    done = run([*shlex.split(command), task, *options])
    solution = done.output.rpartition("SOLUTION")[2]
    return done._replace(output="\n".join(re.findall(r"\w+\(.*:-.*", solution)))
