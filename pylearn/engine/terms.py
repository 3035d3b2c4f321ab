"""Prolog terms as Python values, and the one writer that turns them into Prolog text.

atom  str          string  String      integer  int     rational  Fraction
float float        list    list        compound Term    variable  Var
"""

from __future__ import annotations

import math
import numbers
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from pylearn.errors import InputError

# Prolog's reader recurses in C, and has no guard against overflow when it is embedded.
MAX_NESTING = 200_000


class String(str):
    """A Prolog string. A plain `str` is an atom."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"String({super().__repr__()})"


@dataclass(frozen=True, slots=True)
class Var:
    """A Prolog variable. Within one term or call, equal names are one variable; `_` never is."""

    name: str = "_"

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[A-Z_][A-Za-z0-9_]*", self.name):
            raise InputError(f"{self.name!r} is not a variable's name. Use one such as X or _y.")

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Opaque:
    """A value that only Prolog can hold, such as a stream, as Prolog prints it."""

    text: str

    def __str__(self) -> str:
        return self.text


class Term:
    """A compound term: `Term("on", "a", Var("X"))` is `on(a, X)`, and so is its `str`."""

    __slots__ = ("args", "name")
    __match_args__ = ("name", "args")

    def __init__(self, name: str, *args: Any) -> None:
        self.name = name
        self.args = args

    # Comparing the text keeps atoms apart from strings and 1 from 1.0, and works at any depth.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self.name == other.name and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        return to_prolog(self)

    def __repr__(self) -> str:
        return f"Term({', '.join(map(repr, (self.name, *self.args)))})"


_PLAIN_ATOM = re.compile(r"[a-z][A-Za-z0-9_]*")
_NEEDS_ESCAPE = re.compile(r"[\\\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]")
_LONGEST_DECIMAL = 1 << 2000  # Python refuses to write very long integers in decimal
_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\t": "\\t"}
# Unquoted, these would be read as operators where an atom stands beside another operator.
_OPERATOR = re.compile(
    "as|discontiguous|div|divmod|dynamic|initialization|is|meta_predicate|mod|module_transparent|"
    "multifile|public|rdiv|rem|table|tdiv|thread_initialization|thread_local|tnot|volatile|xor"
)


def _escape(match: re.Match[str]) -> str:
    character = match[0]
    if "\ud800" <= character <= "\udfff":
        raise InputError(f"{match.string!r} is not valid Unicode text. Decode it correctly first.")
    return _ESCAPES.get(character) or f"\\x{ord(character):x}\\"


def _quoted(text: str, quote: str) -> str:
    return quote + _NEEDS_ESCAPE.sub(_escape, text).replace(quote, "\\" + quote) + quote


@lru_cache(maxsize=4096)
def _atom(text: str) -> str:
    return (
        text
        if _PLAIN_ATOM.fullmatch(text) and not _OPERATOR.fullmatch(text)
        else _quoted(text, "'")
    )


def _integer(number: int) -> str:
    return str(number) if abs(number) < _LONGEST_DECIMAL else hex(number)


def _float(number: float) -> str:
    if math.isnan(number):
        return "1.5NaN"
    if math.isinf(number):
        return "1.0Inf" if number > 0 else "-1.0Inf"
    text = repr(number)
    return text if "." in text else text.replace("e", ".0e")


def _rational(number: Fraction) -> str:
    whole = _integer(number.numerator)
    return whole if number.denominator == 1 else f"{number.numerator}r{number.denominator}"


_ATOMIC: dict[type, Any] = {
    str: _atom,
    int: _integer,
    float: _float,
    Fraction: _rational,
    bool: lambda truth: "true" if truth else "false",
    String: lambda text: _quoted(text, '"'),
    Var: str,
}


def _plain(value: Any) -> Any:
    """The built-in value that a NumPy value or a subclass stands for."""
    if hasattr(value, "tolist") and type(plain := value.tolist()) in (*_ATOMIC, list):
        return plain
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, float):
        return float(value)
    if isinstance(value, list | tuple | range):
        return list(value)
    raise InputError(
        f"{value!r} has no Prolog form. "
        "Pass a str, int, float, Fraction, bool, list, String, Term or Var."
    )


def _atomic_text(parts: Sequence[Any]) -> str:
    """Atomic values with commas between them. Raises KeyError if one is not atomic."""
    if len(parts) > 64:
        types = set(map(type, parts))
        if types == {str}:
            atoms = {word: _atom(word) for word in set(parts)}
            return ",".join(map(atoms.__getitem__, parts))
        if types == {int} and max(max(parts), -min(parts)) < _LONGEST_DECIMAL:
            return ",".join(map(repr, parts))
        if types == {float} and not re.search("[en]", text := ",".join(map(repr, parts))):
            return text  # no exponent, inf or nan
    return ",".join([_ATOMIC[type(part)](part) for part in parts])


def to_prolog(value: Any) -> str:
    """Write a value as Prolog text that reads back as the same term, whatever it holds."""
    if write := _ATOMIC.get(type(value)):
        return write(value)
    pieces: list[str] = []
    # The terms being written, innermost last: their remaining arguments and closing bracket.
    unfinished = [(iter([value]), "")]
    while unfinished:
        items, closing = unfinished[-1]
        for item in items:
            if type(item) not in _ATOMIC and type(item) not in (Term, list, tuple):
                item = _plain(item)
            if write := _ATOMIC.get(type(item)):
                pieces += (write(item), ",")
                continue
            opening, parts, bracket = (
                (_atom(item.name) + "(", item.args, ")") if type(item) is Term else ("[", item, "]")
            )
            try:
                pieces += (opening, _atomic_text(parts), bracket, ",")
            except KeyError:
                pieces.append(opening)
                unfinished.append((iter(parts), bracket))
                if len(unfinished) > MAX_NESTING:
                    message = f"a value nests over {MAX_NESTING:,} deep, or contains itself."
                    raise InputError(message) from None
                break
        else:
            unfinished.pop()
            pieces[-1:] = (closing, ",")
    return "".join(pieces[:-1])


def to_json(value: Any, depth: int = 64) -> Any:
    """Text, ordinary numbers and lists as they are; any other term as its Prolog text."""
    if isinstance(value, list) and depth:
        return [to_json(item, depth - 1) for item in value]
    if isinstance(value, str | Opaque):
        return str(value)
    ordinary = type(value) in (int, float) and abs(value) < _LONGEST_DECIMAL
    return value if ordinary else to_prolog(value)
