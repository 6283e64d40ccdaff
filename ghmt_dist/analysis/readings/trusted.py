"""Readings for a language with a `trusted_parser`: the tag stands, and only the lemma is sought.

A small treebank's lemmatiser misses many forms, so each lemma that the table of forms, its patterns
or simplemma offers is tried until the dictionary has one.
"""

from pathlib import Path
from typing import Final

from ghmt_dist.analysis.readings.words import Morphology, Word, read_features
from ghmt_dist.glossing.dictionary import Dictionary, Lexeme
from ghmt_dist.glossing.forms import Form, Forms
from ghmt_dist.glossing.language import Language
from ghmt_dist.glossing.transliteration import Transliterator
from ghmt_dist.tables import Table
from ghmt_dist.text.characters import unaccented
from ghmt_dist.tree import Number, Pos

#: The part of speech under which a word of each tag is listed.
POS_OF_TAG: Final = {
    "NOUN": Pos.NOUN,
    "PROPN": Pos.NAME,
    "VERB": Pos.VERB,
    "AUX": Pos.VERB,
    "ADJ": Pos.ADJECTIVE,
    "ADV": Pos.ADVERB,
    "PART": Pos.ADVERB,
    "DET": Pos.DETERMINER,
    "PRON": Pos.PRONOUN,
    "NUM": Pos.NUMBER,
    "ADP": Pos.PREPOSITION,
    "SCONJ": Pos.SUBORDINATOR,
    "CCONJ": Pos.COORDINATOR,
    "INTJ": Pos.INTERJECTION,
}
_OPEN: Final = (Pos.NOUN, Pos.VERB, Pos.ADJECTIVE, Pos.ADVERB)
_SMALL: Final = (
    *(Pos.PRONOUN, Pos.DETERMINER, Pos.PREPOSITION),
    *(Pos.SUBORDINATOR, Pos.COORDINATOR, Pos.NUMBER, Pos.ADVERB),
)
#: The tags for which each is mistaken.
_MISTAKEN: Final = {
    "NOUN": ["ADJ", "VERB", "ADV"],
    "ADJ": ["NOUN", "VERB", "ADV"],
    "VERB": ["ADJ", "NOUN"],
    "ADV": ["ADJ", "NOUN"],
}
#: On the Zipf scale. A capitalised word that English uses this often is a name there too.
_KNOWN_NAME: Final = 2.5
_WELL_KNOWN_NAME: Final = 3.3
_SHORTEST_NAME: Final = 3
_LONGEST_POSSESSIVE_ENDING: Final = 5


class TrustedReadings:
    def __init__(self, pack: Path, language: Language, dictionary: Dictionary) -> None:
        self._language: Final = language
        self._dictionary: Final = dictionary
        self._forms: Final = Forms(pack)
        self._lemmas: Final = Table(pack / "omw" / "lemmas.lmdb")
        self._transliterator: Final = Transliterator(pack)

    def read(self, form: str, lower: str, lemma: str, tag: str, morphology: Morphology) -> Word:
        lemma = lemma.lower()
        is_possessor = tag == "ADJ" and "Poss=Yes" in morphology.features and form[0].isupper()
        is_name = tag == "PROPN" or (tag == "X" and not form.islower())
        if is_name or is_possessor or (tag in _MISTAKEN and self._is_english_name(form)):
            return self._name(form, lower, lemma, is_possessor, morphology)
        pos = POS_OF_TAG.get(tag, Pos.NOUN)
        kinds: list[Pos] = [pos] if pos is Pos.ADVERB else [pos, *_SMALL]
        found = self._small_word(lower, lemma, kinds, morphology) if pos in _SMALL else None
        if found is None and tag == "ADJ" and "VerbForm=Part" in morphology.features:
            found = self._listed(lower, lemma, "ADJ", Pos.VERB, morphology)
        found = found or self._listed(lower, lemma, tag, pos, morphology)
        if found is None and form[0].isupper() and pos is not Pos.VERB:
            name = self._name(form, lower, lemma, False, morphology)
            found = name if name.lexeme.senses or self._english_zipf(name.lexeme.lemma) else None
        found = found or self._small_word(lower, lower, list(_SMALL), morphology)
        # The treebank knows its own words' tags better than the dictionary's gaps do.
        is_attested = any(f.tag == tag and f.uses > 1 for f in self._forms.listed(lower))
        if not is_attested or pos is Pos.ADJECTIVE or pos is Pos.ADVERB:
            found = found or self._mistagged(lower, lemma, tag, morphology)
        return found or Word(
            lower, Lexeme(self._likeliest(lower, lemma, tag, morphology)), pos, morphology
        )

    def _small_word(
        self, lower: str, lemma: str, kinds: list[Pos], morphology: Morphology
    ) -> Word | None:
        """A function word is listed by its form, or else by its lemma."""
        keys = [lower, *[form.lemma for form in self._forms.listed(lower)]]
        for wanted in kinds:
            for key in [*keys, lemma] if wanted is kinds[0] else keys:
                lexeme = self._dictionary.lexeme(key)
                if lexeme.has(wanted):
                    word = Word(lower, lexeme, wanted, morphology)
                    clitic = self._language.clitics.get(lower)
                    is_personal = "PronType=Prs" in morphology.features or not morphology.text
                    if clitic is not None and wanted is Pos.PRONOUN and is_personal:
                        return word.as_clitic(clitic)
                    return word
        return None

    def _lemmas_of(self, lower: str, lemma: str, tag: str, morphology: Morphology) -> list[str]:
        listed = [form.lemma for form in self._forms.listed(lower) if form.tag == tag]
        likely = [self._lemmas.get(lower), lemma]
        is_inflected = morphology.number is Number.PLURAL or "Case=" in morphology.text
        likely.insert(2 if is_inflected and "Case=Nom" not in morphology.features else 0, lower)
        if tag == "NOUN" and morphology.number is Number.PLURAL:
            likely.sort(key=lambda guess: guess == lower)
        guessed = [form.lemma for form in self._forms.guessed(lower) if form.tag == tag]
        bare = unaccented(lower)
        others = [bare, self._lemmas.get(bare)] if bare != lower else []
        return [guess for guess in listed + likely + guessed + others if guess]

    def _listed(
        self, lower: str, lemma: str, tag: str, pos: Pos, morphology: Morphology
    ) -> Word | None:
        for guess in self._lemmas_of(lower, lemma, tag, morphology):
            if self._has(guess, pos):
                return Word(lower, self._dictionary.lexeme(guess), pos, morphology)
        return None

    def _has(self, lemma: str, pos: Pos) -> bool:
        return self._dictionary.lexeme(lemma).has(pos) or self._dictionary.in_omw(lemma, pos)

    def _mistagged(self, lower: str, lemma: str, tag: str, morphology: Morphology) -> Word | None:
        """The word under another tag, with the features that its spelling has there."""
        forms = self._forms.listed(lower) + self._forms.guessed(lower)
        for other in _MISTAKEN.get(tag, ["ADJ", "ADV", "NOUN"]):
            pos = POS_OF_TAG[other]
            plain = [] if pos is Pos.VERB else [lower, self._lemmas.get(lower), lemma]
            for form in forms + [Form(guess, other, morphology.text, 0) for guess in plain]:
                if form.tag == other and len(form.lemma) > 2 and self._has(form.lemma, pos):
                    lexeme = self._dictionary.lexeme(form.lemma)
                    if tag == "ADV" and pos is Pos.ADJECTIVE:
                        return Word(lower, lexeme, Pos.ADVERB, morphology)
                    return Word(lower, lexeme, pos, read_features(form.features))
        return None

    def _likeliest(self, lower: str, lemma: str, tag: str, morphology: Morphology) -> str:
        """Where the lemmatiser has changed nothing, a pattern with the same features may."""
        forms = [form for form in self._forms.listed(lower) if form.tag == tag]
        if not forms and lemma == lower and tag != "PROPN" and not self._lemmas.get(lower):
            guessed = self._forms.guessed(lower)
            forms = [f for f in guessed if f.tag == tag and f.features == morphology.text != ""]
        return forms[0].lemma if forms else self._lemmas.get(lower) or lemma

    def _name(
        self, form: str, lower: str, lemma: str, is_possessor: bool, morphology: Morphology
    ) -> Word:
        """A listed name, a common word with a capital, or a name without its ending of case."""
        lexeme = self._dictionary.lexeme
        lemmas = [lower, *self._lemmas_of(lower, lemma, "PROPN", morphology)]
        if is_possessor:
            shortest = max(_SHORTEST_NAME, len(lower) - _LONGEST_POSSESSIVE_ENDING)
            lemmas = [lower[:end] for end in range(len(lower) - 1, shortest - 1, -1)]
            morphology = read_features("Case=Gen|Poss=Yes")
        names = [_cased_like(form, guess) for guess in lemmas] or [form]
        for name in names:
            if lexeme(name).has(Pos.NAME):
                return Word(lower, lexeme(name), Pos.NAME, morphology)
        is_inflected = "Case=" in morphology.text and "Case=Nom" not in morphology.features
        if "Case=" in morphology.text:
            # The form itself is likelier, unless English knows a shorter one far better.
            names = [name for name in names if name[:_SHORTEST_NAME] == form[:_SHORTEST_NAME]]
            known = [self._english_zipf(name) - (name != form) for name in names]
            if known and max(known) > 0:
                name = names[known.index(max(known))]
                return Word(lower, Lexeme(name), Pos.NAME, morphology)
        if self._english_zipf(form) < _KNOWN_NAME and form.istitle() and len(form) > _SHORTEST_NAME:
            for tag in ("NOUN", "ADJ"):
                common = self._listed(lower, lemma, tag, POS_OF_TAG[tag], morphology)
                if common is not None:
                    return common
        name = (
            _cased_like(form, self._likeliest(lower, lemma, "PROPN", morphology))
            if is_inflected
            else form
        )
        return Word(lower, Lexeme(name), Pos.NAME, morphology)

    def _english_zipf(self, name: str) -> float:
        known = self._transliterator.known(self._transliterator.romanised(name))
        return 0.0 if known is None else known.zipf

    def _is_english_name(self, form: str) -> bool:
        """Whether English knows it well as a name, and the treebank as nothing else: *Nevada*."""
        known = self._transliterator.known(form) if form.istitle() else None
        if known is None or known.text != form or known.zipf < _WELL_KNOWN_NAME:
            return False
        return all(listed.tag == "PROPN" for listed in self._forms.listed(form.lower()))


def _cased_like(form: str, lemma: str) -> str:
    shared = 0
    while shared < min(len(form), len(lemma)) and form[shared].lower() == lemma[shared].lower():
        shared += 1
    return form[:shared] + lemma[shared:] if shared else lemma.capitalize()
