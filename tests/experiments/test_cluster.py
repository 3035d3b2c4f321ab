"""Work in other processes: joblib's, and a real Dask scheduler's with two workers, on loopback."""

import json
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import distributed
import pytest

from pylearn.experiments import read_study

# The rule is that mammals are pets, and only the knowledge base says which animals are mammals.
STUDY = """
folds = 8
seeds = [0, 1, 2]
learners = ["tree", "version-space", "sklearn.naive_bayes.BernoulliNB"]
data = [{ path = "animals.csv", kb = "kinds.pl" }]
"""


@pytest.fixture
def study(tmp_path):
    folder = tmp_path / "inputs"
    (folder / "more").mkdir(parents=True)
    kinds = {f"animal{number}": "mammal" if number % 2 else "reptile" for number in range(24)}
    rows = [f"{animal},{'yes' if kind == 'mammal' else 'no'}\n" for animal, kind in kinds.items()]
    (folder / "animals.csv").write_text("animal,pet\n" + "".join(rows))
    (folder / "kinds.pl").write_text(":- ensure_loaded('more/animals.pl'), writeln(loaded).\n")
    facts = [f"kind_of({animal}, {kind}).\n" for animal, kind in kinds.items()]
    (folder / "more" / "animals.pl").write_text("".join(facts))
    (folder / "study.toml").write_text(STUDY)
    return folder / "study.toml"


@pytest.fixture
def dask(tmp_path):
    """Start `dask ...` processes, each in an empty folder of its own, and end them afterwards."""
    processes = []

    def start(*arguments):
        folder = tmp_path / f"machine{len(processes)}"
        folder.mkdir()
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *map(str, arguments), *local]
        processes.append(subprocess.Popen(command, cwd=folder))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


def wait_for(condition):
    deadline = time.monotonic() + 150
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def cluster(dask, tmp_path):
    """The address of a scheduler that has two workers, and one of the workers' processes."""
    contact = tmp_path / "scheduler.json"
    dask("scheduler", "--port", 0, "--scheduler-file", contact)
    wait_for(lambda: contact.exists() and contact.read_text().endswith("}"))
    address = json.loads(contact.read_text())["address"]
    workers = [dask("worker", address, "--nthreads", count, "--no-nanny") for count in (1, 2)]
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=150)
    return address, workers[0]


def test_a_cluster_with_no_files_and_a_dying_worker_finds_the_serial_results(
    cluster, study, tmp_path, untimed
):
    serial = read_study(study).run()
    assert [result.accuracy for result in serial.results[:2]] == [1, 1]
    (address, doomed), store = cluster, tmp_path / "out" / "store"

    with ThreadPoolExecutor() as background:
        running = background.submit(read_study(study).run, scheduler=address, folder=store.parent)
        wait_for(lambda: store.exists() or running.done())  # by now the inputs have been read
        shutil.rmtree(study.parent)
        wait_for(lambda: any(store.glob("*.json")) or running.done())
        doomed.kill()
        stored_at_the_kill = len(list(store.glob("*.json")))
        findings = running.result(timeout=150)

    assert 0 < stored_at_the_kill < findings.computed
    assert untimed(findings.to_json()) == untimed(serial.to_json())


def test_two_jobs_find_the_serial_results(python, study, tmp_path, untimed):
    done = python("-m", "pylearn", "run", study, "--jobs", 2, "-o", tmp_path / "out", "--json")
    assert done.returncode == 0, done.stderr
    assert untimed(json.loads(done.stdout)) == untimed(read_study(study).run().to_json())
    assert read_study(study).run(folder=tmp_path / "out").computed == 0


def test_a_change_in_a_nested_prolog_file_outdates_the_results_that_used_it(study, tmp_path):
    study.write_text(STUDY.replace("[0, 1, 2]", "[0]"))
    read_study(study).run(folder=tmp_path / "out")
    (study.parent / "more" / "animals.pl").write_text("kind_of(animal0, reptile).\n")
    after = read_study(study).run(folder=tmp_path / "out")
    assert after.reused == 8  # naive Bayes takes no knowledge base
    assert after.results[0].accuracy < 1


@pytest.mark.any_bridge
def test_a_scheduler_that_does_not_answer_is_named(cli, loans, monkeypatch):
    monkeypatch.setattr("pylearn.experiments.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        done = cli("evaluate", "id3", loans, "--scheduler", address)
    assert done.exit_code == 2
    assert f"cannot reach a Dask scheduler at {address}" in done.stderr
