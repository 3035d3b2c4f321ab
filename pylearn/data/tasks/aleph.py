"""Aleph's modes, determinations and settings, as a bias."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pylearn.data.tasks.bias import Bias, Place, Predicate, Template, unused_note
from pylearn.engine.terms import Term, to_prolog
from pylearn.errors import InputError

_SETTINGS = {
    "clauselength": "max_body",
    "clauses": "max_clauses",
    "i": "max_depth",
    "noise": "max_negatives",
    "minpos": "min_positives",
    "minacc": "min_precision",
}


def aleph_bias(path: Path, directives: Sequence[tuple[Any, int]], target: Predicate) -> Bias:
    """The bias that Aleph's directives, each with its line, give for learning `target`."""
    heads, modes, determined, unused = [], [], [], []
    limits: dict[str, Any] = {}
    for directive, line in directives:
        match directive:
            case Term("mode" | "modeh" | "modeb" as kind, (_, Term() as literal)):
                template = _template(literal)
                if kind != "modeb" and template.predicate == target:
                    heads.append(template)
                if kind != "modeh":
                    modes.append(template)
            case Term("determination", (Term("/", head), Term("/", (str(name), int(arity))))):
                determined += [Predicate(name, arity)] * (head == target)
            case Term("set" | "aleph_set", (str(name), "inf")) if name in _SETTINGS:
                limits.pop(_SETTINGS[name], None)
            case Term("set" | "aleph_set", (str(name), value)) if name in _SETTINGS:
                if type(value) not in (int, float) or value < 0:
                    message = f"{name} is set to {to_prolog(value)}. Give it a number from 0 up."
                    raise InputError(message, file=path, line=line)
                limits[_SETTINGS[name]] = value - (name == "clauselength")
            case Term("set" | "aleph_set", (name, _)):
                unused.append(f"set({to_prolog(name)})")
            case _:
                unused.append(f"{Predicate.of(directive)} on line {line}")

    if determined:
        modes = [mode for mode in modes if _called(mode) & set(determined)]
    else:
        determined = [mode.predicate for mode in modes]
    flat = [head for head in heads if all(isinstance(arg, Place) for arg in head.args)]
    if len(heads) > len(flat[:1]):
        unused.append("head modes after the first, or with structured arguments")
    body = modes or map(Template.blank, dict.fromkeys(determined))
    return Bias(
        head=flat[0] if flat else None,
        body=tuple(template for template in body if template.predicate != target),
        whole_body=bool(determined),
        exact_modes=bool(modes),
        recursion=target in determined if determined else None,
        note=unused_note(path.name, unused),
        **limits,
    )


def _called(mode: Template) -> set[Predicate]:
    """The predicates that a determination may name to admit a mode such as `not(red(+car))`."""
    negated = mode.args[:1] if mode.name in ("not", "\\+") else ()
    return {part.predicate for part in (mode, *negated) if isinstance(part, Template)}


def _template(term: Any) -> Any:
    match term:
        case Term("+" | "-" | "#" as role, (kind,)):
            return Place(to_prolog(kind), role)
        case Term(name, args):
            return Template(name, tuple(map(_template, args)))
        case [first, *rest]:
            return Template("[|]", (_template(first), _template(rest)))
    return term
