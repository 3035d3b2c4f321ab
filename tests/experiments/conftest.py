import json
import shutil

import pytest


@pytest.fixture
def loans(kb_dir, tmp_path):
    """A copy of the noisy sample table, which a test may change."""
    return shutil.copy(kb_dir / "experiments" / "loans.csv", tmp_path / "loans.csv")


@pytest.fixture(scope="session")
def reported(cli):
    """Run a command with --json, and return what it reports."""

    def run(*arguments, exit_code=0):
        done = cli(*arguments, "--json")
        assert done.exit_code == exit_code, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture(scope="session")
def untimed():
    """JSON data without its timings, which differ from run to run."""

    def strip(data):
        return json.loads(
            json.dumps(data),
            object_hook=lambda entry: {k: v for k, v in entry.items() if "seconds" not in k},
        )

    return strip
