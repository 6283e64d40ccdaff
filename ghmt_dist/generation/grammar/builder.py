"""The parts that every phrase rule builds its forest from: leaves, markers and dependents."""

from enum import StrEnum
from typing import Final

from ghmt_dist.generation.english import English, Form
from ghmt_dist.ranking.forest import Choice, Forest, Leaf, Words
from ghmt_dist.text.layout import NOWHERE
from ghmt_dist.tree import NO_AFFINITY, Node, Relation


class Style(StrEnum):
    """What a head asks of a dependent's form."""

    PLAIN = "plain"
    SUPERLATIVE = "superlative"  # an adjective in a definite noun phrase
    UNMARKED = "unmarked"  # without its preposition: *John* in *John's*
    COMPOUND = "compound"  # nor article nor plural: *tax* in *tax reform*
    OBJECT = "object"  # a subject that takes the object's case: *him* in *want him to go*
    TO = "to"
    BARE = "bare"
    GERUND = "gerund"
    TO_OR_BARE = "to or bare"  # a later infinitive of a series: *to read and write*
    EITHER = "either"  # *to*, bare or a gerund, whichever the language model prefers
    RAISED = "raised"  # a finite clause said as an infinitive: *want him to go*
    CONTROLLED = "controlled"  # the same, with the head's object for its subject: *asked Ana to go*


class ForestBuilder:
    def __init__(self, english: English) -> None:
        self.english: Final = english
        self._words: Final[dict[tuple[str, str], Words]] = {}
        self._values: Final[dict[tuple[str, float], Words]] = {}

    def say(self, node: Node, style: Style = Style.PLAIN) -> Forest:
        """Every way to say a subtree."""
        raise NotImplementedError

    def word(self, text: str, position: int, features: str = "") -> Leaf:
        """A word of the grammar's own, which counts each of the features named."""
        words = self._words.get((text, features))
        if words is None:
            counted = tuple([(name, 1.0) for name in features.split()])
            words = self._words[text, features] = Words(text, counted)
        return Leaf(words, position)

    def feature(self, features: str, unsaid: Node | None = None) -> Leaf:
        """A leaf with no words, which counts these features for the paths through it.

        `unsaid` is a source word that those paths say in another way, or need not say.
        """
        return self.word("", NOWHERE if unsaid is None else unsaid.position, features)

    def valued(self, feature: str, value: float) -> Leaf:
        """A leaf with no words, which gives a feature one of a few values."""
        words = self._values.get((feature, value))
        if words is None:
            words = self._values[feature, value] = Words("", ((feature, value),))
        return Leaf(words)

    def glosses(self, node: Node, form: Form = Form.BASE) -> Forest:
        """The choice among a node's own words."""
        glosses, affinities = node.glosses, node.affinities
        options: list[Forest] = []
        for index in range(len(glosses)):
            affinity = affinities[index] if affinities else NO_AFFINITY
            options.append(
                Leaf(self.english.inflect(glosses[index], form), node.position, affinity)
            )
        return options[0] if len(options) == 1 else Choice(options)

    def opening(self, node: Node, children: list[Node], marker: Forest | None) -> list[Forest]:
        """The dependents that precede a head, with its marker in its place among them."""
        parts: list[Forest] = []
        place = marker_place(node)
        for child in children:
            if (
                marker is not None
                and child.position >= place
                and (place >= 0 or child.relation is not Relation.COORDINATOR)
            ):
                parts.append(marker)
                marker = None
            parts.append(self.say(child))
        if marker is not None:
            parts.append(marker)
        return parts

    def marker(self, node: Node) -> Forest | None:
        if node.marker is None:
            return None
        words = self.glosses(node.marker)
        return (
            Choice([words, self.feature("marker_not_repeated", node.marker)])
            if node.repeats_marker
            else words
        )

    def split(self, node: Node, name: str) -> list[Node]:
        """Two copies if only some of the glosses are in the class: one with those, one without."""
        glosses = node.glosses
        if len(glosses) < 2:
            return [node]
        inside = [name in self.english.lemma(gloss).classes for gloss in glosses]
        if (not inside[0]) not in inside:
            return [node]
        like_first = [is_inside == inside[0] for is_inside in inside]
        return [node.with_glosses(like_first), node.with_glosses([not x for x in like_first])]


def marker_place(node: Node) -> int:
    """Where the marker stands among the dependents. A postposition goes before them all."""
    marker = node.marker
    return NOWHERE if marker is None or marker.position > node.position else marker.position


def word_count(node: Node) -> int:
    """About how many words a subtree has."""
    words = 1 + (node.marker is not None) + bool(node.article)
    for child in node.children:
        words += word_count(child)
    return words
