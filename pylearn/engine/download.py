"""Getting SWI-Prolog from conda-forge into the user's cache."""

from __future__ import annotations

import asyncio
import os
import shutil
import sys

import rattler
from filelock import FileLock
from rattler import exceptions

from pylearn.engine.installation import (
    OLDEST,
    Installation,
    dotted,
    download_folder,
    download_marker,
    inspect,
)
from pylearn.errors import SetupError
from pylearn.progress import progress

_INSTALL_COMMANDS = {
    "darwin": "`brew install swi-prolog`",
    "win32": "`winget install SWI-Prolog.SWI-Prolog`",
}
_NETWORK_ERRORS = (
    exceptions.FetchRepoDataError,
    exceptions.GatewayError,
    exceptions.InstallerError,
    OSError,
)


def install_advice(platform: str = sys.platform) -> str:
    usual = "`sudo apt install swi-prolog-nox` or `sudo dnf install pl`"
    return (
        f"Install SWI-Prolog {dotted(OLDEST)} or later: {_INSTALL_COMMANDS.get(platform, usual)}."
    )


def check_download_allowed() -> None:
    if os.environ.get("PYLEARN_NO_DOWNLOAD", "0") not in ("", "0"):
        raise SetupError(
            "SWI-Prolog was not found, and PYLEARN_NO_DOWNLOAD forbids fetching it. "
            f"{install_advice()} Or unset the variable and run `pylearn setup`."
        )


def download_prolog() -> Installation:
    """Fetch SWI-Prolog. Another process may be doing the same, or may have been killed at it."""
    folder = download_folder()
    executable = str(folder / "bin" / "swipl")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with progress("Fetching SWI-Prolog"), FileLock(folder.with_suffix(".lock")):
            if not (download_marker().exists() and inspect(executable)):
                # Conda packages record their path, so the folder cannot be built aside and moved.
                shutil.rmtree(folder, ignore_errors=True)
                asyncio.run(_install())
                download_marker().touch()
    except exceptions.SolverError:
        message = f"conda-forge has no SWI-Prolog for this platform. {install_advice()}"
        raise SetupError(message) from None
    except _NETWORK_ERRORS as error:
        raise SetupError(
            f"could not fetch SWI-Prolog into {folder} ({error}). Check the network and the disk, "
            f"and run `pylearn setup` again. {install_advice()}"
        ) from None
    if found := inspect(executable):
        return found
    raise SetupError(f"the SWI-Prolog fetched into {folder} does not run. {install_advice()}")


async def _install() -> None:
    folder = download_folder()
    packages = folder / "packages"
    records = await rattler.solve(
        ["conda-forge"],
        [f"swi-prolog>={dotted(OLDEST)}"],
        gateway=rattler.Gateway(cache_dir=packages),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, folder, cache_dir=packages, show_progress=False)
    shutil.rmtree(packages)
