"""A packed AND/OR forest of English sentences (Fig. 5.17).

A subforest may have several parents, so alternatives that differ in one place share the rest.
"""

from typing import Final

from ghmt_dist.text.layout import NOWHERE
from ghmt_dist.tree import NO_AFFINITY, Affinity, Features

#: Text that ends one sentence and starts the next.
SENTENCE_BREAK: Final = "\n"


class Words:
    """A run of English words, perhaps empty, with its features. Shared between sentences."""

    def __init__(self, text: str, features: Features = (), verbatim: bool = False) -> None:
        self.text: Final = text
        self.features: Final = features
        #: Copied from the source, and so never recased.
        self.verbatim: Final = verbatim
        # A language model keeps here what it has worked out about these words.
        self.model: object = None
        self.tokens: tuple[str, ...] = ()
        self.length = 0
        self.unigram = 0.0
        self.score = 0.0


class Forest:
    def __init__(self) -> None:
        self.parents = 0
        #: How many nodes there are from here down, not counting those that others had first.
        self.nodes = 1
        #: How many there would be with nothing shared.
        self.unpacked = 1.0
        self.paths = 1.0

    def hold(self, child: "Forest") -> None:
        if not child.parents:
            self.nodes += child.nodes
        child.parents += 1
        self.unpacked += child.unpacked


class Leaf(Forest):
    def __init__(
        self, words: Words, position: int = NOWHERE, affinity: Affinity = NO_AFFINITY
    ) -> None:
        super().__init__()
        self.words: Final = words
        #: The source token that these words say.
        self.position: Final = position
        #: How well they suit their head, their dependents and the rest of the sentence.
        self.affinity: Final = affinity


class Sequence(Forest):
    def __init__(self, parts: list[Forest]) -> None:
        super().__init__()
        self.parts: Final = parts
        for part in parts:
            self.hold(part)
            self.paths *= part.paths


class Choice(Forest):
    """Options, of which the likeliest should come first: it sets the bar for the others."""

    def __init__(self, options: list[Forest]) -> None:
        super().__init__()
        self.options: Final = options
        self.paths = 0.0
        for option in options:
            self.hold(option)
            self.paths += option.paths


def unsaid_words(path: list[Leaf], required: list[str]) -> list[str]:
    """Those of the source's words, by position, that have no leaf on the path."""
    unsaid = required.copy()
    for leaf in path:
        if leaf.position >= 0:
            unsaid[leaf.position] = ""
    return [word for word in unsaid if word]


def sequence(parts: list[Forest]) -> Forest:
    return parts[0] if len(parts) == 1 else Sequence(parts)


def choice(options: list[Forest]) -> Forest:
    return options[0] if len(options) == 1 else Choice(options)


def pack(alternatives: list[list[Forest]]) -> list[Forest]:
    """The choice among several sequences, with the start and end that all share said once."""
    first = alternatives[0]
    if len(alternatives) == 1:
        return first
    start = end = len(first)
    shortest = len(first)
    for other in alternatives[1:]:
        shortest = min(shortest, len(other))
        start = _shared(first, other, min(start, shortest), 0, 1)
        end = _shared(first, other, min(end, shortest), -1, -1)
    end = min(end, shortest - start)
    middle = Choice([sequence(parts[start : len(parts) - end]) for parts in alternatives])
    packed = first[:start]
    packed.append(middle)
    packed.extend(first[len(first) - end :])
    return packed


def _shared(one: list[Forest], other: list[Forest], most: int, index: int, step: int) -> int:
    count = 0
    while count < most and one[index] is other[index]:
        count += 1
        index += step
    return count
