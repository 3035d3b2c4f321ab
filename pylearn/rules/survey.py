"""Surveying a background: which relations it offers, their types, and how they may be called."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product

from pylearn.data.tasks import Task
from pylearn.data.tasks.bias import Place, Predicate, Template
from pylearn.engine import Term
from pylearn.errors import InputError, LimitError, PylearnError, TimeLimitError
from pylearn.rules.clauses import variable
from pylearn.rules.domains import Domains, Values, is_misbuilt, values_of
from pylearn.rules.prolog import Prolog

_LISTING_INFERENCES = 300_000  # a rule that needs more to list its answers is called on inputs
_SAMPLES = 2000  # calls with which such a rule is probed
_TYPINGS = 100  # assignments of types that are tried for its inputs


@dataclass(frozen=True)
class Relation:
    """A template, and the answers that were seen for it."""

    template: Template
    places: tuple[Place, ...]  # the template's, with what was inferred
    columns: tuple[Values, ...]
    count: int = 0
    symmetric: bool = False
    calls: int = 0  # how many calls gave the answers, if they could not all be listed


@dataclass
class Survey:
    head: Relation
    relations: list[Relation] = field(default_factory=list)
    domains: Domains = field(default_factory=Domains)
    left_out: list[str] = field(default_factory=list)  # predicates that cannot be used, and why

    def reachable(self, relations: Iterable[Relation]) -> list[str]:
        """The types that a variable can have: the head's, and those linked to them."""
        reached, *links = (
            {self.domains.current(str(place.type)) for place in relation.places}
            for relation in (self.head, *self.relations, *relations)
        )
        for _ in self.domains.values:
            reached = reached.union(*(link for link in links if link & reached))
        return [name for name in self.domains.values if name in reached]


def survey_task(task: Task, prolog: Prolog) -> Survey:
    """List the relations that can list themselves, type them, then probe the others."""
    template = task.bias.head or Template.blank(task.target)
    columns = tuple(map(values_of, zip(*(atom.args for atom in task.atoms), strict=True)))
    survey = Survey(Relation(template, tuple(template.places), columns, len(task)))

    templates = _templates(task, prolog)
    definitions = prolog.in_background("survey:definitions", [_goal(t) for t in templates])
    unlisted = []
    for template, definition in zip(templates, definitions, strict=True):
        if definition == "none":
            survey.left_out.append(f"{template.predicate} (not defined)")
        elif relation := _listed(template, definition, prolog):
            survey.relations += [relation] * bool(relation.count)
        else:
            unlisted.append(template)

    _assign_types(survey)
    _probe_all(unlisted, survey, prolog)
    survey.head, *survey.relations = [
        _with_types(relation, [survey.domains.current(str(p.type)) for p in relation.places])
        for relation in (survey.head, *survey.relations)
    ]
    return survey


def _templates(task: Task, prolog: Prolog) -> list[Template]:
    templates = list(task.bias.body)
    if not task.bias.whole_body:
        declared = {task.target, *(template.predicate for template in templates)}
        defined = map(Predicate._make, prolog.in_background("survey:background_predicates"))
        templates += [Template.blank(p) for p in defined if p.arity and p not in declared]
    return templates


def _goal(template: Template) -> Term | str:
    return template.fill(map(variable, range(len(template.places))))


def _extent(
    template: Template, places: Sequence[Place], samples: list[tuple], prolog: Prolog, limit: int
) -> Relation:
    """The answers to calls whose inputs are each of `samples`. One empty sample lists them all."""
    variables = [variable(number) for number in range(len(places))]
    inputs = [v for v, place in zip(variables, places, strict=True) if place.role == "+"]
    listing = samples == [()]
    probe = Term("probe", _goal(template), variables, [] if listing else inputs, samples)
    count, symmetric, columns = prolog.in_background("survey:extent", limit, probe)
    calls = 0 if listing else len(samples)
    symmetric = listing and symmetric == "true"
    return Relation(
        template, tuple(places), tuple(map(values_of, columns)), count, symmetric, calls
    )


def _listed(template: Template, definition: str, prolog: Prolog) -> Relation | None:
    """The whole relation, if it can be had by calling it with no inputs."""
    if definition == "rules" and any(place.role == "+" for place in template.places):
        return None
    try:
        relation = _extent(template, template.places, [()], prolog, _LISTING_INFERENCES)
    except TimeLimitError:
        raise
    except PylearnError:
        return None
    return relation if relation.count or definition == "facts" else None


def _assign_types(survey: Survey) -> None:
    """Declared types come first, then the larger columns, so that the smaller ones join them."""
    relations = [survey.head, *survey.relations]
    columns = [(r, p) for r, relation in enumerate(relations) for p in range(len(relation.places))]
    columns.sort(
        key=lambda at: (
            relations[at[0]].places[at[1]].type is None,
            -len(relations[at[0]].columns[at[1]]),
        )
    )
    types = [[""] * len(relation.places) for relation in relations]
    for r, p in columns:
        relation = relations[r]
        subset = len(relation.places) == 1 and r > 0
        types[r][p] = survey.domains.add(
            relation.columns[p], relation.places[p].type, subset=subset
        )
    survey.head, *survey.relations = map(_with_types, relations, types)


def _with_types(relation: Relation, types: Sequence[str]) -> Relation:
    places = tuple(Place(t, place.role) for t, place in zip(types, relation.places, strict=True))
    return replace(relation, places=places)


def _probe_all(templates: list[Template], survey: Survey, prolog: Prolog) -> None:
    """Probe twice, because one rule's outputs may be another's inputs."""
    outcomes: dict[Template, list[Relation] | PylearnError] = {}
    for template in templates * 2:
        found = (r for outcome in outcomes.values() if isinstance(outcome, list) for r in outcome)
        outcomes[template] = _probed(template, survey.reachable(found), survey.domains, prolog)
    for template, outcome in outcomes.items():
        if isinstance(outcome, list):
            survey.relations += outcome
        elif isinstance(outcome, LimitError) or all(place.type for place in template.places):
            raise outcome
        else:
            survey.left_out.append(f"{template.predicate} ({outcome.message.partition('. ')[0]})")


def _probed(
    template: Template, types: Sequence[str], domains: Domains, prolog: Prolog
) -> list[Relation] | PylearnError:
    """The ways of calling a rule that give answers. If there are none, the error that it raises."""
    relations, faults = [], []
    for places in _callings(template.places, types):
        samples = _samples([domains.values.get(str(p.type), {}) for p in places if p.role == "+"])
        try:
            relation = _extent(template, places, samples, prolog, prolog.max_inferences)
        except TimeLimitError:
            raise
        except (InputError, LimitError) as error:
            faults.append(error)
            if isinstance(error, LimitError) and all(place.role == "+" for place in places):
                return error
            continue
        if all(place.type for place in template.places) or (
            relation.count
            and not any(is_misbuilt(c, domains.values.values()) for c in relation.columns)
        ):
            relations.append(relation)
    if faults and not relations:
        return faults[0]
    return [_typed(relation, domains) for relation in relations]


def _typed(probed: Relation, domains: Domains) -> Relation:
    """Where few calls had an answer, a column shows only a few of its type's values."""
    subset = 10 * probed.count < probed.calls
    columns = zip(probed.columns, probed.places, strict=True)
    return _with_types(probed, [domains.add(c, place.type, subset=subset) for c, place in columns])


def _callings(places: Sequence[Place], types: Sequence[str]) -> Iterator[list[Place]]:
    """The declared directions, or else all inputs or one output, with every typing of inputs."""
    if all(place.role for place in places):
        directions = [[place.role for place in places]]
    else:
        outputs = [None, *reversed(range(len(places)))] if len(places) > 1 else [None]
        directions = [["-" if p == out else "+" for p in range(len(places))] for out in outputs]
    for roles in directions:
        choices = [
            [place.type] if place.type or role != "+" else list(types)
            for place, role in zip(places, roles, strict=True)
        ]
        for typing in islice(product(*choices), _TYPINGS):
            yield list(map(Place, typing, roles))


def _samples(domains: Sequence[Values]) -> list[tuple]:
    """Tuples of inputs, with values spread evenly over each domain."""
    each = _SAMPLES ** (1 / max(1, len(domains)))
    return list(product(*(list(d)[:: math.ceil(len(d) / each) or 1] for d in domains)))
