"""A knowledge pattern: the network of one node, given as a vector of estimates."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np

from pylearn.abn import formulas
from pylearn.abn.join_tree import MAX_WIDTH, TooWideError
from pylearn.abn.network import AlgebraicNetwork
from pylearn.abn.results import InconsistentError, Interval
from pylearn.errors import InputError

Listing = Callable[[Sequence[str]], list[str]]


class KnowledgePattern(AlgebraicNetwork):
    """Estimates come by index, where bit i stands for atom i. Each is a number or `(low, high)`.

    The atoms are x0, x1 and so on, unless they are named.
    """

    @classmethod
    def from_conjuncts(cls, estimates: Sequence[Any], atoms: Sequence[str] | None = None) -> Self:
        """The first estimate is that of the empty conjunct, which is 1."""
        return cls._of(formulas.conjuncts, estimates, atoms)

    @classmethod
    def from_quanta(cls, estimates: Sequence[Any], atoms: Sequence[str] | None = None) -> Self:
        return cls._of(formulas.quanta, estimates, atoms)

    def conjuncts(self) -> list[Interval]:
        """The tightest bounds on each conjunct."""
        return self._reconciled(formulas.conjuncts)

    def quanta(self) -> list[Interval]:
        """The tightest bounds on each quantum."""
        return self._reconciled(formulas.quanta)

    @classmethod
    def _of(cls, listing: Listing, estimates: Sequence[Any], atoms: Sequence[str] | None) -> Self:
        width = len(estimates).bit_length() - 1
        atoms = [f"x{bit}" for bit in range(width)] if atoms is None else atoms
        if len(set(atoms)) < len(atoms) or len(estimates) != 2 ** len(atoms):
            raise InputError(
                f"{len(estimates)} estimates do not fit the atoms {list(atoms)}. "
                "Give 2**n estimates for n different atoms."
            )
        lines = [formulas.pattern_clause(atoms)]
        for formula, estimate in zip(listing(atoms), estimates, strict=True):
            bounds = map(formulas.exact, estimate if np.ndim(estimate) else [estimate])
            lines.append(formulas.statement_clause(formula, *bounds))
        return cls("".join(lines))

    def _reconciled(self, listing: Listing) -> list[Interval]:
        if len(self.atoms) > MAX_WIDTH:
            raise TooWideError(self.atoms)
        verdict = self.check(listing(self.atoms))
        if not verdict:
            raise InconsistentError.among(verdict.conflict)
        return list(filter(None, verdict.bounds.values()))
