"""A learned clause: how it prints, and how it is saved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pylearn.data.tasks.bias import Predicate
from pylearn.engine import String, Term, Var, to_prolog
from pylearn.rules.clauses import Clause, conjunction

_INFIX = {"=", "\\=", "==", "\\==", "<", ">", "=<", ">=", "=:=", "=\\=", "is"}
_OPPOSITES = {"\\==": "=", "<": ">=", "=<": ">", ">": "=<"}
_LINE = 100


@dataclass(frozen=True)
class Rule:
    """A clause, with the numbers of training examples that it proves. Its `str` is Prolog."""

    head: Term
    body: tuple[Any, ...]
    positives: int = 0
    negatives: int = 0

    @classmethod
    def of(cls, clause: Clause, outputs: Sequence[int] = ()) -> Rule:
        """Write a clause plainly: `\\+ A < B` as `A >= B`, and `A = red` as `red` in place of A."""
        rule = cls(clause.head.term, tuple(_plain(c.term) for c in clause.tidied(outputs).body))
        for position in reversed(range(len(rule.body))):
            match rule.body[position]:
                case Term("=", (Var() as name, value)):
                    rest = rule.body[:position] + rule.body[position + 1 :]
                    rule = cls(rule.head, rest)._substituted({name: value})
        return rule

    @property
    def term(self) -> Term:
        return Term(":-", self.head, conjunction(self.body))

    @property
    def size(self) -> int:
        return 1 + len(self.body)

    @property
    def is_recursive(self) -> bool:
        return Predicate.of(self.head) in map(Predicate.of, self.body)

    def renamed(self, name: str) -> Rule:
        """This rule with another name for its predicate, in the head and in recursive calls."""
        own = Predicate.of(self.head)
        head, *body = (
            Term(name, *goal.args) if Predicate.of(goal) == own else goal
            for goal in (self.head, *self.body)
        )
        return Rule(head, tuple(body), self.positives, self.negatives)

    def texts(self) -> list[str]:
        """The head and each condition, with `_` for a variable that is used once."""
        uses = Counter(leaf for leaf in _leaves(self.term) if isinstance(leaf, Var))
        rule = self._substituted({name: Var() for name, count in uses.items() if count == 1})
        return [_text(goal) for goal in (rule.head, *rule.body)]

    def __str__(self) -> str:
        head, *body = self.texts()
        line = f"{head} :- {', '.join(body)}." if body else f"{head}."
        return (
            line
            if len(line) <= _LINE or not body
            else f"{head} :-\n    " + ",\n    ".join(body) + "."
        )

    def _substituted(self, values: dict[Var, Any]) -> Rule:
        def value_of(leaf: Any) -> Any:
            return values.get(leaf, leaf) if isinstance(leaf, Var) else leaf

        return Rule(_mapped(self.head, value_of), tuple(_mapped(g, value_of) for g in self.body))

    def to_state(self) -> dict[str, Any]:
        counts = {"positives": self.positives, "negatives": self.negatives}
        return {"head": term_state(self.head), "body": term_state(self.body), **counts}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Rule:
        head, body = term_from(state["head"]), tuple(term_from(state["body"]))
        if not isinstance(head, Term) or not all(type(goal) in (Term, str) for goal in body):
            raise ValueError("a rule is not made of literals")
        return cls(head, body, int(state["positives"]), int(state["negatives"]))


def _plain(goal: Any) -> Any:
    match goal:
        case Term("\\+", (Term(name, (left, right)),)) if name in _OPPOSITES:
            return Term(_OPPOSITES[name], left, right)
    return goal


def _leaves(term: Any) -> Iterator[Any]:
    if isinstance(term, Term | list | tuple):
        for part in term.args if isinstance(term, Term) else term:
            yield from _leaves(part)
    else:
        yield term


def _mapped(term: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(term, Term):
        return Term(term.name, *(_mapped(part, change) for part in term.args))
    return (
        [_mapped(part, change) for part in term] if isinstance(term, list | tuple) else change(term)
    )


def _text(goal: Any) -> str:
    match goal:
        case Term("\\+", (Term(",", (_, _)) as both,)):
            return f"\\+ ({_text(both)})"
        case Term("\\+", (negated,)):
            return f"\\+ {_text(negated)}"
        case Term(",", (first, second)):
            return f"{_text(first)}, {_text(second)}"
        case Term(name, (left, right)) if name in _INFIX:
            return f"{_argument(left)} {name} {_argument(right)}"
    return _argument(goal)


def _argument(term: Any) -> str:
    if isinstance(term, Term):
        return f"{to_prolog(term.name)}({', '.join(map(_argument, term.args))})"
    return to_prolog(term)


def table_directive(rules: Sequence[Rule]) -> str:
    """Recursive rules are tabled, so that they end on cyclic data."""
    return "".join({f":- table {Predicate.of(r.head)}.\n" for r in rules if r.is_recursive})


def program_text(rules: Sequence[Rule]) -> str:
    return table_directive(rules) + "".join(f"{rule}\n" for rule in rules)


_TAGGED: dict[str, Callable[[str], Any]] = {"var": Var, "string": String, "rational": Fraction}


def term_state(term: Any) -> Any:
    """A term as JSON data."""
    if isinstance(term, Term):
        return {"name": term.name, "args": term_state(term.args)}
    if isinstance(term, list | tuple):
        return list(map(term_state, term))
    return next(({tag: str(term)} for tag, kind in _TAGGED.items() if type(term) is kind), term)


def term_from(state: Any) -> Any:
    match state:
        case {"name": str(name), "args": list(args)}:
            return Term(name, *map(term_from, args))
        case list():
            return list(map(term_from, state))
        case dict():
            [(tag, text)] = state.items()
            return _TAGGED[tag](text)
        case str() | int() | float():
            return state
    raise ValueError(f"{state!r} is not a term")
