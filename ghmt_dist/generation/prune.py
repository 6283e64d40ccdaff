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


class _Option:
    """One gloss of a node."""

    def __init__(self, word: Word) -> None:
        self.word = word
        self.score = 0.0
        #: The part of the score that the word's own bigrams make up, unweighted.
        self.gain = 0.0
        #: How well the word suits the rest of its sentence.
        self.fit = 0.0


class _Scored:
    """A node, whose glosses have the places from `first` up to `end` in the pruner's options."""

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
        #: One tree's nodes, heads first.
        self._nodes: Final[list[_Scored]] = []
        #: The first `_count` are that tree's. They serve tree after tree, as making them is slow.
        self._options: Final[list[_Option]] = []
        self._count = 0
        self._done: Final[set[Node]] = set()

    def read_context(self, sentences: list[list[Node]]) -> None:
        if self._context is not None:
            self._context.read(sentences)

    def prune(self, root: Node) -> None:
        self._nodes.clear()
        self._count = 0
        self._done.clear()
        for shape in root.variants or [root]:
            self._score_words(shape, None, _UNRELATED)
        for scored in self._nodes:
            self._select_words(scored)

    def _start(self, node: Node, head: _Scored | None, relation: int) -> _Scored:
        scored = _Scored(node, head, relation, self._count)
        senses = None if self._context is None else self._context.senses(node.position)
        noun, fit = node.is_nominal(), 0.0
        for gloss in node.glosses:
            if senses is not None:
                fit = senses.fit(gloss)
            word = self._bigrams.word(gloss)
            if self._count == len(self._options):
                self._options.append(_Option(word))
            option = self._options[self._count]
            option.word, option.gain, option.fit = word, 0.0, fit
            option.score = word.prior + self._weights.of_context(fit, noun)
            self._count += 1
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
            option = self._options[index]
            state = self._bigrams.state(option.word, child.relation)
            best = -1e9
            best_gain = 0.0
            for choice in range(child.first, child.end):
                other = self._options[choice]
                if other.score + self._reach > best:
                    gain = self._bigrams.gain(state, other.word)
                    if other.score + self._weight * gain > best:
                        best = other.score + self._weight * gain
                        best_gain = gain
            option.score += best
            option.gain += best_gain

    def _select_words(self, scored: _Scored) -> None:
        """Keep the words that do best under the head's best word."""
        options, head, node = self._options, scored.head, scored.node
        state: object = None
        if head is not None and head.node.glosses and scored.relation != _UNRELATED:
            state = self._bigrams.state(options[head.best].word, scored.relation)
        best = options[scored.first]
        for index in range(scored.first, scored.end):
            option = options[index]
            hopeful = option.score + self._reach > best.score - self._margin
            if state is not None and (hopeful or index == scored.first):
                gain = self._bigrams.gain(state, option.word)
                option.gain += gain
                option.score += self._weight * gain
            if option.score > best.score:
                scored.best, best = index, option
        kept, noun = self._best_few(scored), node.is_nominal()
        node.glosses = [node.glosses[index - scored.first] for index in kept]
        node.affinities = [
            Affinity(options[i].gain - best.gain, options[i].fit, noun) for i in kept
        ]

    def _best_few(self, scored: _Scored) -> list[int]:
        options = self._options
        kept, least = [scored.best], options[scored.best].score - self._margin
        for index in range(scored.first, scored.end):
            if index != scored.best and options[index].score > least:
                place = len(kept)
                while options[kept[place - 1]].score < options[index].score:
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
