"""A table with gaps as observations of atoms, and the bounds that its rows give a formula.

A gap may hide any value of its column. The low bound is the least frequency that filling in the
gaps can give, and the high bound the greatest.
"""

from __future__ import annotations

import os
from collections import defaultdict
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from pylearn.abn.formulas import atom_hint, conditional, truth_tables
from pylearn.abn.linear import bits_of
from pylearn.abn.results import ImpossibleEvidenceError, Interval
from pylearn.data.frames import as_table
from pylearn.data.table import MISSING, Column, find_name
from pylearn.data.tables import read_unlabelled
from pylearn.data.values import truth_of
from pylearn.errors import InputError


class Variable(NamedTuple):
    """A column. Each atom says that it has one of its values."""

    name: str
    codes: np.ndarray  # of each row's value, with MISSING for a gap
    size: int  # how many values a gap may hide
    atoms: dict[str, int]  # and their codes


class Observations:
    """A yes/no column is one atom. Any other is an atom for each value, as `colour = red`.

    `rows` is the path of a table, or anything that the table learners take.
    """

    def __init__(self, rows: Any) -> None:
        table = read_unlabelled(rows) if isinstance(rows, str | os.PathLike) else as_table(rows)
        self.count, self.source = len(table), table.source
        if not self.count or not table.columns:
            raise InputError("the table is empty. Give it a row and a column.", file=self.source)
        self.variables = list(map(_variable, table.columns))
        self.variable_of: dict[str, Variable] = {}
        for variable in self.variables:
            for atom in variable.atoms:
                if self.variable_of.setdefault(atom, variable) is not variable:
                    message = f"two columns give the atom {atom!r}. Rename {variable.name!r}."
                    raise InputError(message, file=self.source)

    def atoms_named(self, name: str) -> list[str]:
        """The atom with this name, or the atoms of the column with it."""
        for variable in self.variables:
            if variable.name == name:
                return list(variable.atoms)
        return [self._atom(name)]

    def probability(self, formula: str, given: str | None = None) -> Interval:
        """The tightest bounds on the formula's frequency, among the rows that satisfy `given`."""
        text = conditional(formula, given)
        names, joint, evidence = truth_tables(text)
        quanta, states = self._states(list(map(self._atom, names)))
        size = 1 << len(names)
        may_hold, may_fail, may_be_left_out = (
            _with_gaps(bits_of(table, size)[quanta]).ravel()[states]
            for table in (joint, evidence ^ joint, evidence ^ ((1 << size) - 1))
        )
        if not (may_hold | may_fail).any():
            raise ImpossibleEvidenceError.of(text)
        return Interval(
            _least_share(may_hold & ~may_fail & ~may_be_left_out, may_fail),
            1 - _least_share(may_fail & ~may_hold & ~may_be_left_out, may_hold),
        )

    def _atom(self, name: str) -> str:
        atoms = list(self.variable_of)
        if (position := find_name(name, atoms)) is not None:
            return atoms[position]
        hint = atom_hint(name, atoms) or f" Its atoms begin: {', '.join(atoms[:10])}."
        raise InputError(f"the table has no atom {name!r}.{hint}", file=self.source)

    def _states(self, atoms: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """The quantum of each choice of values, with an axis for each column; and the rows' cells.

        Values that the atoms cannot tell apart count as one. The cells are flat positions in an
        array whose every axis has one more entry, for a gap.
        """
        bits: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for position, atom in enumerate(atoms):
            variable = self.variable_of[atom]
            bits[variable.name][variable.atoms[atom]] |= 1 << position
        quanta, cells = np.zeros((), dtype=int), np.zeros(self.count, dtype=int)
        for variable in self.variables:
            if variable.name in bits:
                of_values = np.zeros(variable.size, dtype=int)
                of_values[list(bits[variable.name])] = list(bits[variable.name].values())
                choices, choice_of = np.unique(of_values, return_inverse=True)
                quanta = np.add.outer(quanta, choices)
                cells = (
                    cells * (len(choices) + 1) + np.append(choice_of, len(choices))[variable.codes]
                )
        return quanta, cells


def _with_gaps(possible: np.ndarray) -> np.ndarray:
    """Extend each axis by a gap, under which is possible whatever is under some value."""
    for axis in range(possible.ndim):
        possible = np.concatenate([possible, possible.any(axis, keepdims=True)], axis)
    return possible


def _least_share(must_count_for: np.ndarray, may_count_against: np.ndarray) -> Fraction:
    """Every row that can counts against, and every other that can is left out."""
    counted_for, against = int(must_count_for.sum()), int(may_count_against.sum())
    return Fraction(counted_for, counted_for + against) if against else Fraction(1)


def _variable(column: Column) -> Variable:
    if column.name not in ("true", "false") and (truths := _truths(column)) is not None:
        return Variable(column.name, truths, 2, {column.name: 1})
    nominal = column.as_nominal()
    atoms = {f"{column.name}={value}": code for code, value in enumerate(nominal.values)}
    return Variable(column.name, nominal.data, max(2, len(atoms)), atoms)


def _truths(column: Column) -> np.ndarray | None:
    """The codes of a yes/no column, and None for any other."""
    if column.kind != "nominal":
        ones, gaps = column.data == 1, column.gaps()
        is_binary = (ones | gaps | (column.data == 0)).all()
        return np.where(gaps, np.int8(MISSING), ones) if is_binary else None
    truths = list(map(truth_of, column.values))
    # Two letters that would mean the same, such as s and t, are codes for something else.
    letters = [truth_of(value) for value in column.values if len(value) == 1 and value.isalpha()]
    if None in truths or len(letters) > len(set(letters)):
        return None
    return column.spread(truths, MISSING, np.int8)
