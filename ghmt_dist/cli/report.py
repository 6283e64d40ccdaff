"""`ghmt report`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ghmt_dist.cli.streams import shown
from ghmt_dist.errors import GhmtError


def report(
    folder: Annotated[
        str, Argument(metavar="RUN_OR_DIR", help="The folder of a run or of an ablation.")
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE.html", help="The page to write.")
    ] = Path("report.html"),
    references: Annotated[
        list[Path] | None,
        Option("--ref", metavar="FILE", help="Score a run against this too. May be repeated."),
    ] = None,
    sentences: Annotated[
        int, Option(metavar="N", min=1, max=10_000, help="How many sentences to show.")
    ] = 15,
) -> None:
    """Write one self-contained HTML page about a run or an ablation."""
    from ghmt_dist.corpus.run import Run
    from ghmt_dist.experiments.ablation import INDEX, Ablation
    from ghmt_dist.experiments.report import ablation_page, run_page
    from ghmt_dist.experiments.texts import write_whole

    if not Path(folder, INDEX).exists():
        page = run_page(Run(folder, partial=not references), references or [], sentences)
    elif references:
        raise GhmtError(f"{folder} is an ablation and has its own references; leave --ref out")
    else:
        page = ablation_page(Ablation.load(Path(folder)), sentences)
    write_whole(output, page)
    print(f"Wrote {shown(output)}")
