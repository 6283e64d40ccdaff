"""Order the senses of the treebank's nouns, verbs, adjectives and adverbs by EM.

A gloss is likely where English often uses it with the glosses of the word's head and dependents.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from wordfreq import word_frequency

from ghmt_dist.drafting.em import Use, estimate, normalised, summed
from ghmt_dist.drafting.lookup import OPEN_CLASSES, Key, Lookup
from ghmt_dist.drafting.treebank import OPEN_TAGS, Tree, Word, words_of
from ghmt_dist.generation import structural
from ghmt_dist.tree import Pos

_FEWEST_USES = 2
_ROUNDS = 3
#: The powers to which English frequency with the channel, and the dictionary's own order, count.
_COMPETITION, _PRIOR = 0.5, 0.7
#: A word that is commoner than this owes it to uses as a function word.
_COMMONEST = 3e-4
#: The uses of a word that are looked at. They stand for all.
_MOST_USES = 200
_RELATIONS = {
    "nsubj": structural.SUBJECT,
    "obj": structural.OBJECT,
    "amod": structural.MODIFIER,
    "advmod": structural.MODIFIER,
    "nmod": structural.NOUN,
    "compound": structural.NOUN,
    "xcomp": structural.VERB,
}


class Senses:
    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup

    def estimate(self, trees: Sequence[Tree]) -> dict[Key, dict[str, float]]:
        """The probability of each gloss of each word that is used often enough."""
        places: dict[Key, list[Word]] = defaultdict(list)
        for word in words_of(trees):
            key = self._lookup.key(word)
            if word.tag in (*OPEN_TAGS, "PROPN") and key[1] in OPEN_CLASSES:
                places[key].append(word)
        priors = {key: glosses for key in places if (glosses := self._candidates(key))}
        uses = []
        for key, glosses in priors.items():
            sample = places[key][:: len(places[key]) // _MOST_USES + 1]
            for word in sample:
                likelihoods = {f"{g} {key[1]}": self._likelihood(word, g, key[1]) for g in glosses}
                uses.append((key, Use(" ".join(key), likelihoods, len(places[key]) / len(sample))))
        odds = {
            " ".join(k): {f"{g} {k[1]}": p**_PRIOR for g, p in gs.items()}
            for k, gs in priors.items()
        }
        posteriors = estimate([use for _, use in uses], odds, _ROUNDS, _COMPETITION)
        found: dict[Key, list[tuple[float, Mapping[str, float]]]] = defaultdict(list)
        for (key, use), posterior in zip(uses, posteriors, strict=True):
            found[key].append((use.weight, posterior))
        return {
            key: {gloss.rpartition(" ")[0]: p for gloss, p in normalised(summed(own)).items()}
            for key, own in found.items()
            if len(places[key]) >= _FEWEST_USES and not self._is_the_users(key)
        }

    def _is_the_users(self, key: Key) -> bool:
        return self._lookup.dictionary.lexeme(key[0]).has(key[1])

    def _candidates(self, key: Key) -> dict[str, float]:
        """A close cognate that the dictionary lacks starts level with its best gloss."""
        listed = self._lookup.listed(key)
        cognates = self._lookup.guesser.lookalikes.close_cognates(*key)[:1]
        return {**dict.fromkeys(cognates, max(listed.values(), default=1.0)), **listed}

    def _likelihood(self, word: Word, gloss: str, pos: Pos) -> float:
        likelihood: float = _frequency(gloss) ** _COMPETITION
        for other, relation, is_head in _neighbours(word):
            likelihood *= self._lookup.gain(
                (gloss, pos), self._lookup.key(other), relation, is_head
            )
        return likelihood


def _neighbours(word: Word) -> Iterator[tuple[Word, int, bool]]:
    """Each word that is related to this one as the bigrams know, and whether it is the head."""
    for dependent in [word, *word.children]:
        relation = "obj" if dependent.label == "nsubj:pass" else dependent.relation
        if relation in _RELATIONS and dependent.head is not None:
            is_head = dependent is word
            yield dependent.head if is_head else dependent, _RELATIONS[relation], is_head


@cache
def _frequency(gloss: str) -> float:
    """A phrase is taken to be thirty times rarer than its rarest word, for each further word."""
    words = gloss.replace("-", " ").split() or [gloss]
    rarest = min(word_frequency(word, "en", minimum=1e-8) for word in words)
    return float(min(rarest, _COMMONEST) / 30 ** (len(words) - 1))
