"""`pylearn abn`: learn, check, query and draw algebraic Bayesian networks."""

from __future__ import annotations

import sys

import click

from pylearn.abn import (
    AlgebraicNetwork,
    Consistency,
    Explanation,
    ImpossibleEvidenceError,
    InconsistentError,
    Interval,
    Observations,
)
from pylearn.abn.formulas import atom_hint
from pylearn.cli import options
from pylearn.cli.output import PICTURE_FORMATS, emit, emit_json, emit_picture, note
from pylearn.cli.reading import unlabelled_options
from pylearn.data.options import ReadOptions
from pylearn.data.tables import is_table, read_unlabelled
from pylearn.engine.knowledge_base import DEFAULT_TIMEOUT
from pylearn.errors import InputError
from pylearn.files import check_writable


@click.group("abn")
def command() -> None:
    """Bound probabilities with algebraic Bayesian networks."""


@command.command()
@click.argument("table", type=options.FILE)
@options.output
@click.option(
    "--pattern",
    "patterns",
    multiple=True,
    metavar="COL,COL...",
    help="Columns or atoms that form one pattern.  [default: chosen from the data]",
)
@click.option("--width", type=int, metavar="N", help="The most columns in a chosen pattern.")
@unlabelled_options
def learn(
    table: str,
    output: str | None,
    patterns: tuple[str, ...],
    width: int | None,
    reading: ReadOptions,
) -> None:
    """Summarise a table, which may have gaps, as a network."""
    check_writable(output, [table])
    named = [[name.strip() for name in pattern.split(",")] for pattern in patterns]
    network = AlgebraicNetwork.learn(read_unlabelled(table, reading), patterns=named, width=width)
    emit(network.to_prolog(), output)


@command.command()
@click.argument("network", type=options.FILE)
@options.timeout
@options.as_json
def check(network: str, timeout: float | None, as_json: bool) -> None:
    """Reconcile a network to its tightest bounds, or list statements that conflict."""
    verdict = _load(network, timeout).check()
    _report(verdict, as_json)
    if not verdict:
        sys.exit(InconsistentError.exit_code)


@command.command()
@click.argument("source", metavar="NETWORK|TABLE", type=options.FILE)
@click.argument("formula")
@click.option("--given", metavar="FORMULA", help="The evidence.")
@click.option("--explain", is_flag=True, help="Show what forces each bound, and what attains it.")
@options.timeout
@options.as_json
@unlabelled_options
def query(
    source: str,
    formula: str,
    given: str | None,
    explain: bool,
    timeout: float | None,
    as_json: bool,
    reading: ReadOptions,
) -> None:
    """Bound the probability of a formula, from a network or from a table's rows."""
    if explain and is_table(source):
        raise click.UsageError("--explain needs a network. Make one with `pylearn abn learn`.")
    answer: Interval | Explanation
    try:
        if is_table(source):
            answer = Observations(read_unlabelled(source, reading)).probability(formula, given)
        else:
            network = _load(source, timeout)
            for atom in network.unknown_atoms(formula, given):
                note(f"note: no statement mentions {atom!r}.{atom_hint(atom, network.atoms)}")
            answer = (network.explain if explain else network.probability)(formula, given)
    except (ImpossibleEvidenceError, InconsistentError) as error:
        if as_json:
            emit_json({"low": None, "high": None, "conflict": list(map(str, error.conflict))})
        raise
    _report(answer, as_json)


@command.command()
@click.argument("network", type=options.FILE)
@click.option("--format", type=click.Choice(["text", *PICTURE_FORMATS]), default="text")
@options.output
def show(network: str, format: str, output: str | None) -> None:
    """List or draw the patterns of a network's join graph."""
    check_writable(output, [network])
    loaded = _load(network)
    if format == "text":
        emit("\n".join(", ".join(pattern) for pattern in loaded.patterns), output)
    else:
        emit_picture(loaded, format, output)


def _load(path: str, timeout: float | None = None) -> AlgebraicNetwork:
    if is_table(path):
        raise InputError(
            "this is a table. Make a network of it with `pylearn abn learn`.", file=path
        )
    network = AlgebraicNetwork.load(path, timeout=timeout or DEFAULT_TIMEOUT)
    if not network.atoms and not network.statements:
        note(f"note: {path} holds no statements.")
    return network


def _report(result: Consistency | Explanation | Interval, as_json: bool) -> None:
    if as_json:
        emit_json(result.to_json())
    else:
        emit(str(result))
