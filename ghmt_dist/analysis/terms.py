"""Find the terms of the user's glossary, which come before anything in the dictionary."""

import re
from collections.abc import Mapping
from typing import Final

from ghmt_dist.analysis.lookup.vocabulary import Vocabulary
from ghmt_dist.analysis.merging import merge
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.analysis.words import Word
from ghmt_dist.glossing.dictionary import Expression, Lexeme
from ghmt_dist.glossing.language import Language
from ghmt_dist.text.characters import composed
from ghmt_dist.tree import Gloss, Pos

_TOKEN: Final = re.compile(r"\w+(?:[-.'’/]\w+)*|[^\w\s]")


class Terms:
    def __init__(
        self, glossary: Mapping[str, str], vocabulary: Vocabulary, language: Language
    ) -> None:
        self._capitalised_nouns: Final = language.capitalised_nouns
        self._glossary: Final = glossary
        self._vocabulary: Final = vocabulary
        self._trie: Final = Expression()
        self._glosses: Final[dict[tuple[str, Pos], list[Gloss]]] = {}
        for term in glossary:
            written = _TOKEN.findall(composed(term).lower())
            self._trie.add([part for word in written for part in vocabulary.parts(word)], term)

    def merge_all(self, sentence: list[Token]) -> None:
        index = 0
        while self._glossary and index < len(sentence):
            end, term = self._longest(sentence, index, index, self._trie)
            if term:
                self._merge(sentence[index:end], term)
            index = max(end, index + 1)

    def _longest(
        self, sentence: list[Token], start: int, index: int, trie: Expression
    ) -> tuple[int, str]:
        best = (start, "")
        for term in trie.lemmas:
            # A term with capitals is a name: *Caja* is the bank, and *caja* still a box.
            if term.islower() or not all([t.text.islower() for t in sentence[start:index]]):
                best = (index, term)
        if index < len(sentence):
            for key in self._vocabulary.spellings_in_terms(sentence[index].word):
                if key in trie.following:
                    longer = self._longest(sentence, start, index + 1, trie.following[key])
                    best = longer if longer[0] > best[0] else best
        return best

    def _merge(self, span: list[Token], term: str) -> None:
        first = span[0]
        english = self._glossary[term]
        written = first.text
        for index in range(1, len(span)):
            if span[index].offset != span[index - 1].offset:
                written += (" " if span[index].spaced else "") + span[index].text
        word = first.word
        pos = self._part_of_speech(span, term) if english else Pos.NAME
        merge(span, first)
        first.become(Word(word.lower, Lexeme(term), pos, word.morphology))
        first.word.number = (
            self._vocabulary.retagged(word, "NOUN").number if word.pos is Pos.NAME else word.number
        )
        first.fixed = True
        if not english:
            first.glosses = [Gloss(written, Pos.OPAQUE)]
            return
        if (term, pos) not in self._glosses:
            text = english.removeprefix("to ") if pos is Pos.VERB else english
            self._glosses[term, pos] = [Gloss(text, pos)]
        first.glosses = self._glosses[term, pos]

    def _part_of_speech(self, span: list[Token], term: str) -> Pos:
        first = span[0]
        if not term.islower():
            is_noun = self._capitalised_nouns and any([t.pos is Pos.NOUN for t in span])
            return Pos.NOUN if is_noun else Pos.NAME
        if first.pos is Pos.NAME or (len(span) > 1 and first.pos is Pos.ADJECTIVE):
            return Pos.NOUN
        if first.pos in (Pos.NOUN, Pos.VERB, Pos.ADJECTIVE):
            return first.pos
        return Pos.ADVERB
