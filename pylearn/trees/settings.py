"""Checks of a learner's settings, with errors that say what to give."""

from __future__ import annotations

import numbers
from collections.abc import Hashable, Sequence
from typing import Any

from pylearn.errors import InputError


def check_choice(learner: object, name: str, choices: Sequence[Any]) -> None:
    value = getattr(learner, name)
    if not isinstance(value, Hashable) or value not in choices:
        raise InputError(f"{name} is {value!r}. Choose from {', '.join(map(str, choices))}.")


def check_number(
    learner: object,
    name: str,
    above: float,
    below: float = float("inf"),
    *,
    whole: bool = False,
    optional: bool = False,
) -> None:
    value = getattr(learner, name)
    if optional and value is None:
        return
    fits = isinstance(value, numbers.Integral if whole else numbers.Real)
    if not fits or isinstance(value, bool) or not above < value <= below:
        wanted = f"a {'whole ' * whole}number above {above:g}"
        wanted += f" and up to {below:g}" * (below != float("inf")) + ", or None" * optional
        raise InputError(f"{name} is {value!r}. Give {wanted}.")
