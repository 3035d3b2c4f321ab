"""Which examples a clause covers. Prolog does the testing; a set of examples is a bit set."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import and_, or_
from typing import NamedTuple, Self

from pylearn.engine import Term
from pylearn.rules.clauses import NEGATION_COST, Clause, Literal, conjunction, variable
from pylearn.rules.language import Language
from pylearn.rules.prolog import Prolog
from pylearn.rules.steps import Step, Steps, Types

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


class Family(NamedTuple):
    handle: int
    steps: list[Step]
    costs: list[float]


def members(examples: int) -> list[int]:
    return [number for number, bit in enumerate(reversed(f"{examples:b}")) if bit == "1"]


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
        self.steps = Steps(language.modes, language.max_body)
        self.everything = (1 << len(positives) + len(negatives)) - 1
        self.positives = (1 << len(positives)) - 1
        self.negatives = self.everything ^ self.positives
        self.work = 0  # roughly, the look-ups made so far; it bounds the search as a clock would
        self._prolog = prolog
        self._families: dict[Types, Family] = {}
        self._covers: dict[Clause, int] = {}
        self._refinements: dict[tuple[Clause, tuple[int, ...]], list[Refinement]] = {}
        examples = [*positives, *negatives]
        self._session = prolog.in_background(
            "coverage:open_session", prolog.max_inferences, examples
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._prolog.lift_deadline()
        self._prolog.call("coverage:close_session", self._session)

    def test(self, clauses: Sequence[Clause], within: Sequence[int] = ()) -> list[Candidate]:
        """Each clause with its cover. `within` gives, for each, a set known to contain that."""
        bounds = zip(clauses, within or [self.everything] * len(clauses), strict=True)
        if new := {clause: bound for clause, bound in bounds if clause not in self._covers}:
            queries = [[_rule(clause), bound] for clause, bound in new.items()]
            covers = self._prolog.call("coverage:covered", self._session, queries)
            self._covers.update(zip(new, covers, strict=True))
            self.work += sum(len(c.body) * bound.bit_count() + 200 for c, bound in new.items())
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
        terms = [[clause.term for clause in theory] for theory in theories]
        covers = self._prolog.call("coverage:theories_cover", self._session, terms, within)
        return [None if cover == "unknown" else cover for cover in covers]

    def refinements(self, clause: Clause, sample: tuple[int, ...]) -> list[Refinement]:
        """For each way in which a step splits a sample of a clause's cover, the cheapest step."""
        if (clause, sample) not in self._refinements:
            cheapest: dict[int, Refinement] = {}
            for refinement in self._splits(clause, sample):
                rival = cheapest.get(refinement.cover)
                if rival is None or refinement.cost < rival.cost:
                    cheapest[refinement.cover] = refinement
            self._refinements[clause, sample] = list(cheapest.values())
            self.work += 500 + 10 * len(cheapest)
        return self._refinements[clause, sample]

    def _splits(self, clause: Clause, sample: tuple[int, ...]) -> Iterator[Refinement]:
        slots = list(self.slots(clause))
        if not slots:
            return
        terms = [Term("slot", f.handle, list(map(variable, vs)), len(f.steps)) for vs, f in slots]
        step = "coverage:step_outcomes"
        matches, masks = self._prolog.call(step, self._session, _rule(clause), terms, sample)
        self.work += matches * (len(slots) + 5)
        width = sum(len(family.steps) for _, family in slots)
        room = self.language.max_body - sum(1 for _ in clause.literals)
        outcomes = [(False, masks[::2], room)]
        if self.language.negates:  # a step's negation holds unless the step holds in every match
            everywhere = (1 << width) - 1
            failing = [everywhere & ~mask for mask in masks[1::2]]
            outcomes.append((True, failing, min(room, _NEGATED_LITERALS)))
        for negated, rows, longest in outcomes:
            remaining = iter(slots)
            start = end = 0
            for position, cover in _varying_columns(rows, width):
                while position >= end:
                    inputs, family = next(remaining)
                    start, end = end, end + len(family.steps)
                chain = family.steps[position - start]
                if len(chain) <= longest:
                    yield Refinement(
                        cover,
                        family.costs[position - start] + NEGATION_COST * negated,
                        chain,
                        inputs,
                        negated,
                    )

    def slots(self, clause: Clause) -> Iterator[tuple[tuple[int, ...], Family]]:
        """Each set of the clause's variables that some steps take as their inputs."""
        variables = sorted(clause.types, key=clause.types.__getitem__)
        for size in range(1, self.steps.most_inputs + 1):
            for inputs in combinations(variables, size):
                family = self._family(tuple(clause.types[v] for v in inputs))
                if family.steps:
                    yield inputs, family

    def _family(self, types: Types) -> Family:
        if types not in self._families:
            steps = self.steps.family(types)
            goals = [conjunction([literal.term for literal in step]) for step in steps]
            inputs = list(map(variable, range(len(types))))
            handle = steps and self._prolog.call(
                "coverage:define_steps", self._session, inputs, goals
            )
            costs = [sum(literal.cost for literal in step) for step in steps]
            self._families[types] = Family(handle or 0, steps, costs)
        return self._families[types]


def _rule(clause: Clause) -> Term:
    """A clause as the matcher takes it."""
    literals = [
        Term("moded", c.term, list(map(variable, c.inputs)), round(c.mode.fan_out))
        if isinstance(c, Literal) and c.outputs
        else Term("test", c.term)
        for c in clause.body
    ]
    return Term("rule", clause.head.term, literals)


def _varying_columns(rows: Sequence[int], width: int) -> Iterator[tuple[int, int]]:
    """Transpose a matrix of bits, leaving out the columns that are all 0 or all 1."""
    text = "".join([f"{row:0{width}b}" for row in reversed(rows)])
    for position in members(reduce(or_, rows) & ~reduce(and_, rows)):
        yield position, int(text[width - 1 - position :: width], 2)
