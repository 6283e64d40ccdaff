"""`ghmt export`."""

import sys
from typing import Annotated

from typer import Argument, Option


def export(
    run: Annotated[str, Argument(metavar="RUN", help="A finished run's folder or URL.")],
    format: Annotated[str, Option(metavar="NAME", help="text, tsv, jsonl or nbest.")] = "text",
) -> None:
    """Print a run's translations in input order."""
    from ghmt_dist.corpus.run import Run

    Run(run).export(sys.stdout, format)
