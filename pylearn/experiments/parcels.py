"""How examples reach a worker: packed once, and unpacked once for all its jobs."""

from __future__ import annotations

import pickle
import threading
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from typing import Self
from uuid import uuid4

import numpy as np

from pylearn.errors import SetupError
from pylearn.experiments.datasets import Sample
from pylearn.experiments.jobs import Job
from pylearn.experiments.outcomes import Outcome

_last_opened = threading.local()


@cache
def versions() -> dict[str, str]:
    """Of what decides a result. Workers must match them, and a change outdates stored results."""
    return {name: version(name) for name in ("pylearn", "scikit-learn")}


@dataclass(frozen=True, eq=False)
class Parcel:
    content: np.ndarray  # of bytes: joblib shares a large array instead of sending it each time
    versions: dict[str, str]
    label: str = field(default_factory=lambda: uuid4().hex)

    @classmethod
    def of(cls, sample: Sample) -> Self:
        return cls(np.frombuffer(pickle.dumps(sample), np.uint8), versions())

    def open(self) -> Sample:
        """The sample. Keeping the last one spares each fold from loading its background again."""
        if self.versions != versions():
            message = f"a worker has {versions()}, not {self.versions}. Install the same versions."
            raise SetupError(message)
        if getattr(_last_opened, "label", None) != self.label:
            _last_opened.sample, _last_opened.label = pickle.loads(self.content.data), self.label
        return _last_opened.sample


def run_on_worker(number: int, job: Job, parcel: Parcel) -> tuple[int, Outcome]:
    """Outcomes come back in any order, so each carries its job's number."""
    return number, job.run(job.prepare(parcel.open()))
