"""Glosses for words that no dictionary lists: from their parts, or from their spelling."""

import re
from pathlib import Path
from typing import Final

from ghmt_dist.glossing.compounds import Compounds
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.glossing.respelling import RARE, Respeller
from ghmt_dist.tables import Table
from ghmt_dist.tree import Gloss, Pos

_MOST_GUESSES: Final = 2
_SHORTEST_PART: Final = 3
_DISTINCTIVE: Final = 6
_COMMON: Final = 3.0  # on the Zipf scale: once in a million words
_LONGEST_WORD: Final = 60
# How English adds -ly: the first ending that fits, and what replaces it.
_LY: Final = (("ic", "ically"), ("le", "ly"), ("y", "ily"), ("ll", "lly"), ("ue", "uly"))


class Guesser:
    def __init__(self, pack: Path, language: Language, dictionary: Dictionary) -> None:
        self._dictionary: Final = dictionary
        self._english: Final = Table(pack / "english" / "words.lmdb")
        self._language: Final = language
        self._respeller: Final = Respeller(pack, self._english)
        lemmas = Table(pack / "omw" / "lemmas.lmdb")
        self._compounds: Final = Compounds(language, dictionary, lemmas, self._respeller)
        self._derivations: Final = [
            (re.compile(pattern), stem, Pos(pos), english)
            for pattern, stem, pos, english in language.derivations
        ]

    def guess(self, lemma: str, pos: Pos) -> list[Gloss]:
        if len(lemma) > _LONGEST_WORD:
            return []
        is_adjective = self._dictionary.lexeme(lemma).has(Pos.ADJECTIVE)
        if pos is Pos.ADVERB and (is_adjective or self._language.adjectives_are_adverbs):
            adjectives = self._dictionary.glosses(lemma, Pos.ADJECTIVE)
            texts = [gloss.text for gloss in adjectives or self.guess(lemma, Pos.ADJECTIVE)]
            return _guesses([self._affixed(text, "{}ly") or text for text in texts], pos)
        if pos is Pos.NOUN and "-" in lemma and self._language.compound_links:
            return _guesses(self._compounds.hyphenated(lemma), pos)
        return (
            self._derived(lemma, pos)
            or self._hyphenated(lemma, pos)
            or _guesses(self._compounds.split(lemma, pos, True), pos)
            or self._respelt(lemma, pos)
            or _guesses(self._compounds.split(lemma, pos, False), pos)
        )

    def is_english_name(self, word: str) -> bool:
        """Whether English usually writes the word so, with its capital."""
        return self._english.get(word.lower()).partition(" ")[0] == word

    def _derived(self, lemma: str, pos: Pos) -> list[Gloss]:
        """*rápidamente*, *carísimo*, *antiaborto*: an affix on a listed word."""
        for pattern, stem, stem_pos, english in self._derivations:
            found = pattern.fullmatch(lemma)
            if found is not None:
                glosses = self._dictionary.glosses(found.expand(stem), stem_pos)
                texts = [self._affixed(gloss.text, found.expand(english)) for gloss in glosses]
                if any(texts):
                    return _guesses([text for text in texts if text], pos)
        return []

    def _affixed(self, text: str, template: str) -> str:
        suffix = template.removeprefix("{}")
        if suffix.isalpha() and suffix != "ly":
            stems = [text, text.removesuffix("e"), text + text[-1:], text[:-1] + "i"]
            return next((stem + suffix for stem in stems if self._english.get(stem + suffix)), "")
        if suffix != "ly":
            return template.replace("{}", text)
        adverbs = [text[: -len(end)] + ly for end, ly in _LY if text.endswith(end)] + [text + "ly"]
        return next((adverb for adverb in adverbs if self._english.get(adverb)), "")

    def _hyphenated(self, lemma: str, pos: Pos) -> list[Gloss]:
        parts = lemma.split("-")
        english = [self._any_gloss(part) for part in parts] if len(parts) > 1 else []
        if not any(english):
            return []
        return _guesses(["-".join([text or parts[i] for i, text in enumerate(english)])], pos)

    def _any_gloss(self, word: str) -> str:
        for pos in (Pos.NOUN, Pos.ADJECTIVE, Pos.VERB) if len(word) >= _SHORTEST_PART else ():
            if glosses := self._dictionary.glosses(word, pos):
                return glosses[0].text
        return ""

    def _respelt(self, lemma: str, pos: Pos) -> list[Gloss]:
        known = self._respeller.known(lemma)
        # A rare English word that is spelt just so is more likely a name, which keeps its capital.
        if pos is Pos.NOUN and self._language.capitalised_nouns and known.get(lemma, 9.0) < RARE:
            return []
        # Some rare English word is near any short one, so those must be common.
        likely = [w for w in known if len(w) > _DISTINCTIVE or known[w] >= _COMMON or w == lemma]
        return _guesses(sorted(likely, key=known.__getitem__, reverse=True), pos)


def _guesses(texts: list[str], pos: Pos) -> list[Gloss]:
    return [
        Gloss(text, pos, (("other_rank", float(rank)),))
        for rank, text in enumerate(texts[:_MOST_GUESSES])
    ]
