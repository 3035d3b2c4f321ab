"""What each kind of job finds. All of it is plain data, stored as JSON."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, Self

import numpy as np

from pylearn.errors import LimitError, NoSolutionError, PylearnError
from pylearn.render.graph import Edge, Graph, Node

# "refused": the learner cannot use these examples or settings.
Status = Literal["ok", "no-concept", "limit", "refused"]


@dataclass(kw_only=True)
class Outcome:
    status: Status = "ok"
    message: str = ""

    def fail(self, error: PylearnError) -> None:
        self.message = str(error)
        if isinstance(error, NoSolutionError):
            self.status = "no-concept"
        else:
            self.status = "limit" if isinstance(error, LimitError) else "refused"

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(**data)


@dataclass(kw_only=True)
class Score(Outcome):
    """One learner on one split. With no model, it abstains on every example."""

    seed: int
    split: int
    train_size: int
    test_size: int = 0
    accuracy: float = 0.0
    abstentions: int = 0
    # [true class, prediction, count]; the prediction is None where the learner abstained.
    confusion: list[list[Any]] = field(default_factory=list)
    right_bits: str = ""  # in hexadecimal: a bit for each test example, set if it was right
    train_accuracy: float | None = None
    size: int | None = None
    fit_seconds: float = 0.0
    predict_seconds: float = 0.0
    model: Likeness | None = None

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        model = data["model"] and Likeness.from_json(data["model"])
        return super().from_json(data | {"model": model})

    @property
    def right(self) -> np.ndarray:
        bits = np.frombuffer(bytes.fromhex(self.right_bits), np.uint8)
        return np.unpackbits(bits, count=self.test_size)


@dataclass(kw_only=True)
class Mistakes(Outcome):
    """An incremental learner's record, as each example was predicted and then learned."""

    running_total: list[int] = field(default_factory=list)  # abstentions count
    abstentions: int = 0
    rejected: list[str] = field(default_factory=list)  # examples that no concept could take in


@dataclass(kw_only=True)
class Likeness(Outcome):
    """The model that all the examples give, for people to look at."""

    text: str = ""
    rules: list[str] = field(default_factory=list)
    graph: Graph = field(default_factory=Graph)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        drawn = data["graph"]
        nodes = [Node(**node) for node in drawn["nodes"]]
        edges = [Edge(**edge) for edge in drawn["edges"]]
        return super().from_json(data | {"graph": Graph(drawn["title"], nodes, edges)})
