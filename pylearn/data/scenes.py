"""Scenes: semantic networks, from a file, from lists of facts or from networkx graphs."""

from __future__ import annotations

import math
import os
import re
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeGuard

from pylearn.data.options import ReadOptions
from pylearn.engine import KnowledgeBase, String, Term, to_prolog
from pylearn.errors import InputError
from pylearn.files import StrPath, read_text

_BATCH_CHARACTERS = 1_000_000
_SCENE_START = re.compile(r"^\s*(pos|neg|scene)\(\s*[^,\n]+,\s*\[", re.MULTILINE)


@dataclass
class Scenes:
    """Named scenes and their background. A scene is kept as the Prolog text of its facts."""

    ids: list[str]
    texts: list[str] = field(repr=False)
    statements: list[Term] = field(default_factory=list, repr=False)  # kind_of/2 and symmetric/1

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, positions: Any) -> Scenes:
        """The scenes at a position, a slice, a sequence of positions or a mask."""
        if isinstance(positions, slice):
            positions = range(len(self))[positions]
        chosen = list(map(_native, positions)) if isinstance(positions, Iterable) else [positions]
        if chosen and isinstance(chosen[0], bool):
            chosen = [i for i, wanted in zip(range(len(self)), chosen, strict=True) if wanted]
        return Scenes(
            [self.ids[i] for i in chosen], [self.texts[i] for i in chosen], self.statements
        )

    def __getstate__(self) -> dict[str, Any]:
        return {"ids": self.ids, "texts": self.texts, "statements": self.statements}

    def facts(self, position: int) -> list[Term | str]:
        return self._views[position].args[0]

    def parts(self, position: int) -> list[Any]:
        """The arguments that are parts. The others are values, such as `red`."""
        return self._views[position].args[1]

    def closed_facts(self, position: int) -> list[Term | str]:
        """The facts with every kind climbed, and symmetric relations both ways round."""
        return self._views[position].args[2]

    def batches(self) -> Iterator[list[Term]]:
        """`Id-Text` pairs for Prolog, few enough at a time to keep its stacks small."""
        batch, size = [], 0
        for name, text in zip(self.ids, self.texts, strict=True):
            batch.append(Term("-", name, String(text)))
            size += len(text)
            if size > _BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def read_like(self, path: StrPath, options: ReadOptions) -> tuple[Scenes, list[str]]:
        """Read more labelled scenes, which also get this background."""
        scenes, labels = read_labelled_scenes(path, options)
        return replace(scenes, statements=merged(self.statements, scenes.statements)), labels

    @cached_property
    def indexes(self) -> dict[str, Any]:
        """Where a learner keeps these scenes indexed, for as long as they live."""
        return {}

    @cached_property
    def _views(self) -> list[Term]:
        with KnowledgeBase(timeout=math.inf) as kb:
            return [
                view
                for batch in self.batches()
                for view in kb.call("arches/reading:scene_views", self.statements, batch)
            ]


def merged(*backgrounds: Iterable[Term]) -> list[Term]:
    """The statements of several backgrounds, each once, in a fixed order."""
    return sorted({term for background in backgrounds for term in background}, key=str)


def read_scenes(path: StrPath, *, encoding: str = "utf-8") -> tuple[Scenes, list[str | None]]:
    """Read a file of scenes as data. A label is "pos", "neg", or None for a `scene/2`."""
    with tempfile.TemporaryDirectory() as folder, KnowledgeBase(timeout=math.inf) as kb:
        decoded = Path(folder, "scenes.pl")
        decoded.write_text(unicodedata.normalize("NFC", read_text(path, encoding)), "utf-8")
        statements = kb.call(
            "arches/reading:store_scene_file", kb.module, str(decoded), os.fspath(path)
        )
        scenes, labels = Scenes([], [], statements), []
        for answer in kb.query("retract(scene_text(Id, Label, Text))"):
            scenes.ids.append(str(answer["Id"]))
            scenes.texts.append(str(answer["Text"]))
            labels.append(None if answer["Label"] == "scene" else answer["Label"])
    if not scenes:
        raise InputError("no scenes. Write each one like pos(e1, [is_a(a, brick)]).", file=path)
    return scenes, labels


def read_labelled_scenes(path: StrPath, options: ReadOptions) -> tuple[Scenes, list[str]]:
    """The `pos` and `neg` scenes of a file."""
    options.refuse_for(path)
    scenes, labels = read_scenes(path, encoding=options.encoding)
    known = {position: label for position, label in enumerate(labels) if label}
    if not known:
        raise InputError("no scene has a label. Write pos or neg in place of scene.", file=path)
    return scenes[known], list(known.values())


def is_scenes(path: StrPath, encoding: str = "utf-8") -> bool:
    """Whether `path` is a file with a `pos`, `neg` or `scene` term that lists facts."""
    return Path(path).is_file() and bool(_SCENE_START.search(read_text(path, encoding)))


def as_scenes(X: Any, first_number: int = 1) -> Scenes:
    """Turn networkx graphs or lists of facts into Scenes. A dict gives them names."""
    if isinstance(X, Scenes):
        return X
    if isinstance(X, str | os.PathLike) or _is_graph(X) or not isinstance(X, Iterable):
        raise InputError(
            "expected a list of scenes, each a networkx graph or a list of facts. "
            "Put one scene in a list, and read a file with read_scenes."
        )
    named = list(X.items() if isinstance(X, Mapping) else enumerate(X, first_number))
    # A symmetric relation is so in every scene, which would misread any that has directions,
    # whether among these or before `first_number`.
    undirected = first_number == 1 and all(_is_graph(g) and not g.is_directed() for _, g in named)
    ids, texts, statements = [], [], set()
    for name, scene in named:
        if isinstance(scene, Scenes) and len(scene) == 1:
            name, text = scene.ids[0], scene.texts[0]
            statements.update(scene.statements)
        elif _is_graph(scene):
            if undirected:
                statements.update(_symmetries(scene))
            elif not scene.is_directed():
                scene = scene.to_directed(as_view=True)
            name, text = scene.graph.get("name") or name, to_prolog(list(_graph_facts(scene)))
        else:
            text = _facts_text(name, scene)
        ids.append(str(name))
        texts.append(unicodedata.normalize("NFC", text))
    return Scenes(ids, texts, merged(statements))


def _facts_text(name: object, facts: Any) -> str:
    """A fact is a Term, a tuple such as ("on", "a", "b"), or Prolog text."""
    if isinstance(facts, str):
        return facts
    if not isinstance(facts, Sequence | set | frozenset):
        raise InputError(f"scene {name} is a {type(facts).__name__}. Give a graph or a list.")
    if _is_fact(facts) and facts[0].isidentifier():
        raise InputError(f"scene {name} is the one fact {facts}. Give a list of lists of facts.")
    terms = (Term(*fact) if _is_fact(fact) else fact for fact in facts)
    texts = (term.rstrip(". \n") if isinstance(term, str) else to_prolog(term) for term in terms)
    return f"[{','.join(texts)}]"


def _is_fact(value: Any) -> TypeGuard[tuple[Any, ...]]:
    return isinstance(value, tuple) and len(value) > 0 and isinstance(value[0], str)


def _native(value: Any) -> Any:
    """A NumPy scalar as the Python value that it stands for."""
    return value.item() if getattr(value, "ndim", None) == 0 else value


def _is_graph(value: Any) -> bool:
    return hasattr(value, "is_directed") and hasattr(value, "adj")


def _graph_facts(graph: Any) -> Iterator[Term]:
    # Wrapped, so that node 3 is not mistaken for the value in size(_, 3).
    parts = {
        node: Term("node", node if type(node) in (str, int) else repr(node))
        for node in map(_native, graph)
    }
    for node, attributes in graph.nodes(data=True):
        yield Term("part", parts[node])
        for key, value in attributes.items():
            yield from _attribute_facts("is_a" if key == "kind" else key, value, parts[node])
    for source, target, attributes in graph.edges(data=True):
        yield from _edge_facts(attributes, parts[source], parts[target])


def _edge_facts(attributes: Mapping[Any, Any], source: Term, target: Term) -> Iterator[Term]:
    yield Term(str(attributes.get("relation", "edge")), source, target)
    for key, value in attributes.items():
        if key != "relation":
            yield from _attribute_facts(key, value, source, target)


def _attribute_facts(key: object, value: Any, *parts: Term) -> Iterator[Term]:
    if (value := _native(value)) is True:
        yield Term(str(key), *parts)
    elif value is not False and value is not None:
        for each in value if isinstance(value, list | set | frozenset) else [value]:
            yield Term(str(key), *parts, each)


def _symmetries(graph: Any) -> set[Term]:
    """Every relation of an undirected graph is symmetric."""
    anywhere = Term("node", 0)
    names = {
        fact.name
        for *_, attributes in graph.edges(data=True)
        for fact in _edge_facts(attributes, anywhere, anywhere)
    }
    return {Term("symmetric", name) for name in names}
