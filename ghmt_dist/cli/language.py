"""`ghmt language`: draft a new source language."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from ghmt_dist.cli.command import Command
from ghmt_dist.cli.pack import files_option
from ghmt_dist.cli.streams import print_path, say
from ghmt_dist.errors import GhmtError

language = Typer(help="Draft a new source language.", no_args_is_help=True, rich_markup_mode=None)


@language.command(cls=Command)
def new(
    folder: Annotated[
        Path, Argument(metavar="DIR", help="A new folder, named by the language's code.")
    ],
    treebanks: Annotated[
        list[Path], files_option("--treebank", "Universal Dependencies trees, in CoNLL-U.")
    ],
    dictionaries: Annotated[
        list[Path] | None,
        files_option("--dictionary", "TSV, Matador, FreeDict or Apertium entries."),
    ] = None,
    texts: Annotated[
        list[Path] | None, files_option("--text", "Plain text in the language, to count words in.")
    ] = None,
    more: Annotated[list[Path] | None, Argument(hidden=True)] = None,
) -> None:
    """Train a parser and draft a dictionary, as a folder for `pack build --language-folder`."""
    from ghmt_dist.drafting.folder import Inputs, make_language

    # A shell expands `--treebank *.conllu` to one option and some arguments.
    for path in more or ():
        if path.suffix.lower() != ".conllu":
            raise GhmtError(f"put --treebank, --dictionary or --text before {path}")
    inputs = Inputs([*treebanks, *(more or ())], dictionaries or (), texts or ())
    make_language(folder.resolve(), inputs, lambda message: say(f"ghmt: {message}"))
    say(f"ghmt: next, run `ghmt pack build --language-folder {folder} -o PACK`")
    print_path(folder.resolve())
