"""Options that several commands take, defined once so that they always mean the same."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

import click

from pylearn.learners import LEARNERS

FILE = click.Path()


def complete_method(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [method for method in LEARNERS if method.startswith(typed)]


def _parse_settings(ctx: click.Context, param: click.Parameter, pairs: Sequence[str]) -> Any:
    settings = {}
    words = {"True": True, "False": False, "None": None, "none": None}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"write {pair!r} as NAME=VALUE, such as max_depth=3")
        try:
            value = text if text == "NaN" else json.loads(text)
        except ValueError:
            value = words.get(text, text)
        settings[name.replace("-", "_")] = value
    return settings


def _check_seconds(ctx: click.Context, param: click.Parameter, seconds: float | None) -> Any:
    if seconds is not None and not seconds > 0:
        raise click.BadParameter("give a number of seconds above 0, or inf for no limit")
    return seconds


as_json = click.option("--json", "as_json", is_flag=True, help="Report as JSON.")
kb = click.option("--kb", type=FILE, help="A Prolog file of background knowledge.")
output = click.option("-o", "--output", type=FILE, help="The file to write.")
positive = click.option("--positive", metavar="VALUE", help="The class that is the concept.")
seed = click.option("--seed", type=click.IntRange(0, 2**32 - 1), help="Seed for random choices.")
closed_world = click.option(
    "--closed-world", is_flag=True, help="Take whatever is not a positive example as negative."
)
timeout = click.option(
    "--timeout",
    type=float,
    callback=_check_seconds,
    metavar="SECONDS",
    help="Stop after this long.",
)
settings = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_parse_settings,
    help="Set any parameter of the learner. VALUE is JSON or a plain word.",
)
deepening = click.option(
    "--deepening", is_flag=True, help="Search by iterative deepening, for goals that loop."
)
operational = click.option(
    "--operational",
    multiple=True,
    metavar="NAME/ARITY",
    callback=lambda ctx, param, given: given or None,
    help="A predicate that stays in the rules, or none. Default: those made only of facts.",
)
