"""Numbers that are no plain quantities: decades, labels and other patterns."""

import re
from typing import Final

from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.readings.words import Word, read_features
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.dictionary import Lexeme
from ghmt_dist.tree import Article, Number, Pos
from ghmt_dist.values import Identifier, NumberPhrase

#: The stretches that are tried, as the words that they take in before and after the number.
_WINDOWS: Final = ((2, 0), (1, 1), (0, 1), (1, 0), (0, 0))
_SEPARATED: Final = re.compile(r"\d+(?:[., ]\d+)+")
#: With this many digits, a number that is said of a telephone is its number and not its price.
_LONG_NUMBER: Final = 6


class NumberPhrases(Pass):
    """Make one word of a number and the words beside it that a pattern fits: *años 60* '60s'."""

    facts = ("number_phrases",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.pos is Pos.VERB or token.text[0].isalpha():
            return
        if not token.text.lstrip("'’")[:1].isdecimal():
            return
        for before, after in _WINDOWS:
            span = sentence.tokens[max(token.index - before, 0) : token.index + after + 1]
            if any(member.value is not None for member in span):
                continue
            text = " ".join([member.word.lower for member in span])
            for row, (pattern, pos, english) in enumerate(self.language.number_phrases):
                if pattern.fullmatch(text):
                    word = Word(text, Lexeme(text), pos, read_features("Number=Sing"))
                    sentence.merge(span, span[0], word)
                    sentence.give_value(span[0], NumberPhrase(row, text))
                    for article in sentence.before(span[0], int(":" in english)):
                        if article.word.article is Article.DEFINITE:
                            sentence.drop(article, "the article of a time of day")
                    if pos is Pos.ADJECTIVE and span[0].relation is Dep.FLAT:
                        sentence.relabel(span[0], Dep.AMOD)
                    return


class Identifiers(Pass):
    """Copy a number that names something and counts nothing: *el artículo 1.255*, *al 912.345.678*.

    It follows a noun such as *artículo* or a singular article, or is the predicate of such a noun.
    """

    def visit(self, sentence: Sentence, token: Token) -> None:
        if (
            token.pos is not Pos.NUMBER
            or not _SEPARATED.fullmatch(token.text)
            or token.value is not None
        ):
            return
        following = sentence.next(token)
        if (
            following is not None
            and following.word.number is Number.PLURAL
            and following.pos is Pos.NOUN
        ):
            return
        if not counts_next_noun(sentence, token) and self._is_label(sentence, token):
            sentence.give_value(token, Identifier(token.text))

    def _is_label(self, sentence: Sentence, number: Token) -> bool:
        is_long = sum([c.isdecimal() for c in number.text]) >= _LONG_NUMBER
        is_predicate = False
        for token in reversed(sentence.before(number, 8)):
            word = token.word
            if not self.language.identifier_nouns.isdisjoint([word.lower, *word.keys]):
                return True
            if token.index + 1 == number.index and word.article is Article.DEFINITE:
                return word.number is not Number.PLURAL and "," not in number.text
            # Other numbers of a list, and a colon, stand between a noun and its number.
            passes = token.pos in (Pos.NUMBER, Pos.COORDINATOR) or token.text in (
                ",",
                ":",
                ".",
                "#",
            )
            if is_long and token.lemma in self.language.copulas:
                is_predicate = True
            elif word.number is Number.PLURAL and token.pos is Pos.NOUN:
                return False  # *el número de muertos es 1.234.567*
            elif not (passes or (is_predicate and token.pos is not Pos.VERB)):
                return False
        return False


def counts_next_noun(sentence: Sentence, number: Token) -> bool:
    noun = sentence.next(number)
    return noun is not None and noun.pos is Pos.NOUN and number.head is noun
