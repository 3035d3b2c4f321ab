"""What a network's methods return and raise."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple, Self

from pylearn.errors import NoSolutionError
from pylearn.render.text import table

Distribution = dict[tuple[str, ...], dict[str, Fraction]]
_SHORT_DENOMINATOR = 10**12  # a longer fraction helps nobody who reads it


class _Floats(NamedTuple):
    low: float
    high: float


class Interval(_Floats):
    """Bounds on a probability, as the nearest floats. `exact` has them as fractions."""

    _ends: tuple[Fraction | float, Fraction | float]

    def __new__(cls, low: Fraction | float, high: Fraction | float) -> Self:
        interval = super().__new__(cls, float(low), float(high))
        interval._ends = low, high
        return interval

    @property
    def exact(self) -> tuple[Fraction, Fraction]:
        low, high = self._ends
        return Fraction(low), Fraction(high)

    def __repr__(self) -> str:
        return f"Interval({self.low!r}, {self.high!r})"

    def __str__(self) -> str:
        return f"[{', '.join(map(probability_text, self.exact))}]"

    def to_json(self) -> dict[str, Any]:
        return {"low": self.low, "high": self.high, "exact": list(map(_fraction_text, self.exact))}


def _fraction_text(number: Fraction) -> str:
    # Unlike int, Decimal writes any number of digits.
    return f"{Decimal(number.numerator)}/{Decimal(number.denominator)}".removesuffix("/1")


def probability_text(probability: Fraction) -> str:
    """A decimal where that is exact, and otherwise a rounded one after the fraction or a `~`."""
    decimal = f"{float(probability):.15g}"
    if Fraction(decimal) == probability:
        return decimal
    if probability.denominator > _SHORT_DENOMINATOR:
        return f"~{decimal}"
    return f"{probability} ({float(probability):.4g})"


@dataclass(frozen=True)
class Statement:
    """A clause of a network file. Its `str` is the clause."""

    clause: str
    file: str
    line: int

    def __str__(self) -> str:
        return self.clause

    def located(self) -> str:
        return f"{self.file}:{self.line}: {self.clause}"


@dataclass(frozen=True)
class Bound:
    """One end of an interval, with its certificates.

    `distribution` attains it. For each pattern's atoms it has the probability of each quantum that
    is not impossible; the patterns agree wherever they share atoms.
    """

    value: Fraction
    statements: list[Statement]  # which force it, with no help from the others
    distribution: Distribution

    def __str__(self) -> str:
        lines = [f"{probability_text(self.value)} is forced by"]
        lines += [f"  {one.located()}" for one in self.statements] or ["  logic alone"]
        lines.append("and attained by")
        quanta = [
            (f"  {quantum}", probability_text(probability))
            for marginal in self.distribution.values()
            for quantum, probability in marginal.items()
        ]
        return "\n".join([*lines, table((), quanta)])

    def to_json(self) -> dict[str, Any]:
        return {
            "statements": list(map(str, self.statements)),
            "distribution": [
                {quantum: _fraction_text(probability) for quantum, probability in marginal.items()}
                for marginal in self.distribution.values()
            ],
        }


@dataclass(frozen=True)
class Explanation:
    low: Bound
    high: Bound

    @property
    def interval(self) -> Interval:
        return Interval(self.low.value, self.high.value)

    def __str__(self) -> str:
        return f"{self.interval}\n\nThe low bound {self.low}\n\nThe high bound {self.high}"

    def to_json(self) -> dict[str, Any]:
        reasons = {"why_low": self.low.to_json(), "why_high": self.high.to_json()}
        return self.interval.to_json() | reasons


@dataclass(frozen=True)
class Consistency:
    """A verdict, which is true if the statements are consistent."""

    bounds: dict[str, Interval | None] = field(default_factory=dict)  # None: impossible evidence
    conflict: list[Statement] = field(default_factory=list)  # minimal

    @property
    def consistent(self) -> bool:
        return not self.conflict

    def __bool__(self) -> bool:
        return self.consistent

    def __str__(self) -> str:
        if self.conflict:
            return _conflict_text(self.conflict)
        if not self.bounds:
            return "Nothing conflicts, and there is nothing to bound."
        rows = [
            (formula, bounds or "impossible evidence") for formula, bounds in self.bounds.items()
        ]
        return "The statements are consistent. The tightest bounds:\n" + table((), rows)

    def to_json(self) -> dict[str, Any]:
        return {
            "consistent": self.consistent,
            "bounds": {
                formula: list(pair or (None, None)) for formula, pair in self.bounds.items()
            },
            "conflict": list(map(str, self.conflict)),
            "places": [{"file": one.file, "line": one.line} for one in self.conflict],
        }


def _conflict_text(conflict: Sequence[Statement]) -> str:
    heading = "These statements conflict, and no fewer of them do. Loosen or remove one:"
    return "\n  ".join([heading, *(statement.located() for statement in conflict)])


class InconsistentError(NoSolutionError):
    """No distribution meets the statements. `conflict` is a minimal set of those at fault."""

    @classmethod
    def among(cls, conflict: Sequence[Statement]) -> Self:
        return cls(_conflict_text(conflict), conflict=conflict)


class ImpossibleEvidenceError(NoSolutionError):
    """The evidence has probability 0 under every distribution that is allowed."""

    @classmethod
    def of(cls, formula: str) -> Self:
        return cls(f"the evidence is impossible, so P({formula}) is not defined.")
