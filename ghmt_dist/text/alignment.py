"""Which English words say which source words."""

import re
from bisect import bisect_right

from ghmt_dist.text.layout import NOWHERE, Said


def align(
    source: str, offsets: list[int], english: list[Said], texts: list[str]
) -> list[tuple[int, int]]:
    """Pairs of word numbers within one piece. `offsets` places each position in the source."""
    source_starts = _word_starts(source)
    english_starts = _word_starts("".join(texts))
    pairs: set[tuple[int, int]] = set()
    done = 0
    for said, text in zip(english, texts, strict=False):
        if said.position != NOWHERE:
            word = bisect_right(source_starts, offsets[said.position]) - 1
            for start in _word_starts(text):
                pairs.add((word, bisect_right(english_starts, done + start) - 1))
        done += len(text)
    return sorted(pairs)


def _word_starts(text: str) -> list[int]:
    return [found.start() for found in re.finditer(r"\S+", text)]


class WordCounter:
    """Counts the words of a line and of its translation, piece by piece."""

    def __init__(self, start: str) -> None:
        self._source = self._english = _words_before_next(start)

    def shifted(self, pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """A piece's pairs, numbered from the start of the line."""
        return [(self._source + source, self._english + english) for source, english in pairs]

    def passed(self, source: str, english: str, gap: str) -> None:
        self._source += _words_before_next(source + gap)
        self._english += _words_before_next(english + gap)


def _words_before_next(text: str) -> int:
    return len((text + "next").split()) - 1
