"""Find what the Open Multilingual Wordnet, wordfreq and simplemma have of a language."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import langcodes
import wordfreq
from langcodes.data_dicts import MACROLANGUAGES, NORMALIZED_MACROLANGUAGES
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from ghmt_dist.pack.omw import read_links

#: The written standards that a code means, where no registry says so.
_STANDARDS = {"no": "nb", "tl": "fil"}
_LICENCES = {"wordnet": "WordNet License"}


def find_wordnets(code: str, nltk_data: Path) -> list[dict[str, str]]:
    """The `[[wordnets]]` of a `pack.toml`. Each file's first line has its title and licence."""
    corpora, codes = nltk_data / "corpora", _codes(code)
    wordnets = []
    for pattern in ("omw-1.4/*/wn-data-{}.tab", "extended_omw/wikt/wn-wikt-{}.tab"):
        for path in sorted(path for own in codes for path in corpora.glob(pattern.format(own))):
            with path.open(encoding="utf-8") as file:
                title, *_, licence = (cell.strip() for cell in file.readline().split("\t"))
            wordnets.append(
                {
                    "file": path.relative_to(corpora).as_posix(),
                    "title": f"{title.lstrip('# ')}, in the Open Multilingual Wordnet",
                    "licence": _LICENCES.get(licence, licence),
                }
            )
    return wordnets


def find_word_lists(code: str) -> dict[str, str]:
    """The `[words]` of a `pack.toml`."""
    libraries = {"wordfreq": wordfreq.available_languages(), "simplemma": SUPPORTED_LANGUAGES}
    found = {name: [own for own in _codes(code) if own in has] for name, has in libraries.items()}
    return {name: codes[0] for name, codes in found.items() if codes}


def headwords(wordnets: Iterable[dict[str, str]], nltk_data: Path) -> Iterator[str]:
    for wordnet in wordnets:
        yield from (word for word, _ in read_links(nltk_data / "corpora" / wordnet["file"]))


def _codes(code: str) -> list[str]:
    """The language's codes, its standard variety's, then its macrolanguage's: hr, hrv, sh, hbs."""
    own = code.replace("_", "-").partition("-")[0]
    short = langcodes.standardize_tag(own).partition("-")[0]
    standards = [variety for variety, macro in NORMALIZED_MACROLANGUAGES.items() if macro == short]
    related = [own, short, _STANDARDS.get(own, own), *standards, MACROLANGUAGES.get(short, own)]
    return list(dict.fromkeys(name for each in related for name in (each, _three_letters(each))))


def _three_letters(code: str) -> str:
    try:
        return langcodes.Language.make(language=code).to_alpha3()
    except LookupError:
        return code
