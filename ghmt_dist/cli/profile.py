"""`ghmt profile`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def profile(
    run: Annotated[str, Argument(metavar="RUN", help="A run's folder or URL, finished or not.")],
    top: Annotated[
        int,
        Option(metavar="N", min=1, max=100_000, help="How many slow lines and unknown words."),
    ] = 10,
    trace: Annotated[
        Path | None, Option(metavar="FILE.json", help="Write a timeline that Perfetto opens.")
    ] = None,
    unknown: Annotated[
        bool, Option("--unknown", help="Print just the unknown words, as glossary lines.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print JSON in place of tables.")] = False,
) -> None:
    """Show where a run's time went, which caps it hit and which words it did not know."""
    from ghmt_dist.corpus.run import Run
    from ghmt_dist.experiments import profile_views as views
    from ghmt_dist.experiments.listing import as_text
    from ghmt_dist.experiments.profile import profile_run
    from ghmt_dist.experiments.texts import write_whole

    opened = Run(run, partial=True)
    if trace:
        write_whole(trace, json.dumps(views.timeline(opened.timings())))
    found = profile_run(opened, top)
    if unknown:
        print(views.glossary(found), end="")
    elif as_json:
        print(json.dumps({**vars(found), "busy_seconds": found.busy_seconds}, indent=2))
    else:
        print(views.summary(found), as_text(views.listings(found).values()), sep="\n\n")
