"""Description length: the size of a theory plus that of its exceptions, counted in literals."""

from __future__ import annotations

import math
from functools import cache

_BITS_A_LITERAL = 4
_LEAST_WORTH = 30  # of the smaller class, in literals


class DescriptionLength:
    """The measure for one set of examples, which are given as bit sets."""

    def __init__(self, positives: int, negatives: int) -> None:
        self.positives = positives
        self._total = (positives | negatives).bit_count()
        self._fewer = min(positives.bit_count(), negatives.bit_count())

    def errors(self, cover: int) -> int:
        return (cover ^ self.positives).bit_count()

    def of(self, cost: float, cover: int) -> float:
        """The length of a theory whose clauses have this cost and this cover."""
        return cost + self.of_exceptions(self.errors(cover))

    def of_exceptions(self, count: int) -> float:
        return _exceptions_length(count, self._total, self._fewer)

    def beats_guessing(self, cover: int) -> bool:
        """Whether a theory makes fewer errors than always saying the commoner label would."""
        return self.errors(cover) < self._fewer


@cache
def _exceptions_length(count: int, total: int, fewer: int) -> float:
    """The cost of saying how many exceptions there are, and which examples they are.

    Each costs at least a literal. Where examples are few they were chosen to teach, and could
    never pay for a clause at that rate, so each costs more.
    """
    if not count:
        return 0
    choices = math.lgamma(total + 1) - math.lgamma(count + 1) - math.lgamma(total - count + 1)
    which = max(choices / math.log(2) / _BITS_A_LITERAL, count, count * _LEAST_WORTH / fewer)
    return math.log2(total) / _BITS_A_LITERAL + which
