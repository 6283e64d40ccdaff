"""Characters that a reader does not see, and the several ways to write one accent."""

import re
import unicodedata
from typing import Final, Literal

import regex

# ECMA-48: a terminal's colour and cursor codes, its titles and links, and its character sets.
_TERMINAL_CODE: Final = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]{0,2000}(?:\x07|\x1b\\)|\x1b[()][0-~]"
)
_INVISIBLE: Final = re.compile(
    "[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]|(?<=[a-zA-Zà-ÿ])[\u200c\u200d]"
)
_SURROGATE: Final = re.compile(r"[\ud800-\udfff]")
#: Normalising sorts a run of combining marks, in quadratic time. No script stacks more than this
#: (the limit of Unicode's Stream-Safe Text Format).
_MOST_MARKS: Final = 30
_TOO_MANY_MARKS: Final = regex.compile(rf"(\p{{M}}{{{_MOST_MARKS + 1},}})")
#: A text this short is quick to normalise, whatever it holds.
_SHORT: Final = 1_000


def cleaned(text: str) -> str:
    """The text as if it had been typed plainly."""
    if not text.isprintable():
        text = _INVISIBLE.sub("", _SURROGATE.sub("\ufffd", _TERMINAL_CODE.sub("", text)))
    return composed(text)


def composed(text: str) -> str:
    return text if text.isascii() else _normalised("NFC", text)


def count_words(text: str) -> int:
    """As `len(text.split())`, which would make a string of each."""
    if text and text.isprintable() and text[0] != " " and text[-1] != " " and "  " not in text:
        return text.count(" ") + 1
    return len(text.split())


def lowered(text: str) -> str:
    """As `str.lower`, which would leave a copy of each lower-case word in the caches."""
    return text if text.islower() else text.lower()


def unaccented(text: str) -> str:
    """Without stress marks. Other diacritics, as in *ñ*, make another letter."""
    if text.isascii():
        return text
    return composed(_normalised("NFD", text).replace("\u0301", "").replace("\u0300", ""))


def _normalised(form: Literal["NFC", "NFD"], text: str) -> str:
    """A run of too many marks stays as it is."""
    if len(text) <= _SHORT:
        return unicodedata.normalize(form, text)
    parts: list[str] = _TOO_MANY_MARKS.split(text)
    parts[::2] = [unicodedata.normalize(form, part) for part in parts[::2]]
    return "".join(parts)
