"""Dependency pruning (Fig. 5.13): keep the glosses that suit their heads, dependents and context.

The thesis keeps one gloss a node. We keep a few, and pass their scores on to the ranker. Scores
are in the ranker's units, so that the dictionary's priors count here as they will there.
"""

from pathlib import Path
from typing import Final

from ghmt_dist.generation import structural
from ghmt_dist.generation.context import Context
from ghmt_dist.generation.structural import Bigrams, Word
from ghmt_dist.ranking.affinity import AffinityWeights
from ghmt_dist.settings import Settings
from ghmt_dist.tree import Affinity, Node, Pos, Relation, Tense

#: A gloss this far behind the best is seldom saved by the language model.
_MARGIN: Final = 1.5
#: A neural model saves more, so it is left this many times the glosses, from so far behind.
_NEURAL_KEEP: Final = 2
_NEURAL_MARGIN: Final = 5.0
_UNRELATED: Final = -1


class _Scored:
    """A node, whose words have the places from `first` up to `end` in the pruner's lists."""

    def __init__(self, node: Node, head: "_Scored | None", relation: int, first: int) -> None:
        self.node: Final = node
        self.head: Final = head
        #: How it depends on its head, in the bigrams' terms.
        self.relation: Final = relation
        self.first: Final = first
        self.end: Final = first + len(node.glosses)
        self.best = first


class Pruner:
    def __init__(self, pack_root: Path, settings: Settings, weights: dict[str, float]) -> None:
        self._bigrams: Final = Bigrams(pack_root / "structural", weights)
        vectors = pack_root / "vectors"  # A pack built by 0.1.0 has none.
        wanted = settings.structural_ngrams and vectors.is_dir()
        self._context: Final = Context(vectors, weights) if wanted else None
        self._keep: Final = settings.structural_keep * (
            _NEURAL_KEEP if settings.neural_model else 1
        )
        self._margin: Final = _NEURAL_MARGIN if settings.neural_model else _MARGIN
        self._weights: Final = AffinityWeights(weights)
        self._weight: Final = weights["structural"]
        #: The most that one bigram can add to a score.
        self._reach: Final = abs(self._weight) * structural.LARGEST_GAIN
        # One tree's nodes, heads first, and their words. Lists for each node keep the GC busy.
        self._nodes: Final[list[_Scored]] = []
        self._words: Final[list[Word]] = []
        self._scores: Final[list[float]] = []
        #: The part of each score that the word's own bigrams make up, unweighted.
        self._gains: Final[list[float]] = []
        #: How well each word suits the rest of its sentence.
        self._fits: Final[list[float]] = []
        self._done: Final[set[Node]] = set()

    def read_context(self, sentences: list[list[Node]]) -> None:
        if self._context is not None:
            self._context.read(sentences)

    def prune(self, root: Node) -> None:
        self._nodes.clear()
        self._words.clear()
        self._scores.clear()
        self._gains.clear()
        self._fits.clear()
        self._done.clear()
        for shape in root.variants or [root]:
            self._score_words(shape, None, _UNRELATED)
        for scored in self._nodes:
            self._select_words(scored)

    def _start(self, node: Node, head: _Scored | None, relation: int) -> _Scored:
        scored = _Scored(node, head, relation, len(self._words))
        context, noun = self._context, node.is_nominal()
        fit = 0.0
        for gloss in node.glosses:
            if context is not None:
                fit = context.fit(node.position, gloss)
            word = self._bigrams.word(gloss)
            self._words.append(word)
            self._scores.append(word.prior + self._weights.of_context(fit, noun))
            self._gains.append(0.0)
            self._fits.append(fit)
        if len(node.glosses) > 1:
            self._nodes.append(scored)
        elif fit:  # Its rivals are in other variants.
            node.affinities = [Affinity(0.0, fit, noun)]
        return scored

    def _score_words(self, parent: Node, head: _Scored | None, relation: int) -> _Scored:
        """A phrase that variants share is scored once, under the first and likeliest of them."""
        scored = self._start(parent, head, relation)
        for child in parent.children:
            if child.pos is Pos.PUNCTUATION or child in self._done:
                continue
            self._done.add(child)
            if not child.variants:
                self._attach(scored, child, True)
            for index, variant in enumerate(child.variants):
                self._attach(scored, variant, index == 0)
        return scored

    def _attach(self, head: _Scored, child: Node, counts: bool) -> None:
        """Score a dependent. If it `counts`, the head's words are scored by it too."""
        marker = child.marker
        if marker is None or not child.is_nominal() or marker in self._done:
            dependent = self._score_words(child, head, _relation(head.node, child))
        else:
            self._done.add(marker)
            dependent = self._start(marker, head, structural.PREPOSITION)
            if head.node.pos is Pos.NOUN and marker.english() == "of":
                self._prefer(head, self._score_words(child, head, structural.NOUN))
            else:
                self._prefer(dependent, self._score_words(child, dependent, structural.OBJECT))
        if counts:
            self._prefer(head, dependent)

    def _prefer(self, parent: _Scored, child: _Scored) -> None:
        """Credit each of the parent's words with the child's word that goes best with it."""
        if parent.end - parent.first < 2 or child.relation == _UNRELATED or not child.node.glosses:
            return
        for index in range(parent.first, parent.end):
            state = self._bigrams.state(self._words[index], child.relation)
            best = -1e9
            best_gain = 0.0
            for choice in range(child.first, child.end):
                own = self._scores[choice]
                if own + self._reach > best:
                    gain = self._bigrams.gain(state, self._words[choice])
                    if own + self._weight * gain > best:
                        best = own + self._weight * gain
                        best_gain = gain
            self._scores[index] += best
            self._gains[index] += best_gain

    def _select_words(self, scored: _Scored) -> None:
        """Keep the words that do best under the head's best word."""
        scores, head = self._scores, scored.head
        state: object = None
        if head is not None and head.node.glosses and scored.relation != _UNRELATED:
            state = self._bigrams.state(self._words[head.best], scored.relation)
        for index in range(scored.first, scored.end):
            hopeful = scores[index] + self._reach > scores[scored.best] - self._margin
            if state is not None and (hopeful or index == scored.first):
                gain = self._bigrams.gain(state, self._words[index])
                self._gains[index] += gain
                scores[index] += self._weight * gain
            if scores[index] > scores[scored.best]:
                scored.best = index
        kept = self._best_few(scored)
        node = scored.node
        node.glosses = [node.glosses[index - scored.first] for index in kept]
        best_gain, noun = self._gains[scored.best], node.is_nominal()
        node.affinities = [Affinity(self._gains[i] - best_gain, self._fits[i], noun) for i in kept]

    def _best_few(self, scored: _Scored) -> list[int]:
        scores = self._scores
        kept = [scored.best]
        for index in range(scored.first, scored.end):
            if index != scored.best and scores[index] > scores[scored.best] - self._margin:
                place = len(kept)
                while scores[kept[place - 1]] < scores[index]:
                    place -= 1
                kept.insert(place, index)
        while len(kept) > self._keep:
            kept.pop()
        if scored.relation == structural.PREPOSITION and scored.node.english() == "of":
            # The grammar needs it first, to offer a compound or a possessive in its place.
            return [scored.first, *[index for index in kept if index != scored.first]]
        return kept


def _relation(head: Node, child: Node) -> int:
    relation = child.relation
    pos = child.pos
    if pos is Pos.VERB:
        if relation is Relation.OBJECT:
            return structural.VERB
        return structural.MODIFIER if child.tense is Tense.PARTICIPLE else _UNRELATED
    if pos is Pos.ADJECTIVE or pos is Pos.ADVERB:
        return structural.MODIFIER
    if pos is not Pos.NOUN and pos is not Pos.NAME:
        return _UNRELATED
    if head.pos is not Pos.VERB:
        return structural.NOUN if relation is Relation.MODIFIER else _UNRELATED
    if relation is Relation.SUBJECT:
        return structural.OBJECT if head.passive else structural.SUBJECT
    return structural.OBJECT if relation is Relation.OBJECT else _UNRELATED
