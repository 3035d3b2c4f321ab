"""Reading users' files, writing ours safely, and finding the ones that ship in the package."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from pylearn.errors import InputError

StrPath = str | os.PathLike[str]

_PACKAGE = Path(__file__).parent
# A wheel holds prolog/ and kb/ inside the package; a checkout holds them beside it.
_RESOURCES = _PACKAGE if (_PACKAGE / "prolog").is_dir() else _PACKAGE.parent
PROLOG_DIR = _RESOURCES / "prolog"
KB_DIR = _RESOURCES / "kb"


def cache_dir() -> Path:
    """The folder for downloads and compiled code: `PYLEARN_CACHE`, or the user's cache."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("PYLEARN_CACHE") or user_cache_path("pylearn"))


def read_text(path: StrPath, encoding: str = "utf-8", *, remedy: str = "Save it as UTF-8.") -> str:
    """Read a text file, without its byte order mark and with any line ends as "\\n"."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{path!r:.60} is not a path. Give the name of a file.")
    try:
        return Path(path).read_text(encoding).removeprefix("\ufeff")
    except OSError as error:
        raise InputError(f"cannot read: {error.strerror}. Check the path.", file=path) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"not {encoding} text. {remedy}", file=path, line=line) from None
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}. Try utf-8, cp1252 or utf-16.") from None


def check_writable(path: StrPath | None, inputs: Iterable[StrPath | None] = ()) -> None:
    """Refuse, before any work is done, an output that has no folder or would replace an input."""
    if path is None:
        return
    target = Path(path)
    if target.is_dir() or not target.parent.is_dir():
        raise InputError("cannot write there. Name a file in a folder that exists.", file=path)
    existing = [source for source in inputs if source is not None and Path(source).exists()]
    if target.is_file() and any(map(target.samefile, existing)):
        raise InputError("the output would replace this input. Give -o another name.", file=path)


def write_atomically(path: StrPath, content: str | bytes) -> None:
    """Write a file so that a kill or a full disk leaves the old one whole."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a pipe or a device must not be replaced
        else:
            _replace(Path(path).resolve(), data)
    except OSError as error:
        message = f"cannot write: {error.strerror}. Nothing was changed; try another path."
        raise InputError(message, file=path) from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".pylearn-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
