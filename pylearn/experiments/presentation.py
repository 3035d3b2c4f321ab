"""Findings as tables, charts and sentences, for the terminal and the HTML report alike."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from statistics import fmean, geometric_mean

from pylearn.experiments.outcomes import Outcome
from pylearn.experiments.results import BASELINE, NEAR_BEST, Comparison, Result
from pylearn.experiments.statistics import CONFIDENCE
from pylearn.render.chart import Chart, Series
from pylearn.render.document import Block, Grid, Listing, Section
from pylearn.render.text import shorten

_MATRIX_CLASSES = 30  # with more, a confusion matrix is left to the JSON
_SHOWN_PAIRS = 15  # with more, only the best learner's pairs are shown
_OPEN_LINES = 30  # a longer program is folded away
_TROUBLES = {"no-concept": "found no concept", "limit": "reached a limit", "refused": "failed"}


def scores(comparison: Comparison) -> list[Block]:
    """The comparison table, and what went wrong."""
    results = [*comparison.results, comparison.baseline]
    columns = {
        "learner": [result.name for result in results],
        "accuracy": [_percent(result.accuracy) for result in results],
        f"{CONFIDENCE:.0%} interval": [" – ".join(map(_percent, r.interval)) for r in results],
        "on training": [_percent(result.train_accuracy) for result in results],
        "abstained": [f"{result.abstentions:,}" for result in results],
        "size": [_amount(result.size) for result in results],
        "fit": [_time(result.fit_seconds) for result in results],
        "predict": [_time(result.predict_seconds) for result in results],
    }
    if all(result.train_accuracy is None for result in results):
        del columns["on training"]
    return [
        f"{comparison.examples:,} examples, {comparison.protocol}.",
        Grid(list(columns), list(zip(*columns.values(), strict=True))),
        *_failures(comparison),
    ]


def _failures(comparison: Comparison) -> Iterator[str]:
    for result in comparison.results:
        yield from _troubles(result.name, result.scores)
    for result in comparison.refused:
        yield f"{result.name} cannot run here: {result.refusal}"


def _troubles(name: str, outcomes: Sequence[Outcome], fits: str = "splits") -> Iterator[str]:
    for status, verb in _TROUBLES.items():
        if hit := [outcome for outcome in outcomes if outcome.status == status]:
            where = f" on {len(hit)} of {len(outcomes)} {fits}" if len(outcomes) > 1 else ""
            yield f"{name} {verb}{where}: {shorten(hit[0].message, 400)}"


def paired_tests(comparison: Comparison) -> list[Block]:
    tests = comparison.tests
    if len(tests) > _SHOWN_PAIRS:
        tests = [test for test in tests if test.better == tests[0].better]
    rows = [
        (
            test.better,
            test.worse,
            f"{test.difference * 100:+.1f}",
            _p(test.p_value),
            _p(test.p_adjusted),
            "significant" if test.p_adjusted < 1 - CONFIDENCE else "could be chance",
        )
        for test in tests
    ]
    header = ("learner", "against", "points", "p", "adjusted", "verdict")
    note = f"By {comparison.test_name}, with Holm's adjustment for the number of pairs:"
    return [note, Grid(header, rows, "llrrrl")] if rows else []


def class_table(result: Result) -> Grid:
    """The confusion matrix, with a row for each true class, beside precision and recall."""
    said: list[str | None] = [*result.classes] if len(result.classes) <= _MATRIX_CLASSES else []
    said += [None] * bool(result.abstentions)
    rows, shades = [], []
    for name, (precision, recall, support) in result.classes.items():
        counts = [result.confusion[name, answer] for answer in said]
        rows.append((name, *(f"{n:,}" for n in counts), _percent(precision), _percent(recall)))
        signs = [1 if answer == name else -1 for answer in said]
        shares = [sign * n / (support or 1) for sign, n in zip(signs, counts, strict=True)]
        shades.append((0, *shares, 0, 0))
    answers = ["(abstained)" if answer is None else shorten(answer, 24) for answer in said]
    return Grid(("true \\ predicted", *answers, "precision", "recall"), rows, shades=shades)


def charts(comparison: Comparison) -> list[Chart]:
    """The learning curves and the mistakes over time, if they were measured."""
    curves = [
        Series(
            result.name,
            [point.train_size for point in result.curve],
            [point.accuracy for point in result.curve],
            band=[] if plain else [point.interval for point in result.curve],
            echo=[] if plain else [point.train_accuracy or 0 for point in result.curve],
            muted=plain,
        )
        for result in (*comparison.results, comparison.baseline)
        for plain in [result is comparison.baseline]
    ]
    streams = [
        Series(result.name, range(1, len(totals) + 1), totals, look=number)
        for number, result in enumerate(comparison.results)
        if result.mistakes and (totals := result.mistakes.running_total)
    ]
    learning = Chart(
        f"{comparison.data}: learning curves",
        "training examples",
        "accuracy",
        curves,
        log_x=True,
        percent=True,
        echo_label="on the training examples",
    )
    title = f"{comparison.data}: each example predicted, then learned"
    return [learning, Chart(title, "examples seen", "mistakes", streams)][: 1 + bool(streams)]


def curves(comparison: Comparison) -> list[Block]:
    results = [*comparison.results, comparison.baseline]
    rows = [
        (f"{points[0].train_size:,}", *(_percent(point.accuracy) for point in points))
        for points in zip(*(result.curve for result in results), strict=True)
    ]
    learning, *online = charts(comparison)
    return [
        learning,
        Grid(("examples", *(result.name for result in results)), rows, "r"),
        *(note for one in comparison.results for note in _needs(one, comparison.baseline)),
        *online,
        *(note for one in comparison.results for note in _mistakes(one)),
    ]


def _needs(result: Result, baseline: Result) -> Iterator[str]:
    if result.accuracy <= baseline.accuracy:
        yield f"{result.name} does no better than the majority."
    elif result.enough < result.train_size:
        gain = f"the rest add at most {NEAR_BEST * 100:g} point"
        yield f"{result.name} needs about {result.enough:,} examples; {gain}."
    elif result.smaller:
        yield f"{result.name} does best with all {result.train_size:,} examples; more may help."
    small_fits = [score for point in result.smaller for score in point.scores]
    yield from _troubles(result.name, small_fits, "smaller training sets")


def _mistakes(result: Result) -> Iterator[str]:
    if record := result.mistakes:
        totals = record.running_total
        yield (
            f"{result.name} missed {max(totals, default=0):,} of {len(totals):,} examples "
            f"({record.abstentions:,} by abstaining)"
            + (f" and could not take in {len(record.rejected):,}." if record.rejected else ".")
        )
        yield from _troubles(result.name, [record])


def model(result: Result) -> list[Block]:
    if result.model is None:
        return []
    blocks: list[Block] = [*_troubles(f"On all the examples, {result.name}", [result.model])]
    if result.model.text:
        rules = "\n".join(result.model.rules)
        blocks += [
            "The model that all the examples give:",
            result.model.graph,
            Section("As text", [Listing(result.model.text)], folded=True),
            Section("As rules", [Listing(rules)], folded=rules.count("\n") > _OPEN_LINES),
        ]
    return blocks


def overview(comparisons: Sequence[Comparison]) -> list[Block]:
    """Each learner's accuracy on each data set, and the means of those that ran on all."""
    table = [{r.name: r for r in (*one.results, one.baseline)} for one in comparisons]
    names = sorted({name: None for row in table for name in row}, key=lambda n: n == BASELINE)
    rows, shades = [], []
    for comparison, row in zip(comparisons, table, strict=True):
        accuracies = [row[name].accuracy if name in row else None for name in names]
        best = max(result.accuracy for result in row.values())
        rows.append([comparison.data, *map(_percent, accuracies)])
        shades.append([0, *(0.5 * (accuracy == best) for accuracy in accuracies)])
    whole = [[row[n] for row in table] if all(n in row for row in table) else [] for n in names]
    means = [f"{fmean(r.accuracy for r in results):.2%}" if results else "-" for results in whole]
    rows += [["mean", *means], ["size, geometric mean", *map(_typical_size, whole)]]
    notes = [f"On {one.data}, {note}" for one in comparisons for note in _failures(one)]
    return [Grid(("accuracy", *names), rows, shades=[*shades, (), ()]), *notes]


def _typical_size(results: Sequence[Result]) -> str:
    sizes = [max(1.0, result.size) for result in results if result.size is not None]
    return _amount(geometric_mean(sizes) if sizes and len(sizes) == len(results) else None)


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _amount(value: float | None) -> str:
    return "-" if value is None else f"{value:,.1f}"


def _time(seconds: float) -> str:
    if not seconds:
        return "-"
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:,.2f} s"


def _p(value: float) -> str:
    return "<0.001" if value < 0.001 else f"{value:.3f}"
