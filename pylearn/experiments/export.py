"""Findings as JSON data and as CSV."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from pylearn.data.writing import csv_text
from pylearn.experiments.parcels import versions
from pylearn.experiments.results import Comparison, Result, Summary

FORMAT = "pylearn-results"
FORMAT_VERSION = 1

# Attributes that a summary and a single score share, so that both CSV files name them alike.
_MEASURES = (
    "train_size",
    "accuracy",
    "train_accuracy",
    "abstentions",
    "size",
    "fit_seconds",
    "predict_seconds",
)
_SPLIT = ("seed", "split", "status", "test_size", *_MEASURES)


def to_json(title: str, comparisons: Sequence[Comparison]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "title": title,
        "versions": versions(),
        "datasets": [
            {"data": one.data, "examples": one.examples, "protocol": one.protocol}
            for one in comparisons
        ],
        "results": [_result(one, result) for one in comparisons for result in one.results],
        "baselines": [_result(one, one.baseline) for one in comparisons],
        "tests": [
            {"data": one.data, "test": one.test_name, **test._asdict()}
            for one in comparisons
            for test in one.tests
        ],
        "refused": [
            {**_identity(one, result), "message": result.refusal}
            for one in comparisons
            for result in one.refused
        ],
    }


def summary_csv(comparisons: Sequence[Comparison]) -> str:
    """A row for each learner on each data set."""
    return _csv(
        [
            _identity(one, result)
            | _values(result, _MEASURES)
            | dict(zip(("low", "high"), result.interval, strict=True))
            for one in comparisons
            for result in (*one.results, one.baseline)
        ]
    )


def splits_csv(comparisons: Sequence[Comparison]) -> str:
    """A row for each fit."""
    return _csv(
        [
            _identity(one, result) | _values(score, _SPLIT)
            for one in comparisons
            for result in (*one.results, one.baseline)
            for point in result.curve
            for score in point.scores
        ]
    )


def _csv(rows: list[dict[str, Any]]) -> str:
    return csv_text(rows[0], (row.values() for row in rows))


def _identity(comparison: Comparison, result: Result) -> dict[str, Any]:
    return {"data": comparison.data, "method": result.method, "name": result.name}


def _result(comparison: Comparison, result: Result) -> dict[str, Any]:
    names = list(result.classes)
    entry = {
        **_identity(comparison, result),
        "settings": result.settings,
        **_point(result),
        "classes": {name: score._asdict() for name, score in result.classes.items()},
        "confusion": {
            "classes": names,
            "matrix": [[result.confusion[true, said] for said in names] for true in names],
            "abstained": [result.confusion[true, None] for true in names],
        },
        "splits": [_values(score, (*_SPLIT, "message")) for score in result.scores],
    }
    if result.smaller:
        entry |= {"curve": list(map(_point, result.curve)), "enough": result.enough}
    if result.mistakes:
        entry["mistakes"] = asdict(result.mistakes)
    return entry


def _point(summary: Summary) -> dict[str, Any]:
    statuses = dict(Counter(score.status for score in summary.scores))
    return _values(summary, (*_MEASURES, "tested")) | {
        "interval": list(summary.interval),
        "statuses": statuses,
    }


def _values(source: object, names: Sequence[str]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}
