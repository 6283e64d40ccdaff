"""How well each gloss suits the other words of its sentence, by pretrained English word vectors.

*Sierra* is 'mountain range' or 'saw'. Beside *carpenter* and *cut*, the vector of *saw* lies nearer
to the mean of the other words' vectors, whether or not the parsed English has either pair.
"""

from math import pow
from pathlib import Path
from struct import Struct
from typing import Any, Final

from ghmt_dist.tables import Table
from ghmt_dist.text.characters import lowered
from ghmt_dist.tree import Gloss, Node, Note, Pos

#: The length of a typical vector in the table.
UNIT: Final = 360
#: The weight, as context, of a word that is rare enough to tell of a topic.
FULL_WEIGHT: Final = 64
#: The weight of a neutral word that each context is taken to have, so one word proves little.
_STEADYING: Final = FULL_WEIGHT
#: Makes a product of vectors about as large as the ranker's other features.
_TO_FEATURE: Final = 100 / (UNIT * UNIT)
#: Taken from each lead. A smaller one is seldom about the sense, and would trade *say* for *state*.
_NOISE: Final = 1.0
#: As context, a gloss counts by its prior, to this power.
_SHARPNESS: Final = 0.65
_GLOSS: Final = Struct("4i")
_NO_ROW: Final = -1


class _Entry(Note):
    """A word's glosses as `similarity.compare` reads them. It is a note on the first of them."""

    def __init__(self, author: object, later: tuple[Gloss, ...], packed: bytes) -> None:
        super().__init__(author)
        self.later: Final = later
        self.packed: Final = packed

    def is_of(self, glosses: list[Gloss]) -> bool:
        if len(glosses) != len(self.later) + 1:
            return False
        return all(self.later[index] is glosses[index + 1] for index in range(len(self.later)))


class Senses:
    """A word's several glosses. `leads` will hold the first one's lead at `place`, and so on."""

    def __init__(self, glosses: list[Gloss], leads: list[float], place: int) -> None:
        self._glosses: Final = glosses
        self._leads: Final = leads
        self._place: Final = place

    def fit(self, gloss: Gloss) -> float:
        """How much better or worse a gloss suits its sentence than its word's first does."""
        text = gloss.text
        while text:
            for index, listed in enumerate(self._glosses):
                if listed.text == text:
                    lead = _TO_FEATURE * self._leads[self._place + index]
                    return max(lead - _NOISE, 0.0) if lead > 0 else lead
            text = text.rpartition(" ")[0]  # Linking may have added a preposition: *wait for*.
        return 0.0


class Context:
    """Reads a piece's glossed trees, and then answers for the variants made from them."""

    def __init__(self, folder: Path, weights: dict[str, float]) -> None:
        # Only a process that translates should pay for loading these.
        import numpy as np

        from ghmt_dist.generation.similarity import compare

        self._kernel: Any = compare
        self._as_array: Any = np.frombuffer
        self._integer: Any = np.dtype(np.int32)
        self._table: Any = np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))
        # Numba loads a kernel at its first call, which is no sentence's time.
        compare(self._table, self._as_array(b"", self._integer), _STEADYING)
        self._words: Final = Table(folder / "words.lmdb")
        self._weights: Final = weights
        self._author: Final = object()
        #: One sentence's words, each once, with the place in `_leads` of its first gloss.
        self._places: Final[dict[bytes, int]] = {}
        self._count = 0
        #: The words that have several glosses, by position in the source.
        self._ambiguous: Final[dict[int, Senses]] = {}
        self._leads: Final[list[float]] = []

    def read(self, sentences: list[list[Node]]) -> None:
        self._ambiguous.clear()
        self._leads.clear()
        for roots in sentences:
            self._places.clear()
            self._count, known = len(self._leads), len(self._ambiguous)
            for root in roots:
                self._collect(root)
            if len(self._ambiguous) > known:
                packed = self._as_array(b"".join(self._places), self._integer)
                self._leads.extend(self._kernel(self._table, packed, _STEADYING).tolist())

    def senses(self, position: int) -> Senses | None:
        return self._ambiguous.get(position)

    def _collect(self, node: Node) -> None:
        glosses = node.glosses
        if glosses and _is_content(node.pos):
            packed = self._packed(glosses)
            # A word that is said twice is no evidence for its own first gloss.
            place = self._places.get(packed, -1)
            if place < 0:
                place = self._places[packed] = self._count
                self._count += len(glosses)
            if len(glosses) > 1:
                self._ambiguous[node.position] = Senses(glosses, self._leads, place)
        for child in node.children:
            self._collect(child)

    def _packed(self, glosses: list[Gloss]) -> bytes:
        entry = glosses[0].context
        if isinstance(entry, _Entry) and entry.author is self._author and entry.is_of(glosses):
            return entry.packed
        packed = self._pack(glosses)
        glosses[0].context = _Entry(self._author, tuple(glosses[1:]), packed)
        return packed

    def _pack(self, glosses: list[Gloss]) -> bytes:
        priors = [gloss.prior(self._weights) for gloss in glosses]
        best = max(priors)
        odds: list[float] = [pow(10.0, _SHARPNESS * (prior - best)) for prior in priors]
        total = sum(odds)
        packed: list[bytes] = []
        for index, gloss in enumerate(glosses):
            row, second, weight = self._rows(gloss.text)
            packed.append(
                _GLOSS.pack(len(glosses), row, second, round(weight * odds[index] / total))
            )
        return b"".join(packed)

    def _rows(self, text: str) -> tuple[int, int, int]:
        """The rows of a gloss's rarest word and of its next, if that has weight, and its weight."""
        row, second, weight, second_weight = _NO_ROW, _NO_ROW, 0, 0
        for word in lowered(text).replace("-", " ").split(" "):
            record = self._words.get(word)
            if record:
                fields = record.split(" ")
                found = int(fields[0])
                if found > row:  # The table has the commonest words first.
                    row, second, weight, second_weight = found, row, int(fields[1]), weight
                elif found > second:
                    second, second_weight = found, int(fields[1])
        return row, second if second_weight else _NO_ROW, weight


def _is_content(pos: Pos) -> bool:
    nominal = pos is Pos.NOUN or pos is Pos.NAME
    return nominal or pos is Pos.VERB or pos is Pos.ADJECTIVE or pos is Pos.ADVERB
