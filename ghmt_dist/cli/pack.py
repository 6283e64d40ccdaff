"""`ghmt pack`: build, describe and move the models and tables that translation needs."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from ghmt_dist.cli.command import Command
from ghmt_dist.cli.options import FromOption, JobOption, PackOption, SetOption, resolve
from ghmt_dist.cli.streams import print_path, say, shown
from ghmt_dist.errors import GhmtError

pack = Typer(
    help="Build, describe and move packs of models and tables.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


class Case(StrEnum):
    LOWER = "lower"
    TRUE = "true"


def files_option(name: str, text: str) -> Any:
    return Option(name, metavar="FILE", help=f"{text} May be repeated.")


def _path(name: str, kind: str, text: str) -> Any:
    return Option(name, metavar=kind, help=text)


@pack.command(cls=Command)
def build(
    code: FromOption = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="DIR", help="A folder in place of the cache.")
    ] = None,
    dictionaries: Annotated[
        list[Path] | None,
        files_option("--dictionary", "TSV, Matador, FreeDict or Apertium entries."),
    ] = None,
    english_text: Annotated[
        list[Path] | None, files_option("--english-text", "English of your domain, to mix in.")
    ] = None,
    lm: Annotated[
        Path | None, _path("--lm", "FILE", "An ARPA or KenLM model in place of the default one.")
    ] = None,
    lm_case: Annotated[Case | None, Option(help="How that model writes its words.")] = None,
    folder: Annotated[
        Path | None, _path("--language-folder", "DIR", "Your own word lists and pack.toml.")
    ] = None,
    spacy: Annotated[Path | None, _path("--spacy", "DIR", "Your own spaCy pipeline.")] = None,
    stanza: Annotated[Path | None, _path("--stanza", "DIR", "Your own Stanza models.")] = None,
    catvar: Annotated[
        list[Path] | None, files_option("--catvar", "CatVar's word clusters.")
    ] = None,
    lcs: Annotated[list[Path] | None, files_option("--lcs", "Verbs of the LCS database.")] = None,
    job: JobOption = None,
    assignments: SetOption = None,
) -> None:
    """Build a pack, or check and mend the default one, and print its folder.

    The job's neural model, if it names one, is fetched or mended too.
    """
    from ghmt_dist.pack import cache
    from ghmt_dist.pack.languages import read_language, shipped_language
    from ghmt_dist.pack.neural import open_model
    from ghmt_dist.pack.own import Own, dictionary_reports, own_parts

    if bool(lm) != bool(lm_case):
        raise GhmtError("--lm goes with its casing: give --lm FILE --lm-case lower, or true")
    if spacy and stanza:
        raise GhmtError("a pack has one parser: give --spacy or --stanza")
    code, settings, _ = resolve(code, job, assignments, otherwise="")
    if settings.neural_model:
        say(f"ghmt: the neural model is in {open_model(settings.neural_model, mend=True).root}")
    own = Own(
        dictionaries or (), lm, lm_case is Case.TRUE, english_text or (), catvar or (), lcs or ()
    )
    if output:
        language = read_language(folder, code or None) if folder else shipped_language(code or "es")
        if model := spacy or stanza:
            language = language.with_parser("spacy" if spacy else "stanza", model)
        parts = own_parts(language, own, "ghmt_dist.corpus.english_counts:build_counts")
        cache.write_pack(output.resolve(), language.code, parts)
        for report in dictionary_reports(parts):
            say(f"ghmt: {report}")
        print_path(output.resolve())
    elif own != Own() or folder or spacy or stanza:
        raise GhmtError("your own pack needs a folder: add -o DIR, then translate with --pack DIR")
    else:
        cache.discard_if_damaged(cache.default_folder(code or "es"))
        print_path(cache.open_pack(code or "es").root)


@pack.command(cls=Command)
def info(
    language: FromOption = None,
    path: PackOption = None,
    as_json: Annotated[bool, Option("--json", help="Print the whole manifest.")] = False,
) -> None:
    """Show a pack's parts, sources and licences. This builds nothing."""
    from ghmt_dist.pack.cache import default_folder
    from ghmt_dist.pack.folder import read_pack
    from ghmt_dist.pack.summary import summary

    root = path or default_folder(language or "es")
    if not path and not root.exists():
        raise GhmtError(
            f"there is no such pack yet; run `ghmt pack build --from {language or 'es'}`"
        )
    found = read_pack(root, language)
    print(json.dumps(found.manifest, indent=1) if as_json else shown(summary(found)))


@pack.command(cls=Command)
def export(
    archive: Annotated[Path, Argument(metavar="FILE", help="A .tar or .tar.gz file to write.")],
    language: FromOption = None,
    path: PackOption = None,
    job: JobOption = None,
    assignments: SetOption = None,
) -> None:
    """Write a pack as one file, with the job's neural model, for machines with no network."""
    from ghmt_dist.pack import export_pack, open_pack
    from ghmt_dist.pack.neural import open_model

    language, settings, path = resolve(language, job, assignments, pack=path)
    model = open_model(settings.neural_model) if settings.neural_model else None
    export_pack(open_pack(language, path), archive, model)


@pack.command("import", cls=Command)
def import_(
    archive: Annotated[Path, Argument(metavar="FILE", help="A file from `ghmt pack export`.")],
    into: Annotated[
        Path | None, Option("--output", "-o", metavar="DIR", help="A folder in place of the cache.")
    ] = None,
) -> None:
    """Check and unpack an exported pack, and print its folder."""
    from ghmt_dist.pack import import_pack
    from ghmt_dist.pack.archive import import_model
    from ghmt_dist.pack.cache import default_folder
    from ghmt_dist.pack.languages import shipped_languages

    imported = import_pack(archive, into)
    print_path(imported.root)
    if model := import_model(archive):
        say(f"ghmt: the neural model is in {model.root}")
    language = imported.language
    if language not in shipped_languages() or imported.root != default_folder(language):
        say("ghmt: this is no default pack here; name its folder with --pack")
