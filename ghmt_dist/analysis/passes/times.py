"""Dates, times of day and centuries."""

import re
from typing import Final

from ghmt_dist.analysis.passes.base import LexicalPass, Pass
from ghmt_dist.analysis.passes.numbers import counts_next_noun
from ghmt_dist.analysis.passes.quantities import is_among
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Article, Gender, Number, Pos
from ghmt_dist.values import Date, Hour, Minutes, Ordinal

_COUNTABLE: Final = (Pos.NOUN, Pos.ADJECTIVE, Pos.NAME, Pos.VERB)
_CLOCK: Final = re.compile(r"(?:[01]?\d|2[0-4])(?:[.:][0-5]\d)?")
_ROMAN_UNITS: Final = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN: Final = re.compile(f"(X{{0,3}})({'|'.join(_ROMAN_UNITS)})")


class Dates(LexicalPass):
    """Read a month with its day or year as one date: *3 de mayo de 2010* '3 May 2010'."""

    facts = ("months",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        language = self.language
        month = language.months.get(token.lemma if language.trusted_parser else token.word.lower, 0)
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
        if token.pos is not Pos.NUMBER and not _is_one(token, self.language):
            return
        if not token.index or token.value is not None:
            return
        marker, article = sentence.before(token, 2)[0], sentence.tokens[token.index - 1]
        if article.word.article is not Article.DEFINITE:
            self._visit_bare(sentence, token)
            return
        if article.word.gender is not Gender.FEMININE:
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

    def _visit_bare(self, sentence: Sentence, number: Token) -> None:
        """*À huit heures* 'at eight', though *à deux heures de Paris* is a distance."""
        language, following = self.language, sentence.after(number, 3)
        if (
            not language.bare_hours
            or not following
            or following[0].lemma not in language.hour_nouns
        ):
            return
        opener = sentence.tokens[number.index - 1].lemma
        if opener != language.dative_marker and opener not in language.copulas:
            return
        is_distance = len(following) == 3 and following[1].lemma == language.genitive_marker
        if not is_distance or following[2].word.article is Article.DEFINITE:
            word, text = self.vocabulary.retagged(number.word, "NUM"), number.text
            sentence.merge([number, following[0]], number, word)
            sentence.give_value(number, Hour(text))


def _is_one(token: Token, language: Language) -> bool:
    return token.word.lower in language.indefinite_articles and token.word.lexeme.has(Pos.NUMBER)


class HourMinutes(Pass):
    """Give an hour the minutes after it: *las seis menos cuarto* 'a quarter to six'."""

    facts = ("minutes_past",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        hour, language = token.value, self.language
        if not isinstance(hour, Hour):
            return
        rest = sentence.after(token, 4)
        to = bool(rest) and rest[0].word.lower in language.minutes_to
        if len(rest) < 2 or not (to or rest[0].word.lower in language.minutes_past):
            return
        end = (
            2
            if len(rest) > 2 and rest[1].word.article and is_among(rest[2], language.quarters)
            else 1
        )
        last = rest[end]
        if is_among(last, language.halves) or is_among(last, language.quarters):
            minutes = "30" if is_among(last, language.halves) else "15"
        elif last.pos is Pos.NUMBER and last.value is None:
            minutes = last.lemma
        else:
            return
        sentence.merge([token, *rest[: end + 1]], token, token.word)
        sentence.give_value(token, Minutes(hour.written, minutes, to))


class Centuries(LexicalPass):
    """Read a Roman numeral beside a century noun as an ordinal: *siglo XIX* '19th century'."""

    facts = ("century_nouns",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.lemma not in self.language.century_nouns or token.value is not None:
            return
        for numeral in sentence.after(token, 1) + sentence.before(token, 1):
            self._read(sentence, numeral, token)

    def _read(self, sentence: Sentence, numeral: Token, token: Token) -> None:
        endings = [end for end in self.language.ordinal_endings if numeral.text.endswith(end)]
        text = numeral.text.removesuffix(max(endings, key=len, default=""))
        is_numeral = text.isupper() or (numeral.index > token.index and not numeral.is_finite())
        found = _ROMAN.fullmatch(text.upper()) if text and is_numeral else None
        if found is not None:
            if token.is_under(numeral):
                sentence.promote(token, numeral, Dep.AMOD, numeral.children)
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


def first_time_noun(tokens: list[Token], language: Language) -> Token | None:
    """The noun of the time phrase that these tokens open, if they open one."""
    for index, token in enumerate(tokens[:5]):
        if token.lemma in language.time_nouns:
            return token
        counts = any(t.lemma == language.genitive_marker for t in tokens[index + 1 : index + 2])
        if token.pos in (Pos.PUNCTUATION, Pos.VERB) or (token.pos is Pos.NOUN and not counts):
            break
    return None
