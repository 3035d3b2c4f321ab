"""Experiment files: a study described in TOML, read as data and checked whole."""

from __future__ import annotations

import math
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from itertools import product
from pathlib import Path
from typing import Any, get_args, get_origin

from pylearn.data.options import ReadOptions
from pylearn.errors import InputError, did_you_mean
from pylearn.experiments.datasets import Dataset
from pylearn.experiments.entrants import Entrant
from pylearn.experiments.splits import Resampling
from pylearn.experiments.study import Curves, Study
from pylearn.files import StrPath, read_text

MAX_GRID = 1000  # combinations of one learner's settings

_STUDY = {
    "title": str,
    "data": list,
    "learners": list,
    "seeds": list[int],
    "folds": int,
    "holdout": float,
    "repeats": int,
    "timeout": float,
    "curves": dict,
}
_CURVES = {"sizes": list[int], "stream": int, "shuffle": bool}
_READING: dict[str, Any] = {field.name: str for field in fields(ReadOptions)}
_READING |= {"ignore": list[str], "nominal": list[str], "missing": list[str], "header": int}
_DATA = {"path": str, "name": str, "test": str, "kb": str, "positive": object, **_READING}
_LEARNER = {"method": str, "name": str, "settings": dict, "grid": dict}
_TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    dict: "a table",
    list: "a list",
    list[int]: "a list of whole numbers",
    list[str]: "a list of texts in quotes",
}


def read_study(path: StrPath) -> Study:
    """Read an experiment file. Paths in it are relative to its folder."""
    try:
        document = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}. Correct it.", file=path) from None
    folder = Path(path).resolve().parent
    with _at(path, ""):
        if isinstance(document.get("curves"), bool) and document.pop("curves"):
            document["curves"] = {}
        study = _checked(document, _STUDY, required=("data", "learners"))
        chosen = {
            key: study[key] for key in ("folds", "holdout", "repeats", "seeds") if key in study
        }
        resampling = Resampling(**chosen)
        if not study.get("timeout", 1) > 0:
            raise InputError("timeout must be more than 0 seconds.")
    with _at(path, "curves: "):
        curves = Curves(**_checked(study["curves"], _CURVES)) if "curves" in study else None
    datasets, entrants = [], []
    for number, entry in enumerate(study["data"], 1):
        with _at(path, f"data entry {number}: "):
            datasets.append(_dataset(entry, folder))
    for number, entry in enumerate(study["learners"], 1):
        with _at(path, f"learners entry {number}: "):
            entrants += _entrants(entry, folder, {"timeout": study.get("timeout")})
    title = study.get("title", Path(path).stem)
    with _at(path, ""):
        return Study(datasets, entrants, resampling, curves, in_depth=True, title=title)


def _dataset(entry: Any, folder: Path) -> Dataset:
    entry = _checked({"path": entry} if isinstance(entry, str) else entry, _DATA, ("path",))
    paths = {key: _path(entry[key], folder) for key in ("path", "test", "kb") if key in entry}
    return Dataset(
        paths["path"],
        test=paths.get("test"),
        name=entry.get("name"),
        reading=ReadOptions(**{key: entry[key] for key in _READING if key in entry}),
        kb=paths.get("kb"),
        positive=entry.get("positive"),
    )


def _entrants(entry: Any, folder: Path, defaults: Mapping[str, Any]) -> list[Entrant]:
    entry = _checked({"method": entry} if isinstance(entry, str) else entry, _LEARNER, ("method",))
    settings, grid = entry.get("settings", {}), entry.get("grid", {})
    for name, values in grid.items():
        if not isinstance(values, list) or not values:
            raise InputError(f"grid.{name} must be a list of values to try, such as [1, 2].")
    if math.prod(map(len, grid.values())) > MAX_GRID:
        raise InputError(f"the grid has over {MAX_GRID:,} combinations. Try fewer values.")
    base = Entrant.of(entry["method"])
    base = base.named(entry["name"]) if "name" in entry else base.varied(settings)
    entrants = []
    for values in product(*grid.values()):
        point = dict(zip(grid, values, strict=True))
        meant = {name: _setting(name, value, folder) for name, value in (settings | point).items()}
        entrant = base.varied(point).with_settings(meant).with_defaults(defaults)
        entrant.validate()
        entrants.append(entrant)
    return entrants


def _setting(name: str, value: Any, folder: Path) -> Any:
    if value in ("none", "None"):  # TOML has no null
        return None
    return _path(value, folder) if name in ("kb", "start") and isinstance(value, str) else value


def _path(text: str, folder: Path) -> Path:
    path = folder / os.path.expanduser(os.path.expandvars(text))  # noqa: PTH111
    if os.path.exists(path):  # noqa: PTH110
        return path.resolve()
    for variable in re.findall(r"\$\{?(\w+)", text):
        if variable not in os.environ:
            raise InputError(f"{text} needs the environment variable {variable}. Set it.")
    raise InputError(f"there is no {path}. Paths are relative to the experiment file.")


def _checked(
    table: Any, types: Mapping[str, Any], required: tuple[str, ...] = ()
) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InputError(f"{table!r} is neither a table nor text in quotes. Write one of them.")
    for key, value in table.items():
        if key not in types:
            hint = did_you_mean(key, types) or f" The keys are: {', '.join(types)}."
            raise InputError(f"unknown key {key!r}.{hint}")
        if not _is_a(value, types[key]):
            raise InputError(f"{key} must be {_TYPE_NAMES[types[key]]}, not {value!r}.")
    for key in required:
        if not table.get(key):
            raise InputError(f"{key} is missing or empty. Add it.")
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


def _is_a(value: Any, wanted: Any) -> bool:
    if get_origin(wanted) is list:
        return isinstance(value, list) and all(_is_a(item, *get_args(wanted)) for item in value)
    return wanted in (object, type(value)) or (wanted, type(value)) == (float, int)


@contextmanager
def _at(path: StrPath, place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}{error}", file=path) from None
