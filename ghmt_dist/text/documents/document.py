"""A row as passages in a frame, and how its translation is put together."""

import re
from bisect import bisect_right
from dataclasses import replace

from ghmt_dist.results import Candidate
from ghmt_dist.text.assembly import TranslatedPiece, Wording, join_candidates
from ghmt_dist.text.documents.passage import Passage, Role, Segment
from ghmt_dist.text.documents.placement import Word, copied, placed
from ghmt_dist.text.layout import NOWHERE
from ghmt_dist.text.typesetting import Typesetter

# These are made of lone surrogates, which the builder has taken out of the row.
_SLOT = re.compile("\ud800(\\d+)\ud801")
_ORIGIN = re.compile("\ud802(\\d+)\ud801")
_END_OF_PASSAGE = "\ud803"
_WORD = re.compile(r"\S+")


def slot(number: int) -> str:
    """Stands for a passage in the frame, or for an attribute's in its tag."""
    return f"\ud800{number}\ud801"


class Document:
    def __init__(self, frame: str, passages: list[Passage]) -> None:
        """A passage comes after any that its tags hold."""
        self._frame, self._passages = frame, passages
        self._pieces: list[tuple[Passage, Segment]] = []
        self.gaps = [""]
        gap: list[str] = []
        for passage in passages:
            for segment in passage.segments:
                if segment.is_piece:
                    self._pieces.append((passage, segment))
                    self.gaps[-1:] = ["".join(gap), ""]
                    gap = []
                else:
                    gap.append(_written(copied(segment)))
            gap.append(_END_OF_PASSAGE)
        self.gaps[-1] = "".join(gap)

    def pieces(self) -> list[str]:
        """The bare text to translate."""
        return [segment.text for _, segment in self._pieces]

    def element_starts(self) -> list[list[int]]:
        """For each piece, where its inline elements start."""
        return [
            [tag.offset for tag in segment.tags if tag.role is Role.OPEN]
            for _, segment in self._pieces
        ]

    def translations(
        self, pieces: list[TranslatedPiece], typesetter: Typesetter, count: int
    ) -> list[Candidate]:
        """The best translations of the whole row, best first."""
        tagged: list[TranslatedPiece] = []
        for (_, segment), piece in zip(self._pieces, pieces, strict=True):
            candidates = [
                replace(candidate, text=_written(_words(segment, piece, rank, typesetter)))
                if segment.tags
                else candidate
                for rank, candidate in enumerate(piece.candidates)
            ]
            tagged.append(TranslatedPiece(piece.source, candidates, []))
        joined = join_candidates(tagged, self.gaps, count)
        return [replace(candidate, text=self._framed(candidate.text)) for candidate in joined]

    def alignment(
        self, source: str, pieces: list[TranslatedPiece], typesetter: Typesetter
    ) -> list[tuple[int, int]]:
        """The best translation is made again, with a note of its origin before each word."""
        texts = [self.gaps[0]]
        for (passage, segment), piece, gap in zip(self._pieces, pieces, self.gaps[1:], strict=True):
            words = _words(segment, piece, 0, typesetter)
            for word in words:
                if word.offset != NOWHERE:
                    origin = passage.origin(segment.start + word.offset)
                    word.text = _WORD.sub(f"\ud802{origin}\ud801\\g<0>", word.text)
            texts += [_written(words), gap]
        starts = [word.start() for word in _WORD.finditer(source)]
        pairs = {
            (bisect_right(starts, int(origin)) - 1, number)
            for number, word in enumerate(self._framed("".join(texts)).split())
            for origin in _ORIGIN.findall(word)
        }
        return sorted(pairs)

    def _framed(self, english: str) -> str:
        finished: list[str] = []

        def filled(text: str) -> str:
            return _SLOT.sub(lambda found: finished[int(found[1])], text)

        for passage, text in zip(self._passages, english.split(_END_OF_PASSAGE), strict=False):
            finished.append(filled(passage.finish(text)))
        return filled(self._frame)


def _words(
    segment: Segment, piece: TranslatedPiece, rank: int, typesetter: Typesetter
) -> list[Word]:
    if not piece.wordings:
        return copied(segment)
    return placed(segment, _typeset(piece.wordings[rank], typesetter))


def _typeset(wording: Wording, typesetter: Typesetter) -> list[Word]:
    words: list[Word] = []
    space, offsets = "", wording.offsets
    for part in typesetter.parts(wording.words, wording.layout):
        if text := part.text.strip(" "):
            offset = offsets[part.position] if 0 <= part.position < len(offsets) else NOWHERE
            words.append(Word(text, offset, " " if part.text[0] == " " else space))
            space = ""
        if part.text.endswith(" "):
            space = " "
    return words


def _written(words: list[Word]) -> str:
    return "".join([word.space + word.before + word.text + word.after for word in words])
