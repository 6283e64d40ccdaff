"""Put a row's translation together from those of its pieces and the gaps between them."""

from typing import Final

from ghmt_dist.results import Candidate
from ghmt_dist.text.alignment import WordCounter
from ghmt_dist.text.layout import Layout, Said


class Wording:
    """What a candidate was typeset from. `offsets` places each position in the source."""

    def __init__(self, words: list[Said], layout: Layout, offsets: list[int]) -> None:
        self.words: Final = words
        self.layout: Final = layout
        self.offsets: Final = offsets


class TranslatedPiece:
    def __init__(
        self, source: str, candidates: list[Candidate], alignment: list[tuple[int, int]]
    ) -> None:
        self.source: Final = source
        #: Best first, each text once.
        self.candidates: Final = candidates
        self.alignment: Final = alignment
        #: One for each candidate, if the piece is a document's and was not copied.
        self.wordings: list[Wording] = []


def join_texts(pieces: list[TranslatedPiece], gaps: list[str]) -> str:
    texts = [gaps[0]]
    for index in range(len(pieces)):
        texts.append(pieces[index].candidates[0].text + gaps[index + 1])
    return "".join(texts)


def join_alignments(pieces: list[TranslatedPiece], gaps: list[str]) -> list[tuple[int, int]]:
    counter = WordCounter(gaps[0])
    pairs: list[tuple[int, int]] = []
    for index, piece in enumerate(pieces):
        pairs.extend(counter.shifted(piece.alignment))
        counter.passed(piece.source, piece.candidates[0].text, gaps[index + 1])
    return pairs


def join_candidates(pieces: list[TranslatedPiece], gaps: list[str], count: int) -> list[Candidate]:
    """The best translations of the whole row, best first."""
    # For each piece, the best ways to its end: the cost, the way to its start, and its candidate.
    steps: list[list[tuple[float, int, int]]] = []
    ways = [(0.0, 0, 0)]
    for piece in pieces:
        ways = sorted(
            [
                (way[0] - candidate.score, i, j)
                for i, way in enumerate(ways)
                for j, candidate in enumerate(piece.candidates)
            ]
        )[:count]
        steps.append(ways)
    joined: list[Candidate] = []
    for rank in range(len(ways)):
        chosen: list[Candidate] = []
        at = rank
        for index in range(len(pieces) - 1, -1, -1):
            _, at, choice = steps[index][at]
            chosen.append(pieces[index].candidates[choice])
        joined.append(_joined(chosen[::-1], gaps, 0.0 - ways[rank][0]))
    return joined


def _joined(chosen: list[Candidate], gaps: list[str], score: float) -> Candidate:
    texts = [gaps[0]]
    features: dict[str, float] = {}
    for index, candidate in enumerate(chosen):
        texts.append(candidate.text + gaps[index + 1])
        for name, value in candidate.features.items():
            features[name] = features.get(name, 0.0) + value
    return Candidate("".join(texts), score, features)
