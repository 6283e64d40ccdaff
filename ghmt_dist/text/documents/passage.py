"""A stretch of language in a document: bare text, and the tags that stood in it."""

import sys
import textwrap
from bisect import bisect_right
from dataclasses import dataclass, field
from enum import Enum, auto

from ghmt_dist.text.documents.escaping import Escaping
from ghmt_dist.text.pieces import split_line
from ghmt_dist.text.spans import FIRST_STAND_IN

#: A subtitle this short needs no second line.
_SHORT_LINE = 20


class TooMuchMarkup(Exception):
    def __str__(self) -> str:
        most = sys.maxunicode + 1 - FIRST_STAND_IN
        return f"one paragraph has over {most:,} different tags; split it into several"


class Role(Enum):
    TEXT = auto()
    SPACE = auto()
    #: Copied, and a word of its sentence: code, a formula.
    ATOM = auto()
    #: Copied, and no part of the sentence: an anchor, a comment, a footnote's mark.
    POINT = auto()
    OPEN = auto()
    CLOSE = auto()
    #: Copied, and the text on each side is translated apart.
    BREAK = auto()
    #: The end of a line, which is a space or a break.
    NEWLINE = auto()


@dataclass(slots=True)
class Tag:
    role: Role
    offset: int
    text: str
    #: Markdown's emphasis, which is none unless it is around a word.
    needs_word: bool = False


@dataclass(slots=True)
class Segment:
    """A piece to translate, or a gap to copy. Offsets count from its start."""

    text: str
    start: int
    is_piece: bool
    #: How many elements are open where it starts.
    depth: int = 0
    tags: list[Tag] = field(default_factory=list)


@dataclass
class Wrap:
    """How to break the English into lines: at a width, or else into so many."""

    newline: str
    width: int = 0
    lines: int = 0

    def applied(self, text: str) -> str:
        width = self.width
        if not width:
            count = min(self.lines, 1 + len(text) // _SHORT_LINE)
            width = max(1, len(text) // count)
            while len(_wrapped(text, width)) > count:
                width += 1 + width // 50
        return self.newline.join(_wrapped(text, width))


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)


class Passage:
    """One private-use character stands for each tag and all else that is copied, until `finish`."""

    def __init__(self, escaping: Escaping, wrap: Wrap | None) -> None:
        self.segments: list[Segment] = []
        self._escaping, self._wrap = escaping, wrap
        self._stand_ins: dict[str, str] = {}
        self._text = ""
        #: Where each word starts, in the passage and in the row.
        self._offsets: list[int] = []
        self._origins: list[int] = []

    def stand_in(self, written: str) -> str:
        if written not in self._stand_ins:
            if FIRST_STAND_IN + len(self._stand_ins) > sys.maxunicode:
                raise TooMuchMarkup
            self._stand_ins[written] = chr(FIRST_STAND_IN + len(self._stand_ins))
        return self._stand_ins[written]

    def note_origin(self, offset: int, origin: int) -> None:
        self._offsets.append(offset)
        self._origins.append(origin)

    def origin(self, offset: int) -> int:
        return self._origins[max(0, bisect_right(self._offsets, offset) - 1)]

    def cut(self, text: str, breaks: list[int], tags: list[Tag]) -> None:
        """Make the segments, and give each its tags."""
        self._text = text
        done = 0
        for end in [*breaks, len(text)]:
            pieces, gaps = split_line(text[done:end])
            gaps[-1] += text[end : end + 1]
            for index, gap in enumerate(gaps):
                for part, is_piece in ((gap, False), ("".join(pieces[index : index + 1]), True)):
                    if part:
                        self.segments.append(Segment(part, done, is_piece))
                        done += len(part)
            done = end + 1
        number = depth = 0
        for tag in tags:
            while number + 1 < len(self.segments):
                following = self.segments[number + 1]
                if tag.offset < following.start + (tag.role is not Role.OPEN):
                    break
                number, following.depth = number + 1, depth
            segment = self.segments[number]
            tag.offset = max(0, tag.offset - segment.start)
            segment.tags.append(tag)
            depth += (tag.role is Role.OPEN) - (tag.role is Role.CLOSE)

    def finish(self, english: str) -> str:
        """The English as the document is to hold it."""
        english = self._escaping.applied(english, self._text)
        if self._wrap is not None:
            english = self._wrap.applied(english)
        return english.translate({ord(char): text for text, char in self._stand_ins.items()})
