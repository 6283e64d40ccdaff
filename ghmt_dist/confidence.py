"""How far a row's translation is to be trusted: a logistic model of its chrF over cheap figures.

lm/confidence.toml holds a coefficient for each figure, and `ghmt tune` fits them.
"""

from collections.abc import Mapping
from math import log, tanh
from typing import Final

from ghmt_dist.parsing.parse import RUNNER_UP_CODES, Parse
from ghmt_dist.ranking.forest import Leaf
from ghmt_dist.ranking.model import Model
from ghmt_dist.results import Stats
from ghmt_dist.settings import read_toml, unknown_name
from ghmt_dist.shipped import LM

SHIPPED: Final = LM / "confidence.toml"
#: In the order of `Evidence.figures`. A share is of the English tokens, or of the source's.
FIGURES: Final = {
    "bias": "1",
    "shortness": "1 over the number of English tokens",
    "log_length": "The natural log of that number, up to that of 60",
    "lm": "The log10 probability of an English token, on average",
    "unigram": "The same out of context",
    "gloss_cost": "What the ranker's other features cost, for each English token",
    "choices": "The log10 number of ways to say the row, for each source token",
    "unknown": "The share of source tokens that could not be glossed",
    "wordnet": "The share that the wordnet glossed",
    "copied": "The share that were copied as names, numbers or codes",
    "cognates": "The share of the English's characters in words that begin as a source word does",
    "structural": "The gain of head-dependent bigrams, for each English token",
    "quoted": "1 if the source has a quotation mark",
    "pronoun_guesses": "Pronouns other than the likeliest, for each source token",
    "tagger_doubt": "The share of source tokens for which the tagger has a runner-up",
    "tagger_guess": "The share for which it has several",
    "passes": "Analysis passes that changed something, for each source token",
    "word_length": "The source's characters for each token",
    "length_ratio": "The English's characters against the source's, up to 2",
    "numbers": "The share of source tokens that are tagged as numbers",
    "names": "As names",
    "nouns": "As common nouns",
    "verbs": "As verbs",
    "pronouns": "As pronouns",
    "adverbs": "As adverbs",
    "adjectives": "As adjectives",
    "prepositions": "As prepositions",
    "punctuation": "As punctuation",
    "determiners": "As determiners",
    "auxiliaries": "As auxiliaries",
    "coordinators": "As coordinating conjunctions",
    "subordinators": "As subordinating conjunctions",
    "neural_model": "1 if a neural model took part",
    "neural": "Its log10 probability, for each English token",
}
_TAGS: Final = (
    "NUM",
    "PROPN",
    "NOUN",
    "VERB",
    "PRON",
    "ADV",
    "ADJ",
    "ADP",
    "PUNCT",
    "DET",
    "AUX",
    "CCONJ",
    "SCONJ",
)
_TAG_COLUMNS: Final = {tag: column for column, tag in enumerate(_TAGS)}
_GUESSES: Final = frozenset(
    ["unlikely_pronoun", "guessed_pronoun", "inner_pronoun", "state_pronoun", "unlikely_possessive"]
)
_QUOTES: Final = frozenset(['"', "«", "“"])
_STEM: Final = 4
#: Beyond a long sentence, more text says nothing of its quality.
_LONGEST: Final = 60
#: A row that fell back was glossed word by word, or copied.
_FALLBACK_SHARE: Final = 0.25


def confidence_coefficients(changes: Mapping[str, float]) -> dict[str, float]:
    """The fitted coefficients in the order of the figures, with some changed."""
    for name in changes:
        if name not in FIGURES:
            raise unknown_name("figure of confidence", name, FIGURES)
    fitted = read_toml(SHIPPED)["settings"]["confidence"]
    return {name: float(changes.get(name, fitted[name])) for name in FIGURES}


class Evidence:
    """Totals over the pieces of one row."""

    def __init__(self) -> None:
        #: English tokens. With none, the row had nothing to translate.
        self.length = 0
        self._tokens = self._characters = self._english_characters = 0
        self._wordnet = self._copied = self._guesses = self._doubted = self._guessed = 0
        self._cognates = 0
        self._quoted = False
        self._lm = self._unigram = self._gloss_cost = self._structural = 0.0
        self._has_neural = False
        self._neural = 0.0
        self._tags: Final = [0] * len(_TAGS)

    def add(self, parse: Parse, path: list[Leaf], score: float, model: Model) -> None:
        """Count a piece, given its best path and that path's score."""
        self._tokens += len(parse.forms)
        self._characters += len(parse.text)
        for tag in parse.tags:
            column = _TAG_COLUMNS.get(tag, -1)
            if column >= 0:
                self._tags[column] += 1
        for packed in parse.runners_up:
            if packed:
                self._doubted += 1
                self._guessed += int(packed >= RUNNER_UP_CODES)
        self._quoted = self._quoted or not _QUOTES.isdisjoint(parse.forms)
        stems = {form[:_STEM] for form in parse.forms if len(form) >= _STEM}
        length, unigram, local, affinity = 0, 0.0, 0.0, 0.0
        for leaf in path:
            words = leaf.words
            length += words.length
            unigram += words.unigram
            local += words.score
            affinity += model.affinity_weights.score(leaf.affinity)
            self._structural += leaf.affinity.structural
            self._english_characters += len(words.text) + 1 if words.text else 0
            self._copied += int(words.verbatim and len(words.text) > 1)
            if len(words.text) >= _STEM and words.text[:_STEM] in stems:
                self._cognates += len(words.text)
            for name, _ in words.features:
                self._wordnet += int(name == "omw_agreement")
                self._guesses += int(name in _GUESSES)
        self.length += length
        self._unigram += unigram
        weights = model.weights
        self._gloss_cost += weights["unigram"] * unigram + weights["words"] * length - local
        # What is left of the score is the language model's, which so need not be asked again.
        if model.lm_weight:
            self._lm += (score - local - affinity) / model.lm_weight

    def add_neural(self, log10: float) -> None:
        self._has_neural = True
        self._neural += log10

    def figures(self, stats: Stats) -> list[float]:
        length, tokens = max(self.length, 1), max(self._tokens, 1)
        return [
            1.0,
            1 / length,
            log(min(length, _LONGEST)),
            self._lm / length,
            self._unigram / length,
            self._gloss_cost / length,
            stats.log10_paths / tokens,
            len(stats.unknown_words) / tokens,
            self._wordnet / tokens,
            self._copied / tokens,
            self._cognates / max(self._english_characters, 1),
            self._structural / length,
            float(self._quoted),
            self._guesses / tokens,
            self._doubted / tokens,
            self._guessed / tokens,
            sum(stats.passes.values()) / tokens,
            min(self._characters / tokens, 10.0),
            min(self._english_characters / max(self._characters, 1), 2.0),
            *[count / tokens for count in self._tags],
            float(self._has_neural),
            self._neural / length,
        ]


class Confidence:
    def __init__(self, changes: Mapping[str, float]) -> None:
        self._coefficients: Final = list(confidence_coefficients(changes).values())

    def of(self, evidence: Evidence, stats: Stats, fell_back: bool) -> float:
        if not evidence.length:
            return 0.0 if fell_back else 1.0
        total = 0.0
        for index, figure in enumerate(evidence.figures(stats)):
            total += self._coefficients[index] * figure
        logistic = (1 + tanh(total / 2)) / 2
        share = logistic * _FALLBACK_SHARE if fell_back else logistic
        return int(1000 * share + 0.5) / 1000
