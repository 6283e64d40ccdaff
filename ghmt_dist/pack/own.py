"""A pack in which a user's own files replace or add to the default parts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack import cache, parts, sources
from ghmt_dist.pack.dictionaries.formats import GENERAL, REPORT, files_of, format_of
from ghmt_dist.pack.languages import Language
from ghmt_dist.pack.part import Credit, Part, with_needs

MOST_TEXT_BYTES = 300_000_000  # some 50 million words, which take about 8 GB to count
_THEIRS = "supplied by whoever built this pack"


@dataclass(frozen=True)
class Own:
    dictionaries: Sequence[Path] = ()
    lm: Path | None = None
    lm_cased: bool = False
    english_text: Sequence[Path] = ()
    catvar: Sequence[Path] = ()
    lcs: Sequence[Path] = ()


def own_parts(language: Language, own: Own, count_dependencies: str) -> list[Part]:
    """`count_dependencies` names the builder that parses the user's text, on Ray."""
    chosen = {part.name: part for part in parts.pack_parts(language)}
    listed = [language.folder / table["file"] for table in language.recipe.get("dictionaries", [])]
    for path in [*own.dictionaries, *listed]:
        _add_dictionary(chosen, path, language.code)
    if own.english_text:
        chosen |= _from_text(own.english_text, count_dependencies)
    if own.lm:
        inputs = {"model": own.lm, "cased": own.lm_cased}
        chosen["lm"] = Part("lm", 1, "ghmt_dist.pack.own_lm:import_lm", inputs, _credits([own.lm]))
    if own.catvar:
        chosen["catvar"] = _credited(parts.catvar_part(own.catvar), own.catvar)
    if own.lcs:
        chosen["verbs"] = _credited(parts.verbs_part(own.lcs), own.lcs)
    # Users' files are the likeliest to be refused, so the parts that read them start first.
    return sorted(chosen.values(), key=lambda part: part.name not in ("lexicon", "lm"))


def dictionary_reports(built: Sequence[Part]) -> list[str]:
    """For each dictionary that the parts were made from, what was read and what was skipped."""
    dictionaries = [part for part in with_needs(built) if part.name == "dictionary"]
    return [(cache.built(part) / REPORT).read_text(encoding="utf-8") for part in dictionaries]


def _add_dictionary(chosen: dict[str, Part], path: Path, language: str) -> None:
    files = files_of(path)
    inputs = {
        "files": files,
        "name": files[0].name,
        "language": language,
        "nltk_data": sources.NLTK_DATA,
    }
    builder = "ghmt_dist.pack.dictionaries.convert:build_dictionary"
    dictionary = Part("dictionary", 3, builder, inputs, _credits([path]))
    name = "omw" if format_of(path) in GENERAL else "lexicon"
    earlier = chosen[name].inputs.get("dictionaries", [])
    chosen[name] = _given(chosen[name], dictionaries=[*earlier, dictionary])
    chosen["lexicon"] = _given(chosen["lexicon"], omw=chosen["omw"])


def _from_text(files: Sequence[Path], count_dependencies: str) -> dict[str, Part]:
    size = sum(path.stat().st_size for path in files if path.is_file())
    if size > MOST_TEXT_BYTES:
        raise GhmtError(
            f"the English text has {size:,} bytes, past the limit of {MOST_TEXT_BYTES:,}; give a "
            "sample of it, and a model of the whole from KenLM's lmplz with --lm"
        )
    builder = "ghmt_dist.pack.own_text:build_own_text"
    text = Part("own_text", 1, builder, {"files": list(files)}, _credits(files))
    inputs = {
        "text": text,
        "parser": parts.exported_parser(sources.ENGLISH_PARSER),
        "english": parts.ENGLISH,
        "default": parts.DEPENDENCIES,
    }
    dependencies = Part("own_dependencies", 1, count_dependencies, inputs)
    mixed = replace(parts.lm_part(), builder="ghmt_dist.pack.own_lm:build_mixed_lm")
    return {
        "lm": _given(mixed, own=text),
        "structural": _given(parts.STRUCTURAL, dependencies=dependencies),
    }


def _given(part: Part, **inputs: object) -> Part:
    return replace(part, inputs={**part.inputs, **inputs})


def _credited(part: Part, files: Sequence[Path]) -> Part:
    return replace(part, credits=part.credits + _credits(files))


def _credits(files: Sequence[Path]) -> tuple[Credit, ...]:
    return tuple(Credit(path.name, _THEIRS) for path in files)
