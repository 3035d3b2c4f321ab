"""Which examples a clause covers. Prolog does the testing; a set of examples is a bit set."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import reduce
from itertools import compress, count
from operator import and_, or_
from typing import NamedTuple, Self

from pylearn.engine import Term
from pylearn.rules.clauses import Clause, Literal, conjunction, negation_cost, variable
from pylearn.rules.language import Language
from pylearn.rules.prolog import Prolog
from pylearn.rules.steps import Family, Slot, Step, Steps, cost_of

_LOOKUPS = 500  # for one example: the more slots a clause has, the fewer of its matches are used
_COMPUTING_SHARE = 100  # a theory that may be endless gets one part in this many of the limit
_NEGATED_LITERALS = 2  # the longest step that may be negated


class Candidate(NamedTuple):
    clause: Clause
    cover: int


class Refinement(NamedTuple):
    """A step that could be added to a clause, and the part of a sample that it would keep."""

    cover: int  # bit i stands for the sample's example i
    cost: float
    step: Step
    inputs: tuple[int, ...]
    negated: bool


def members(examples: int) -> list[int]:
    bits = f"{examples:b}".encode()[::-1].replace(b"0", b"\0")
    return list(compress(count(), bits))


class Coverage:
    """A session in which Prolog holds the examples: the positives, then the negatives."""

    def __init__(
        self,
        prolog: Prolog,
        language: Language,
        positives: Sequence[Term],
        negatives: Sequence[Term],
    ) -> None:
        self.language = language
        self.steps = Steps(language.modes)
        self.everything = (1 << len(positives) + len(negatives)) - 1
        self.positives = (1 << len(positives)) - 1
        self.negatives = self.everything ^ self.positives
        self.work = 0  # roughly, the look-ups made so far; it bounds the search as a clock would
        self._prolog = prolog
        self._handles: dict[Family, int] = {}
        self._masks: list[int] = []  # by the numbers that Prolog gives them
        self._covers: dict[Clause, int] = {}
        self._refinements: dict[Hashable, list[Refinement]] = {}
        examples = [*positives, *negatives]
        self._session = prolog.in_background(
            "coverage:open_session", prolog.max_inferences, examples
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._prolog.lift_deadline()
        self._prolog.call("coverage:close_session", self._session)

    def test(
        self, clauses: Sequence[Clause], at_most: int | None = None, at_least: int = 0
    ) -> list[Candidate]:
        """Each clause with its cover, which is known to lie between two sets."""
        unknown = (self.everything if at_most is None else at_most) & ~at_least
        if new := [clause for clause in dict.fromkeys(clauses) if clause not in self._covers]:
            rules = list(map(_rule, new))
            covers = self._prolog.call("coverage:covered", self._session, rules, unknown)
            self._covers.update(zip(new, (cover | at_least for cover in covers), strict=True))
            self.work += sum(len(clause.body) * unknown.bit_count() + 200 for clause in new)
        return [Candidate(clause, self._covers[clause]) for clause in clauses]

    def accepts(self, candidate: Candidate) -> bool:
        """Whether a clause may be part of a theory, by the limits of the bias."""
        bias = self.language.bias
        positives = (candidate.cover & self.positives).bit_count()
        negatives = (candidate.cover & self.negatives).bit_count()
        return (
            self.language.is_complete(candidate.clause)
            and (bias.max_negatives is None or negatives <= bias.max_negatives)
            and positives >= (bias.min_positives or 1)
            and positives >= (bias.min_precision or 0) * (positives + negatives)
        )

    def test_theories(self, theories: Sequence[Sequence[Clause]], within: int) -> list[int | None]:
        """The examples that each theory proves, recursion included; None if it does not end."""
        terms = [[[c.term for c in theory], self._allowance(theory)] for theory in theories]
        covers = self._prolog.call("coverage:theories_cover", self._session, terms, within)
        return [None if cover == "unknown" else cover for cover in covers]

    def _allowance(self, theory: Sequence[Clause]) -> int:
        """Inferences for one example. A recursion that computes new values may well be endless."""
        computes = any(literal.mode.computes for clause in theory for literal in clause.literals)
        return self._prolog.max_inferences // (_COMPUTING_SHARE if computes else 1)

    def refinements(self, clause: Clause, sample: tuple[int, ...], limit: int) -> list[Refinement]:
        """For each way in which a step splits a sample of a clause's cover, the cheapest step.

        If there are more than `limit` steps to try, the longest are left out.
        """
        slots = tuple(self.steps.slots(clause, self.language.max_body - clause.length, limit))
        if (clause, sample, slots) not in self._refinements:
            cheapest: dict[int, Refinement] = {}
            for refinement in self._splits(clause, sample, slots):
                rival = cheapest.get(refinement.cover)
                if rival is None or refinement.cost < rival.cost:
                    cheapest[refinement.cover] = refinement
            self._refinements[clause, sample, slots] = list(cheapest.values())
        found = self._refinements[clause, sample, slots]
        self.work += 200 + 2 * len(found)
        return found

    def _splits(
        self, clause: Clause, sample: tuple[int, ...], slots: Sequence[Slot]
    ) -> Iterator[Refinement]:
        terms = [[self._handle(family), *map(variable, inputs)] for inputs, family in slots]
        arguments = _rule(clause), terms, sample[::-1], _LOOKUPS // max(5, len(slots))
        outcomes = self._prolog.call("coverage:step_outcomes", self._session, *arguments)
        matches, new_masks, rows = outcomes
        self._masks += new_masks
        self.work += matches * (len(slots) + 5)
        whole = (1 << len(sample)) - 1
        some, every = (zip(*[row[at] for row in rows], strict=True) for at in (0, -1))
        for (inputs, family), in_some, in_every in zip(slots, some, every, strict=True):
            holding = self._step_covers(self.steps.of(family), in_some)
            for cover, step in holding:
                yield Refinement(cover, cost_of(step), step, inputs, False)
            if not self.language.negates:
                continue
            # A step's negation holds in some match unless the step holds in every match.
            if in_every != in_some:
                holding = self._step_covers(self.steps.of(family), in_every)
            for cover, step in holding:
                if len(step) <= _NEGATED_LITERALS:
                    cost = cost_of(step) + negation_cost(step)
                    yield Refinement(whole ^ cover, cost, step, inputs, True)

    def _step_covers(self, steps: Sequence[Step], masks: Sequence[int]) -> list[tuple[int, Step]]:
        """Turn a mask of steps for each example into a set of examples for each step.

        Steps that hold of all the examples or of none are left out, as are those that repeat the
        set of a cheaper step.
        """
        distinct = {number: self._masks[number] for number in set(masks)}
        positions = members(reduce(or_, distinct.values()) & ~reduce(and_, distinct.values()))
        width = len(steps)
        bits = {number: f"{mask:0{width}b}" for number, mask in distinct.items()}
        matrix = "".join([bits[number] for number in masks])
        columns = {matrix[width - 1 - position :: width]: position for position in positions[::-1]}
        self.work += len(positions)
        return [(int(column, 2), steps[position]) for column, position in columns.items()]

    def _handle(self, family: Family) -> int:
        """Prolog's number for a family, whose steps it is given the first time."""
        if family not in self._handles:
            goals = [conjunction([literal.term for literal in s]) for s in self.steps.of(family)]
            inputs = list(map(variable, range(len(family.types))))
            step = "coverage:define_steps"
            self._handles[family] = self._prolog.call(step, self._session, inputs, goals)
        return self._handles[family]


def _rule(clause: Clause) -> Term:
    """A clause as the matcher takes it."""
    literals = [
        Term("moded", c.term, list(map(variable, c.inputs)), round(c.mode.fan_out))
        if isinstance(c, Literal) and c.outputs
        else Term("test", c.term)
        for c in clause.body
    ]
    return Term("rule", clause.head.term, literals)
