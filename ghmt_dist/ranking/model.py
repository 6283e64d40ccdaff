"""The log-linear model: KenLM's score and the other named features, under their weights."""

from pathlib import Path
from typing import Any, Final

import kenlm

from ghmt_dist.ranking.affinity import AffinityWeights, affinity_features
from ghmt_dist.ranking.forest import SENTENCE_BREAK, Leaf, Words
from ghmt_dist.ranking.tokens import lm_tokens
from ghmt_dist.settings import read_toml
from ghmt_dist.tables import open_kenlm

END: Final = "</s>"


class LanguageModel:
    """A mapped KenLM binary, and the way in which it wants its text."""

    def __init__(self, folder: Path) -> None:
        self.kenlm: Any = open_kenlm(folder / "model.bin")
        self.order: int = self.kenlm.order
        facts = read_toml(folder / "model.toml")
        self._cased: bool = facts["cased"]
        self._normalised: bool = facts["normalised"]
        self.new_state: Any = kenlm.State
        #: step(state, token, next_state) writes the next state and returns a log10 probability.
        self.step: Any = self.kenlm.BaseScore
        self.start: Any = kenlm.State()
        self.kenlm.BeginSentenceWrite(self.start)
        self.no_context: Any = kenlm.State()
        self.kenlm.NullContextWrite(self.no_context)

    def tokens(self, text: str) -> list[str]:
        if text == SENTENCE_BREAK:
            return [END]
        return lm_tokens(text, self._cased, self._normalised)

    def score(self, tokens: list[str]) -> float:
        """The log10 probability of one or more whole sentences."""
        total = 0.0
        state = self.start
        for token in [*tokens, END]:
            following = self.new_state()
            total += self.step(state, token, following)
            state = self.start if token is END else following
        return total


class Model:
    def __init__(self, lm: LanguageModel, weights: dict[str, float]) -> None:
        self.lm: Final = lm
        self.weights: Final = weights
        self.lm_weight: Final = weights["lm"]
        self.affinity_weights: Final = AffinityWeights(weights)
        self._scratch: Any = lm.new_state()

    def prepare(self, words: Words) -> None:
        """Work out, once, the part of the words' score that does not depend on their context."""
        words.tokens = tuple(self.lm.tokens(words.text))
        # An n-gram model prefers common words whether or not they are right. The dictionary
        # knows that better, so `unigram` lets the weights take the preference out again.
        words.unigram = 0.0
        words.length = 0 if words.text == SENTENCE_BREAK else len(words.tokens)
        step = self.lm.step
        for index in range(words.length):
            probability: float = step(self.lm.no_context, words.tokens[index], self._scratch)
            words.unigram += probability
        weights = self.weights
        words.score = weights["unigram"] * words.unigram + weights["words"] * words.length
        for name, value in words.features:
            words.score += weights[name] * value
        words.model = self

    def local_score(self, leaf: Leaf) -> float:
        """All of a leaf's score but the n-grams'."""
        if leaf.words.model is not self:
            self.prepare(leaf.words)
        return leaf.words.score + self.affinity_weights.score(leaf.affinity)

    def features(self, path: list[Leaf]) -> dict[str, float]:
        """The features of a path that a search has found. Those that are zero are left out."""
        totals: dict[str, float] = {}
        tokens: list[str] = []
        unigram = length = 0.0
        for leaf in path:
            words = leaf.words
            tokens.extend(words.tokens)
            unigram += words.unigram
            length += words.length
            for name, value in words.features + affinity_features(leaf.affinity):
                totals[name] = totals.get(name, 0.0) + value
        totals.update(lm=self.lm.score(tokens), unigram=unigram, words=length)
        return {name: value for name, value in totals.items() if value}
