"""Popper's bias file. It is ASP, not Prolog, so only its plain facts are understood."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pylearn.data.tasks.bias import Bias, Place, Predicate, Role, Template, unused_note
from pylearn.errors import InputError
from pylearn.files import read_text

_COMMENT = re.compile(r"%\*.*?\*%|%[^\n]*|#script.*?#end\s*\.", re.DOTALL)
_STATEMENT = re.compile(r"(?:[^.]|\.\.)*")
_NAME = r"[^\W\dA-Z][\w']*"
_FORMS = {
    "head_pred": (rf"\(({_NAME}),(\d\d?)\)", "head_pred(parent,2)"),
    "body_pred": (rf"\(({_NAME}),(\d\d?)\)", "body_pred(parent,2)"),
    "type": (rf"\(({_NAME}),\(?([\w,]*?),?\)?\)", "type(owns,(person,car))"),
    "direction": (rf"\(({_NAME}),\(?((?:(?:in|out)\b,?)*?),?\)?\)", "direction(owns,(in,out))"),
    "constant": (rf"\(({_NAME}),(\w+)\)", "constant(red,colour)"),
    "max_body": (r"\((\d{1,9})\)", "max_body(4)"),
    "max_vars": (r"\((\d{1,9})\)", "max_vars(5)"),
    "max_clauses": (r"\((\d{1,9})\)", "max_clauses(3)"),
    "enable_recursion": ("", "enable_recursion"),
    "non_datalog": ("", "non_datalog"),  # always allowed
}
# The usual rules that make each `constant(Name, Type)` a predicate of one argument.
_CONSTANT_RULE = re.compile(r"(body_pred\(P,1\)|type\(P,\(T,\)\)):-constant\(P,[_T]\)")
_ROLES: dict[str, Role] = {"in": "+", "out": "-"}


def read_bias(path: Path, target: Predicate) -> Bias:
    """Read the declarations that bear on learning `target`."""
    facts: dict[str, list[tuple[str, ...]]] = {name: [] for name in _FORMS}
    unused, constant_rules = [], []
    derived_body = False  # an ASP rule adds body predicates, so the listed ones are not all
    for statement, line in _statements(path):
        name = statement.partition("(")[0]
        if _CONSTANT_RULE.fullmatch(statement):
            constant_rules.append(name)
        elif ":-" in statement:
            unused.append(f"the {'constraint' if statement[0] == ':' else 'rule'} on line {line}")
            derived_body |= name == "body_pred"
        elif name not in _FORMS:
            unused.append(f"the directive on line {line}" if name[:1] == "#" else name[:40])
        elif found := re.fullmatch(_FORMS[name][0], statement[len(name) :]):
            facts[name].append(found.groups())
        else:
            message = f"cannot read this {name}. Write it like `{_FORMS[name][1]}.`"
            raise InputError(message, file=path, line=line)

    if "body_pred" in constant_rules:
        facts["body_pred"] += [(name, "1") for name, _ in facts["constant"]]
    if "type" in constant_rules:
        facts["type"] += facts["constant"]
    heads, body = (
        [Predicate(name, int(arity)) for name, arity in dict.fromkeys(facts[kind])]
        for kind in ("head_pred", "body_pred")
    )
    if heads and target not in heads:
        message = f"head_pred names {heads[0]}, but the examples are of {target}. Make them agree."
        raise InputError(message, file=path)
    types, directions = _by_predicate(facts["type"]), _by_predicate(facts["direction"])

    def template(predicate: Predicate) -> Template:
        unknown = [None] * predicate.arity
        declared = zip(
            types.get(predicate, unknown), directions.get(predicate, unknown), strict=True
        )
        return Template(predicate.name, tuple(Place(t, d and _ROLES[d]) for t, d in declared))

    limits: dict[str, Any] = {
        name: int(facts[name][-1][0]) for name in _FORMS if name.startswith("max_") and facts[name]
    }
    return Bias(
        head=template(target),
        body=tuple(template(p) for p in body or types | directions if p != target),
        whole_body=bool(body) and not derived_body,
        recursion=bool(facts["enable_recursion"]),
        note=unused_note(path.name, unused),
        **limits,
    )


def _by_predicate(facts: list[tuple[str, ...]]) -> dict[Predicate, list[Any]]:
    split = [(name, words.rstrip(",").split(",")) for name, words in facts if words]
    return {Predicate(name, len(words)): words for name, words in split}


def _statements(path: Path) -> Iterator[tuple[str, int]]:
    """Each statement, without layout or full stop, and the line on which it starts."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), read_text(path))
    line = 1
    for found in _STATEMENT.finditer(text):
        if statement := "".join(found[0].split()):
            start = line + found[0].count("\n") - found[0].lstrip().count("\n")
            if found.end() == len(text):
                raise InputError("this statement has no full stop. Add one.", file=path, line=start)
            yield statement, start
        line += found[0].count("\n")
