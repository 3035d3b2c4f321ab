"""Doing jobs: here, in local processes or on a cluster; and never twice where there is a store."""

from __future__ import annotations

import os
import signal
import threading
import time
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pickle import PicklingError
from typing import Any

import joblib
from joblib.externals.loky.process_executor import TerminatedWorkerError

from pylearn.engine import hooks
from pylearn.errors import InputError, LimitError
from pylearn.experiments.cluster import on_cluster
from pylearn.experiments.datasets import Sample
from pylearn.experiments.jobs import Job
from pylearn.experiments.outcomes import Outcome
from pylearn.experiments.parcels import Parcel, run_on_worker
from pylearn.experiments.store import Store
from pylearn.progress import progress

Finished = Generator[tuple[int, Outcome], None, None]  # each with its job's position in the work


def perform(
    work: Mapping[Job, Sample], jobs: int, scheduler: str | None, store: Store | None
) -> tuple[dict[Job, Outcome], int]:
    """Each job's outcome, and how many of them came from the store."""
    if jobs == 0:
        raise InputError("jobs cannot be 0. Give a number of processes, or -1 for one a core.")
    outcomes = {
        job: stored for job, sample in work.items() if store and (stored := store.get(job, sample))
    }
    rest = [(job, sample) for job, sample in work.items() if job not in outcomes]
    if rest:
        finished = _start(rest, jobs, scheduler)
        with closing(finished), progress("Experiments", len(rest)) as advance:
            for number, outcome in finished:
                job, sample = rest[number]
                if store:
                    store.put(job, sample, outcome)
                outcomes[job] = outcome
                advance(1)
    return outcomes, len(work) - len(rest)


def _start(work: Sequence[tuple[Job, Sample]], jobs: int, scheduler: str | None) -> Finished:
    if scheduler is None and jobs == 1:
        return _in_turn(work)
    parcels = {sample: Parcel.of(sample) for sample in {sample for _, sample in work}}
    packed = [(job, parcels[sample]) for job, sample in work]
    return _in_processes(packed, jobs) if scheduler is None else on_cluster(packed, scheduler)


def _in_turn(work: Sequence[tuple[Job, Sample]]) -> Finished:
    """Select the next job's rows while this one learns: on a large table both take time."""
    with ThreadPoolExecutor(1) as helper:
        selections = (helper.submit(job.prepare, sample) for job, sample in work)
        upcoming = next(selections)
        for number, (job, _) in enumerate(work):
            prepared = upcoming.result()
            upcoming = next(selections, upcoming)
            yield number, job.run(prepared)


def _in_processes(work: Sequence[tuple[Job, Parcel]], jobs: int) -> Finished:
    """joblib's loky workers are new interpreters, as Prolog does not survive a fork."""
    pool = joblib.Parallel(
        min(jobs, len(work)),
        backend="loky",
        return_as="generator_unordered",
        batch_size=1,  # so that each outcome is stored as soon as it is known
        initializer=_serve,
        initargs=(os.getpid(), hooks.when_missing.get(), hooks.printed_to.get()),
    )
    try:
        yield from pool(joblib.delayed(run_on_worker)(n, *item) for n, item in enumerate(work))
    except TerminatedWorkerError:
        raise LimitError("a worker was killed, perhaps for memory. Use fewer jobs.") from None
    except PicklingError as error:
        message = "a setting cannot be sent to another process. Give a `kb` as its file's path."
        raise InputError(message) from error


def _serve(parent: int, when_missing: Any, printed_to: Any) -> None:
    """Start a worker with its parent's hooks. It leaves Ctrl-C to the parent, and dies with it."""

    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    hooks.when_missing.set(when_missing)
    hooks.printed_to.set(printed_to)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
