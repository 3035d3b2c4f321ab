"""Reading Prolog's replies. prolog/pylearn/engine/wire.pl describes their form."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from pylearn.engine.terms import Opaque, String, Term, Var

_ESCAPE = re.compile(r"\\(?:x([0-9A-Fa-f]+)\\|U([0-9A-Fa-f]{8})|([0-7]+)\\|(.))")
_LETTERS = {"a": "\a", "v": "\v", "e": "\x1b"}


def _json_escape(match: re.Match[str]) -> str:
    hexadecimal, wide, octal, letter = match.groups()
    if letter:
        return _LETTERS.get(letter, match[0])
    return chr(int(octal, 8) if octal else int(hexadecimal or wide, 16))


def _rational(text: str) -> int | Fraction:
    numerator, denominator = (int(part, 16) for part in text.split("/"))
    return numerator if denominator == 1 else Fraction(numerator, denominator)


_TAGS: dict[str, Callable[[str], Any]] = {
    "var": lru_cache(maxsize=1024)(Var),
    "string": String,
    "rational": _rational,
    "float": float,
    "opaque": Opaque,
}


def _build(postfix: Iterable[Any]) -> Any:
    stack: list[Any] = []
    for item in postfix:
        if type(item) is tuple:
            name, count = item
            start = len(stack) - abs(count)
            stack[start:] = [stack[start:] if count < 0 else Term(name, *stack[start:])]
        else:
            stack.append(item)
    return stack[0]


def _value(pairs: list[tuple[str, Any]]) -> Any:
    key, value = pairs[0]
    if type(value) is list:
        return Term(key, *value)
    if type(value) is str:
        return _TAGS[key](value)
    return pairs[0] if type(value) is int else _build(value.args)


_DECODER = json.JSONDecoder(object_pairs_hook=_value, strict=False)


def decode(reply: str) -> Any:
    return _DECODER.decode(_ESCAPE.sub(_json_escape, reply) if "\\" in reply else reply)
