"""What pylearn has to work with on this machine."""

from __future__ import annotations

import platform
import shutil
from importlib import metadata
from typing import NamedTuple

from pylearn.engine import KnowledgeBase
from pylearn.engine.installation import Installation, dotted, installations
from pylearn.engine.runtime import runtime
from pylearn.errors import SetupError

_EXTRAS = {
    "matplotlib": ("plot", "for pictures of learning curves"),
    "distributed": ("cluster", "for --scheduler"),
}


class Part(NamedTuple):
    found: str | None
    remedy: str | None = None


def diagnose() -> dict[str, Part]:
    parts = {
        "pylearn": Part(metadata.version("pylearn")),
        "python": Part(platform.python_version()),
    }
    parts["prolog"], parts["bridge"] = _engine()
    dot = shutil.which("dot")
    parts["graphviz"] = Part(dot, None if dot else "install Graphviz for SVG and PNG pictures")
    for package, (extra, purpose) in _EXTRAS.items():
        try:
            parts[package] = Part(metadata.version(package))
        except metadata.PackageNotFoundError:
            parts[package] = Part(None, f"install pylearn's `{extra}` extra {purpose}")
    return parts


def _engine() -> tuple[Part, Part]:
    """The Prolog and the bridge, tried on a real goal."""
    prolog = Part(None, "run `pylearn setup`")
    try:
        if found := next(installations(), None):
            prolog = _described(found)
            with KnowledgeBase() as kb:
                kb.holds("true")
            return _described(runtime().bridge.prolog), Part(runtime().bridge.name)
    except SetupError as error:
        return prolog, Part(None, str(error))
    return prolog, Part(None, "it needs SWI-Prolog")


def _described(prolog: Installation) -> Part:
    return Part(f"SWI-Prolog {dotted(prolog.version)} ({prolog.executable})")
