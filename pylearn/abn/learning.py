"""Learning a network's statements by counting rows.

A conjunct's low bound counts the rows that surely satisfy it, and its high bound those that may.
Filling in the gaps attains each of these bounds, so they are consistent and tight as they stand.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

import numpy as np

from pylearn.abn.formulas import atom_text, pattern_clause, statement_clause
from pylearn.abn.join_tree import JoinTree
from pylearn.abn.observations import Observations
from pylearn.abn.structure import choose_patterns
from pylearn.data.table import MISSING
from pylearn.errors import InputError, LimitError

MAX_LEARNED_WIDTH = 10  # atoms; each doubles a pattern's statements
MAX_VALUES = 100  # in a column
MAX_ATOMS = 2000


def learn(observations: Observations, named: Iterable[Sequence[str]], width: int | None) -> str:
    """The text of the network over the `named` patterns, or over chosen ones if there are none."""
    patterns = [_atoms(observations, names) for names in named]
    if not patterns:
        _refuse_excess(observations, width)
        patterns = choose_patterns(observations, width)
    elif width is not None:
        raise InputError("both patterns and a width are given. Keep one of them.")
    JoinTree.covering(patterns)  # what is too wide to check is refused now
    counter = _Counter(observations, {atom for pattern in patterns for atom in pattern})
    clauses = []
    for pattern in patterns:
        clauses.append(pattern_clause(pattern))
        for atoms, low, high in sorted(counter.conjuncts(pattern), key=lambda found: len(found[0])):
            clauses.append(statement_clause(" and ".join(map(atom_text, atoms)), low, high))
        clauses += _exhaustion(observations, pattern)
    return "".join(dict.fromkeys(clauses))


def _exhaustion(observations: Observations, pattern: Sequence[str]) -> Iterator[str]:
    """That each column whose values are all in the pattern has one of them, even in a gap."""
    for atom in pattern:
        _, _, size, atoms = observations.variable_of[atom]
        if len(atoms) == size and atoms.keys() <= set(pattern):
            yield statement_clause(" or ".join(map(atom_text, atoms)), Fraction(1))


def _atoms(observations: Observations, names: Sequence[str]) -> list[str]:
    """The atoms of a named pattern, in the table's order."""
    if isinstance(names, str):
        raise InputError(f"the pattern {names!r} is not a list. Give one such as ['a', 'b'].")
    chosen = {atom for name in names for atom in observations.atoms_named(name)}
    if len(chosen) > MAX_LEARNED_WIDTH:
        raise LimitError(
            f"the pattern [{', '.join(names)}] has {len(chosen)} atoms, and the limit for learning "
            f"is {MAX_LEARNED_WIDTH}. Split it into patterns that overlap."
        )
    return [atom for atom in observations.variable_of if atom in chosen]


def _refuse_excess(observations: Observations, width: int | None) -> None:
    if width is not None and width not in range(1, MAX_LEARNED_WIDTH + 1):
        raise InputError(f"the width is {width!r}. Choose one from 1 to {MAX_LEARNED_WIDTH}.")
    for name, _, size, _ in observations.variables:
        if size > MAX_VALUES:
            raise LimitError(
                f"the column {name!r} has {size:,} values, and the limit is {MAX_VALUES}. "
                "Group its values, or leave it out with --ignore.",
                file=observations.source,
            )
    if (atoms := len(observations.variable_of)) > MAX_ATOMS:
        raise LimitError(
            f"the table has {atoms:,} atoms, and the limit is {MAX_ATOMS:,}. "
            "Name the patterns, or leave some columns out with --ignore.",
            file=observations.source,
        )


class _Counter:
    """Each atom as two sets of rows, packed into bits: where it is true, and where it may be."""

    def __init__(self, observations: Observations, atoms: Iterable[str]) -> None:
        self._observations = observations
        self._rows = {}
        for atom in atoms:
            variable = observations.variable_of[atom]
            surely = variable.codes == variable.atoms[atom]
            bits = np.packbits([surely, surely | (variable.codes == MISSING)], axis=1)
            self._rows[atom] = np.pad(bits, [(0, 0), (0, -bits.shape[1] % 8)]).view(np.uint64)

    def conjuncts(
        self, atoms: Sequence[str], prefix: tuple[str, ...] = (), rows: np.ndarray | None = None
    ) -> Iterator[tuple[tuple[str, ...], Fraction, Fraction]]:
        """The bounds of `prefix`, which has these `rows`, extended by each subset of `atoms`.

        A conjunct that no row may satisfy is not extended: its extensions would say nothing new.
        """
        variable_of, total = self._observations.variable_of, self._observations.count
        for position, atom in enumerate(atoms):
            if prefix and variable_of[prefix[-1]] is variable_of[atom]:
                if len(prefix) == 1:  # a column has one value, even in a gap
                    yield (*prefix, atom), Fraction(0), Fraction(0)
                continue
            both = self._rows[atom] if rows is None else self._rows[atom] & rows
            sure, possible = np.bitwise_count(both).sum(axis=1).tolist()
            yield (*prefix, atom), Fraction(sure, total), Fraction(possible, total)
            if possible:
                yield from self.conjuncts(atoms[position + 1 :], (*prefix, atom), both)
