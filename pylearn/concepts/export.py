"""Writing a concept as a program for plain SWI-Prolog."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from pylearn.concepts.conditions import Condition, Conjunction
from pylearn.engine.terms import Term, to_prolog

# For each kind or bound on an order, the words that pass it.
Admitted = Mapping[Condition, Sequence[str]]


@dataclass(frozen=True)
class Rule:
    """Rows that meet `conditions`, and no earlier rule's, have the class `prediction`."""

    conditions: Conjunction
    prediction: str
    clause: str

    def __str__(self) -> str:
        return self.clause


def needs_values(condition: Condition) -> bool:
    """Whether the export must list the words that pass a condition."""
    return condition.operator != "=" and isinstance(condition.value, str)


def rules(
    cases: Iterable[tuple[Conjunction, str]], default: str, admitted: Admitted, name: str
) -> list[Rule]:
    """A decision list, whose clauses give one answer whether or not the class is bound."""
    head = to_prolog(name)
    listed = []
    for conditions, prediction in cases:
        goals = [*_goals(conditions, admitted, name), f"!, Class = {to_prolog(prediction)}"]
        body = ",\n    ".join(goals)
        row = "Row" if conditions else "_"
        listed.append(Rule(conditions, prediction, f"{head}({row}, Class) :-\n    {body}."))
    return [*listed, Rule(Conjunction(), default, f"{head}(_, {to_prolog(default)}).")]


def program(title: str, listed: Sequence[Rule], admitted: Admitted, name: str) -> str:
    kinds = {test.value: words for test, words in admitted.items() if test.operator == "kind"}
    facts = [f"{Term(_is_a(name), word, kind)}." for kind, words in kinds.items() for word in words]
    header = f"% {title}\n% Row is a list of Name = Value, without the values that are missing."
    parts = [":- encoding(utf8).", header, "\n".join(map(str, listed)), "\n".join(facts)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _is_a(name: str) -> str:
    return f"{name}_is_a"


def _goals(conditions: Conjunction, admitted: Admitted, name: str) -> list[str]:
    goals = []
    variables: dict[str, str] = {}  # for the attributes that have been looked up
    for number, condition in enumerate(conditions, 1):
        attribute, operator, value, negated, _ = condition
        if operator in ("=", "known"):
            wanted = "_" if operator == "known" else to_prolog(value)
            goals.append("\\+ " * negated + _lookup(attribute, wanted))
            continue
        variable = variables.get(attribute, f"V{number}")
        parts = [] if attribute in variables else [_lookup(attribute, variable)]
        parts.append(_test(condition._replace(negated=False), variable, admitted, name))
        if negated:
            goals.append(f"\\+ ( {', '.join(parts)} )")
        else:
            goals.append(", ".join(parts))
            variables[attribute] = variable
    return goals


def _lookup(attribute: str, value: str) -> str:
    return f"memberchk({to_prolog(attribute)} = {value}, Row)"


def _test(condition: Condition, variable: str, admitted: Admitted, name: str) -> str:
    value = to_prolog(condition.value)
    if condition.operator == "kind":
        return f"{to_prolog(_is_a(name))}({variable}, {value})"
    if condition.operator == "one_of":
        return f"memberchk({variable}, {value})"
    if condition.operator == "outside":
        numbers = not isinstance(condition.value[0], str)
        return (
            f"{variable} =\\= {value[1:-1]}" if numbers else f"\\+ memberchk({variable}, {value})"
        )
    if needs_values(condition):
        return f"memberchk({variable}, {to_prolog(admitted[condition])})"
    return f"{variable} {condition.operator} {value}"
