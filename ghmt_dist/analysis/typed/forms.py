"""What a spelling can be, out of context."""

from typing import Final

from ghmt_dist.analysis.readings.vocabulary import Vocabulary
from ghmt_dist.analysis.readings.words import CLOSED_CLASSES, Word, WordClass, singulars
from ghmt_dist.caching import WORD_TYPES, Cache
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Pos, Tense

NOUN: Final = 1
ADJECTIVE: Final = 2
FINITE: Final = 4
INFINITIVE: Final = 8
PARTICIPLE: Final = 16
GERUND: Final = 32
ADVERB: Final = 64
DETERMINER: Final = 128
PREPOSITION: Final = 256
#: A word that only a verb follows: a clitic, a subject pronoun or a negation.
PREVERBAL: Final = 512
INTERJECTION: Final = 1024
#: Any function word.
CLOSED: Final = 2048
#: A finite copula, or auxiliary of the perfect.
AUXILIARY: Final = 4096
OTHER: Final = 8192
VERB: Final = FINITE | AUXILIARY | INFINITIVE | PARTICIPLE | GERUND

_BY_POS: Final = {
    Pos.NOUN: NOUN,
    Pos.ADJECTIVE: ADJECTIVE,
    Pos.ADVERB: ADVERB,
    Pos.DETERMINER: DETERMINER,
    Pos.PREPOSITION: PREPOSITION,
    Pos.INTERJECTION: INTERJECTION,
}
_BY_TENSE: Final = {
    Tense.INFINITIVE: INFINITIVE,
    Tense.PARTICIPLE: PARTICIPLE,
    Tense.GERUND: GERUND,
}
_BEFORE_VERBS: Final = (WordClass.PROCLITIC, WordClass.SUBJECT, WordClass.NEGATION)
LONGEST_WORD: Final = 40


class Forms:
    def __init__(self, language: Language, vocabulary: Vocabulary) -> None:
        self._language: Final = language
        self._vocabulary: Final = vocabulary
        self._classes: Final[Cache[str, int]] = Cache(WORD_TYPES // 4)

    def classes(self, lower: str) -> int:
        """The sum of the classes that our own entries allow for exactly this spelling."""
        if not lower or len(lower) > LONGEST_WORD:
            return 0
        found = self._classes.get(lower)
        return self._classes.put(lower, self._read(lower)) if found is None else found

    def is_name(self, written: str) -> bool:
        """Whether the dictionary has it with these capitals, or it is a person's name."""
        is_personal = written.lower() in self._language.personal_names
        return is_personal or bool(self._vocabulary.lexeme(written).senses)

    def is_interjection(self, lower: str) -> bool:
        return self._vocabulary.lexeme(lower).has(Pos.INTERJECTION)

    def is_third_person(self, lower: str) -> bool:
        """Whether it is a statement's verb in that person."""
        for word in self._vocabulary.readings(lower):
            form = word.morphology
            if word.finite and word.lower == lower and form.person == 3 and not form.subjunctive:
                return True
        return False

    def is_time(self, lower: str) -> bool:
        nouns = self._language.time_nouns
        return any(lemma in nouns for lemma in [lower, *singulars(lower, self._language)])

    def _read(self, lower: str) -> int:
        language = self._language
        if lower in language.contractions:
            return PREPOSITION | DETERMINER | CLOSED
        if lower + "'" in language.elisions:
            return self.classes(language.elisions[lower + "'"])
        found = 0
        for sense in self._vocabulary.lexeme(lower).senses:
            found |= _of_pos(sense.pos) if sense.pos is not Pos.VERB else 0
        for word in self._vocabulary.readings(lower):
            if word.lower == lower:
                found |= _of_word(word)
                lemma = word.lexeme.lemma if word.finite else ""
                if lemma in language.copulas or lemma in language.perfect_auxiliaries:
                    found |= AUXILIARY
        # The lemma of German *ist* is also a possessive, and *ist* is not.
        return (
            found & ~(DETERMINER | CLOSED)
            if found & AUXILIARY and lower not in language.possessives
            else found
        )


def _of_pos(pos: Pos) -> int:
    return _BY_POS.get(pos, OTHER) | (CLOSED if pos in CLOSED_CLASSES else 0)


def _of_word(word: Word) -> int:
    if word.pos is Pos.VERB:
        return _BY_TENSE.get((word.parts[0] if word.parts else word).morphology.tense, FINITE)
    return _of_pos(word.pos) | (PREVERBAL if word.trailing_class in _BEFORE_VERBS else 0)
