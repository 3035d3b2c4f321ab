"""How to read a data file. The command line builds one from its options."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    target: str | None = None
    ignore: tuple[str, ...] = ()
    encoding: str = "utf-8"
