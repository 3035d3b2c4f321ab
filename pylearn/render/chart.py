"""The one chart type, lines over a shared x axis, and its drawing in a terminal."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pylearn.render.text import printable

_ROWS, _COLUMNS = 13, 60
_MARKS = "o+x#@%&="
_OVERLAP = "*"


@dataclass(frozen=True)
class Series:
    name: str
    x: Sequence[float]
    y: Sequence[float]
    band: Sequence[tuple[float, float]] = ()  # an interval around each y
    echo: Sequence[float] = ()  # a second y for each x, which pictures draw dashed
    muted: bool = False  # a reference, not a subject
    look: int | None = None  # picks its colour and mark, to match another chart's


@dataclass(frozen=True)
class Chart:
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    log_x: bool = False
    percent: bool = False  # y is a share, from 0 to 1
    echo_label: str = ""

    def looks(self, choices: Sequence[str]) -> list[str]:
        """One of the colours or marks for each series."""
        numbers = (n if one.look is None else one.look for n, one in enumerate(self.series))
        return [choices[number % len(choices)] for number in numbers]


def chart_text(chart: Chart) -> str:
    """Draw the lines in characters, with a mark for each series."""
    scale = math.log if chart.log_x else float
    xs = [x for series in chart.series for x in series.x]
    ys = [y for series in chart.series for y in series.y]
    left, right, bottom, top = min(xs), max(xs), min(ys), max(ys)
    cells: dict[tuple[int, int], str] = {}
    marks = chart.looks(_MARKS)
    for series, mark in zip(chart.series, marks, strict=True):
        columns = [_cell(scale(x), scale(left), scale(right), _COLUMNS) for x in series.x]
        rows = [_cell(y, bottom, top, _ROWS) for y in series.y]
        for place in zip(rows, columns, strict=True):
            cells[place] = mark if cells.get(place, mark) == mark else _OVERLAP

    def level(row: int) -> str:
        value = bottom + (top - bottom) * row / (_ROWS - 1)
        return f"{value:.0%}" if chart.percent else f"{value:,.0f}"

    lines = [printable(chart.y_label)]
    for row in reversed(range(_ROWS if top > bottom else 1)):
        drawn = "".join(cells.get((row, column), " ") for column in range(_COLUMNS))
        lines.append(f"{level(row) if row % 6 == 0 else '':>6} |{drawn}".rstrip())
    axis = printable(chart.x_label) + (" (log scale)" if chart.log_x else "")
    key = [f"{mark} {printable(one.name)}" for one, mark in zip(chart.series, marks, strict=True)]
    if _OVERLAP in cells.values():
        key.append(f"{_OVERLAP} several")
    lines.append(f"{'':>6} +{'-' * _COLUMNS}")
    lines.append(f"{'':>8}{left:<10,.0f}{axis:^{_COLUMNS - 20}}{right:>10,.0f}")
    lines.append(f"{'':>8}{'   '.join(key)}")
    return "\n".join(lines)


def _cell(value: float, low: float, high: float, cells: int) -> int:
    return round((value - low) / (high - low) * (cells - 1)) if high > low else 0
