"""The ways in which people write numbers and dates. A reader gives NaN for text that is not one."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from functools import partial
from typing import NamedTuple

from pylearn.data.table import Kind
from pylearn.data.values import seconds_of

Reader = Callable[[Sequence[str]], list[float]]

_TYPOGRAPHY = str.maketrans("−–\u202f\u2009’０１２３４５６７８９．", "--  '0123456789.")
_UNIT = re.compile(r"R\$|[%$€£¥₹₽]")


def _number_pattern(mark: str, grouping: str) -> re.Pattern[str]:
    grouped = rf"[1-9][0-9]{{0,2}}(?P<by>[{grouping} '])[0-9]{{3}}(?:(?P=by)[0-9]{{3}})*"
    digits = rf"(?:[0-9]+|{grouped})(?:[{mark}][0-9]*)?|[{mark}][0-9]+"
    return re.compile(rf"[-+]?(?:{digits})(?:[eE][-+]?[0-9]{{1,3}})?")


def _numbers(mark: str, grouping: str) -> Reader:
    pattern = _number_pattern(mark, grouping)
    bare = str.maketrans(mark, ".", f"{grouping} '")

    def read(texts: Sequence[str]) -> list[float]:
        texts, exponent = _without_unit(texts)
        texts = [text if text.isascii() else text.translate(_TYPOGRAPHY) for text in texts]
        return [
            float(text.translate(bare) + exponent) if pattern.fullmatch(text) else math.nan
            for text in texts
        ]

    return read


def _without_unit(texts: Sequence[str]) -> tuple[Sequence[str], str]:
    """Strip a currency or percent sign that most figures have, and give the exponent it means.

    A figure without that sign is then not read: beside 12%, nobody can tell what 5 means.
    """
    signs = Counter(_UNIT.findall(" ".join(texts))).most_common(1)
    if not signs or 2 * signs[0][1] <= sum(any(map(str.isdigit, text)) for text in texts):
        return texts, ""
    sign = re.escape(signs[0][0])
    amount = re.compile(rf"([-+−]?)(?:{sign} ?([^eE]+)|([^eE]*[^eE ]) ?{sign})")
    amounts = map(amount.fullmatch, texts)
    return ["".join(one.groups("")) if one else "" for one in amounts], "e-2" * (sign == "%")


_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:length]: number
    for number, name in enumerate(_MONTHS.split(), 1)
    for length in (3, 4, len(name))
}
_DAY, _YEAR, _NAME = r"(?P<day>\d\d?)", r"(?P<year>\d{4}|\d\d)", r"(?P<month>[a-z]{3,9})\.?"
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? )?"
_TIME = (
    r"(?:,? (?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))? ?(?P<half>[ap]m)?"
    r"(?: ?(?:gmt|utc))?"
    r"(?:(?:(?<=[tc])| )(?P<sign>[-+])(?P<hours>\d\d|(?<=[tc].)\d):?(?P<minutes>\d\d)?)?)?"
)
_DATES = [
    re.compile(_WEEKDAY + pattern + _TIME, re.IGNORECASE)
    for pattern in (
        rf"(?P<year>\d{{4}})[-/.年](?P<month>\d\d?)[-/.月]{_DAY}日?",
        rf"{_DAY}\.(?P<month>\d\d|\d(?=\.\d{{4}}))\.{_YEAR}",
        rf"(?P<first>\d\d?)(?:/|-(?=\d+-\d{{4}}))(?P<next>\d\d?)[-/]{_YEAR}",
        rf"{_DAY}(?:st|nd|rd|th|\.)?[- /]?{_NAME}[-, /]*{_YEAR}",
        rf"{_NAME} {_DAY}(?:st|nd|rd|th)?,? {_YEAR}",
    )
]
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:$|[T ]\d\d:)")


def _moment(text: str, day_first: bool) -> datetime:
    if _ISO.match(text):
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    parts = next((found.groupdict("") for form in _DATES if (found := form.fullmatch(text))), None)
    if parts is None:
        raise ValueError(text)
    if "first" in parts:
        parts["day"], parts["month"] = (parts["first"], parts["next"])[:: 1 if day_first else -1]
    year, hour, second = int(parts["year"]), int(parts["hour"] or 0), float(parts["second"] or 0)
    if len(parts["year"]) == 2:
        year += 2000 if year < 69 else 1900
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"].lower() == "pm")
    month = _MONTH_NUMBERS.get(parts["month"].lower()) or int(parts["month"])
    time = (hour, int(parts["minute"] or 0), int(second), round(second % 1 * 1e6))
    zone = timedelta(hours=int(parts["hours"] or 0), minutes=int(parts["minutes"] or 0))
    east = timezone(-zone if parts["sign"] == "-" else zone)
    return datetime(year, month, int(parts["day"]), *time, tzinfo=east)


def _dates(texts: Sequence[str], day_first: bool) -> list[float]:
    def read(text: str) -> float:
        try:
            return seconds_of(_moment(text, day_first))
        except ValueError:
            return math.nan

    return list(map(read, texts))


class Notation(NamedTuple):
    noun: str
    option: str  # the reading option that chooses a convention
    readers: dict[str, Reader]  # by convention


NOTATIONS: dict[Kind, Notation] = {
    "numeric": Notation(
        "number", "decimal", {"point": _numbers(".", ","), "comma": _numbers(",", ".")}
    ),
    "date": Notation(
        "date",
        "dates",
        {
            "day-first": partial(_dates, day_first=True),
            "month-first": partial(_dates, day_first=False),
        },
    ),
}
