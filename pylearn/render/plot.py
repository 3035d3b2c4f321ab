"""Charts as SVG or PNG pictures, drawn by matplotlib."""

from __future__ import annotations

import io
import warnings
from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from pylearn.errors import InputError, SetupError
from pylearn.render.chart import Chart
from pylearn.render.text import printable, wrap

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's colours, which colour-blind readers can tell apart; marks serve in grey.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKS = "os^DvP"
_MARKED_POINTS = 30  # a line with more points than this has marks on only a few
_BANDED_SERIES = 8  # more intervals than this would hide the lines
_KEY_COLUMNS, _TITLE_COLUMNS = 28, 60
_CHINESE_FONTS = ("Noto Sans CJK", "Source Han Sans", "PingFang", "Microsoft YaHei", "WenQuanYi")


def check_plotting(format: str) -> None:
    """Raise the error that `plot` would, before any work is spent on the charts."""
    if format not in ("svg", "png"):
        raise InputError(f"cannot draw a chart as {format!r}. End the name in .svg or .png.")
    if find_spec("matplotlib") is None:
        raise SetupError("charts need matplotlib. Install it with `pip install matplotlib`.")


def plot(charts: Sequence[Chart], format: str = "svg") -> bytes:
    """Draw charts one above the other in a single picture."""
    check_plotting(format)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    picture = io.BytesIO()
    with rc_context(_style()), warnings.catch_warnings():
        if format == "svg":  # its text is drawn with the viewer's fonts, not with ours
            warnings.filterwarnings("ignore", "Glyph .* missing")
        heights = list(map(_inches, charts))
        figure = Figure(figsize=(8.5, sum(heights)), layout="constrained")
        panels = figure.subplots(len(charts), squeeze=False, height_ratios=heights)
        for axes, chart in zip(panels.flat, charts, strict=True):
            _draw(axes, chart)
        undated = {"Date": None} if format == "svg" else None
        figure.savefig(picture, format=format, dpi=130, metadata=undated)
    return picture.getvalue()


def _inches(chart: Chart) -> float:
    """A height that holds the key, which a grid of learners makes long."""
    lines = sum(_label(series.name, _KEY_COLUMNS).count("\n") + 1 for series in chart.series)
    return max(4, 1.5 + 0.2 * lines)


def _label(text: str, columns: int) -> str:
    return "\n".join(wrap(printable(text), columns))


def _log_ticks(xs: set[float]) -> list[float]:
    """The measured points, without those whose numbers would print over each other."""
    ticks, least_ratio = [max(xs)], (max(xs) / min(xs)) ** 0.1
    for x in sorted(xs, reverse=True):
        if ticks[-1] / x > least_ratio:
            ticks.append(x)
    return ticks


def _style() -> dict[Any, Any]:
    from matplotlib.font_manager import get_font_names

    chinese = sorted(name for name in get_font_names() if name.startswith(_CHINESE_FONTS))
    return {
        "font.family": ["DejaVu Sans", *chinese[:1], "sans-serif"],
        "text.parse_math": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "pylearn",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.grid": True,
        "grid.color": "#e8e8e8",
    }


def _draw(axes: Axes, chart: Chart) -> None:
    from matplotlib.lines import Line2D
    from matplotlib.ticker import PercentFormatter

    key = []
    looks = zip(chart.series, chart.looks(_COLOURS), chart.looks(_MARKS), strict=True)
    for number, (series, colour, mark) in enumerate(looks):
        look: dict[str, Any] = {"color": colour, "marker": mark, "markersize": 4}
        if series.muted:
            look = {"color": "#777777", "linestyle": ":"}
        elif len(series.x) > _MARKED_POINTS:  # staggered, so that lines that coincide both show
            look["markevery"] = (0.1 * number / len(chart.series), 0.1)
        key.append((axes.plot(series.x, series.y, **look)[0], series.name))
        if series.band and len(chart.series) <= _BANDED_SERIES:
            low, high = zip(*series.band, strict=True)
            axes.fill_between(series.x, low, high, color=look["color"], alpha=0.1, linewidth=0)
        if series.echo:
            axes.plot(series.x, series.echo, color=look["color"], linestyle="--", linewidth=1)
    if any(series.echo for series in chart.series):
        key.append((Line2D([], [], color="#444444", linestyle="--", linewidth=1), chart.echo_label))
    names = [_label(name, _KEY_COLUMNS) for _, name in key]
    axes.legend([line for line, _ in key], names, loc=(1.02, 0), frameon=False, fontsize=9)
    axes.set(title=_label(chart.title, _TITLE_COLUMNS), xlabel=chart.x_label, ylabel=chart.y_label)

    if chart.log_x:
        axes.set_xscale("log")
        axes.set_xticks(_log_ticks({x for series in chart.series for x in series.x}))
        axes.minorticks_off()
    else:
        axes.locator_params("x", integer=True)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    if chart.percent:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    else:
        axes.locator_params("y", integer=True)
