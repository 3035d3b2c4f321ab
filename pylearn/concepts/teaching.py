"""Teaching a version space by labelling the rows that it asks about."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from pylearn.concepts.version_space import VersionSpace
from pylearn.data.labels import positive_class, usual_positive
from pylearn.data.table import Column, Table
from pylearn.data.values import truth_of
from pylearn.errors import InputError


def class_column(table: Table) -> str | None:
    """The last column's name, if it is empty or holds yes/no words."""
    *attributes, last = table.columns
    values = last.as_nominal().values
    is_class = len(values) <= 2 and all(truth_of(value) is not None for value in values)
    return last.name if attributes and is_class else None


class Lesson:
    """A pool of rows, the answers given so far, and the model that they lead to.

    The column `target` is no attribute. If it is partly filled in, the lesson starts from there.
    """

    def __init__(self, table: Table, target: str | None, model: VersionSpace) -> None:
        self.model = model
        labels = None if target is None else table.column(target).as_nominal()
        name = labels.name if labels else None
        attributes = tuple(column for column in table.columns if column.name != name)
        if not len(table) or not attributes:
            raise InputError(
                "there is nothing to ask about. Add rows of values.", file=table.source
            )
        self.pool = replace(table, columns=attributes, target=name)
        self.answered: list[int] = []
        self._skipped: list[int] = []
        self._yes, self._no = _class_names(labels, model.positive)
        model.set_params(positive=self._yes)
        if labels and 0 < (given := np.flatnonzero(~labels.gaps())).size < len(table):
            model.partial_fit(self.pool[given], np.array(labels.cells(), object)[given])

    @property
    def begun(self) -> bool:
        return hasattr(self.model, "schema_")

    def question(self) -> int | None:
        """The position of the row to ask about next; None if no row that is left is open."""
        left = np.setdiff1d(np.arange(len(self.pool)), self._skipped)
        found = self.model.suggest(self.pool[left])
        return None if found is None else int(left[found])

    def answer(self, position: int, is_positive: bool) -> None:
        label = self._yes if is_positive else self._no
        self.model.partial_fit(self.pool[[position]], [label], classes=[self._yes, self._no])
        self.answered.append(position)

    def skip(self, position: int) -> None:
        self._skipped.append(position)

    def undo(self) -> None:
        """Take back the latest answer, if there is one."""
        if self.answered:
            self.model.retract(self.pool.ids[self.answered.pop()])

    def open_rows(self) -> int:
        return int((self.model.predict(self.pool) == self.model.abstains).sum())


def _class_names(labels: Column | None, positive: Any) -> tuple[str, str]:
    classes = list(labels.values) if labels else []
    if len(classes) > 1:
        yes = positive_class(classes, positive)
    else:
        yes = positive or usual_positive(classes) or "yes"
    others = [name for name in classes if name != yes]
    default = "no" if yes == "yes" else f"not {yes}"
    return yes, others[0] if len(others) == 1 else default
