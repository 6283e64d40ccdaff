"""Cut a row into the pieces that are parsed and the gaps that stay as they are."""

import re
from typing import Final

from ghmt_dist.text.characters import cleaned
from ghmt_dist.text.messages import cut_messages
from ghmt_dist.text.spans import find_spans

MAX_LINE_CHARS: Final = 1_000_000
#: A longer stretch is cut, between sentences where it can be.
PIECE_CHARS: Final = 700

_SPACES: Final = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
# What stays in place between the parts of a line.
_GAP: Final = re.compile(r"(\t)")
_CUTS: Final = (
    re.compile(r"(?<=[^\W\d_]{4}|.\d\d\d|...[)\"»”])[.!?…]+[\"»”)]* (?=[¿¡«“\"]?[^\Wa-zà-ÿ])"),
    re.compile("[;:.!?] "),
    re.compile(", "),
    re.compile(" "),
)


def is_all_capitals(text: str) -> bool:
    """Whether the text is all in capitals, and is more than an acronym."""
    if not text.isupper() or len(text) <= 5 or len(text.lower()) != len(text):
        return False
    # In a script with no capitals, a Latin acronym is all the cased text that a line has.
    return not any(c.isalpha() and not c.isupper() and ord(c) > 0x2FF for c in text)


def split_line(line: str) -> tuple[list[str], list[str]]:
    """The pieces, and the gaps before, between and after them."""
    line = cleaned(line)
    plain = line.isprintable()
    pieces: list[str] = []
    gaps = [""]
    for index, part in enumerate([line] if plain else _GAP.split(line)):
        text = part.strip(" ")
        if index % 2 or not text:
            gaps[-1] += part
            continue
        gaps[-1] += part[: len(part) - len(part.lstrip(" "))]
        if not plain or "  " in text:
            text = _SPACES.sub(" ", text).strip()
        for piece in _cut(text) if text else ():
            pieces.append(piece.rstrip())
            gaps.append(" " if piece[-1] == " " else "")
        gaps[-1] += part[len(part.rstrip(" ")) :]
    return cut_messages(pieces, gaps)


def _cut(text: str) -> list[str]:
    """Pieces that join to give the text. No cut falls within a word or a protected span."""
    if len(text) <= PIECE_CHARS:
        return [text]
    masked = list(text)
    for start, end, _ in find_spans(text):
        masked[start:end] = "x" * (end - start)
    visible = "".join(masked)
    pieces: list[str] = []
    start = 0
    while len(text) - start > PIECE_CHARS:
        end = visible.find(" ", start + PIECE_CHARS) + 1 or len(text)
        for pattern in _CUTS:
            cuts = [found.end() for found in pattern.finditer(visible, start, start + PIECE_CHARS)]
            if cuts:
                end = cuts[-1]
                break
        pieces.append(text[start:end])
        start = end
    return [*pieces, text[start:]] if start < len(text) else pieces
