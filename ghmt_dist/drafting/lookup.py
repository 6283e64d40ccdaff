"""The treebank's words as the translator will find them, in a pack of the folder so far."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from ghmt_dist.analysis.readings.vocabulary import Vocabulary
from ghmt_dist.drafting.em import normalised
from ghmt_dist.drafting.treebank import Word
from ghmt_dist.features import feature_weights
from ghmt_dist.generation.english import English, Form
from ghmt_dist.generation.structural import Bigrams
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.glossing.spelling import Guesser
from ghmt_dist.settings import Settings
from ghmt_dist.tree import Gloss, Pos

OPEN_CLASSES = (Pos.NOUN, Pos.VERB, Pos.ADJECTIVE, Pos.ADVERB)
#: A headword and its part of speech.
Key = tuple[str, Pos]

_MOST_GLOSSES = 8
#: So many of a word's glosses serve as its neighbours' context.
_CONTEXT_GLOSSES = 2


class Lookup:
    def __init__(self, pack: Path) -> None:
        language = Language(pack / "lexicon")
        self.dictionary = Dictionary(pack, Settings(max_glosses=_MOST_GLOSSES))
        self.english = English(pack)
        self.guesser = Guesser(pack, language, self.dictionary)
        self.weights = feature_weights({})
        self._bigrams = Bigrams(pack / "structural", self.weights)
        self._word = cache(lambda text, pos: self._bigrams.word(Gloss(text, pos)))
        self._vocabulary = Vocabulary(pack, language, self.dictionary, {})
        #: The glosses that EM has estimated, in place of the dictionary's.
        self.estimated: Mapping[Key, Mapping[str, float]] = {}
        self.listed = cache(self._listed)
        self.gain = cache(self._gain)
        self.inflected = cache(self._inflected)

    def key(self, word: Word) -> Key:
        found = self._vocabulary.word(word.form, word.lemma, word.tag, word.feature_text)
        return found.lexeme.lemma, found.pos

    def _listed(self, key: Key) -> dict[str, float]:
        """A word's glosses, with the probabilities that the ranker's weights give them."""
        glosses = self.dictionary.glosses(*key)
        if not glosses and key[1] in OPEN_CLASSES:
            glosses = self.guesser.guess(*key)
        return normalised({gloss.text: 10 ** gloss.prior(self.weights) for gloss in glosses})

    def glosses(self, key: Key) -> Mapping[str, float]:
        return self.estimated.get(key) or self.listed(key)

    def _gain(self, english: Key, neighbour: Key, relation: int, is_head: bool) -> float:
        """How much likelier a source word's glosses make an English word, as its head or not."""
        gain = 0.0
        for text, probability in self.glosses(neighbour).items():
            pair = self._word(text, neighbour[1]), self._word(*english)
            head, dependent = pair if is_head else pair[::-1]
            state = self._bigrams.state(head, relation)
            gain += probability * 10 ** self._bigrams.gain(state, dependent)
        return gain or 1.0

    def of_any_class(self, *spellings: str) -> list[str]:
        """The glosses of a function word, which a wordnet may have as an adverb or adjective."""
        lists = [self.dictionary.glosses(w, pos) for w in spellings for pos in Pos]
        ranked = [(rank, gloss.text) for glosses in lists for rank, gloss in enumerate(glosses)]
        return [text.replace(" ", "_") for _, text in sorted(ranked, key=lambda pair: pair[0])]

    def texts(self, word: Word, *forms: Form) -> dict[str, float]:
        """The likeliest English for a word, in each of the forms. Empty if it has none."""
        lemma, pos = key = self.key(word)
        if word.form[0].isdigit():
            return {word.form.rstrip("."): 1.0}
        glosses = sorted(self.glosses(key).items(), key=lambda item: -item[1])[:_CONTEXT_GLOSSES]
        if not glosses and pos is Pos.NAME:
            return {self.inflected(lemma, pos, Form.BASE): 1.0}
        if not forms:
            forms = (Form.PLURAL if pos is Pos.NOUN and word.has("Number", "Plur") else Form.BASE,)
        return normalised(
            {
                "|".join(self.inflected(text, pos, f) for f in forms): p
                for text, p in glosses
                if text
            }
        )

    def _inflected(self, text: str, pos: Pos, form: Form) -> str:
        if pos is Pos.NAME:
            return self.guesser.lookalikes.name(text)
        return self.english.inflect(Gloss(text, pos), form).text
