"""Letter case in nominal columns: which spellings are one value."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from pylearn.data.table import Case, Column
from pylearn.data.values import folded, tidy, truth_of

CASELESS = ("ignore", "words")


def merge_spellings(column: Column, case: Case) -> Column:
    """Make words that differ only in case one value, under the commonest spelling."""
    column = replace(column, case=case)
    groups = _by_word(column.values) if case in CASELESS else {}
    groups = {word: spellings for word, spellings in groups.items() if len(spellings) > 1}
    if not groups:
        return column
    count_of = dict(zip(column.values, column.counts().tolist(), strict=True))
    merged = {}
    for spellings in groups.values():
        # A tie goes to lower case, so that the order of the rows has no say.
        *others, commonest = sorted(spellings, key=lambda text: (count_of[text], text))
        if case == "words":
            _refuse_code(column, others[0], commonest, column.values)
        merged.update(dict.fromkeys(others, commonest))
    return column.renamed([merged.get(text, text) for text in column.values])


def respell(column: Column, known: Collection[str], case: Case) -> list[str]:
    """The column's values, each in its `known` spelling if it has just one."""
    strangers = set(column.values).difference(known)
    if case not in CASELESS or not strangers:
        return list(column.values)
    groups = _by_word(known)
    spelled = {}
    for text in sorted(strangers):
        if len(spellings := groups.get(folded(text), [])) == 1:
            if case == "words":
                _refuse_code(column, text, spellings[0], [*column.values, *known])
            spelled[text] = spellings[0]
    return [spelled.get(text, text) for text in column.values]


def _by_word(texts: Iterable[str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for text in texts:
        groups[folded(text)].append(text)
    return groups


def _refuse_code(column: Column, text: str, other: str, neighbours: Iterable[str]) -> None:
    """Stop at two spellings that may well be two codes, as the genotypes AA and Aa are."""
    if len(text) > 2 or tidy(text) == tidy(other):
        return
    # One letter is a yes/no word only beside its opposite: T and t alone may be alleles.
    if truth_of(text) is not None and (
        len(text) == 2 or set(map(truth_of, neighbours)) == {True, False}
    ):
        return
    raise column.fault(
        column.values.index(text),
        f"differs from {other!r} only in letter case. "
        "Use --case keep if they are different codes, or --case ignore if they are the same.",
    )
