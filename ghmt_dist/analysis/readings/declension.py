"""Lemmas for languages that decline nouns and adjectives, where a parser's are often wrong."""

from typing import Final

from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.glossing.stems import noun_stems, stems
from ghmt_dist.tables import Table
from ghmt_dist.tree import Pos


class Declension:
    def __init__(self, language: Language, dictionary: Dictionary, lemmas: Table) -> None:
        self._language: Final = language
        self._dictionary: Final = dictionary
        self._lemmas: Final = lemmas

    def noun(self, lower: str, lemma: str, plural: bool) -> tuple[str, Pos]:
        """A word that is surely a noun. If it is not listed, it may be a compound of some."""
        lemma = lemma if lemma[-1:] != "-" and lemma[:1] == lower[:1] else lower
        guesses = [lower, lemma] if plural else [lemma, lower]
        guesses.append(self._lemmas.get(lower))
        for guess in guesses:
            if self._dictionary.lexeme(guess).has(Pos.NOUN):
                return guess, Pos.NOUN
        if self._dictionary.lexeme(lemma.title()).has(Pos.NAME):
            return lemma.title(), Pos.NAME
        if self._dictionary.lexeme(lower).has(Pos.NUMBER):
            return lower, Pos.NUMBER
        for guess in guesses:
            if self._dictionary.in_omw(guess, Pos.NOUN):
                return guess, Pos.NOUN
        for guess in noun_stems(lower, self._language):
            if self._dictionary.lexeme(guess).has(Pos.NOUN):
                return guess, Pos.NOUN
        adjective = self.adjective(lower, lower)
        return (adjective, Pos.ADJECTIVE) if adjective else (guesses[2] or lemma, Pos.NOUN)

    def adjective(self, lower: str, lemma: str) -> str:
        """The listed adjective that this is a form of, if any."""
        for guess in [*stems(lower, self._language.adjective_endings), lemma]:
            if self._dictionary.lexeme(guess).has(Pos.ADJECTIVE):
                return guess
        return ""
