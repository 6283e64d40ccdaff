"""The options of every command that translates text."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

from typer import Option

from ghmt_dist.corpus.jobfile import JobFile
from ghmt_dist.settings import AUTO, Settings

FromOption = Annotated[
    str | None,
    Option("--from", metavar="CODE", help="The source language, or auto.  [default: es]"),
]
JobOption = Annotated[
    Path | None,
    Option("--job", metavar="FILE", help="A TOML file of options and settings. Options win."),
]
SetOption = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="A setting, such as beam=8. May be repeated."),
]
GlossaryOption = Annotated[
    Path | None,
    Option("--glossary", metavar="FILE", help="Terms that must be used, as CSV or TSV."),
]
DictionaryOption = Annotated[
    list[Path] | None,
    Option(
        "--dictionary",
        metavar="FILE",
        help="Entries that join the pack's, as .tsv or .txt. May be repeated.",
    ),
]
ParserOption = Annotated[
    str | None,
    Option(
        "--parser",
        metavar="NAME",
        help="default, float32, spacy[:NAME], stanza[:FOLDER] or conllu.",
    ),
]
PackOption = Annotated[
    Path | None, Option("--pack", metavar="PATH", help="A pack in place of the default one.")
]
WorkersOption = Annotated[
    int | None,
    Option("--workers", metavar="N", help="The most workers to use.  [default: one for each CPU]"),
]
AddressOption = Annotated[
    str | None,
    Option("--address", metavar="HOST:PORT", help="Join this Ray cluster, not a local one."),
]


def resolve(
    language: str | None = None,
    job: JobFile | Path | None = None,
    assignments: Iterable[str] | None = None,
    glossary: Path | None = None,
    dictionaries: Sequence[Path] | None = None,
    parser: str | None = None,
    pack: Path | None = None,
    otherwise: str = "es",
) -> tuple[str, Settings, Path | None]:
    """The language, settings and pack that the options ask for. Options override the job file."""
    file = job if isinstance(job, JobFile) else JobFile.read(job)
    settings = Settings().updated(file.values.get("settings", {}))
    if settings.neural_model and Path(beside := file.locate(settings.neural_model)).is_dir():
        settings = settings.updated({"neural_model": beside})
    if terms := glossary or file.path("glossary"):
        from ghmt_dist.glossing.glossary import read_glossary

        settings = settings.updated({"glossary": read_glossary(terms)})
    if files := dictionary_files(file, dictionaries):
        from ghmt_dist.pack.dictionaries.own import load_dictionary

        settings = settings.updated({"dictionary": load_dictionary(files)})
    if parser:
        settings = settings.updated({"parser": parser})
    settings = settings.assigned(assignments or ())
    if settings.skip:
        from ghmt_dist.analysis.passes.order import check_names

        check_names(settings.skipped_passes())
    language = language or file.values.get("from")
    if (pack := pack or file.path("pack")) and language != AUTO:
        from ghmt_dist.pack.folder import read_pack

        language = read_pack(pack, language).language
    return language or otherwise, settings, pack


def dictionary_files(job: JobFile, given: Sequence[Path] | None) -> list[Path]:
    return list(given) if given else job.paths(job.values.get("dictionary", []))
