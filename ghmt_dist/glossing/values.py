"""The English for a value: a date, a time of day, an ordinal, a glossary term."""

from collections.abc import Mapping
from typing import Final

from ghmt_dist.caching import Cache
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.glossing.numbers import english_numeral, english_ordinal
from ghmt_dist.tree import Gloss, Node, Pos
from ghmt_dist.values import (
    Date,
    Hour,
    Identifier,
    Minutes,
    NumberPhrase,
    Numeral,
    Ordinal,
    Term,
    Value,
)

_MONTHS: Final = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_FRACTIONS: Final = {"15": "a quarter", "30": "half"}


class ValueGlosser:
    def __init__(
        self, language: Language, dictionary: Dictionary, glossary: Mapping[str, str]
    ) -> None:
        self._language: Final = language
        self._dictionary: Final = dictionary
        self._glossary: Final = glossary
        self._terms: Final[Cache[tuple[str, Pos], list[Gloss]]] = Cache()

    def glosses(self, value: Value, node: Node) -> list[Gloss]:
        if isinstance(value, Term):
            return self._term(value, node.pos)
        if isinstance(value, Date):
            return [Gloss(_date(value), Pos.NAME)]
        if isinstance(value, Identifier):
            return [Gloss(value.written, Pos.OPAQUE)]
        if isinstance(value, Ordinal):
            return [Gloss(english_ordinal(str(value.number)), Pos.ADJECTIVE)]
        if isinstance(value, NumberPhrase):
            pattern, pos, template = self._language.number_phrases[value.row]
            found = pattern.fullmatch(value.text)
            return [Gloss(found.expand(template) if found else value.text, pos)]
        if isinstance(value, Numeral):
            texts = english_numeral([self._number(lemma) for lemma in value.lemmas])
            return [Gloss(t, Pos.NUMBER, (("other_rank", float(n)),)) for n, t in enumerate(texts)]
        if isinstance(value, Minutes):
            minutes = _FRACTIONS.get(value.minutes) or self._number(value.minutes)
            text = f"{minutes} {'to' if value.to else 'past'} {self._number(node.lemma)}"
            return [Gloss(text, Pos.NUMBER)]
        assert isinstance(value, Hour)
        return self._dictionary.glosses(node.lemma, node.pos) or [Gloss(value.written, Pos.OPAQUE)]

    def _number(self, lemma: str) -> str:
        glosses = self._dictionary.glosses(lemma, Pos.NUMBER)
        return glosses[0].text if glosses else lemma

    def _term(self, term: Term, pos: Pos) -> list[Gloss]:
        english = self._glossary[term.source]
        if not english:
            return [Gloss(term.written, Pos.OPAQUE)]
        text = english.removeprefix("to ") if pos is Pos.VERB else english
        key = (term.source, pos)
        return self._terms.get(key) or self._terms.put(key, [Gloss(text, pos)])


def _date(date: Date) -> str:
    month = _MONTHS[date.month - 1]
    return f"{date.day} {month} {date.year}".lstrip() if date.year else f"{month} {date.day}"
