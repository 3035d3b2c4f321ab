"""Single values: their text, and when two spellings are one word."""

from __future__ import annotations

import re
import unicodedata
from datetime import UTC, date, datetime, timedelta
from typing import Any

import numpy as np

EPOCH = datetime(1970, 1, 1)

_WHOLE = {"point": re.compile(r"(-?[0-9]+)\.00?"), "comma": re.compile(r"(-?[0-9]+)[.,]00?")}
_YES = {"yes", "y", "true", "t", "1", "+", "pos", "positive", "sim", "s", "si", "sí", "sì"}
_NO = {"no", "n", "false", "f", "0", "-", "neg", "negative", "não", "nao"}
_YES |= {"oui", "ja", "да", "是", "verdadeiro", "verdadero", "vrai", "wahr", "+1"}
_NO |= {"non", "nein", "нет", "否", "falso", "faux", "falsch", "-1", "−"}


def plain_number(number: float) -> int | float:
    """A whole number as an int, so that 45.0 is written, and unifies, as 45."""
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def text_of(value: Any) -> str:
    """The atom that stands for a cell or a class."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, float | np.floating):
        return str(plain_number(float(value)))
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def moment_of(seconds: float) -> datetime:
    return EPOCH + timedelta(seconds=seconds)


def date_text(seconds: float) -> str:
    """Seconds since 1970 in ISO form, without the time if it is midnight."""
    return moment_of(seconds).isoformat().removesuffix("T00:00:00")


def seconds_of(moment: date) -> float:
    """Seconds since 1970. A time with no zone is taken as UTC, so that no machine differs."""
    if not isinstance(moment, datetime):
        return (moment - EPOCH.date()).total_seconds()
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def tidy(text: str) -> str:
    """Text without its padding, with composed accents and plain spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ").strip("\u200b\ufeff")
    return text.strip()


def folded(text: str) -> str:
    """What all the spellings of a word share."""
    return tidy(text).casefold()


def truth_of(value: Any) -> bool | None:
    """True or False for a yes/no word such as `Sim`, `0` or `+`; None for any other."""
    word = folded(text_of(value))
    return True if word in _YES else False if word in _NO else None


def without_zero_fraction(text: str, decimal: str = "point") -> str:
    """12 for 12.0, 12,0 or 12.00, as programs and spreadsheets may write a whole number."""
    return found[1] if (found := _WHOLE[decimal].fullmatch(text)) else text
