"""Turning a worker's report of an exception into the error that Python raises."""

from __future__ import annotations

from typing import Any

from pylearn import errors
from pylearn.engine.terms import Term, Var

_CLASSES: dict[str, type[errors.PylearnError]] = {
    "halted": errors.HaltError,
    "input": errors.InputError,
    "limit": errors.LimitError,
    "no_solution": errors.NoSolutionError,
    "prolog": errors.PrologError,
    "stack": errors.StackOverflowError,
    "syntax": errors.PrologSyntaxError,
    "time": errors.TimeLimitError,
    "unknown": errors.UnknownPredicateError,
}


def reported_error(report: Term) -> errors.PylearnError:
    kind, text, place, term, known = report.args
    file, line, column = (None if isinstance(part, Var) else part for part in place)
    message = "".join(text)
    if kind == "unknown":
        message += _near_predicates(term, known) or " Define it, or declare it dynamic."
    error = _CLASSES[kind](message, file=file, line=line, column=column)
    if isinstance(error, errors.PrologError):
        error.term = term
    return error


def _near_predicates(term: Term, known: list[str]) -> str:
    indicator: Any = term.args[0].args[1]
    while indicator.name == ":":
        indicator = indicator.args[1]
    name, arity = indicator.args
    if f"{name}/{arity}" in known and indicator is term.args[0].args[1]:
        return " The goal named `user:` as data. Drop that, or use meta_predicate/1."
    return errors.did_you_mean(f"{name}/{arity}", sorted(set(known)))
