"""A report as a list of blocks, and its plain text. `page` makes HTML of the same blocks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pylearn.render.chart import Chart, chart_text
from pylearn.render.graph import Graph
from pylearn.render.text import printable, table, wrap

_COLUMNS = 100


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str = "lr"  # as for `text.table`
    shades: Sequence[Sequence[float]] = ()  # for each cell, from -1 (bad) to 1 (good)


@dataclass(frozen=True)
class Listing:
    """Text whose lines and spaces matter, such as a program."""

    text: str


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    folded: bool = False  # a page shows only the title until the reader opens it


Block = str | Grid | Listing | Chart | Graph | Section  # a string is a paragraph


def document_text(blocks: Iterable[Block]) -> str:
    """The blocks for a terminal. Graphs, which need a picture, are left out."""
    return "\n\n".join(filter(None, map(_block_text, blocks)))


def _block_text(block: Block) -> str:
    match block:
        case str():
            return "\n".join(wrap(printable(block), _COLUMNS))
        case Grid():
            return table(block.header, block.rows, block.align)
        case Listing():
            return block.text
        case Chart():
            return chart_text(block)
        case Section():
            return document_text([f"== {block.title} ==", *block.blocks])
    return ""
