"""A published dictionary's articles, as entries that hold lemmas on both sides."""

import re
from collections.abc import Iterator
from itertools import product

from langcodes import standardize_tag

from ghmt_dist.glossing.entries import Entry
from ghmt_dist.pack.dictionaries.article import Article, Skip, Translation
from ghmt_dist.pack.dictionaries.english import English
from ghmt_dist.pack.dictionaries.notation import (
    Frame,
    Notation,
    alternatives,
    are_words,
    without_asides,
)
from ghmt_dist.pack.dictionaries.tags import UNSTATED, parts_of_speech
from ghmt_dist.tree import Pos

_MOST_WORDS = 6
#: Three words or more and a final mark, unless that is the stop of an abbreviation such as *sth.*
_SENTENCE = re.compile(r"\w+,? \S+ .*(?:[?!]|\w{4}\.)$")
_VARIANTS = re.compile(r"[\w'-]+(?:, [\w'-]+)+")
#: Labels of English that ordinary text would not use.
_MARKED = re.compile(
    r"[\[(](?:archaic|coll|dated|dial|fig|humor|obs|pej|poet|rare|slang|vulg|former name)\w*\.?[])]"
)


class Converter:
    def __init__(self, language: str, english_first: bool, english: English) -> None:
        self._source_notation = Notation(standardize_tag(language).partition("-")[0])
        self._english_notation = Notation("en")
        self._english_first = english_first
        self._english = english

    def entries(self, article: Article) -> list[Entry] | Skip:
        """An entry for each pair of a word and a gloss, or why there is none."""
        headwords = [word for text in article.headwords for word in _variants(text)]
        results = [
            result
            for headword, translation in product(headwords, article.translations)
            for result in self._pair(headword, translation)
        ]
        if entries := [result for result in results if isinstance(result, Entry)]:
            return entries
        reasons = (result for result in results if isinstance(result, Skip))
        return article.skipped or next(reasons, Skip.UNTRANSLATED)

    def _pair(self, headword: str, translation: Translation) -> Iterator[Entry | Skip]:
        texts = [without_asides(headword), without_asides(translation.text)]
        source, english = reversed(texts) if self._english_first else texts
        stated = parts_of_speech(translation.tags)
        if stated == [UNSTATED] and (_SENTENCE.match(source) or _SENTENCE.match(english)):
            yield Skip.SENTENCE
            return
        plural = "pl" in translation.tags
        marked = translation.rare or bool(_MARKED.search(translation.text))
        for pos, words, gloss in product(stated, alternatives(source), alternatives(english)):
            may_be_verb = pos in (Pos.VERB, UNSTATED)
            for frame in self._source_notation.frames(words, may_be_verb):
                bare = self._english_notation.gloss(gloss, frame, may_be_verb)
                # The sense of *sich ergeben* or *auf etw. kommen* is not the plain verb's.
                rare = marked or frame.reflexive or frame.oblique
                yield from self._entries(frame, bare, pos, plural, rare)

    def _entries(
        self, frame: Frame, gloss: list[str], pos: str, plural: bool, rare: bool
    ) -> Iterator[Entry | Skip]:
        source, gloss = _unpunctuated(list(frame.words)), _unpunctuated(gloss)
        if max(len(source), len(gloss)) > _MOST_WORDS or self._is_clause(gloss, pos):
            yield Skip.SENTENCE
            return
        if not are_words(source + gloss) or self._has_placeholder(source, gloss):
            yield Skip.PATTERN
            return
        if pos == UNSTATED:
            if len(gloss) == 1 and gloss != source and (run := self._english.spaced(gloss[0]))[1:]:
                gloss = self._english_notation.gloss(run, frame, True)
            if self._english.is_inflected(gloss):
                yield Skip.INFLECTED
                return
            if frame.reflexive or (frame.direct and self._english.is_verb(gloss[0])):
                pos = Pos.VERB.value
        for reading, words in self._readings(source, gloss, pos, plural):
            lemma, glosses = "_".join(source), ("_".join(words),)
            yield Entry(lemma, reading, (), glosses) if rare else Entry(lemma, reading, glosses)

    def _is_clause(self, gloss: list[str], pos: str) -> bool:
        return pos in (Pos.VERB, UNSTATED) and self._english.is_clause(gloss)

    def _has_placeholder(self, source: list[str], gloss: list[str]) -> bool:
        in_source = self._source_notation.has_placeholder(source)
        return in_source or self._english_notation.has_placeholder(gloss)

    def _readings(
        self, source: list[str], gloss: list[str], pos: str, plural: bool
    ) -> list[tuple[str, list[str]]]:
        """Each part of speech that a gloss has here, with its lemma."""
        english = self._english
        first, *rest = gloss
        is_infinitive = first == "to" and rest
        if is_infinitive and (pos == Pos.VERB or (not pos and english.is_verb(rest[0]))):
            return [(Pos.VERB.value, rest)]
        if pos == Pos.VERB:
            verb = "" if english.is_verb(first) else english.lemma(first, "VERB")
            return [(pos, [verb or first, *rest])]
        if pos == Pos.SUBORDINATOR and not rest and english.is_coordinator(first):
            return [(Pos.COORDINATOR.value, gloss)]
        if pos not in (Pos.NOUN, Pos.NAME, UNSTATED):
            return [(pos, gloss)]
        if rest and first in ("a", "an", "the") and (pos or rest[0][0].isupper()):
            gloss = rest
        if pos == Pos.NAME:
            return [(pos, gloss)]
        found = {pos} if pos else english.parts_of_speech(gloss)
        plural = plural or (not pos and "_".join(gloss) not in english.wordnet)
        readings = [
            (each, self._singular(gloss) if each == Pos.NOUN and plural else gloss)
            for each in sorted(found)
        ]
        # Dictionaries tag most names as nouns, and German gives every noun a capital.
        is_name = source[0][0].isupper() and gloss[0][0].isupper() and gloss[-1][0].isupper()
        return [*readings, (Pos.NAME.value, gloss)] if is_name else readings

    def _singular(self, gloss: list[str]) -> list[str]:
        """The translator inflects a gloss, so *Eltern* needs *parent*."""
        head = gloss.index("of", 1) - 1 if "of" in gloss[1:] else len(gloss) - 1
        lemma = self._english.lemma(gloss[head], "NOUN") or gloss[head]
        return [*gloss[:head], lemma, *gloss[head + 1 :]]


def _variants(headword: str) -> list[str]:
    """Commas between single words part variants, as in *among, amongst*."""
    return headword.split(",") if _VARIANTS.fullmatch(headword.strip()) else [headword]


def _unpunctuated(words: list[str]) -> list[str]:
    """Without the mark that ends *so long!*, but with the stop of *etc.* and *U.S.*"""
    last = words[-1].rstrip("!?:")
    if len(last) > 5 and last.count(".") == 1:
        last = last.removesuffix(".")
    return [*words[:-1], last] if last or len(words) == 1 else words[:-1]
