"""The kinds of data that rules are learned from. Each can present itself as a relational task."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pylearn.data.tasks import Task, read_task
from pylearn.files import StrPath
from pylearn.rules.sources.source import Source

if TYPE_CHECKING:
    from pylearn.data.options import ReadOptions

_CLASSES = {"relations": "Relations", "scenes": "SceneFacts", "rows": "Rows"}
_TASK_SUFFIXES = ("", ".pl", ".b", ".f", ".n")


def source_class(kind: str) -> type[Source]:
    """Import a source only when it is needed: tables bring NumPy with them."""
    name = _CLASSES[kind]
    return getattr(import_module(f"pylearn.rules.sources.{kind}"), name)


def kind_of(X: Any) -> str:
    if isinstance(X, Task):
        return "relations"
    from pylearn.data.scenes import Scenes

    return "scenes" if isinstance(X, Scenes) else "rows"


def read_any(path: StrPath, options: ReadOptions) -> tuple[Any, Any]:
    """Read a task, labelled scenes or a table, whichever `path` holds."""
    if Path(path).is_file() and Path(path).suffix not in _TASK_SUFFIXES:
        from pylearn.data.tables import is_table, read_labelled

        if is_table(path):
            return read_labelled(path, options)
    if Path(path).suffix == ".pl" and not Path(path).with_name("bk.pl").exists():
        from pylearn.data.scenes import is_scenes, read_labelled_scenes

        if is_scenes(path, options.encoding):
            return read_labelled_scenes(path, options)
    options.refuse_for(path)
    return read_task(path)
