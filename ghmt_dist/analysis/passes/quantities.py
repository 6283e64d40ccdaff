"""Quantities of several words: numerals, ordinals, halves, and the nouns that numbers count."""

import re
from typing import Final

from ghmt_dist.analysis.passes.base import LexicalPass, Pass
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Number, Pos
from ghmt_dist.values import Numeral, Ordinal

_ORDINAL: Final = re.compile(r"(\d{1,3})\.?(\D+)")


class Numerals(Pass):
    """Make one number of a run of number words: *ciento cinco* 'one hundred and five'."""

    def visit(self, sentence: Sentence, token: Token) -> None:
        if not _is_number_word(token):
            return
        span = [token]
        while (following := sentence.next(span[-1])) is not None and _is_number_word(following):
            span.append(following)
        if len(span) > 1:
            value = Numeral([member.lemma for member in span])
            sentence.merge(span, token, token.word)
            sentence.give_value(token, value)
            if following is not None and following.pos is Pos.NOUN:
                _modify(sentence, token, following, Dep.NUMMOD)


def _is_number_word(token: Token) -> bool:
    return token.pos is Pos.NUMBER and token.value is None and token.word.lexeme.has(Pos.NUMBER)


def _modify(sentence: Sentence, word: Token, noun: Token, relation: Dep) -> None:
    """Put a word under the noun after it, even if the parser had it head the phrase."""
    if noun.is_under(word):
        sentence.promote(noun, word, relation, word.children)
    else:
        sentence.attach(word, noun, relation)


class Ordinals(Pass):
    """Read digits with an ordinal's ending as a noun's adjective: *5to grado* '5th grade'."""

    facts = ("ordinal_endings",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        found = _ORDINAL.fullmatch(token.text) if token.pos is Pos.OPAQUE else None
        noun = None if found is None else sentence.next(token)
        if found is None or noun is None or found.group(2) not in self.language.ordinal_endings:
            return
        word = self.vocabulary.retagged(noun.word, "NOUN") if noun.text.islower() else noun.word
        if word.pos is Pos.NOUN and token.value is None:
            sentence.retag(noun, word)
            sentence.retag(token, token.word.as_pos(Pos.ADJECTIVE))
            sentence.give_value(token, Ordinal(int(found.group(1))))
            _modify(sentence, token, noun, Dep.AMOD)


def is_among(token: Token, words: frozenset[str]) -> bool:
    return token.word.lower in words and token.value is None


class Halves(LexicalPass):
    """Read *media pastilla* as 'half a pill', and *tres horas y media* as 'three and a half'."""

    facts = ("halves",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if not is_among(token, self.language.halves):
            return
        lexeme = self.vocabulary.lexeme(token.word.lower)
        before, following = sentence.before(token, 2), sentence.next(token)
        if following is not None and following.pos is Pos.NOUN:
            sense = lexeme.sense(Pos.DETERMINER, "amount")
            if sense is not None and not (before and before[-1].pos is Pos.DETERMINER):
                sentence.retag(token, token.word.as_entry(lexeme, Pos.DETERMINER))
                sentence.choose_sense(token, sense)
                _modify(sentence, token, following, Dep.DET)
        elif len(before) == 2 and before[1].word.lower in self.language.minutes_past:
            sense, whole = lexeme.sense(Pos.ADVERB, "amount"), before[0]
            if sense is not None and whole.pos in (Pos.NOUN, Pos.NUMBER):
                sentence.merge([before[1], token], token, token.word.as_entry(lexeme, Pos.ADVERB))
                sentence.choose_sense(token, sense)
                count = whole.child(Dep.NUMMOD) if whole.word.number is Number.PLURAL else None
                sentence.attach(token, count or whole, Dep.ADVMOD)
                for child in token.children:
                    sentence.attach(child, whole)


class CountedNouns(Pass):
    """Give a plural after a number its `+counted` entry: *25 soles* are coins, and not suns."""

    def visit(self, sentence: Sentence, token: Token) -> None:
        following = sentence.after(token, 3) if token.pos is Pos.NUMBER else []
        # *Dos millones de soles*.
        is_multiplied = len(following) == 3 and following[1].lemma == self.language.genitive_marker
        for noun in following[::2] if is_multiplied else following[:1]:
            word = noun.word
            if noun.value is not None or noun.pos is Pos.VERB or word.lower == noun.lemma:
                continue
            for key in word.keys:
                lexeme = self.vocabulary.lexeme(key)
                sense = lexeme.sense(Pos.NOUN, "counted")
                if sense is not None:
                    sentence.retag(noun, word.as_entry(lexeme, Pos.NOUN).with_number(Number.PLURAL))
                    sentence.choose_sense(noun, sense)
                    if noun is following[0]:
                        _modify(sentence, token, noun, Dep.NUMMOD)
                    return


class Ranges(LexicalPass):
    """Give a range's markers their `+first` and `+second` entries: *de 18 a 22* 'from … to'."""

    facts = ("dative_marker",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.lemma != self.language.dative_marker or token.index < 2:
            return
        start, low = sentence.before(token, 2)
        high = sentence.next(token)
        if high is None or start.pos is not Pos.PREPOSITION:
            return
        first = start.word.lexeme.sense(Pos.PREPOSITION, "first")
        if first is not None and self._is_end(low) and self._is_end(high):
            sentence.choose_sense(start, first)
            sentence.choose_sense(token, token.word.lexeme.sense(Pos.PREPOSITION, "second"))

    def _is_end(self, token: Token) -> bool:
        is_number = token.pos is Pos.NUMBER or token.word.lexeme.has(Pos.NUMBER)
        is_time = token.lemma in self.language.months or token.lemma in self.language.time_nouns
        return is_time or (is_number and not token.word.article)
