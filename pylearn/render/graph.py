"""The one graph type that trees, proofs, boundaries and networks are drawn through."""

from __future__ import annotations

import warnings
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Literal

from pylearn.errors import PylearnError, SetupError

MAX_NODES = 300  # in a picture; DOT text is always whole
_NOTEBOOK_NODES = 100

# A role says what a node or an edge means; the renderer chooses how that looks.
NodeRole = Literal["plain", "test", "leaf", "positive", "negative", "muted"]
EdgeRole = Literal["plain", "must", "must-not", "undirected", "muted"]


@dataclass(frozen=True)
class Node:
    label: str
    role: NodeRole = "plain"
    group: str | None = None  # nodes of one group are framed together, under its name


@dataclass(frozen=True)
class Edge:
    source: int
    target: int
    label: str = ""
    role: EdgeRole = "plain"


@dataclass
class Graph:
    """Labels are plain text, with "\\n" between lines. Only the renderer escapes them."""

    title: str = ""
    nodes: list[Node] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)

    def add_node(self, label: str, role: NodeRole = "plain", group: str | None = None) -> int:
        self.nodes.append(Node(label, role, group))
        return len(self.nodes) - 1

    def add_edge(self, source: int, target: int, label: str = "", role: EdgeRole = "plain") -> None:
        self.edges.append(Edge(source, target, label, role))


class Drawable(ABC):
    """Anything with a graph. It gets DOT, SVG and PNG, and shows inline in Jupyter."""

    @abstractmethod
    def to_graph(self) -> Graph: ...

    def to_dot(self) -> str:
        from pylearn.render.dot import to_dot

        return to_dot(self.to_graph())

    def to_picture(
        self, format: Literal["svg", "png"] = "svg", max_nodes: int = MAX_NODES
    ) -> bytes:
        from pylearn.render.dot import to_picture

        return to_picture(self.to_graph(), format, max_nodes)

    def _repr_svg_(self) -> str | None:
        """Jupyter's picture. With None it falls back on text."""
        try:
            return self.to_picture("svg", _NOTEBOOK_NODES).decode()
        except SetupError as error:
            warnings.warn(str(error), stacklevel=2)
        except (PylearnError, AttributeError):  # a learner that is not fitted yet
            pass
        return None

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """Jupyter prefers HTML, so scikit-learn's box of settings must not be offered too."""
        picture = self._repr_svg_()
        return {"text/plain": repr(self)} | ({"image/svg+xml": picture} if picture else {})

    @property
    def _repr_html_(self) -> None:
        return None
