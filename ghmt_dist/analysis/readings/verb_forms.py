"""Verbs as the conjugation table reads them, with any clitics that are written onto them."""

import re
from typing import Final

from ghmt_dist.analysis.readings.words import Morphology, Word, read_features
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.tables import Table
from ghmt_dist.text.characters import unaccented
from ghmt_dist.tree import Pos, Tense

_MOST_ENCLITICS: Final = 3
#: A lemma, and the features of one of its forms.
_Cell = tuple[str, Morphology]


class FusedVerb(Word):
    """*Dámelo*: one token that holds a verb and its clitics."""

    def __init__(self, lower: str, host: Word, enclitics: list[str]) -> None:
        super().__init__(lower, host.lexeme, Pos.VERB, host.morphology)
        self.host: Final = host
        self.enclitics: Final = enclitics


class VerbForms:
    def __init__(
        self, language: Language, dictionary: Dictionary, forms: Table, accented: Table
    ) -> None:
        self._language: Final = language
        self._dictionary: Final = dictionary
        self._forms: Final = forms
        self._accented: Final = accented
        self._enclitics: Final = sorted(language.enclitics, key=lambda word: (-len(word), word))

    def readings(self, lower: str) -> list[Word]:
        """A word for each cell of each paradigm that has this form."""
        cells = self._cells(lower)
        return [self._word(lower, cell, cells) for cell in cells]

    def read(self, lower: str, lemma: str, tag: str, morphology: Morphology) -> Word | None:
        """The conjugation table's reading that is closest to the parser's."""
        best: Word | None = None
        cells = self._cells(lower)
        if cells:
            fits = [self._fit(cell, lemma, tag, morphology) for cell in cells] if cells[1:] else [0]
            best = self._word(lower, cells[fits.index(max(fits))], cells)
        if best is None:
            return self._with_enclitics(lower, [])
        # *Verse* is a form of one verb, and the infinitive of another with a clitic.
        if morphology.tense is Tense.INFINITIVE and best.morphology.tense is not Tense.INFINITIVE:
            fused = self._with_enclitics(lower, [])
            return fused if fused is not None and not fused.finite else best
        return best

    def read_hyphenated(self, lower: str, morphology: Morphology) -> Word | None:
        """*Disse-lhe*, *vê-lo*, *dir-se-ia*."""
        for pattern, words in self._language.hyphenated_clitics:
            found = re.fullmatch(pattern, lower)
            parts = found.expand(words).split(" ") if found is not None else []
            if parts and all(part in self._language.clitics for part in parts[1:]):
                is_infinitive = self._dictionary.lexeme(parts[0]).has(Pos.VERB)
                wanted = read_features("VerbForm=Inf") if is_infinitive else morphology
                verb = self.read(parts[0], "", "VERB", wanted)
                if verb is not None:
                    return FusedVerb(lower, verb, parts[1:])
        return None

    def _cells(self, lower: str) -> list[_Cell]:
        record = self._forms.get(lower)
        cells: list[_Cell] = []
        for cell in record.split("\t") if record else []:
            lemma, _, features = cell.partition(" ")
            cells.append((lemma, read_features(features)))
        return cells

    def _fit(self, cell: _Cell, lemma: str, tag: str, morphology: Morphology) -> int:
        verb, own = cell
        fit = len(own.features & morphology.features) + (verb == lemma)
        # Where a copula shares forms with another verb, the tag tells them apart.
        fit += 2 * ((verb in self._language.copulas) == (tag == "AUX"))
        return fit + 3 * self._dictionary.lexeme(verb).has(Pos.VERB)

    def _word(self, lower: str, cell: _Cell, cells: list[_Cell]) -> Word:
        word = Word(lower, self._dictionary.lexeme(cell[0]), Pos.VERB, cell[1])
        word.cells = [features for verb, features in cells if verb == cell[0]]
        if len(word.cells) < len(cells):
            word.shares_form = any(verb in self._language.copulas for verb, _ in cells)
        return word

    def _with_enclitics(self, lower: str, following: list[str]) -> Word | None:
        if len(following) == _MOST_ENCLITICS:
            return None
        found: Word | None = None
        for clitic in self._enclitics:
            if lower.endswith(clitic) and len(lower) > len(clitic) + 1:
                stem, clitics = lower[: -len(clitic)], [clitic, *following]
                word = self._host(stem, clitics) or self._with_enclitics(stem, clitics)
                # *Explícaselo* is an order with two clitics, and not *explicase* with one.
                if word is not None and (
                    not word.finite or word.morphology.tense is Tense.IMPERATIVE
                ):
                    return word
                deeper = None if word is None else self._with_enclitics(stem, clitics)
                found = found or deeper or word
        return found

    def _host(self, stem: str, clitics: list[str]) -> Word | None:
        # Clitics move the written accent, and some take the verb's last letter with them.
        bare = unaccented(stem)
        lost = self._language.lost_before_enclitic.get(clitics[0], "")
        order = read_features("Mood=Imp|VerbForm=Fin")
        for form in (stem, bare, self._accented.get(bare), bare + lost):
            verb = self.read(form, "", "VERB", order) if self._forms.get(form) else None
            # Among the wordnet's rarest verbs, one short stem or another fits any name.
            if verb is not None and (verb.lexeme.senses or len(stem) > 5):
                return FusedVerb(stem + "".join(clitics), verb, clitics)
        return None
