"""Sharing work among cores. NumPy's sorts and the kernels release the interpreter's lock."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_SMALL_CELLS = 500_000  # below this, starting threads costs more than they save
_MAX_JOBS = 4  # each thread holds its own working arrays


def jobs_for(cells: int, n_jobs: int | None) -> int:
    """How many threads to use on a table of this size. None means as many as help."""
    if cells < _SMALL_CELLS:
        return 1
    from joblib import cpu_count, effective_n_jobs

    return min(cpu_count(), _MAX_JOBS) if n_jobs is None else effective_n_jobs(n_jobs)


def in_threads(work: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> list[Result]:
    if jobs == 1:
        return list(map(work, items))
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(work, items))
