"""The `pylearn` command. Each subcommand is a module here that defines `command`."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

import click

from pylearn.errors import LimitError, PylearnError

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Summaries stand here so that `--help` imports no command.
COMMANDS = {
    "demo": "Run the worked examples.",
    "learn": "Learn a model from examples.",
    "teach": "Learn a concept by answering questions.",
    "predict": "Classify examples with a model.",
    "show": "Print or draw a model.",
    "check": "Have Prolog check a model or rules against examples.",
    "evaluate": "Compare learners on the same folds.",
    "curve": "Plot accuracy against training size.",
    "run": "Run the study in an experiment file.",
    "query": "Answer a goal from a knowledge base.",
    "why": "Show why a goal holds, or why it fails.",
    "ebl": "Generalise proofs into rules.",
    "speedup": "Learn rules that make a theory faster.",
    "repl": "Open the Prolog toplevel with pylearn loaded.",
    "abn": "Bound probabilities with algebraic Bayesian networks.",
    "setup": "Install SWI-Prolog if it is missing.",
    "doctor": "Say what is in use and what is missing.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"pylearn.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        names = [name for name in COMMANDS if name.startswith(incomplete)]
        options = click.Command.shell_complete(self, ctx, incomplete)
        return [CompletionItem(name, help=COMMANDS[name]) for name in names] + options

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> None:
        from pylearn.cli.session import session

        try:
            with session():
                super().invoke(ctx)
        except PylearnError as error:
            click.echo(f"pylearn: {error}", err=True)
            sys.exit(error.exit_code)
        except MemoryError:
            click.echo("pylearn: out of memory. Use a smaller input, or free some.", err=True)
            sys.exit(LimitError.exit_code)
        except KeyboardInterrupt:
            click.echo("pylearn: interrupted", err=True)
            sys.exit(130)
        except BrokenPipeError:  # click would exit with 1, which here means "no"
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(141)


@click.group("pylearn", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pylearn")
def main() -> None:
    """Learn logic programs from examples, checked and explained by Prolog."""
