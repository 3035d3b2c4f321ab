"""Finding the SWI-Prolog to use."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pylearn.engine.hooks import when_missing
from pylearn.errors import SetupError
from pylearn.files import cache_dir

OLDEST = (9, 0, 4)


class Installation(NamedTuple):
    executable: str
    version: tuple[int, int, int]
    home: str
    library: str  # libswipl, which the bridges load


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def download_folder() -> Path:
    return cache_dir() / "swi-prolog"


def download_marker() -> Path:
    """A file that exists only once the download is complete."""
    return download_folder() / "complete"


_inspected: dict[str, Installation] = {}


def inspect(executable: str) -> Installation | None:
    """Ask a `swipl` about itself. None means that it is missing, too old or not embeddable."""
    if executable not in _inspected:
        environment = {name: value for name, value in os.environ.items() if name != "SWI_HOME_DIR"}
        command = [executable, "--dump-runtime-variables"]
        try:
            done = subprocess.run(command, env=environment, capture_output=True, timeout=30)
        except (OSError, subprocess.TimeoutExpired):
            return None
        facts = dict(re.findall(r'(\w+)="(.*)";', os.fsdecode(done.stdout)))
        number = int(facts.get("PLVERSION", 0))
        version = (number // 10_000, number // 100 % 100, number % 100)
        if version < OLDEST or not Path(facts.get("PLLIBSWIPL", "")).is_file():
            return None
        library = os.path.realpath(facts["PLLIBSWIPL"])
        _inspected[executable] = Installation(executable, version, facts["PLBASE"], library)
    return _inspected[executable]


def installations() -> Iterator[Installation]:
    """The usable installations, best first. `PYLEARN_SWIPL` names the only one to consider."""
    if chosen := os.environ.get("PYLEARN_SWIPL"):
        if not (found := inspect(shutil.which(chosen) or chosen)):
            raise SetupError(
                f"PYLEARN_SWIPL is {chosen!r}, which is not SWI-Prolog {dotted(OLDEST)} or later "
                "with its shared library. Correct it or unset it."
            )
        yield found
        return
    if (on_path := shutil.which("swipl")) and (found := inspect(on_path)):
        yield found
    if download_marker().exists() and (found := inspect(str(download_folder() / "bin" / "swipl"))):
        yield found


def find_prolog() -> Installation:
    if found := next(installations(), None):
        return found
    if fetch := when_missing.get():
        return fetch()
    raise SetupError(
        f"SWI-Prolog {dotted(OLDEST)} or later was not found. Run `pylearn setup` to get it, "
        "or set PYLEARN_SWIPL to your swipl."
    )
