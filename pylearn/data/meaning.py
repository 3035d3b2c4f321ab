"""Deciding whether a column of text holds words, numbers or dates, and reading it so.

Each distinct text is read once, however many rows hold it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pylearn.data.notation import NOTATIONS
from pylearn.data.options import ReadOptions
from pylearn.data.spelling import merge_spellings
from pylearn.data.table import CellError, Column, Kind
from pylearn.data.values import tidy

GAPS = ("", "?", "*", "#N/A")
# Among words these are words.
GAPS_AMONG_NUMBERS = {"na", "n/a", "#n/a", "n.a.", "<na>", "nan", "nat", "null", "none", *"-–—."}

# Digits that would not survive as a number: a leading zero, or more than a float holds.
CODE = re.compile(r"0[0-9]+|[0-9]{16,}")
_MISTYPED = {
    "numeric": re.compile(r"[-+($€£ ]*[0-9][0-9.,]*[-)%€ ]*"),
    "date": re.compile(r"[0-9]+[-/.][0-9]+[-/.][0-9]+"),
}
_MARKS = {"point": ".", "comma": ","}


def has_fractions(numbers: np.ndarray) -> bool:
    """The first few numbers usually settle it."""
    return any((np.floor(part) < part).any() for part in (numbers[:100], numbers))


def without_gaps(column: Column, options: ReadOptions, known: Sequence[str] = ()) -> Column:
    """Tidy a column's texts, and make gaps of those that mean one. `known` texts stay."""
    gaps, kept = {*GAPS, *options.missing}, set(known).difference(options.missing)
    tidied = (text if text in kept else tidy(text) for text in column.values)
    return column.renamed([None if text in gaps and text not in kept else text for text in tidied])


def interpret(
    columns: Sequence[Column],
    kinds: Sequence[Kind | None],
    options: ReadOptions,
    decimal: str = "point",
    shown: Iterable[str] = (),
) -> list[Column]:
    """Read each column of text as its kind, or as what it looks like if that is None.

    Where `1,234` or `01/02/2024` can be read in two ways, the other columns may settle it.
    `decimal` is the mark that is usual in this kind of file, and `shown` has the conventions of
    columns that were read before.
    """
    tidied = [without_gaps(column, options) for column in columns]
    readings = [
        _read(column, kind, options, decimal) for column, kind in zip(tidied, kinds, strict=True)
    ]
    sure = [reading.numbers for reading in readings if reading and len(reading.numbers) == 1]
    shown = set(shown).union(*sure)
    return [
        reading.settled(shown, decimal)
        if reading
        else merge_spellings(column, options.case or "words")
        for column, reading in zip(tidied, readings, strict=True)
    ]


@dataclass(frozen=True)
class _Reading:
    """A column's values as numbers or dates, under each convention that reads the most rows."""

    column: Column
    kind: Kind
    numbers: dict[str, np.ndarray]
    read: np.ndarray  # for each value, whether it was read
    stray: np.ndarray  # for each value, whether it is neither read nor a gap

    def settled(self, shown: set[str], decimal: str) -> Column:
        (_, numbers), *rivals = self.numbers.items()
        for _, other in rivals:
            if len(differing := np.flatnonzero(self.read & (numbers != other))):
                numbers = self.numbers[self._convention(differing[0], shown, decimal)]
        return Column(self.column.name, self.kind, np.append(numbers, np.nan)[self.column.data])

    def _convention(self, code: int, shown: set[str], decimal: str) -> str:
        """The one convention that the other columns, and the kind of file, speak for."""
        evident = shown.intersection(self.numbers)
        if self.kind == "numeric" and _MARKS[decimal] in self.column.values[code]:
            evident.add(decimal)
        if len(evident) == 1:
            return evident.pop()
        choices = " or ".join(f"--{NOTATIONS[self.kind].option} {name}" for name in self.numbers)
        raise self.column.fault(code, f"is ambiguous: it can be read in two ways. Use {choices}.")


def _read(column: Column, kind: Kind | None, options: ReadOptions, decimal: str) -> _Reading | None:
    """The column as numbers or dates, or None if it holds words."""
    if kind == "nominal":
        return None
    for guess in [kind] if kind else _likely_kinds(column):
        counts = column.counts()
        reading = _read_as(guess, column, counts, options, decimal)
        if not kind and _holds_words(reading, counts):
            continue
        if (strays := np.flatnonzero(reading.stray & (counts > 0))).size:
            raise _stray(
                column, column.data[np.isin(column.data, strays).argmax()], guess, not kind
            )
        return reading
    return None


def _stray(column: Column, code: int, kind: Kind, guessed: bool) -> CellError:
    noun, option, readers = NOTATIONS[kind]
    readable = [name for name, read in readers.items() if np.isfinite(read([column.values[code]]))]
    remedies = ["--missing TEXT if it means a gap"]
    remedies += [f"--{option} {readable[0]} if all are written so"] if len(readable) == 1 else []
    remedies += ["--nominal COL if the column holds words"] if guessed else []
    return column.fault(code, f"is not a {noun}. Correct it, or use {', or '.join(remedies)}.")


def _likely_kinds(column: Column) -> Iterator[Kind]:
    """The kinds that some of the values, taken evenly from their sorted order, look like."""
    sample = column.values[:: len(column.values) // 100 + 1]
    if figures := [text for text in sample if any(map(str.isdigit, text))]:
        for kind, notation in NOTATIONS.items():
            if any(np.isfinite(read(figures)).any() for read in notation.readers.values()):
                yield kind


def _read_as(
    kind: Kind, column: Column, counts: np.ndarray, options: ReadOptions, decimal: str
) -> _Reading:
    notation = NOTATIONS[kind]
    chosen = getattr(options, notation.option)
    numbers = {
        name: np.array(read(column.values), float)
        for name, read in notation.readers.items()
        if chosen in (None, name)
    }
    best = _best_conventions(numbers, counts, decimal)
    read = np.isfinite(next(iter(best.values())))
    gap = np.array([text.lower() in GAPS_AMONG_NUMBERS for text in column.values], bool)
    return _Reading(column, kind, best, read, ~read & ~gap)


def _best_conventions(
    numbers: dict[str, np.ndarray], counts: np.ndarray, usual: str
) -> dict[str, np.ndarray]:
    """The readings that leave the fewest rows unread."""
    rows = {name: counts[np.isfinite(values)].sum() for name, values in numbers.items()}
    best = {name: values for name, values in numbers.items() if rows[name] == max(rows.values())}
    if usual in numbers and usual not in best:
        # One mistyped 2,5 must not make thousands of every 1.250 around it.
        [rival] = best.values()
        changed = counts[np.isfinite(numbers[usual]) & (numbers[usual] != rival)].sum()
        if changed > max(rows.values()) - rows[usual]:
            return {usual: numbers[usual]}
    return best


def _holds_words(reading: _Reading, counts: np.ndarray) -> bool:
    """Whether the column holds codes, or its unread texts are too usual to be mistakes."""
    texts = reading.column.values
    figures = next(iter(reading.numbers.values()))[reading.read]
    if not len(figures) or (any(map(CODE.fullmatch, texts)) and not has_fractions(figures)):
        return True
    # A figure in another notation is a mistake however often it comes.
    mistyped = _MISTYPED[reading.kind].fullmatch
    words = counts[[code for code in np.flatnonzero(reading.stray) if not mistyped(texts[code])]]
    others = counts[reading.read | reading.stray].sum() - words.sum()
    levels = len(figures) <= 10 and words.max(initial=0) > 1  # such as 2, 3, 4, 5more
    identifiers = len(words) > 20 and not has_fractions(figures)  # such as 113803, PC 17599
    stand_ins = len(figures) > 10 and len(words) <= 3  # such as "unknown" among ages
    if words.sum() >= others:
        return not stand_ins
    return bool(words.sum() > others / 10 and (levels or identifiers))
