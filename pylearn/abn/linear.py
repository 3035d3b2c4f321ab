"""Linear programs with exact coefficients."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

Rational = Fraction | int

# No column or row is ever this far from zero, so this bound stands where there is none. It keeps
# every variable boxed, which lets the dual simplex method start from any basis.
UNREACHED = 2


def bits_of(table: int, size: int) -> np.ndarray:
    """The lowest `size` bits of an integer, as truth values."""
    octets = np.frombuffer(table.to_bytes((size + 7) // 8, "little"), np.uint8)
    return np.unpackbits(octets, count=size, bitorder="little").view(bool)


def integers(numbers: Sequence[int]) -> np.ndarray:
    """An array of NumPy's integers if floats too would hold them exactly, or else of Python's."""
    return np.array(numbers, np.int64 if max(map(abs, numbers), default=0) < 2**53 else object)


class Rationals(NamedTuple):
    """A vector of integers, of any size, over one denominator."""

    numerators: np.ndarray
    denominator: int = 1

    @classmethod
    def of(cls, numbers: Sequence[Rational]) -> Rationals:
        common = math.lcm(*sorted({number.denominator for number in numbers}))
        numerators = [number.numerator * (common // number.denominator) for number in numbers]
        return cls(np.array(numerators, dtype=object), common)

    def floats(self) -> np.ndarray:
        numerators = self.numerators.astype(object) if self.denominator >> 53 else self.numerators
        return np.asarray(numerators / self.denominator, dtype=float)


@dataclass(frozen=True)
class Sparse:
    """A matrix as its entries, in the order of their rows."""

    shape: tuple[int, int]
    rows: np.ndarray
    columns: np.ndarray
    values: np.ndarray

    @classmethod
    def of_tables(cls, tables: Sequence[int], offsets: np.ndarray, width: int) -> Sparse:
        """A row for each table, with a 1 in column `offset + q` for each bit `q` that is set."""
        chunks = [table.to_bytes((table.bit_length() + 7) // 8, "little") for table in tables]
        starts = 8 * np.cumsum([0, *map(len, chunks)])
        ones = np.flatnonzero(bits_of(int.from_bytes(b"".join(chunks), "little"), int(starts[-1])))
        rows = np.repeat(np.arange(len(tables)), np.diff(ones.searchsorted(starts)))
        columns = ones + (offsets - starts[:-1])[rows]
        return cls((len(tables), width), rows, columns, np.ones(len(ones), np.int64))

    def entries(self) -> Iterator[tuple[int, int, int]]:
        return zip(self.rows.tolist(), self.columns.tolist(), self.values.tolist(), strict=True)

    def __matmul__(self, vector: np.ndarray) -> np.ndarray:
        terms = self.values * vector[self.columns]
        product = np.zeros(self.shape[0], terms.dtype)
        np.add.at(product, self.rows, terms)
        return product

    def exact_product(self, vector: np.ndarray) -> np.ndarray:
        """The product with integers as Python's integers, by way of NumPy's if they have room."""
        if self._largest_sum * int(np.abs(vector).max(initial=0)) < 2**63:
            return (self @ vector.astype(np.int64)).astype(object)
        return self @ vector.astype(object)

    @cached_property
    def _largest_sum(self) -> int:
        return int(np.abs(self.values).max(initial=1)) * self.shape[1]

    @property
    def transposed(self) -> Sparse:
        """For products only: its entries are not in the order of their rows."""
        return Sparse(self.shape[::-1], self.columns, self.rows, self.values)

    def part(self, rows: np.ndarray, columns: np.ndarray) -> Sparse:
        """The submatrix of the given rows and columns, in that order."""
        row_at, column_at = np.full(self.shape[0], -1), np.full(self.shape[1], -1)
        row_at[rows], column_at[columns] = np.arange(len(rows)), np.arange(len(columns))
        new_rows, new_columns = row_at[self.rows], column_at[self.columns]
        kept = np.flatnonzero((new_rows >= 0) & (new_columns >= 0))
        shape = len(rows), len(columns)
        return Sparse(shape, new_rows[kept], new_columns[kept], self.values[kept])


@dataclass(frozen=True)
class Program:
    """The constraints `low <= (matrix / divisor) x <= high` and `x >= 0`."""

    matrix: Sparse
    divisor: int
    bounds: Rationals  # two rows: low and high

    def slacks(self, point: Rationals) -> Rationals:
        """Two rows: how far `point` is above each low bound, and below each high bound."""
        (low, high), denominator = self.bounds
        scale = point.denominator * self.divisor
        levels = self.matrix.exact_product(point.numerators) * denominator
        return Rationals(
            np.array([levels - low * scale, high * scale - levels]), scale * denominator
        )

    def reduced_costs(self, costs: Rationals, duals: Rationals) -> tuple[Rationals, Rationals]:
        """The costs as multiples of the rows that are not equations, and of the columns."""
        low, high = self.bounds.numerators
        scale = duals.denominator * self.divisor
        paid = self.matrix.transposed.exact_product(duals.numerators) * costs.denominator
        return (
            Rationals(np.where(low == high, 0, duals.numerators), duals.denominator),
            Rationals(costs.numerators.astype(object) * scale - paid, scale * costs.denominator),
        )


class Basis(NamedTuple):
    """A vertex: the rows that are at a bound, and as many columns that need not be zero."""

    rows: np.ndarray
    at_high: np.ndarray  # for each of those rows
    columns: np.ndarray


class Certificate(NamedTuple):
    """An optimal point and its duals; or no point, and the duals that show that there is none."""

    point: Rationals | None
    duals: Rationals
