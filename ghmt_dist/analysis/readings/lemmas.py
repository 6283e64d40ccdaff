"""The search for a word's lemma and part of speech, in our lists and then in the wordnet."""

from pathlib import Path
from typing import Final

from ghmt_dist.analysis.readings.declension import Declension
from ghmt_dist.analysis.readings.form_tables import open_form_tables, open_lemma_table
from ghmt_dist.analysis.readings.verb_forms import VerbForms
from ghmt_dist.analysis.readings.words import Morphology, Word, read_features, singulars
from ghmt_dist.glossing.dictionary import Dictionary, Lexeme
from ghmt_dist.glossing.language import Language
from ghmt_dist.glossing.stems import stems
from ghmt_dist.text.characters import lowered, unaccented
from ghmt_dist.tree import Number, Pos, Tense

_N, _V, _AJ, _AV = Pos.NOUN, Pos.VERB, Pos.ADJECTIVE, Pos.ADVERB
_D, _PRO, _NUM, _I = Pos.DETERMINER, Pos.PRONOUN, Pos.NUMBER, Pos.INTERJECTION
_P, _C, _CC = Pos.PREPOSITION, Pos.SUBORDINATOR, Pos.COORDINATOR
#: For each tag, the parts of speech that it may well mean, and those that it is mistaken for.
_MEANINGS: Final[dict[str, tuple[list[Pos], list[Pos]]]] = {
    "NOUN": ([_N, _NUM, _AJ], [_PRO, _AV, _I, _V, _D, _P]),
    "PROPN": ([_N, _AJ], [_NUM, _AV, _I, _V, _PRO, _D, _P, _C, _CC]),
    "ADJ": ([_AJ, _D], [_V, _N, _AV, _NUM, _PRO, _P, _I]),
    "VERB": ([_V], [_AJ, _N, _AV, _I, _PRO, _D, _P, _C]),
    "AUX": ([_V], [_AJ, _N, _AV, _I, _PRO, _D, _P, _C]),
    "ADV": ([_AV], [_D, _PRO, _C, _P, _CC, _I, _AJ, _N, _V]),
    "DET": ([_D], [_PRO, _NUM, _AJ, _AV, _N, _V]),
    "PRON": ([_PRO], [_AV, _D, _NUM, _C, _AJ, _N, _V]),
    "NUM": ([_NUM], [_D, _N, _AJ, _PRO, _V]),
    "ADP": ([_P], [_C, _AV, _CC, _AJ, _N, _V]),
    "SCONJ": ([_C], [_P, _AV, _CC, _PRO, _V]),
    "CCONJ": ([_CC], [_C, _AV, _P, _V]),
    "INTJ": ([_I], [_AV, _V, _AJ, _N]),
}
_ANY: Final = ([_N], [_AV, _I, _AJ, _V, _PRO, _D, _P, _C, _CC, _NUM])
_CLOSED: Final = (_D, _PRO, _NUM)
_FUNCTION_TAGS: Final = frozenset(["ADP", "DET", "PRON", "SCONJ", "CCONJ"])


def has_tag(word: Word, tag: str) -> bool:
    """Whether the word's part of speech is one that the tag may well mean."""
    return word.pos in _MEANINGS.get(tag, _ANY)[0]


class Lemmas:
    def __init__(self, pack: Path, language: Language, dictionary: Dictionary) -> None:
        self._language: Final = language
        self._dictionary: Final = dictionary
        forms, accented = open_form_tables(pack, dictionary.additions)
        self._accented: Final = accented
        self._lemmas: Final = open_lemma_table(pack, language, dictionary.additions)
        self._declension: Final = Declension(language, dictionary, self._lemmas)
        self.verbs: Final = VerbForms(language, dictionary, forms, accented)

    def find(self, form: str, lower: str, lemma: str, tag: str, morphology: Morphology) -> Word:
        """The likeliest listed reading, or else a name or an unlisted word."""
        language = self._language
        lemma = lowered(lemma.partition(" ")[0] if " " in lemma else lemma) or lower
        likely, possible = _MEANINGS.get(tag, _ANY)
        declined = self._declined(form, lower, lemma, tag, morphology)
        if declined is not None:
            return declined
        found = self._listed(lower, lemma, tag, likely, possible, morphology)
        for spelling in self._spellings(lower) if found is None else []:
            found = found or self._listed(spelling, lemma, tag, likely, possible, morphology)
        if found is not None:
            return found
        for name in (form, form.title(), form.upper()):
            if self._dictionary.lexeme(name).has(Pos.NAME):
                return Word(lower, self._dictionary.lexeme(name), Pos.NAME, morphology)
        if likely[0] is _N and not form.islower() and not language.capitalised_nouns:
            return Word(lower, Lexeme(form), Pos.NAME, morphology)
        lemma = self._lemmas.get(lower) or (lemma if lemma[:3] == lower[:3] else lower)
        return Word(lower, Lexeme(lemma), likely[0], morphology)

    def _declined(
        self, form: str, lower: str, lemma: str, tag: str, morphology: Morphology
    ) -> Word | None:
        """What capitals, endings and features settle in the languages that have them."""
        language, lexeme = self._language, self._dictionary.lexeme
        feature, homograph = language.homographs.get(lower, ["", ""])
        if homograph and feature in morphology.features and (tag == "PRON" or tag == "DET"):
            return Word(lower, lexeme(homograph), _PRO if tag == "PRON" else _D, morphology)
        if language.capitalised_nouns and (tag == "NOUN" or form[-1] == "-") and form[0].isupper():
            plural = morphology.number is Number.PLURAL
            lemma, pos = self._declension.noun(lower.rstrip("-"), lemma, plural)
            if "-" in lemma and not lexeme(lemma).senses:
                lemma = form.rstrip("-")  # its parts may be names
            return Word(lower, lexeme(lemma), pos, morphology)
        adverb = tag == "ADV" and language.adjectives_are_adverbs
        if adverb or (tag == "ADJ" and language.adjective_endings):
            return self._adjective(lower, lemma, adverb, morphology)
        return None

    def _adjective(
        self, lower: str, lemma: str, adverb: bool, morphology: Morphology
    ) -> Word | None:
        """A declined adjective or participle, or one that serves as an adverb."""
        language, lexeme = self._language, self._dictionary.lexeme
        if lexeme(lower).has(_AV if adverb else _D):
            return None
        adjective = self._declension.adjective(lower, lemma)
        if adjective:
            return Word(lower, lexeme(adjective), _AV if adverb else _AJ, morphology)
        for stem in stems(lower, language.adjective_endings):
            if self._dictionary.in_omw(stem, _AJ):
                return Word(lower, lexeme(stem), _AV if adverb else _AJ, morphology)
            verb = self.verbs.read(stem, "", "VERB", read_features("VerbForm=Part"))
            if verb is not None and "VerbForm=Part" in verb.morphology.features:
                return Word(lower, verb.lexeme, _V, verb.morphology)
        return None

    def _spellings(self, lower: str) -> list[str]:
        """The word as it would be without a stray accent or with a missing one."""
        bare = unaccented(lower)
        others = [bare, self._accented.get(bare)]
        return [other for other in others if other and other != lower]

    def _listed(
        self,
        lower: str,
        lemma: str,
        tag: str,
        likely: list[Pos],
        possible: list[Pos],
        morphology: Morphology,
    ) -> Word | None:
        if likely[0] in _CLOSED:
            # A closed class lists each form, and the parser's lemma may be another word's.
            found = self._ours(lower, [lower], "", likely + possible, morphology)
            if found is not None:
                return found
        lemmas = [lower, *singulars(lower, self._language)[:1], lemma]
        found = self._ours(lower, lemmas, tag, likely, morphology)
        if found is not None:
            return found
        # The parser's lemma has failed, which is rare enough to afford more guesses.
        lemmas = list(dict.fromkeys([*lemmas[:-1], *self._guessed_lemmas(lower, lemma)]))
        # A function word is not the wordnet's noun of the same spelling: *nada* is not *love*.
        is_function_word = tag in _FUNCTION_TAGS or self._dictionary.lexeme(lower).has(Pos.PRONOUN)
        in_omw = [] if is_function_word else lemmas
        return (
            self._ours(lower, lemmas, "", likely, morphology)
            or self._adjective_form(lower, tag, morphology)
            or self._from_omw(lower, in_omw, likely, morphology)
            or self._ours(
                lower,
                self._plain_forms(lower),
                "",
                likely[:1] if likely[0] is _N else [],
                morphology,
            )
            or self._ours(lower, lemmas, tag, possible, morphology)
            or self._from_omw(lower, in_omw, possible[:2], morphology)
        )

    def _adjective_form(self, lower: str, tag: str, morphology: Morphology) -> Word | None:
        """A form of our own adjective or verb, which beats the wordnet's word and a noun.

        The parser's lemma for *políticas* 'political' is often the noun *política* 'policy'.
        """
        if tag != "ADJ":
            return None
        adjective = self._ours(lower, self._plain_forms(lower), "", [_AJ], morphology)
        verb = self.verbs.read(lower, "", "VERB", morphology) if adjective is None else None
        if verb is not None and verb.morphology.tense is Tense.PARTICIPLE and verb.lexeme.has(_V):
            return verb
        return adjective

    def _plain_forms(self, lower: str) -> list[str]:
        """What a word that no list has may be an inflection of: *enviada* of *enviado*."""
        endings = self._language.new_word_inflections
        return [lower.removesuffix(end) + plain for end, plain in endings if lower.endswith(end)]

    def _guessed_lemmas(self, lower: str, lemma: str) -> list[str]:
        lemmas = [lemma, self._lemmas.get(lower) or lemma, *singulars(lower, self._language)]
        for ending, plain in self._language.inflections:
            if lower.endswith(ending) and len(lower) > len(ending) + 2:
                lemmas.append(lower.removesuffix(ending) + plain)
        return lemmas

    def _ours(
        self, lower: str, lemmas: list[str], tag: str, wanted: list[Pos], morphology: Morphology
    ) -> Word | None:
        """The first reading that our own lists have. Verbs are tried only if a tag is given."""
        for pos in wanted:
            if pos is _V and tag:
                verb = self.verbs.read(lower, lemmas[-1], tag, morphology)
                if verb is not None:
                    return verb
            # Without the conjugation table, only the tagger can vouch for a verb's features.
            for lemma in lemmas if pos is not _V or wanted[0] is _V else []:
                lexeme = self._dictionary.lexeme(lemma)
                if lexeme.has(pos):
                    return Word(lower, lexeme, pos, morphology)
        return None

    def _from_omw(
        self, lower: str, lemmas: list[str], wanted: list[Pos], morphology: Morphology
    ) -> Word | None:
        for pos in wanted:
            if pos is _N or pos is _AJ or pos is _AV or (pos is _V and len(wanted) == 1):
                for lemma in lemmas:
                    if len(lemma) > 2 and self._dictionary.in_omw(lemma, pos):
                        return Word(lower, self._dictionary.lexeme(lemma), pos, morphology)
        return None
