"""Every part of a pack, with what it is made from. Raise a version when its output changes."""

from collections.abc import Sequence
from pathlib import Path

from ghmt_dist.pack import sources
from ghmt_dist.pack.languages import Language
from ghmt_dist.pack.part import Credit, Part
from ghmt_dist.settings import read_toml
from ghmt_dist.shipped import LEXICONS, LM

#: Openly licensed English, for the builders to read with `english_text.sentences`.
TEXT = Part(
    "text",
    1,
    "ghmt_dist.pack.english_text:build_text",
    {"nltk_data": sources.NLTK_DATA, "addresses": sources.ADDRESSES},
    (
        Credit("FrameNet 1.7", "CC BY 3.0"),
        Credit("MASC", "free for education, research and development, commercial included"),
        Credit("Pang and Lee's movie reviews and subjectivity data", "CC BY 4.0"),
        Credit("US inaugural addresses", "public domain"),
        sources.WORDNET,
    ),
)

ENGLISH = Part(
    "english",
    2,
    "ghmt_dist.pack.english:build_english",
    {"nltk_data": sources.NLTK_DATA, "text": TEXT},
    (
        Credit("CMU Pronouncing Dictionary", "BSD-2-Clause"),
        Credit("LemmInflect 0.2.3", "MIT"),
        sources.WORDFREQ,
    ),
)

PARSED = Part(
    "parsed",
    3,
    "ghmt_dist.pack.exerge.parsed:build_parsed",
    {"text": TEXT, "spacy_model_folder": sources.ENGLISH_PARSER},
)

DEPENDENCIES = Part(
    "dependencies",
    1,
    "ghmt_dist.pack.exerge.dependencies:build_dependencies",
    {"parsed": PARSED, "english": ENGLISH},
)

STRUCTURAL = Part(
    "structural",
    1,
    "ghmt_dist.pack.exerge.structural:build_structural",
    {"dependencies": DEPENDENCIES},
)

VECTORS = Part(
    "vectors",
    1,
    "ghmt_dist.pack.vectors:build_vectors",
    {"dependencies": DEPENDENCIES, "spacy_model_folder": sources.ENGLISH_VECTORS},
    (sources.WORDFREQ,),
)
ARTICLES = Part("articles", 1, "ghmt_dist.pack.exerge.articles:build_articles", {"parsed": PARSED})
_LEXICAL = {"nltk_data": sources.NLTK_DATA, "dependencies": DEPENDENCIES, "english": ENGLISH}

#: For `ghmt evaluate --diagnostics`, like the English parser. Both are built on first use.
SYNONYMS = Part(
    "synonyms", 1, "ghmt_dist.pack.synonyms:build_synonyms", {"nltk_data": sources.NLTK_DATA}
)


def pack_parts(language: Language) -> list[Part]:
    """The parts of a default pack. The slowest come first, so that they start first."""
    return [
        STRUCTURAL,
        VECTORS,
        ARTICLES,
        verbs_part(),
        catvar_part(),
        lm_part(),
        ENGLISH,
        omw_part(language),
        parser_part(language),
        lexicon_part(language),
    ]


def lexicon_part(language: Language) -> Part:
    wordfreq = language.recipe.get("words", {}).get("wordfreq", "")
    inputs = {"folder": language.folder, "omw": omw_part(language), "wordfreq": wordfreq}
    return Part("lexicon", 4, "ghmt_dist.pack.lexicon:build_lexicon", inputs, (sources.WORDFREQ,))


def verbs_part(lcs: Sequence[Path] = ()) -> Part:
    inputs = {**_LEXICAL, "ours": LEXICONS / "en" / "verbs", "lcs": list(lcs)}
    credit = Credit("VerbNet 3.3", "distributed by NLTK with permission")
    return Part("verbs", 2, "ghmt_dist.pack.exerge.verbs:build_verbs", inputs, (credit,))


def catvar_part(original: Sequence[Path] = ()) -> Part:
    inputs = {**_LEXICAL, "ours": LEXICONS / "en" / "catvar", "original": list(original)}
    credits = (
        Credit("NomBank 1.0's NOMLEX-plus and ADJADV", "distributed by NLTK with permission"),
    )
    return Part("catvar", 4, "ghmt_dist.pack.exerge.catvar:build_catvar", inputs, credits)


def lm_part() -> Part:
    inputs = {"text": TEXT, "sphinx": sources.SPHINX, "recipe": read_toml(LM / "english.toml")}
    return Part("lm", 2, "ghmt_dist.pack.lm:build_lm", inputs)


def parser_part(language: Language) -> Part:
    recipe = language.recipe.get("parser", {})
    relations = language.folder / "relations.toml"
    more = {"relations": relations} if relations.exists() else {}
    if "package" in recipe:
        return exported_parser(sources.spacy_model(**recipe), **more)
    folders = {name: language.folder / Path(path).expanduser() for name, path in recipe.items()}
    if "spacy" in folders:
        return exported_parser(folders["spacy"], **more)
    inputs = {"models": folders.get("stanza"), "language": language.code}
    return Part("parser", 2, "ghmt_dist.pack.own_parser:copy_stanza", inputs)


def exported_parser(model: Part | Path, **more: Path) -> Part:
    inputs = {"spacy_model_folder": model, **more}
    return Part("parser", 4, "ghmt_dist.parsing:export_parser", inputs)


def omw_part(language: Language) -> Part:
    wordnets = language.recipe.get("wordnets", [])
    inputs = {
        "nltk_data": sources.NLTK_DATA,
        "wordnets": [wordnet["file"] for wordnet in wordnets],
        **language.recipe.get("words", {}),
    }
    credits = (
        *(Credit(wordnet["title"], wordnet["licence"]) for wordnet in wordnets),
        Credit("simplemma's word lists", "ODbL and others, by language"),
        sources.WORDFREQ,
        sources.WORDNET,
    )
    return Part("omw", 2, "ghmt_dist.pack.omw:build_omw", inputs, credits)
