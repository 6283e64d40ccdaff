"""`ghmt export`."""

import sys
from typing import Annotated

from typer import Argument, Option

from ghmt_dist.cli.streams import say
from ghmt_dist.errors import GhmtError

_REJECTED_SHOWN = 10


def export(
    run: Annotated[str, Argument(metavar="RUN", help="A finished run's folder or URL.")],
    format: Annotated[
        str | None, Option(metavar="NAME", help="text, tsv, jsonl or nbest.  [default: text]")
    ] = None,
    to: Annotated[
        str | None,
        Option(metavar="DIR", help="Write a run of --input-format file as files in this folder."),
    ] = None,
) -> None:
    """Print a run's translations in input order, or write them as files."""
    from ghmt_dist.corpus.file_tree import export_files
    from ghmt_dist.corpus.run import Run

    if to is None:
        Run(run).export(sys.stdout, "text" if format is None else format)
        return
    if format is not None:
        raise GhmtError("--to writes each file in its own format; leave --format out")
    if not to:
        raise GhmtError("--to is empty; name a folder")
    exported = export_files(Run(run), to)
    say(f"Wrote {exported.files:,} {'file' if exported.files == 1 else 'files'} in {to}.")
    if exported.rejected:
        say(f"Left out {len(exported.rejected):,} that the run rejected:")
        for name, reason in list(exported.rejected.items())[:_REJECTED_SHOWN]:
            say(f"  {name}: {reason}")
