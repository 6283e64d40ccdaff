"""`ghmt status`."""

import json
from collections.abc import Mapping
from typing import Annotated

from typer import Argument, Option

from ghmt_dist.cli.streams import shown


def status(
    run: Annotated[str, Argument(metavar="RUN", help="A run's folder or URL.")],
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Tell how far a run is."""
    from ghmt_dist.corpus.run import Run

    found = Run(run, partial=True)
    manifest, totals = found.manifest, found.totals()
    if as_json:
        counts = {"rows": manifest.rows, "rows_done": found.rows_done, "shards": manifest.shards}
        done = {"shards_done": len(found.files), "words": totals.words, "statuses": totals.statuses}
        print(
            json.dumps(
                {"finished": found.finished, **counts, **done, "languages": totals.languages}
            )
        )
        return
    print(f"{shown(found.folder.root)} is {'finished' if found.finished else 'unfinished'}")
    share = found.rows_done * 100 // manifest.rows if manifest.rows else 100
    print(f"rows     {found.rows_done:,} of {manifest.rows:,} ({share}%)")
    print(f"shards   {len(found.files):,} of {manifest.shards:,}")
    print(f"status   {tally(totals.statuses)}")
    print(f"language {tally(totals.languages)}")
    print(f"words    {totals.words:,}")
    if not found.finished:
        print("If its job is no longer running, run the same command again to resume it.")


def tally(statuses: Mapping[str, int]) -> str:
    """As in `998 ok, 2 blank`."""
    ranked = sorted(statuses.items(), key=lambda item: (-item[1], item[0]))
    return ", ".join(f"{count:,} {status}" for status, count in ranked) or "none"
