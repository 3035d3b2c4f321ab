import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def kb_dir():
    return Path(__file__).parent.parent / "kb"


@pytest.fixture(scope="session")
def data_dir():
    """The public data sets, which are not part of the repository."""
    if not os.environ.get("PYLEARN_DATA"):
        pytest.skip("needs the public data sets: set PYLEARN_DATA to their folder")
    return Path(os.environ["PYLEARN_DATA"])


@pytest.fixture(scope="session")
def cli():
    """Run a command in this process. The result has `exit_code`, `stdout` and `stderr`."""
    from pylearn.cli import main

    def run(*arguments, input=None):
        return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def python():
    """Run Python in a new process: `python("-m", "pylearn", ...)` or `python("-c", code)`."""

    def run(*arguments, env=None, **options):
        return subprocess.run(
            [sys.executable, *map(str, arguments)],
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=200,
            **options,
        )

    return run


@pytest.fixture(scope="session")
def swipl():
    """The oracle: `swipl(goal, *files)` runs plain SWI-Prolog and returns what it prints.

    A failed goal, an error or a warning fails the test.
    """
    from pylearn.engine.installation import find_prolog

    def run(goal, *files):
        command = [find_prolog().executable, "-q", "-f", "none", "-g", goal, "-t", "halt"]
        done = subprocess.run(
            [*command, *map(str, files)],
            env={**os.environ, "LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=200,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run
