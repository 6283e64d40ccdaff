"""What every parser gives: a line's tokens with their Universal Dependencies annotation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final, Protocol

#: A label is a runner-up if the tagger's log odds against it are under this.
MOST_GAP: Final = 8.0
MOST_RUNNERS_UP: Final = 4
GAP_STEPS: Final = 16
#: Room for 2,000 labels, and for four runners-up in 60 bits.
RUNNER_UP_CODES: Final = 2048 * GAP_STEPS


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
    #: Each token's other likely labels, if the tagger gives scores. Few are ever read, so they
    #: are packed into one number: `other_labels` unpacks them.
    runners_up: list[int] = field(default_factory=list, compare=False)
    #: The tag and features of each of the tagger's labels.
    labels: list[tuple[str, str]] = field(default_factory=list, compare=False, repr=False)
    #: Where the text of a link or another inline element starts.
    element_starts: list[int] = field(default_factory=list, compare=False, repr=False)

    def other_labels(self, row: int) -> list[tuple[str, str, float]]:
        """The tag and features of each runner-up, with the log odds against it. Best first."""
        found: list[tuple[str, str, float]] = []
        packed = self.runners_up[row] if self.runners_up else 0
        while packed:
            label, steps = divmod(packed % RUNNER_UP_CODES, GAP_STEPS)
            tag, features = self.labels[label - 1]
            found.append((tag, features, (steps + 0.5) * MOST_GAP / GAP_STEPS))
            packed //= RUNNER_UP_CODES
        return found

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
        self.runners_up.append(0)

    def copy_row(self, other: "Parse", row: int, form: str, start: int) -> None:
        """Add a token with the annotation of another parse's. Its head is still a row of that."""
        lemma, tag, features = other.lemmas[row], other.tags[row], other.features[row]
        self.add_row(form, start, lemma, tag, features, other.heads[row], other.relations[row])
        if other.runners_up:
            self.runners_up[-1], self.labels = other.runners_up[row], other.labels


class Parser(Protocol):
    def parse(self, texts: Sequence[str]) -> list[Parse]:
        """Parse texts whose only white space is single spaces between words.

        No text's result depends on the others.
        """
        ...
