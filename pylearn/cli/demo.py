from __future__ import annotations

import contextlib
import shlex
import shutil
import tempfile

import click

from pylearn.cli.output import emit
from pylearn.files import KB_DIR

# Each demo is a story and the commands that tell it. They run as printed, on a copy of kb/.
DEMOS = {
    "id3": (
        "ID3: when does one go to the soup house? The tree becomes rules, and Prolog checks them.",
        "learn id3 kb/soparia.csv --trace -o soparia.json",
        "show soparia.json --format rules",
        "check soparia.json kb/soparia.csv",
    ),
    "tree": (
        "A pruned tree on a table with numbers and noise.",
        "learn tree kb/experiments/loans.csv",
    ),
    "version-space": (
        "A version space closes in on the cause of an allergy.",
        "learn version-space kb/allergy.csv --trace",
    ),
    "current-best": (
        "One hypothesis about waiting for a table, revised at each mistake.",
        "learn current-best kb/restaurant.csv --trace",
    ),
    "arches": (
        "ARCHES learns the arch from two examples and two near misses.",
        "learn arches kb/arch.pl --trace -o arch.json",
        "predict arch.json kb/arch_new.pl --explain",
    ),
    "rules": (
        "First-order rules from facts about a family.",
        "learn rules kb/family",
    ),
    "why": (
        "Prolog answers a goal, and shows its proof.",
        "query kb/stacking.pl 'weight(X, W)'",
        "why kb/stacking.pl 'safe_to_stack(a, b)'",
    ),
    "ebl": (
        "Explanation-based learning turns one proof into a general rule.",
        "ebl kb/stacking.pl 'safe_to_stack(a, b)'",
        "ebl kb/driving.pl '前进可能(carA)'",
    ),
    "abn": (
        "An algebraic Bayesian network bounds probabilities from a table with gaps.",
        "abn learn kb/access.csv -o access.pl",
        "abn check access.pl",
        "abn query access.pl 'x0 implies x1'",
        "abn query access.pl x1 --given x0",
    ),
}


@click.command("demo")
@click.argument("name", type=click.Choice(list(DEMOS)), metavar="[NAME]", required=False)
@click.pass_context
def command(context: click.Context, name: str | None) -> None:
    """Run the worked examples, or only the one called NAME. They leave no file behind.

    NAME is id3, tree, version-space, current-best, arches, rules, why, ebl or abn.
    """
    pylearn = context.find_root().command
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(KB_DIR, "kb", copy_function=shutil.copyfile)
        for story, *lines in [DEMOS[name]] if name else DEMOS.values():
            emit(f"# {story}\n\n")
            for line in lines:
                emit(f"$ pylearn {line}")
                pylearn.main(shlex.split(line), "pylearn", standalone_mode=False)
                emit("\n")
