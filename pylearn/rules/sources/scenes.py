"""Scenes, as the relation `fact(Scene, Fact)`, with kinds climbed and symmetric links turned."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from pylearn.data.scenes import Scenes, as_scenes, merged, read_labelled_scenes, read_scenes
from pylearn.data.tasks import Background, Task
from pylearn.data.tasks.bias import Bias, Place, Predicate, Template
from pylearn.engine import Term
from pylearn.errors import InputError
from pylearn.files import StrPath
from pylearn.rules.rule import Rule, program_text, term_from, term_state
from pylearn.rules.sources.source import Source, View

if TYPE_CHECKING:
    from pylearn.data.options import ReadOptions

_TARGET = Predicate("concept", 1)
_SCENE, _PART = Place("scene", "+"), Place("part", "-")
_ADAPTER = """
fact(Facts, Fact) :-
    member(Stated, Facts),
    Stated =.. [Name|Arguments],
    ( Turned = Arguments ; symmetric(Name), Arguments = [A, B], Turned = [B, A] ),
    maplist(kind_or_above, Turned, General),
    Fact =.. [Name|General].

kind_or_above(Kind, Kind).
kind_or_above(Kind, Above) :- kind_of(Kind, Parent), kind_or_above(Parent, Above).

:- dynamic kind_of/2, symmetric/1.
"""


@dataclass
class SceneFacts(Source):
    kind = "scenes"

    statements: list[Term]  # kind_of/2 and symmetric/1

    @classmethod
    def of(cls, X: Scenes, y: Any, positive: Any) -> Self:
        return cls(merged(X.statements))

    def view(self, X: Any, kb: Any) -> View:
        if kb is not None:
            raise InputError(
                "rules learned from scenes take their kinds from the scenes' file. Leave out --kb."
            )
        scenes = as_scenes(X)
        scenes = replace(scenes, statements=merged(self.statements, scenes.statements))
        closed = [scenes.closed_facts(position) for position in range(len(scenes))]
        templates: dict[str, Template] = {}
        for position, facts in enumerate(closed):
            for fact in facts:
                template = Template("fact", (_SCENE, _shape(fact, scenes.parts(position))))
                templates.setdefault(repr(template), template)
        body = tuple(templates[text] for text in sorted(templates))
        head = Template(_TARGET.name, (_SCENE,))
        bias = Bias(head, body, whole_body=True, nameless=("part",), recursion=False)
        rows = (
            (name, fact) for name, facts in zip(scenes.ids, closed, strict=True) for fact in facts
        )
        atoms = tuple(Term(_TARGET.name, name) for name in scenes.ids)
        task = Task(atoms, Background.of_facts(Predicate("fact", 2), rows), _TARGET, bias)
        return View(task, scenes.ids, [frozenset(facts) for facts in closed])

    def read(self, path: StrPath, options: ReadOptions, labelled: bool, kb: Any) -> tuple[Any, Any]:
        if labelled:
            return read_labelled_scenes(path, options)
        return read_scenes(path, encoding=options.encoding)[0], None

    def export(self, rules: Sequence[Rule], name: str | None) -> str:
        renamed = [rule.renamed(name or _TARGET.name) for rule in rules]
        return program_text(renamed) + _ADAPTER + "".join(f"{term}.\n" for term in self.statements)

    def to_state(self) -> dict[str, Any]:
        return {"statements": term_state(self.statements)}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        statements = term_from(state["statements"])
        if not all(Predicate.of(term) in (("kind_of", 2), ("symmetric", 1)) for term in statements):
            raise ValueError("the background of scenes holds more than kinds and symmetries")
        return cls(statements)


def _shape(fact: Term | str, parts: Sequence[Any]) -> Template | str:
    """A fact with a place for each part and each number. Other values stay as they are."""
    if isinstance(fact, str):
        return fact
    places = (
        _PART
        if value in parts
        else Place(f"{fact.name} {position}", "-")
        if type(value) in (int, float)
        else value
        for position, value in enumerate(fact.args)
    )
    return Template(fact.name, tuple(places))
