"""Each word type once: what the parser says of it, checked against the dictionary and mended."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Final

from ghmt_dist.analysis.readings.lemmas import Lemmas, has_tag
from ghmt_dist.analysis.readings.traits import add_classes, add_traits
from ghmt_dist.analysis.readings.trusted import TrustedReadings
from ghmt_dist.analysis.readings.verb_forms import FusedVerb
from ghmt_dist.analysis.readings.words import CLOSED_CLASSES, Morphology, Word, read_features
from ghmt_dist.caching import WORD_TYPES, Cache
from ghmt_dist.glossing.dictionary import Dictionary, Lexeme
from ghmt_dist.glossing.language import Language
from ghmt_dist.glossing.stems import stems
from ghmt_dist.text.characters import lowered
from ghmt_dist.text.spans import MARK, OPAQUE
from ghmt_dist.tree import Pos

#: What a word that is spelt like a clitic is instead, under each of these tags.
_NOT_CLITICS: Final = {
    "DET": [Pos.DETERMINER],
    "ADP": [Pos.PREPOSITION],
    "SCONJ": [Pos.SUBORDINATOR, Pos.PREPOSITION],
}
_UNINFLECTED_TAGS: Final = (
    ("ADV", Pos.ADVERB),
    ("DET", Pos.DETERMINER),
    ("PRON", Pos.PRONOUN),
    ("ADP", Pos.PREPOSITION),
    ("SCONJ", Pos.SUBORDINATOR),
)
_COPIED: Final = (Pos.PUNCTUATION, Pos.OPAQUE, Pos.NUMBER)
#: The log odds against a reading that the dictionary lacks, or has only under another tag.
_UNLISTED: Final = 4.0
_FUSED_NAME: Final = 9.0
_MOST_TAGGINGS: Final = 100


class _Tagged:
    """One way in which a form has been tagged, with the word that it comes to."""

    def __init__(self, lemma: str, tag: str, features: str, word: Word) -> None:
        self.lemma: Final = lemma
        self.tag: Final = tag
        self.features: Final = features
        self.word: Final = word
        self.next: _Tagged | None = None


class Vocabulary:
    def __init__(
        self, pack: Path, language: Language, dictionary: Dictionary, glossary: Mapping[str, str]
    ) -> None:
        #: The user's terms, each with its English.
        self.glossary: Final = glossary
        self._language: Final = language
        self._dictionary: Final = dictionary
        self._enclitics: Final = tuple(language.enclitics)
        self._lemmas: Final = Lemmas(pack, language, dictionary)
        trusts = language.trusted_parser
        self._trusted: Final = TrustedReadings(pack, language, dictionary) if trusts else None
        self._words: Final[Cache[str, _Tagged]] = Cache()
        self._readings: Final[Cache[str, list[Word]]] = Cache(WORD_TYPES // 10)

    def word(self, form: str, lemma: str, tag: str, features: str) -> Word:
        known, count = self._words.get(form), 0
        while known is not None:
            if known.tag == tag and known.features == features and known.lemma == lemma:
                return known.word
            known, count = known.next, count + 1
        word = self.completed(self._read(form, lemma, tag, features), form)
        known = _Tagged(lemma, tag, features, word)
        first = self._words.get(form)
        if first is None or count > _MOST_TAGGINGS:
            self._words.put(form, known)
        else:  # The first way to be met is likely the commonest, and stays first.
            known.next = first.next
            first.next = known
        word.doubt = self._doubt(word, tag)
        return word

    def readings(self, lower: str) -> list[Word]:
        """Every reading of a form that our own entries and paradigms allow."""
        found = self._readings.get(lower)
        if found is None:
            own = self.lexeme(lower)
            tags = [tag for tag, pos in _UNINFLECTED_TAGS if own.has(pos)] + ["NOUN", "ADJ"]
            tags += ["PRON"] if lower in self._language.clitics else []
            tags += ["VERB"] if self._may_be_fused(lower) else []
            found = [self.word(lower, lower, tag, "") for tag in tags]
            if lower not in self._language.readings:
                found += [self.completed(verb) for verb in self._lemmas.verbs.readings(lower)]
            found = self._readings.put(lower, [w for w in found if self.is_allowed(w)])
        return found

    def is_allowed(self, word: Word) -> bool:
        """Whether our own entries have the word, and for a verb the paradigms its form."""
        if word.doubt or not word.lexeme.has(word.pos):
            return False
        if word.pos is Pos.VERB:
            return bool(word.cells or word.parts)
        # A function word is no inflection of another word: *sa* is not the noun *son*.
        own = self.lexeme(word.lower)
        return own.lemma == word.lexeme.lemma or not any(
            s.pos in CLOSED_CLASSES for s in own.senses
        )

    def _may_be_fused(self, lower: str) -> bool:
        return lower.endswith(self._enclitics)

    def _doubt(self, word: Word, tag: str) -> float:
        if word.pos is Pos.NAME:
            # *Cómpralo* 'buy it': only a verb with clitics is stressed so early.
            is_stressed = tag != "VERB" and not word.lexeme.senses and not word.lower.isascii()
            is_stressed = is_stressed and self._may_be_fused(word.lower)
            return _FUSED_NAME if is_stressed and self.retagged(word, "VERB").parts else 0.0
        if (
            word.pos in _COPIED
            or word.clitic
            or word.parts
            or word.lower in self._language.readings
        ):
            return 0.0
        return 0.0 if word.lexeme.has(word.pos) and has_tag(word, tag) else _UNLISTED

    def retagged(self, word: Word, tag: str, features: str = "") -> Word:
        """The same spelling under another tag. Its part of speech shows whether that can be."""
        return self.word(word.lower, word.lower, tag, features)

    def name(self, text: str) -> Word:
        return self.word(text, text, "PROPN", "")

    def clitic(self, lower: str, features: str) -> Word:
        return Word(lower, self.lexeme(lower), Pos.PRONOUN, read_features("")).as_clitic(features)

    def expression(self, words: list[str]) -> Lexeme:
        return self.lexeme("_".join(words))

    def lexeme(self, lemma: str) -> Lexeme:
        return self._dictionary.lexeme(lemma)

    def is_listed(self, lemma: str, pos: Pos) -> bool:
        """Whether our own entries or the wordnet have the word."""
        return self._dictionary.lexeme(lemma).has(pos) or self._dictionary.in_omw(lemma, pos)

    def spellings_in_terms(self, word: Word) -> list[str]:
        """A word's keys, with an adjective's other cases, or a name's as a common word."""
        if word.pos is Pos.ADJECTIVE and self._language.adjective_endings:
            stem = stems(word.lower, self._language.adjective_endings)[-1]
            return [*word.keys, *(stem + ending for ending in self._language.adjective_endings)]
        return [*word.keys, *(self.retagged(word, "NOUN").keys if word.pos is Pos.NAME else ())]

    def completed(self, word: Word, form: str = "") -> Word:
        """The word, with its parts and all else that follows from its reading."""
        if isinstance(word, FusedVerb):
            word.parts = [self.completed(word.host)]
            word.parts += [self.word(clitic, clitic, "PRON", "") for clitic in word.enclitics]
        add_traits(word, self._language, self._dictionary)
        add_classes(word, form or word.lower, self._language)
        return word

    def _read(self, form: str, lemma: str, tag: str, features: str) -> Word:
        language = self._language
        lower = lowered(form).replace("’", "'")
        lower = language.respellings.get(lower, lower)
        if tag == "ADP":
            lower = language.respellings.get(form, lower)  # a capital may lack its accent
        morphology = read_features(features)
        if _may_be_symbols(form, tag):
            pos = _pos_of_symbols(form, tag)
            if pos is not Pos.NUMBER or not _is_spelt_out(form):
                return Word(lower, Lexeme(form), pos, morphology)
        if self._trusted is not None:
            return self._trusted.read(form, lower, lemma, tag, morphology)
        is_clitic = tag == "PRON" and lower in language.clitics
        if lower in language.contractions and (tag != "PROPN" or form.islower()) and not is_clitic:
            return self._contraction(lower, tag, morphology)
        if lower in language.clitics and not self._is_homograph(lower, tag):
            morphology = read_features(language.clitics[lower])
            word = Word(lower, self._dictionary.lexeme(lower), Pos.PRONOUN, morphology)
            word.clitic = True
            return word
        host = self._lemmas.verbs.read_hyphenated(lower, morphology) if "-" in lower else None
        if host is not None:
            return host
        if lower in language.readings:
            tag, _, features = language.readings[lower].partition(" ")
            morphology = read_features(features)
        elif not form.islower():
            written = self._dictionary.lexeme(form.replace(" ", "_"))
            polite = tag in ("PRON", "DET") and (
                language.capitalised_nouns or written.has(Pos.PRONOUN)
            )
            if written.senses and not polite:
                return Word(lower, written, written.senses[0].pos, morphology)
            if tag == "PROPN":
                return Word(lower, Lexeme(form), Pos.NAME, morphology)
        return self._lemmas.find(form, lower, lemma, tag, morphology)

    def _is_homograph(self, clitic: str, tag: str) -> bool:
        return any(self._dictionary.lexeme(clitic).has(pos) for pos in _NOT_CLITICS.get(tag, []))

    def _contraction(self, lower: str, tag: str, morphology: Morphology) -> Word:
        first, second = self._language.contractions[lower].split(" ")
        whole = Word(lower, self._dictionary.lexeme(lower), Pos.PREPOSITION, morphology)
        # The tagger's features are the second word's, as a preposition has none.
        features = morphology.text
        article = second in self._language.definite_articles
        pronoun = tag == "PRON" and not article
        whole.parts = [
            self.word(first, first, "ADP", ""),
            self.word(second, second, "PRON" if pronoun else "DET", features),
        ]
        return whole


def _may_be_symbols(form: str, tag: str) -> bool:
    return tag in (OPAQUE, MARK, "NUM") or form[0].isdigit() or not any(c.isalpha() for c in form)


def _is_spelt_out(number: str) -> bool:
    return number[0].isalpha() and not number[-1].isdigit()


def _pos_of_symbols(form: str, tag: str) -> Pos:
    if tag in (OPAQUE, MARK):
        return Pos.OPAQUE
    if any(c.isdigit() or (tag == "NUM" and c.isalpha()) for c in form):
        return Pos.NUMBER
    is_punctuation = unicodedata.category(form[0])[0] == "P" and form[0] not in "%&#@§*"
    return Pos.PUNCTUATION if is_punctuation else Pos.OPAQUE
