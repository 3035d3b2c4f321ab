"""A report as one HTML page that loads nothing else and runs no script."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from html import escape
from pathlib import Path

from pylearn.errors import PylearnError
from pylearn.render.chart import Chart, chart_text
from pylearn.render.document import Block, Grid, Listing, Section
from pylearn.render.dot import to_picture
from pylearn.render.graph import Graph
from pylearn.render.plot import plot
from pylearn.render.text import printable, sides

_LINKED_SECTIONS = 4  # a page with this many sections starts with links to them
# An SVG file's prologue, credits and tooltips (Graphviz's are its own node names).
_SVG_EXTRAS = re.compile(r"\A.*?(?=<svg)|<metadata>.*?</metadata>|<title>.*?</title>", re.DOTALL)


def to_page(title: str, blocks: Sequence[Block]) -> str:
    style = Path(__file__).with_name("page.css").read_text("utf-8")
    links = [
        f'<a href="#part-{number}">{_text(block.title)}</a>'
        for number, block in enumerate(blocks)
        if isinstance(block, Section)
    ]
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{_text(title)}</title>\n<style>\n{style}</style>\n</head>\n<body>",
            f"<h1>{_text(title)}</h1>",
            f"<nav>{' '.join(links)}</nav>" if len(links) >= _LINKED_SECTIONS else "",
            *(f'<div id="part-{n}">{to_html([block])}</div>' for n, block in enumerate(blocks)),
            "</body>\n</html>\n",
        ]
    )


def to_html(blocks: Iterable[Block], level: int = 2) -> str:
    """The blocks as a fragment of a page, with headings from `<hLEVEL>` down."""
    return "\n".join(_block_html(block, level) for block in blocks)


def _block_html(block: Block, level: int) -> str:
    match block:
        case str():
            return f"<p>{_text(block)}</p>"
        case Grid():
            return _grid_html(block)
        case Listing():
            lines = "\n".join(map(_text, block.text.split("\n")))
            return f"<pre>{lines}</pre>"
        case Chart():
            return _figure(lambda: plot([block]), Listing(chart_text(block)))
        case Graph():
            return _figure(lambda: to_picture(block))
        case Section():
            heading = f"<h{level}>{_text(block.title)}</h{level}>"
            inside = to_html(block.blocks, level + 1)
            if block.folded:
                return f"<details><summary>{heading}</summary>\n{inside}</details>"
            return f"<section>{heading}\n{inside}</section>"


def _grid_html(grid: Grid) -> str:
    aligned = sides(grid.align, len(grid.header))

    def row(tag: str, cells: Sequence[str], shades: Sequence[float] = ()) -> str:
        looks = [_shading(shade) for shade in shades] or [""] * len(cells)
        return "".join(
            f'<{tag} class="{side}"{look}>{_text(cell)}</{tag}>'
            for cell, side, look in zip(cells, aligned, looks, strict=True)
        )

    shades = grid.shades or [()] * len(grid.rows)
    body = "".join(f"<tr>{row('td', *pair)}</tr>\n" for pair in zip(grid.rows, shades, strict=True))
    head = f"<thead><tr>{row('th', grid.header)}</tr></thead>"
    return f'<div class="wide"><table>{head}\n<tbody>\n{body}</tbody></table></div>'


def _shading(shade: float) -> str:
    colour = "46,125,70" if shade > 0 else "179,56,44"
    return f' style="background:rgba({colour},{0.06 + 0.34 * abs(shade):.2f})"' if shade else ""


def _figure(draw: Callable[[], bytes], *instead: Block) -> str:
    """A picture, or why it could not be drawn: a missing program must not cost the report."""
    try:
        svg = draw().decode()
    except PylearnError as error:
        return to_html([*instead, f"No picture: {error}"])
    return '<figure class="wide">' + _SVG_EXTRAS.sub("", svg) + "</figure>"


def _text(text: str) -> str:
    return escape(printable(text))
