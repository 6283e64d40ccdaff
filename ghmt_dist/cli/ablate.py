"""`ghmt ablate`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ghmt_dist.cli.options import (
    AddressOption,
    DictionaryOption,
    FromOption,
    GlossaryOption,
    PackOption,
    ParserOption,
    SetOption,
    WorkersOption,
    resolve,
)
from ghmt_dist.cli.streams import say, shown
from ghmt_dist.corpus.jobfile import JobFile
from ghmt_dist.errors import GhmtError
from ghmt_dist.shipped import JOBS


def ablate(
    job_file: Annotated[
        Path, Argument(metavar="JOB.toml", help="Your own job, or the name of a shipped one.")
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="Run again on it to resume.")
    ],
    tests: Annotated[
        list[str] | None,
        Option(
            "--test",
            metavar="[NAME=]SOURCE,REF",
            help="Files, or a sacrebleu name such as wmt13, for the job's own. May be repeated.",
        ),
    ] = None,
    systems: Annotated[
        list[str] | None,
        Option(
            "--system",
            metavar="NAME=FILE,...",
            help="Another system as an arm: its output for each test set. May be repeated.",
        ),
    ] = None,
    dev_sets: Annotated[
        list[str] | None,
        Option(
            "--tune", metavar="SOURCE,REF", help="Tune each arm on this first. May be repeated."
        ),
    ] = None,
    markdown: Annotated[bool, Option("--markdown", help="Print the tables as Markdown.")] = False,
    language: FromOption = None,
    assignments: SetOption = None,
    glossary: GlossaryOption = None,
    dictionaries: DictionaryOption = None,
    parser: ParserOption = None,
    pack: PackOption = None,
    workers: WorkersOption = None,
    address: AddressOption = None,
) -> None:
    """Compare settings, and other systems, on some test sets."""
    job = JobFile.read(_find(job_file))
    _add_options(job.values, tests or [], systems or [], dev_sets or [])
    _, settings, pack = resolve(language, job, assignments, glossary, dictionaries, parser, pack)

    from ghmt_dist.experiments.ablate import ablate
    from ghmt_dist.experiments.design import Arm, read_design
    from ghmt_dist.experiments.listing import as_text

    ablation = ablate(
        read_design(job, language or job.values.get("from"), Arm(settings, pack)),
        output,
        workers=job.values.get("workers") if workers is None else workers,
        address=address or job.values.get("address"),
        say=say,
    )
    tables = ablation.markdown() if markdown else as_text(ablation.listings()) + "\n"
    print(shown(tables), end="", flush=True)
    say(f"\nSaved in {output}. For a page: ghmt report {output} -o report.html")


def _find(job: Path) -> Path:
    """An installed ghmt has no jobs/ in the working folder, but carries a copy."""
    shipped = JOBS / f"{job.stem}.toml"
    meant = not job.is_file() and job.parent in (Path(), Path("jobs")) and shipped.exists()
    return shipped if meant else job


def _add_options(
    values: dict[str, Any], tests: list[str], systems: list[str], dev_sets: list[str]
) -> None:
    """Write the options into the job, as the job file would have them."""
    if tests:
        values["tests"] = dict(map(_named_set, tests))
        if len(values["tests"]) < len(tests):
            raise GhmtError("two test sets have the same name; write --test NAME=SOURCE,REF")
    if dev_sets:
        values.setdefault("tuning", {})["sets"] = [_named_set(text)[1] for text in dev_sets]
    for text in systems:
        name, _, files = text.partition("=")
        wanted = list(values.get("tests", {}))
        if (
            name in values.setdefault("arms", {})
            or not files
            or len(files.split(",")) != len(wanted)
        ):
            raise GhmtError(
                f"cannot use --system {text}; give a new name, and a file for each test set in"
                f" turn: NAME={','.join(f'{test}.txt' for test in wanted)}"
            )
        values["arms"][name] = {"outputs": dict(zip(wanted, _paths(files), strict=True))}


def _named_set(text: str) -> tuple[str, list[str] | str]:
    name, equals, rest = text.partition("=")
    if not equals or "/" in name:
        name, rest = "", text
    if "," not in rest:
        return name or rest, rest
    return name or Path(_paths(rest)[0]).stem, _paths(rest)


def _paths(text: str) -> list[str]:
    # A path on the command line starts at the working folder, not at the job file's.
    return [str(Path(name.strip()).expanduser().absolute()) for name in text.split(",")]
