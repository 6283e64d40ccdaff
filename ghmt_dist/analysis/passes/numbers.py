"""Numbers that are no plain quantities: dates, times of day, centuries, decades."""

import re
from typing import Final

from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.readings.words import Word, read_features
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.dictionary import Lexeme
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Article, Gender, Number, Pos
from ghmt_dist.values import Date, Hour, Identifier, NumberPhrase, Ordinal

#: The stretches that are tried, as the words that they take in before and after the number.
_WINDOWS: Final = ((2, 0), (1, 1), (0, 1), (1, 0), (0, 0))
_COUNTABLE: Final = (Pos.NOUN, Pos.ADJECTIVE, Pos.NAME, Pos.VERB)
_SEPARATED: Final = re.compile(r"\d+(?:[., ]\d+)+")
#: With this many digits, a number that is said of a telephone is its number and not its price.
_LONG_NUMBER: Final = 6
_CLOCK: Final = re.compile(r"(?:[01]?\d|2[0-4])(?:[.:][0-5]\d)?")
_ROMAN_UNITS: Final = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN: Final = re.compile(f"(X{{0,3}})({'|'.join(_ROMAN_UNITS)})")


class NumberPhrases(Pass):
    """Make one word of a number and the words beside it that a pattern fits: *años 60* '60s'."""

    facts = ("number_phrases",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.pos is Pos.VERB or not token.text.lstrip("'’")[:1].isdecimal():
            return
        for before, after in _WINDOWS:
            span = [*sentence.before(token, before), token, *sentence.after(token, after)]
            if any([member.value is not None for member in span]):
                continue
            text = " ".join([member.word.lower for member in span])
            for row, (pattern, pos, _) in enumerate(self.language.number_phrases):
                if pattern.fullmatch(text):
                    word = Word(text, Lexeme(text), pos, read_features("Number=Sing"))
                    sentence.merge(span, span[0], word)
                    sentence.give_value(span[0], NumberPhrase(row, text))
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


class Dates(Pass):
    """Read a month with its day or year as one date: *3 de mayo de 2010* '3 May 2010'."""

    facts = ("months",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        month = self.language.months.get(token.word.lower, 0)
        if not month or token.value is not None:
            return
        first = self._number_beside(sentence.before(token, 3)[::-1]) or token
        last = self._number_beside(sentence.after(token, 3)) or token
        day, year = first.text.rstrip("º°.oer"), last.text
        if not (day.isdecimal() and len(day) <= 2 and int(day) <= 31):
            first, day = token, ""
        if not (year.isdecimal() and len(year) == 4):
            last, year = token, ""
        if day or year:
            word = self.vocabulary.retagged(token.word, "NOUN").as_pos(Pos.NAME)
            sentence.merge(sentence.tokens[first.index : last.index + 1], first, word)
            sentence.give_value(first, Date(day, month, year))

    def _number_beside(self, outward: list[Token]) -> Token | None:
        for token in outward:
            if token.pos is Pos.NUMBER:
                return token
            if token.word.lower not in self.language.date_links:
                break
        return None


class Hours(Pass):
    """Read a number with the article of an hour as a time: *a las 10.30 horas* 'at 10.30'."""

    facts = ("hour_nouns",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.index < 2 or token.value is not None:
            return
        if token.pos is not Pos.NUMBER and not _is_one(token, self.language):
            return
        marker, article = sentence.before(token, 2)
        if (
            article.word.article is not Article.DEFINITE
            or article.word.gender is not Gender.FEMININE
        ):
            return
        following, text = sentence.next(token) or token, token.text
        span = [article, token]
        # *Las 24 horas* is a length of time, and *las 10.30 horas* is not.
        if following.lemma in self.language.hour_nouns and ("." in text or ":" in text):
            span.append(following)
        elif following.pos in _COUNTABLE and token.head is following:
            return
        marked = marker.word.lexeme.sense(Pos.PREPOSITION, "hour") is not None
        # *Son las tres*: the copula has no other subject.
        alone = token.child(Dep.NSUBJ) is None and following.pos not in _COUNTABLE
        marked = marked or (marker.lemma in self.language.copulas and (alone or following is token))
        if marked and (text.isalpha() or _CLOCK.fullmatch(text)):
            sentence.merge(span, token, self.vocabulary.retagged(token.word, "NUM"))
            sentence.give_value(token, Hour(text))


def _is_one(token: Token, language: Language) -> bool:
    return token.word.lower in language.indefinite_articles and token.word.lexeme.has(Pos.NUMBER)


class Centuries(Pass):
    """Read a Roman numeral after a century noun as an ordinal: *siglo XIX* '19th century'."""

    facts = ("century_nouns",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        numeral = sentence.next(token) if token.lemma in self.language.century_nouns else None
        if numeral is None or token.is_under(numeral) or token.value is not None:
            return
        found = _ROMAN.fullmatch(numeral.text.upper())
        if found is not None:
            number = 10 * len(found.group(1)) + _ROMAN_UNITS.index(found.group(2))
            sentence.retag(numeral, numeral.word.as_pos(Pos.ADJECTIVE))
            sentence.give_value(numeral, Ordinal(number))
            sentence.attach(numeral, token, Dep.AMOD)


class DateArticles(Pass):
    """Drop a date's article and noun: *no dia 3 de maio* 'on 3 May', *el 1992* 'in 1992'."""

    facts = ("date_nouns",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        noun = sentence.previous(token) if token.text[0].isdecimal() else None
        if noun is None:
            return
        named = noun.lemma in self.language.date_nouns
        is_year = 4 - named <= len(token.text) <= 4 and token.text.isdecimal()
        is_year = is_year and not counts_next_noun(sentence, token)
        article = sentence.previous(noun) if named else noun
        if article is None or not (is_year or token.pos is Pos.NAME):
            return
        if article.word.article is not Article.DEFINITE or article.word.number is Number.PLURAL:
            return
        if named:
            sentence.merge([noun, token], token, token.word, token.text)
        opener = sentence.previous(article)
        if opener is not None and opener.pos is Pos.PREPOSITION:
            sentence.drop(article, "the article of a date")
        elif is_year and self.language.year_marker and token.relation is not Dep.CONJ:
            marker = self.vocabulary.lexeme(self.language.year_marker)
            sentence.retag(article, article.word.as_entry(marker, Pos.PREPOSITION))
            sentence.attach(article, token, Dep.CASE)
            sentence.relabel(token, Dep.OBL)


def counts_next_noun(sentence: Sentence, number: Token) -> bool:
    noun = sentence.next(number)
    return noun is not None and noun.pos is Pos.NOUN and number.head is noun


def first_time_noun(tokens: list[Token], language: Language) -> Token | None:
    """The noun of the time phrase that these tokens open, if they open one."""
    for token in tokens[:5]:
        if token.lemma in language.time_nouns:
            return token
        if token.pos is Pos.PUNCTUATION or token.pos is Pos.VERB:
            break
    return None
