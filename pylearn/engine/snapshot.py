"""The contents of a program's files, which can travel to a process that shares no disk."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Self

from pylearn.errors import InputError
from pylearn.files import StrPath

if TYPE_CHECKING:
    from pylearn.engine import KnowledgeBase


def facts_hash(kb: KnowledgeBase) -> str:
    """Stands for a loaded program's facts, including those that it read from data files."""
    return kb.call("engine/fingerprint:facts_hash", list(kb.modules), timeout=math.inf)


@dataclass(frozen=True)
class Snapshot:
    main: Path
    contents: tuple[tuple[Path, bytes], ...]  # of `main` and all it loads, by absolute path
    facts: str = ""  # their `facts_hash`, where results are kept by the snapshot's own hash

    @classmethod
    def of(cls, main: StrPath, loaded: Iterable[StrPath] = ()) -> Self:
        """Read a file and the files that it loads, such as a knowledge base's `files`."""
        paths = [Path(os.path.abspath(path)) for path in (main, *loaded)]  # noqa: PTH100
        try:
            return cls(paths[0], tuple((path, path.read_bytes()) for path in sorted(set(paths))))
        except OSError as error:
            message = f"cannot read: {error.strerror}. Check the path."
            raise InputError(message, file=error.filename) from None

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """Yield the main file: the original if nothing changed, else one in a temporary copy."""
        if all(path.is_file() and path.read_bytes() == data for path, data in self.contents):
            yield self.main
            return
        root = os.path.commonpath([path.parent for path, _ in self.contents])
        with TemporaryDirectory(prefix="pylearn-") as folder:
            for path, data in self.contents:
                copy = folder / path.relative_to(root)
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(data)
            yield folder / self.main.relative_to(root)
