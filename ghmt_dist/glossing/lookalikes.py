"""Glosses for a drafted language's unlisted words: English words and listed words spelt alike."""

from pathlib import Path
from typing import Final

from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.transliteration import Match, Transliterator
from ghmt_dist.tables import Table
from ghmt_dist.tree import Pos

_SHORTEST_COGNATE: Final = 4
#: The log10 probability that a cognate's spelling, or a name's, may lose for each letter.
_COGNATE_LOSS: Final = 0.5
_CLOSE_LOSS: Final = 0.3
_NAME_LOSS: Final = 0.45
#: Some English word is near any short one, so this is taken from what a cognate may lose.
_COGNATE_DOUBT: Final = 1.2
#: A cognate is at least so long against its word, and so frequent on the Zipf scale.
_LEAST_KEPT: Final = 0.66
_RAREST: Final = 2.0
#: A gloss this far behind the best is not offered.
_MARGIN: Final = 0.5
#: What an English word gains as a name's spelling if it is a name itself.
_NAME_BONUS: Final = 0.8
#: A relative has a word's first five letters or more, and differs in no more than the last three.
_SHORTEST_STEM: Final = 5
_LONGEST_ENDING: Final = 3
_MOST_RELATIVES: Final = 30


class Lookalikes:
    def __init__(self, pack: Path, dictionary: Dictionary) -> None:
        self._dictionary: Final = dictionary
        self._transliterator: Final = Transliterator(pack)
        self._inflections: Final = Table(pack / "english" / "inflections.lmdb")
        self._wordnet: Final = Table(pack / "omw" / "glosses.lmdb")

    def glosses(self, lemma: str, pos: Pos) -> list[str]:
        close = self.close_cognates(lemma, pos)
        return close or self._of_relative(lemma, pos) or self._cognates(lemma, pos, _COGNATE_LOSS)

    def close_cognates(self, lemma: str, pos: Pos) -> list[str]:
        return self._cognates(lemma, pos, _CLOSE_LOSS)

    def _cognates(self, lemma: str, pos: Pos, loss: float) -> list[str]:
        if len(lemma) < _SHORTEST_COGNATE:
            return []
        found = [
            match
            for match in self._transliterator.matches(lemma, _COGNATE_DOUBT - loss * len(lemma))
            if len(match.text) >= max(_SHORTEST_COGNATE, _LEAST_KEPT * len(lemma))
            and match.zipf >= _RAREST
            and (match.text.islower() or pos is Pos.ADJECTIVE or match.fit > -1)
            and self._can_be(match.text.lower(), pos)
        ]
        return [match.text for match in found if match.score > found[0].score - _MARGIN]

    def _can_be(self, english: str, pos: Pos) -> bool:
        """English inflects every verb and most nouns, so the table of inflections lists them."""
        inflects = pos is Pos.VERB or pos is Pos.NOUN
        return not inflects or bool(self._inflections.get(f"{english} {pos}"))

    def _of_relative(self, lemma: str, pos: Pos) -> list[str]:
        """The glosses of the listed word that shares the longest stem with this one."""
        shortest = max(_SHORTEST_STEM, len(lemma) - _LONGEST_ENDING - 1)
        for length in range(len(lemma), shortest - 1, -1):
            keys = self._wordnet.keys_from(lemma[:length], _MOST_RELATIVES)
            words = [key.split(" ") for key in sorted(keys, key=len) if "_" not in key]
            near = [word for word in words if len(word[0]) <= length + _LONGEST_ENDING]
            for word, kind in sorted(near, key=lambda word: word[1] != pos.value):
                texts = [gloss.text for gloss in self._dictionary.glosses(word, Pos(kind))]
                if kind == pos.value or pos is Pos.VERB or pos is Pos.NOUN:
                    texts = [t for t in texts if kind == pos.value or self._can_be(t.lower(), pos)]
                if texts:
                    return texts
        return []

    def name(self, text: str) -> str:
        """A name in Latin letters, as English spells it if English knows it."""
        return " ".join([self._name_part(part) for part in text.split(" ")])

    def _name_part(self, word: str) -> str:
        transliterator = self._transliterator
        if not transliterator.is_foreign(word):
            return word
        if "-" in word.strip("-"):
            return "-".join([self._name_part(part) for part in word.split("-")])
        is_acronym = word.isupper() and len(word) < 5
        likely = [] if is_acronym else transliterator.matches(word, -_NAME_LOSS * len(word))
        text = max(likely, key=_as_name).text if likely else transliterator.romanised(word)
        return text[0].upper() + text[1:]

    def copied(self, word: str) -> str:
        transliterator = self._transliterator
        return transliterator.romanised(word) if transliterator.is_foreign(word) else word


def _as_name(match: Match) -> float:
    return match.score + (0.0 if match.text.islower() else _NAME_BONUS)
