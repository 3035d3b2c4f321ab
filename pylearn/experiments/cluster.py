"""Jobs on a Dask cluster. Examples and knowledge bases travel with them."""

from __future__ import annotations

import warnings
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError

from pylearn.errors import LimitError, SetupError
from pylearn.experiments.jobs import Job
from pylearn.experiments.outcomes import Outcome
from pylearn.experiments.parcels import Parcel, run_on_worker

CONNECT_SECONDS = 10


def on_cluster(
    work: Sequence[tuple[Job, Parcel]], address: str
) -> Generator[tuple[int, Outcome], None, None]:
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        message = "a cluster needs Dask. Install it with `pip install 'dask[distributed]'`."
        raise SetupError(message) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SetupError(
            f"cannot reach a Dask scheduler at {address} ({error}). Start one with "
            "`dask scheduler`, and give the address that it prints."
        ) from None
    with client, warnings.catch_warnings():
        # A task's value, unlike scattered data, is made again when the worker that held it dies.
        warnings.filterwarnings("ignore", "Sending large graph")
        sent = {
            parcel: client.submit(_delivered, parcel, key=f"parcel-{parcel.label}")
            for parcel in dict.fromkeys(parcel for _, parcel in work)
        }
        futures = [
            client.submit(run_on_worker, number, job, sent[parcel], pure=False)
            for number, (job, parcel) in enumerate(work)
        ]
        try:
            for future in as_completed(futures, loop=client.loop):
                yield future.result()
        except KilledWorker:
            raise LimitError("one job killed several workers. Give them more memory.") from None
        except CancelledError:
            raise SetupError(f"lost the scheduler at {address}. Run again to resume.") from None


def _delivered(parcel: Parcel) -> Parcel:
    return parcel
