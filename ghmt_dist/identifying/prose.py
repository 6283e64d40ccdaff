"""The parts of a text that show its language, found roughly: they are judged, never rewritten."""

import re
from itertools import pairwise
from typing import Final

_NOT_PROSE: Final = re.compile(
    r"<(script|style|code|pre)\b[^<>]*>[^<]*(?:<(?!/?\1)[^<]*)*+</\1>|<[^<>]{1,2000}>|&#?\w{1,10};"
    r"|```[^`]*+```|`[^`]{1,500}`|\{[^{}]{0,500}\}|(?<!\S)\S{0,20}?(?:://|www\.|@|#)\S*",
    re.IGNORECASE,
)
# An ICU message's head and selectors are English words, and the text is within its braces.
_ICU_HEAD: Final = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_ICU_SELECTOR: Final = re.compile(r"(?<=[,}])\s*(?:offset:\d+\s*)?=?\w+\s*\{")
_END_OF_BLOCK: Final = re.compile(r"</(?:p|div|li|h\d|t[dh]|title)>", re.IGNORECASE)
_MAY_HOLD_CODE: Final = re.compile(r"[<&`{@#]|://|www\.")
_BETWEEN_SENTENCES: Final = re.compile(r"(?<=\w{3}[.!?])\s+(?![a-zà-ÿ])|\n\r?\n\s*|(?<=[.!?])\n")
_INSIDE: Final = "{1,2000}"
QUOTATION: Final = re.compile(
    rf'«[^«»]{_INSIDE}»|“[^“”„]{_INSIDE}”|„[^“”„]{_INSIDE}[“”]|(?<!\w)"[^"]{_INSIDE}"(?!\w)'
    rf"|(?<!\w)['‘](?:[^'‘’]|(?<=\w)['’](?=\w)){_INSIDE}+['’](?!\w)"
)


def prose(text: str) -> str:
    """The text without tags, code, placeholders and addresses, which look English in any text."""
    if not _MAY_HOLD_CODE.search(text):
        return text
    if _ICU_HEAD.search(text):
        text = _ICU_HEAD.sub(" ", _ICU_SELECTOR.sub(" ", text))
    return _NOT_PROSE.sub(" ", _END_OF_BLOCK.sub("\n\n", text))


def sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each."""
    edges = [edge for gap in _BETWEEN_SENTENCES.finditer(text) for edge in gap.span()]
    return [
        (start, end) for start, end in list(pairwise([0, *edges, len(text)]))[::2] if end > start
    ]
