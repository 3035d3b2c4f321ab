"""Statements on a join tree as one linear program, with a column for each quantum."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pylearn.abn.checker import Question, Stakes, Stated
from pylearn.abn.join_tree import JoinTree
from pylearn.abn.linear import UNREACHED, Program, Rational, Rationals, Sparse, integers
from pylearn.errors import LimitError

MAX_ENTRIES = 20_000_000  # of the matrix


class _Row(NamedTuple):
    """`low <= P(joint) - price * P(given) <= high`."""

    statement: int
    question: Question
    price: Rational
    low: Rational
    high: Rational


class Encoding:
    """First come the statements' rows, then each pattern's total, then the separators' quanta."""

    def __init__(self, tree: JoinTree, stated: Sequence[Stated], questions: Sequence[Question]):
        self._sizes = [1 << len(pattern.atoms) for pattern in tree.patterns]
        self.offsets = np.cumsum([0, *self._sizes])
        rows = list(self._statement_rows(stated, questions))
        self.owners = np.array([row.statement for row in rows], dtype=int)
        totals = [self.certainty(pattern) for pattern in range(len(self._sizes))]
        prices = Rationals.of([row.price for row in rows] + [0] * len(totals))
        divisor = prices.denominator
        matrix = _stacked(
            self._priced([row.question for row in rows] + totals, prices),
            self._separators(tree, divisor),
        )
        others = [1] * len(totals) + [0] * (matrix.shape[0] - len(rows) - len(totals))
        bounds = Rationals.of([r.low for r in rows] + others + [r.high for r in rows] + others)
        bounds = bounds._replace(numerators=bounds.numerators.reshape(2, -1))
        self.program = Program(matrix, divisor, bounds)

    def certainty(self, pattern: int) -> Question:
        """The question of `true`."""
        everything = (1 << self._sizes[pattern]) - 1
        return [pattern, everything, everything]

    def is_conditional(self, question: Question) -> bool:
        return question[2].bit_count() < self._sizes[question[0]]

    def tables(self, patterns: Sequence[int], tables: Sequence[int]) -> Sparse:
        """The matrix that gives the probability of each table of quanta."""
        if (entries := sum(map(int.bit_count, tables))) > MAX_ENTRIES:
            raise LimitError(
                f"the formulas cover {entries:,} quanta in all, and the limit is {MAX_ENTRIES:,}. "
                "Use narrower patterns, or fewer statements in the wide ones."
            )
        return Sparse.of_tables(tables, self.offsets[patterns], int(self.offsets[-1]))

    def costs(self, question: Question, side: int, price: Rational) -> Rationals:
        """The objective `side * (P(joint) - price * P(given))`."""
        row = self._priced([question], Rationals.of([price]))
        costs = np.zeros(row.shape[1], row.values.dtype)
        costs[row.columns] = side * row.values
        return Rationals(costs, price.denominator)

    def bounds_without(self, waived: Collection[int]) -> Rationals:
        """The rows' bounds, with none for the `waived` statements."""
        bounds, denominator = self.program.bounds
        loosened = bounds.copy()
        rows = np.flatnonzero(np.isin(self.owners, list(waived)))
        loosened[0, rows], loosened[1, rows] = -UNREACHED * denominator, UNREACHED * denominator
        return Rationals(loosened, denominator)

    def stakes(self, duals: Rationals, rows: Sequence[int]) -> Stakes:
        """The duals of some rows of statements, under the statements' numbers."""
        amounts = duals.numerators[rows].tolist()
        return [
            (statement, Fraction(amount, duals.denominator))
            for statement, amount in zip(self.owners[rows].tolist(), amounts, strict=True)
        ]

    def _statement_rows(
        self, stated: Sequence[Stated], questions: Sequence[Question]
    ) -> Iterator[_Row]:
        for number, ((_, low, high, _), question) in enumerate(zip(stated, questions, strict=True)):
            if not self.is_conditional(question):
                yield _Row(number, question, 0, low, high)
            elif low == high:
                yield _Row(number, question, low, 0, 0)
            else:
                yield _Row(number, question, low, 0, UNREACHED)
                yield _Row(number, question, high, -UNREACHED, 0)

    def _priced(self, questions: Sequence[Question], prices: Rationals) -> Sparse:
        """The rows `P(joint) - price * P(given)`, multiplied by the prices' denominator."""
        patterns = [pattern for pattern, _, _ in questions]
        if not prices.numerators.any():
            return self.tables(patterns, [joint for _, joint, _ in questions])
        # Each row is made of two: where the bet is won, and where it is lost.
        tables, values = [], []
        for (_, joint, given), price in zip(questions, prices.numerators, strict=True):
            won, lost = prices.denominator - price, -price
            tables += [joint if won else 0, given & ~joint if lost else 0]
            values += [won, lost]
        halves = self.tables(np.repeat(patterns, 2).tolist(), tables)
        shape = len(questions), halves.shape[1]
        return Sparse(shape, halves.rows // 2, halves.columns, integers(values)[halves.rows])

    def _separators(self, tree: JoinTree, scale: int) -> Sparse:
        """Rows that give each quantum of a separator one probability in both its patterns.

        The quantum in which all are false needs none, because the totals are equal.
        """
        height = 0
        parts = [np.empty((3, 0), dtype=int)]
        for child, pattern in enumerate(tree.patterns):
            if pattern.separator:
                parent = tree.patterns[pattern.parent]
                positions = tuple(map(parent.atoms.index, pattern.separator))
                own = tuple(range(len(positions)))
                for number, bits, sign in (child, own, 1), (pattern.parent, positions, -1):
                    part = _marginals(self._sizes[number], bits)
                    parts.append(
                        part * [[1], [1], [sign]] + [[height], [self.offsets[number]], [0]]
                    )
                height += (1 << len(positions)) - 1
        entries = np.concatenate(parts, axis=1)
        rows, columns, signs = entries[:, entries[0].argsort(kind="stable")]
        values = signs * integers([scale])
        return Sparse((height, int(self.offsets[-1])), rows, columns, values)


@lru_cache(maxsize=256)
def _marginals(size: int, bits: tuple[int, ...]) -> np.ndarray:
    """Rows, columns and values of the sums onto the atoms at `bits`, but for the first sum."""
    quanta = np.arange(size)
    cells = sum((quanta >> bit & 1) << position for position, bit in enumerate(bits))
    columns = np.flatnonzero(cells)
    return np.array([np.take(cells, columns) - 1, columns, np.ones_like(columns)])


def _stacked(upper: Sparse, lower: Sparse) -> Sparse:
    return Sparse(
        (upper.shape[0] + lower.shape[0], upper.shape[1]),
        np.concatenate([upper.rows, lower.rows + upper.shape[0]]),
        np.concatenate([upper.columns, lower.columns]),
        np.concatenate([upper.values, lower.values]),
    )
