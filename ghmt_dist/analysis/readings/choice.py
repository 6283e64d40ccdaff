"""Choose each token's reading."""

from typing import Final

from ghmt_dist.analysis.readings.vocabulary import Vocabulary
from ghmt_dist.analysis.readings.words import Word
from ghmt_dist.glossing.language import Language
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.tree import Pos


class Readings:
    def __init__(self, language: Language, vocabulary: Vocabulary) -> None:
        self._language: Final = language
        self._vocabulary: Final = vocabulary

    def choose(self, parse: Parse) -> list[Word]:
        words: list[Word] = []
        for row in range(len(parse.forms)):
            form, tag = parse.forms[row], parse.tags[row]
            determines = tag == "PRON" and parse.relations[row] == "det"
            if determines and form.lower() in self._language.definite_articles:
                tag = "DET"
            word = self._vocabulary.word(form, parse.lemmas[row], tag, parse.features[row])
            if word.pos is Pos.NAME and (not words or words[-1].pos is Pos.PUNCTUATION):
                word = self._order_or_name(word, parse)
            words.append(word)
        return words

    def _order_or_name(self, name: Word, parse: Parse) -> Word:
        """*Cómpralo* is an order, though a tagger takes it for a name such as *Mandela*."""
        if name.lexeme.senses:
            return name
        verb = self._vocabulary.retagged(name, "VERB")
        verbless = not any(["VerbForm=Fin" in features for features in parse.features])
        shows_stress = not name.lower.isascii()
        return verb if verb.parts and verb.lexeme.senses and (verbless or shows_stress) else name
