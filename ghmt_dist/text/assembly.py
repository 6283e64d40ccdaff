"""Put a row's translation together from those of its pieces and the gaps between them."""

from typing import Final

from ghmt_dist.results import Candidate
from ghmt_dist.text.alignment import WordCounter


class TranslatedPiece:
    def __init__(
        self, source: str, candidates: list[Candidate], alignment: list[tuple[int, int]]
    ) -> None:
        self.source: Final = source
        #: Best first, each text once.
        self.candidates: Final = candidates
        self.alignment: Final = alignment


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
    starts = [Candidate(gaps[0], 0.0, {})]
    for index, piece in enumerate(pieces):
        starts = _continued(starts, piece.candidates, gaps[index + 1], count)
    return starts


def _continued(
    starts: list[Candidate], pieces: list[Candidate], gap: str, count: int
) -> list[Candidate]:
    """The best ways to go on from the best starts of a line to its next piece."""
    pairs = [(-a.score - b.score, i, j) for i, a in enumerate(starts) for j, b in enumerate(pieces)]
    joined: list[Candidate] = []
    for cost, i, j in sorted(pairs)[:count]:
        features = starts[i].features.copy()
        for name, value in pieces[j].features.items():
            features[name] = features.get(name, 0.0) + value
        joined.append(Candidate(starts[i].text + pieces[j].text + gap, -cost, features))
    return joined
