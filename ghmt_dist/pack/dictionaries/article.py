"""What the readers of published dictionaries give: articles, in the dictionary's own notation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from langcodes import standardize_tag

from ghmt_dist.errors import GhmtError

_LANGUAGES = re.compile(r"(?<![a-z])([a-z]{2,3})-([a-z]{2,3})(?![a-z])")
#: A comma or a semicolon, outside brackets and numbers.
_BETWEEN_TRANSLATIONS = re.compile(r"[,;](?!\d{3}|[^(<\[{]{0,200}[)>\]}])")


class Skip(StrEnum):
    """Why an article gives no entry."""

    UNTRANSLATED = "no translation"
    SENTENCE = "a sentence or a definition"
    PATTERN = "an affix, a symbol or a pattern with gaps"
    INFLECTED = "an inflected form"
    DISABLED = "marked as unused"


@dataclass(frozen=True)
class Translation:
    text: str
    #: The headword's grammar in this sense, such as `v` and `trans`.
    tags: Sequence[str] = ()
    rare: bool = False


@dataclass(frozen=True)
class Article:
    """One entry of a published dictionary. Its headwords may be on either side."""

    headwords: Sequence[str]
    translations: Sequence[Translation] = ()
    skipped: Skip | None = None


def split_translations(text: str) -> list[str]:
    if text.lstrip().startswith("1. ") and " 2. " in text:
        text = re.sub(r"\b\d+\. ", ";", text)
    return [piece.strip() for piece in _BETWEEN_TRANSLATIONS.split(text) if piece.strip()]


def is_english_first(path: Path, language: str) -> bool:
    """FreeDict and Apertium name a file by its two languages, as in `freedict-eng-spa`."""
    for pair in _LANGUAGES.findall(path.name.lower()):
        first, second = map(standardize_tag, pair)
        if {first, second} == {"en", standardize_tag(language)}:
            return first == "en"
    raise GhmtError(
        f"the name of {path} does not say which side is English and which {language}; "
        f"put {language}-en in it, or en-{language} if English comes first"
    )
