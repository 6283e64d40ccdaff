"""What every parser gives: a line's tokens with their Universal Dependencies annotation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass
class Parse:
    """One column an attribute, one row a token. A line of several sentences has several roots."""

    text: str
    forms: list[str]
    #: Where each token starts in `text`. The parts of a fused word (*del*) share their start.
    starts: list[int]
    lemmas: list[str]
    #: Universal parts of speech: `NOUN`, `VERB`, …
    tags: list[str]
    #: As CoNLL-U writes them, `Gender=Fem|Number=Sing`, or empty.
    features: list[str]
    #: The row of each token's head, or -1 for a root.
    heads: list[int]
    #: Universal relations in lower case: `root`, `nsubj`, `expl:pass`, …
    relations: list[str]


class Parser(Protocol):
    def parse(self, texts: Sequence[str]) -> list[Parse]:
        """Parse texts whose only white space is single spaces between words.

        No text's result depends on the others.
        """
        ...
