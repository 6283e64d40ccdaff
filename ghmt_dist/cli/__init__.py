"""The `ghmt` command: one thin module a subcommand."""

import sys
from typing import Annotated

import typer

from ghmt_dist import __version__
from ghmt_dist.cli import streams
from ghmt_dist.cli.ablate import ablate
from ghmt_dist.cli.command import Command
from ghmt_dist.cli.evaluate import evaluate
from ghmt_dist.cli.explain import explain
from ghmt_dist.cli.export import export
from ghmt_dist.cli.language import language
from ghmt_dist.cli.pack import pack
from ghmt_dist.cli.profile import profile
from ghmt_dist.cli.report import report
from ghmt_dist.cli.status import status
from ghmt_dist.cli.translate import translate
from ghmt_dist.cli.tune import tune
from ghmt_dist.errors import GhmtError
from ghmt_dist.process import dedicate

app = typer.Typer(
    help="Translate corpora into English with a parser, a dictionary and English statistics.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command(cls=Command)(translate)
app.command(cls=Command)(explain)
app.command(cls=Command)(export)
app.command(cls=Command)(status)
app.command(cls=Command)(evaluate)
app.command(cls=Command)(tune)
app.command(cls=Command)(ablate)
app.command(cls=Command)(profile)
app.command(cls=Command)(report)
app.add_typer(pack, name="pack")
app.add_typer(language, name="language")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"ghmt {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """The options that stand before a subcommand."""


def main() -> None:
    dedicate()
    streams.take_over()
    try:
        try:
            app(prog_name="ghmt")
        finally:
            sys.stdout.flush()
    except (GhmtError, OSError) as error:
        streams.say(f"ghmt: {error}")
        sys.exit(1)
