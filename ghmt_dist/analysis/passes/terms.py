"""The terms of the user's glossary, which come before anything in the dictionary."""

import re
from typing import Final

from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.readings.vocabulary import Vocabulary
from ghmt_dist.analysis.readings.words import Word
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.dictionary import Lexeme
from ghmt_dist.glossing.expressions import Expression
from ghmt_dist.glossing.language import Language
from ghmt_dist.text.characters import composed
from ghmt_dist.tree import Pos
from ghmt_dist.values import Term

_TOKEN: Final = re.compile(r"\w+(?:[-.'’/]\w+)*|[^\w\s]")


class GlossaryTerms(Pass):
    """Make one word of the longest term at each place: *células madre* 'stem cells'."""

    def __init__(self, language: Language, vocabulary: Vocabulary) -> None:
        super().__init__(language, vocabulary)
        self._trie: Final = Expression()
        for term in vocabulary.glossary:
            written = _TOKEN.findall(composed(term).lower())
            self._trie.add([part for word in written for part in language.parts(word)], term)

    def run(self, sentence: Sentence) -> None:
        if self.vocabulary.glossary:
            super().run(sentence)

    def visit(self, sentence: Sentence, token: Token) -> None:
        end, term = self._longest(sentence.tokens, token.index, token.index, self._trie)
        if not term:
            return
        span = sentence.tokens[token.index : end]
        written = token.text
        for index in range(1, len(span)):
            if span[index].offset != span[index - 1].offset:
                written += (" " if span[index].spaced else "") + span[index].text
        pos = self._part_of_speech(span, term) if self.vocabulary.glossary[term] else Pos.NAME
        common = (
            self.vocabulary.retagged(token.word, "NOUN") if token.pos is Pos.NAME else token.word
        )
        word = Word(token.word.lower, Lexeme(term), pos, token.word.morphology)
        sentence.merge(span, token, word.with_number(common.number))
        sentence.give_value(token, Term(term, written))

    def _longest(
        self, tokens: list[Token], start: int, index: int, trie: Expression
    ) -> tuple[int, str]:
        best = (start, "")
        for term in trie.lemmas:
            # A term with capitals is a name: *Caja* is the bank, and *caja* still a box.
            if term.islower() or not all(t.text.islower() for t in tokens[start:index]):
                best = (index, term)
        if index < len(tokens):
            for key in self.vocabulary.spellings_in_terms(tokens[index].word):
                if (further := trie.after(key)) is not None:
                    longer = self._longest(tokens, start, index + 1, further)
                    best = longer if longer[0] > best[0] else best
        return best

    def _part_of_speech(self, span: list[Token], term: str) -> Pos:
        first = span[0]
        if not term.islower():
            is_noun = self.language.capitalised_nouns and any(t.pos is Pos.NOUN for t in span)
            return Pos.NOUN if is_noun else Pos.NAME
        if first.pos is Pos.NAME or (len(span) > 1 and first.pos is Pos.ADJECTIVE):
            return Pos.NOUN
        return first.pos if first.pos in (Pos.NOUN, Pos.VERB, Pos.ADJECTIVE) else Pos.ADVERB
