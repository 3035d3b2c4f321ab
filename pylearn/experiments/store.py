"""Finished jobs on disk: one small JSON file each, named by the hash of its inputs."""

from __future__ import annotations

import json
import platform
from hashlib import sha1
from pathlib import Path

import numpy as np

from pylearn.errors import InputError
from pylearn.experiments.datasets import Sample
from pylearn.experiments.jobs import Job
from pylearn.experiments.outcomes import Outcome
from pylearn.experiments.parcels import versions
from pylearn.files import StrPath, read_text, write_atomically

FORMAT = "pylearn-result"
FORMAT_VERSION = 1


def make_folder(folder: StrPath) -> None:
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"cannot keep results here: {error.strerror}. Choose another folder."
        raise InputError(message, file=folder) from None


class Store:
    def __init__(self, folder: StrPath) -> None:
        self.folder = Path(folder)
        make_folder(folder)

    def get(self, job: Job, sample: Sample) -> Outcome | None:
        """The job's outcome, or None if no whole one is stored."""
        path = self._path(job, sample)
        try:
            record = json.loads(read_text(path))
            if record["version"] <= FORMAT_VERSION:
                return job.outcome_type.from_json(record["outcome"])
        except (ValueError, LookupError, TypeError):
            return None
        message = "this result comes from a newer pylearn. Upgrade, or choose another folder."
        raise InputError(message, file=path)

    def put(self, job: Job, sample: Sample, outcome: Outcome) -> None:
        path = self._path(job, sample)
        record = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "hash": path.stem,
            "data_hash": sample.digest,
            "versions": versions() | {"numpy": np.__version__, "python": platform.python_version()},
            "job": type(job).__name__.lower(),
            "method": job.entrant.method,
            "settings": job.entrant.shown_settings(),
            "outcome": outcome,
        }
        write_atomically(path, json.dumps(record, ensure_ascii=False, default=vars) + "\n")

    def _path(self, job: Job, sample: Sample) -> Path:
        """Everything that the outcome depends on is hashed: the large parts once for all jobs."""
        parts = {name: getattr(part, "digest", part) for name, part in vars(job).items()}
        inputs = repr((type(job).__name__, parts, sample.digest, versions()))
        return self.folder / f"{sha1(inputs.encode()).hexdigest()}.json"
