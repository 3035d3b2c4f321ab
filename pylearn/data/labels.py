"""The classes of a table's rows, and which of them is the concept."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np

from pylearn.data.factorize import factorize
from pylearn.data.series import as_array, is_gap, number_words
from pylearn.data.table import MISSING, code_type, find_name, listing
from pylearn.data.values import text_of, truth_of
from pylearn.errors import InputError


def encode_labels(y: Any, length: int) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, of the labels' own type, and each row's position among them."""
    codes, found = _number_labels(y)
    if len(codes) != length:
        raise InputError(f"X has {length} rows and y has {len(codes)}. Give each row one class.")
    if gaps := [code for code, label in enumerate(found) if is_gap(label)]:
        row = np.isin(codes, gaps).argmax() + 1
        raise InputError(f"row {row} has no class: y holds NaN or None. Drop the row, or label it.")
    for label in found:
        if isinstance(label, float | complex) and not (label.imag == 0 == label.real % 1):
            raise InputError(
                f"Unknown label type: continuous. y holds {label}, but classes are words or "
                "whole numbers. Group the numbers into classes first."
            )
    try:
        order = sorted(range(len(found)), key=found.__getitem__)
    except TypeError:
        raise InputError("y mixes words and numbers. Give all its classes one type.") from None
    ranks = np.argsort(order).astype(code_type(len(found)))
    dtype = y.dtype if isinstance(y, np.ndarray) and y.dtype != object else None
    return as_classes([found[code] for code in order], dtype), ranks[codes]


def as_classes(labels: list[Any], dtype: Any = None) -> np.ndarray:
    """An array of labels. Only words are kept as objects, as scikit-learn's metrics require."""
    words = dtype is None and any(isinstance(label, str) for label in labels)
    return np.array(labels, object if words else dtype)


def _number_labels(y: Any) -> tuple[np.ndarray, list[Any]]:
    if y is None:
        raise InputError("this learner requires y to be passed, but the target y is None.")
    if numbered := number_words(y):
        codes, categories, _ = numbered
        # A categorical may list classes that no row has.
        codes, present = factorize(codes)
        return codes, [None if code == MISSING else categories[code] for code in present]
    labels = np.asarray(y, object) if isinstance(y, list | tuple) else as_array(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        from sklearn.exceptions import DataConversionWarning

        message = "A column-vector y was passed when a 1d array was expected."
        warnings.warn(message, DataConversionWarning, stacklevel=5)
    elif labels.ndim != 1:
        raise InputError(f"y should be a 1d array of classes; it has the shape {labels.shape}.")
    return factorize(labels.reshape(-1))


def usual_positive(classes: Iterable[Any]) -> Any:
    """The yes of a yes/no pair such as sim/não, 1/0 or +/-; None for other classes."""
    by_truth = [(truth_of(label), label) for label in classes]
    truths = [truth for truth, _ in by_truth]
    return dict(by_truth)[True] if truths in ([True], [True, False], [False, True]) else None


def positive_class(classes: Iterable[Any], positive: Any = None) -> Any:
    """The class that is the concept: the one that `positive` names, or else the usual one."""
    classes = list(classes)
    names = list(map(text_of, classes))
    listed = listing(names)
    if positive is None:
        if (usual := usual_positive(classes)) is None:
            raise InputError(f"which class is the concept? Give --positive with one of: {listed}.")
        return usual
    if (position := find_name(text_of(positive), names)) is None:
        raise InputError(f"no row has the class {positive!r}. Give --positive one of: {listed}.")
    return classes[position]
