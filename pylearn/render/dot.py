"""Graphs as DOT text, and as SVG or PNG pictures laid out by Graphviz."""

from __future__ import annotations

import shutil
import subprocess
from collections import Counter, defaultdict

from pylearn.errors import InputError, LimitError, SetupError
from pylearn.render.graph import MAX_NODES, Graph
from pylearn.render.outline import excerpt, levels
from pylearn.render.text import printable, width, wrap

LAYOUT_SECONDS = 60
_NODE_COLUMNS, _EDGE_COLUMNS, _TITLE_COLUMNS = 40, 24, 90
_MAX_LINES = 40  # of one label in a picture
_PAGE_COLUMNS = 150  # a level wider than this is drawn down the page instead of across it

# Roles differ in shape or line as well as in colour, so that they survive printing in grey.
_NODE_LOOKS = {
    "plain": "",
    "test": 'style=filled fillcolor="#e3edf9" color="#3b6ea5"',
    "leaf": 'fillcolor="#fdf3d7" color="#b08a1e"',
    "positive": 'fillcolor="#dff3e3" color="#2e7d46" penwidth=1.6',
    "negative": 'style="rounded,filled,dashed" fillcolor="#fbe4e1" color="#b3382c"',
    "muted": 'style="rounded,dotted" color="#777777" fontcolor="#5f5f5f"',
}
_EDGE_LOOKS = {
    "plain": "",
    "must": 'color="#2e7d46" fontcolor="#1f5c32" penwidth=2.2',
    "must-not": 'color="#b3382c" fontcolor="#b3382c" style=dashed penwidth=1.6 arrowhead=tee',
    "undirected": "dir=none",
    "muted": 'color="#888888" fontcolor="#5f5f5f" style=dotted',
}


def to_dot(graph: Graph) -> str:
    """The whole graph in Graphviz's language. This needs no Graphviz."""
    return _source(graph, max_lines=None)


def to_picture(graph: Graph, format: str = "svg", max_nodes: int = MAX_NODES) -> bytes:
    """Draw a graph, or the `max_nodes` nearest its roots, with a notice of what was cut."""
    if format not in ("svg", "png"):
        raise InputError(f"cannot draw a picture as {format!r}. Choose svg or png.")
    program = shutil.which("dot")
    if program is None:
        raise SetupError(
            "pictures need Graphviz, and its `dot` program is not on the PATH. Install it with "
            "`apt install graphviz`, `brew install graphviz`, `winget install graphviz` or "
            "`conda install graphviz`. The dot format works without it."
        )
    shown = excerpt(graph, max_nodes)
    command = [program, f"-T{format}"]
    if len(shown.edges) > 2 * len(shown.nodes) > 40:  # routing curves would take minutes
        command += ["-Gsplines=line", "-Gnslimit=1", "-Gmclimit=0.2"]
    source = _source(shown, _MAX_LINES).encode()
    try:
        done = subprocess.run(command, input=source, capture_output=True, timeout=LAYOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise LimitError(
            f"Graphviz did not lay the picture out in {LAYOUT_SECONDS} s. "
            "Use the dot format, and lay it out with `sfdp`."
        ) from None
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip()
        raise SetupError(f"Graphviz could not draw the picture: {complaint}. Try the dot format.")
    return done.stdout


def _source(graph: Graph, max_lines: int | None) -> str:
    def label(text: str, columns: int, flush_left: bool = False, margin: str = "") -> str:
        is_indented = "\n " in text  # as a clause is
        lines = [margin + line + margin for line in _lines(text, columns, max_lines)]
        return "label=" + _quoted(lines, flush_left or is_indented)

    direction = _direction(graph)
    # Going across, dot stacks frames, and the branches inside them, from the bottom up.
    step = -1 if direction == "LR" and any(node.group for node in graph.nodes) else 1
    lines = [
        "digraph pylearn {",
        f"  graph [rankdir={direction} fontname=Helvetica fontsize=14 labelloc=t pad=0.15"
        f" labeljust=l nodesep=0.25 ranksep=0.35{_ordering(graph)}"
        f" {label(graph.title, _TITLE_COLUMNS, flush_left=True) if graph.title else ''}]",
        '  node [shape=box style="rounded,filled" fillcolor="#f6f6f6" color="#555555"'
        ' fontname=Helvetica fontsize=12 margin="0.12,0.06" height=0.3]',
        '  edge [color="#555555" fontname=Helvetica fontsize=11 arrowsize=0.7]',
    ]
    groups = defaultdict(list)
    for number, node in enumerate(graph.nodes):
        groups[node.group].append(
            _statement(f"n{number}", label(node.label, _NODE_COLUMNS), _NODE_LOOKS[node.role])
        )
    for number, (group, members) in enumerate([*groups.items()][::step]):
        if group is None:
            lines += members
            continue
        frame = 'style=rounded color="#999999" fontsize=12 labeljust=l'
        lines.append(f"  subgraph cluster_{number} {{")
        lines.append(f"    graph [{label(group, _NODE_COLUMNS)} {frame}]")
        lines += [f"  {member}" for member in members]
        lines.append("  }")
    for edge in graph.edges[::step]:
        text = label(edge.label, _EDGE_COLUMNS, margin=" ") if edge.label else ""
        lines.append(_statement(f"n{edge.source} -> n{edge.target}", text, _EDGE_LOOKS[edge.role]))
    return "\n".join([*lines, "}\n"])


def _statement(subject: str, *attributes: str) -> str:
    listed = " ".join(filter(None, attributes))
    return f"  {subject} [{listed}]" if listed else f"  {subject}"


def _lines(text: str, columns: int, max_lines: int | None) -> list[str]:
    lines = [piece for line in text.split("\n") for piece in wrap(printable(line), columns)]
    if max_lines is not None and len(lines) > max_lines:
        return [*lines[: max_lines - 1], f"… {len(lines) - max_lines + 1:,} more lines"]
    return lines


def _quoted(lines: list[str], flush_left: bool) -> str:
    """A DOT string in which nothing is special: not quotes, `\\N` escapes or `&amp;` entities."""
    lines = [line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines]
    # Graphviz reads no string past 16 kB, but joins strings with "+".
    end = "\\l" if flush_left else "\\n"
    chunks = (end.join(lines[start : start + 20]) for start in range(0, len(lines), 20))
    return '"' + f'{end}" + "'.join(chunks) + end * flush_left + '"'


def _direction(graph: Graph) -> str:
    """Top to bottom if that fits a page, and else whichever way makes the narrower picture."""
    depths, _ = levels(graph)
    needs = [4 + _columns(node.label, _NODE_COLUMNS) for node in graph.nodes]
    leads = [0] * len(graph.nodes)  # what the label of an edge into each node needs
    for edge in graph.edges:
        leads[edge.target] = max(leads[edge.target], 4 + _columns(edge.label, _EDGE_COLUMNS))
    sources = {edge.source for edge in graph.edges}
    across: Counter[int] = Counter()  # each level, laid out as a row
    along: Counter[int] = Counter()  # each level, laid out as a column
    for node, depth in depths.items():
        across[depth] += max(needs[node], leads[node])
        along[depth] = max(along[depth], needs[node] + leads[node])
        if node not in sources:  # the next levels seldom fit under a leaf
            across.update(dict.fromkeys(range(depth + 1, depth + 4), needs[node] * 2 // 3))
    return "LR" if max(across.values(), default=0) > max(_PAGE_COLUMNS, along.total()) else "TB"


def _columns(label: str, most: int) -> int:
    return min(most, max(map(width, label.split("\n"))))


def _ordering(graph: Graph) -> str:
    """A tree's branches keep their order. Elsewhere that would only make edges cross."""
    is_tree = len({edge.target for edge in graph.edges}) == len(graph.edges)
    return " ordering=out" if is_tree else ""
