"""`ghmt evaluate`"""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ghmt_dist.cli.options import FromOption, PackOption
from ghmt_dist.cli.streams import shown
from ghmt_dist.errors import GhmtError


def evaluate(
    systems: Annotated[
        list[str] | None,
        Argument(metavar="RUN_OR_FILE...", help="Translations. Each is tested against the first."),
    ] = None,
    references: Annotated[
        list[str] | None,
        Option("--ref", metavar="FILE", help="A reference translation. May be repeated."),
    ] = None,
    ter: Annotated[bool, Option("--ter", help="Add TER, which is far slower.")] = False,
    diagnostics: Annotated[
        bool,
        Option(
            "--diagnostics", help="Add scores on lemmas and synonyms, and verb and subject counts."
        ),
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print JSON in place of tables.")] = False,
    source: Annotated[
        Path | None, Option(metavar="FILE", help="The source text, for a sheet or the diagnostics.")
    ] = None,
    sheet: Annotated[
        Path | None, Option(metavar="FILE.csv", help="Write a blind sheet for people to rate.")
    ] = None,
    sheet_lines: Annotated[
        int, Option(metavar="N", min=1, max=100_000, help="How many lines the sheet samples.")
    ] = 100,
    seed: Annotated[int, Option(metavar="N", help="The seed of that sample.")] = 1,
    ratings: Annotated[
        list[Path] | None,
        Option(metavar="FILE.csv", help="Sum a filled sheet. Repeat it for each rater."),
    ] = None,
    key: Annotated[
        Path | None, Option(metavar="FILE", help="The sheet's key, if it is not beside the sheet.")
    ] = None,
    language: FromOption = None,
    pack: PackOption = None,
) -> None:
    """Score translations against references, or have people rate them."""
    from ghmt_dist.experiments import evaluate as scoring
    from ghmt_dist.experiments import rating

    if ratings:
        if systems or sheet:
            raise GhmtError("--ratings takes filled sheets only; repeat it for each sheet")
        results = rating.sum_sheets(ratings, key or rating.key_of(ratings[0]))
        text = json.dumps(results, indent=2) if as_json else rating.ratings_listing(results).text()
    elif not systems or not references:
        raise GhmtError("give translations and a reference: ghmt evaluate RUN_OR_FILE --ref FILE")
    elif sheet:
        rows = rating.write_sheet(sheet, systems, references[0], source, sheet_lines, seed)
        text = (
            f"Give raters {sheet} ({rows} rows) and {rating.guide_of(sheet)}.\n"
            f"Keep {rating.key_of(sheet)} from them: it names the systems."
        )
    else:
        scores = scoring.evaluate(
            systems,
            references,
            ter=ter,
            diagnostics=diagnostics,
            source=source,
            language=language,
            pack=pack,
        )
        text = json.dumps(scores.as_json(), indent=2) if as_json else scores.text()
    print(shown(text))
