"""What every parser gives: a line's tokens with their Universal Dependencies annotation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol


@dataclass
class Parse:
    """One column an attribute, one row a token. A line of several sentences has several roots."""

    text: str
    forms: list[str] = field(default_factory=list)
    #: Where each token starts in `text`. The parts of a fused word (*del*) share their start.
    starts: list[int] = field(default_factory=list)
    lemmas: list[str] = field(default_factory=list)
    #: Universal parts of speech: `NOUN`, `VERB`, …
    tags: list[str] = field(default_factory=list)
    #: As CoNLL-U writes them, `Gender=Fem|Number=Sing`, or empty.
    features: list[str] = field(default_factory=list)
    #: The row of each token's head, or -1 for a root.
    heads: list[int] = field(default_factory=list)
    #: Universal relations in lower case: `root`, `nsubj`, `expl:pass`, …
    relations: list[str] = field(default_factory=list)

    def add_row(
        self, form: str, start: int, lemma: str, tag: str, features: str, head: int, relation: str
    ) -> None:
        self.forms.append(form)
        self.starts.append(start)
        self.lemmas.append(lemma)
        self.tags.append(tag)
        self.features.append(features)
        self.heads.append(head)
        self.relations.append(relation)

    def copy_row(self, other: "Parse", row: int, form: str, start: int) -> None:
        """Add a token with the annotation of another parse's. Its head is still a row of that."""
        lemma, tag, features = other.lemmas[row], other.tags[row], other.features[row]
        self.add_row(form, start, lemma, tag, features, other.heads[row], other.relations[row])


class Parser(Protocol):
    def parse(self, texts: Sequence[str]) -> list[Parse]:
        """Parse texts whose only white space is single spaces between words.

        No text's result depends on the others.
        """
        ...
