"""Find the common words whose capitals would make a tagger take them for names."""

from typing import Final

from ghmt_dist.analysis.typed import forms
from ghmt_dist.analysis.typed.forms import Forms

_NOMINAL: Final = forms.NOUN | forms.ADJECTIVE | forms.PARTICIPLE
#: A title may leave shorter words in lower case.
LONGEST_MINOR_WORD: Final = 3
_LONGEST_ACRONYM: Final = 4
_ROMAN: Final = frozenset("IVXLCDM")


class Capitals:
    def __init__(self, known: Forms, capitalised_nouns: bool) -> None:
        self._forms: Final = known
        self._capitalised_nouns: Final = capitalised_nouns

    def in_title(self, words: list[str]) -> list[int]:
        """The common words of a text in Title Case: *Cómo Limpiar El Horno*.

        A long name has such capitals too, but none on a verb or a function word within it.
        """
        common: list[int] = []
        capitalised = 0
        is_title = after_name = False
        for at, word in enumerate(words):
            if not word[0].isupper() or (len(word) == 1 and words[at + 1 : at + 2] == ["."]):
                after_name = False
                continue
            classes = self._forms.classes(word.lower())
            # A polite pronoun has its capital anywhere: *Sie*.
            may_be_name = self._capitalised_nouns or not classes & forms.CLOSED
            is_name = may_be_name and self._forms.is_name(word)
            pair = "_".join(words[at : at + 2])  # *El País*
            is_name = is_name or (pair != word and self._forms.is_name(pair))
            # No preposition governs a finite verb: *Hablé con Tomás*.
            is_governed = at > 0 and self._forms.classes(words[at - 1]) & forms.PREPOSITION
            is_name = is_name or (bool(is_governed) and classes == forms.FINITE)
            is_surname = after_name and bool(classes & _NOMINAL) and not classes & forms.CLOSED
            after_name = not classes or is_name or is_surname or word[1:].isupper()
            if after_name or not (self._capitalised_nouns and classes & forms.NOUN):
                capitalised += 1
                common += [] if after_name else [at]
            # Where nouns have capitals, a seeming verb with one is a noun that we lack.
            may_be_noun = classes & _NOMINAL or (self._capitalised_nouns and classes & forms.VERB)
            if not after_name and not may_be_noun:
                # The first word has its capital anyway, and says nothing: *Está en Granada*.
                is_title = is_title or (at > 0 and words[at - 1].isalpha())
        is_mostly_common = 2 * len(common) > capitalised > 1
        return common if is_title and is_mostly_common and len(words) > 2 else []

    def is_stressed(self, words: list[str], at: int) -> bool:
        """Whether a word in capitals is a common one, and no acronym: *es MUY caro*."""
        word = words[at]
        classes = self._forms.classes(word.lower())
        if not classes or self._forms.is_name(word) or set(word) <= _ROMAN:
            return False
        before, after = words[at - 1] if at else "", words[at + 1] if words[at + 1 :] else ""
        if before == "(" or "-" in (before, after):
            return False
        if self._is_common_capitals(before) or self._is_common_capitals(after):
            return True
        governs = self._forms.classes(before.lower()) & (forms.DETERMINER | forms.PREPOSITION)
        if len(word) > _LONGEST_ACRONYM:
            return not governs or bool(classes & ~forms.FINITE)
        is_free = not governs and (at == 1 or not before[:1].isupper())
        return is_free and bool(classes & (forms.ADVERB | forms.ADJECTIVE | forms.PREVERBAL))

    def is_greeting(self, word: str) -> bool:
        """A tagger trained on news takes an opening *Hola* for a name."""
        lower = word.lower()
        if not self._forms.is_interjection(lower):
            return False
        return not self._forms.classes(lower) & ~(forms.INTERJECTION | forms.NOUN)

    def _is_common_capitals(self, word: str) -> bool:
        return len(word) > 1 and word.isupper() and self._forms.classes(word.lower()) > 0
