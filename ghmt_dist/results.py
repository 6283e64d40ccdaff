"""What translating one line gives."""

from dataclasses import dataclass, field
from typing import Final

#: The keys of `Stats.ms`, in the order in which the stages run.
STAGES: Final = ("parse", "analyse", "gloss", "expand", "prune", "linearise", "rank", "neural")
#: The keys that `Stats.expansions` may have.
OPERATIONS: Final = (
    "restructuring",
    "relinking",
    "nn_conflation",
    "nr_conflation",
    "nn_inflation",
    "nr_inflation",
)


@dataclass
class Stats:
    score: float = 0.0
    #: Source words, counted between white space.
    words: int = 0
    #: Source words, names aside, that neither the dictionary nor a spelling rule could gloss.
    unknown_words: list[str] = field(default_factory=list)
    #: For each analysis pass that changed something, in how many sentences it did.
    passes: dict[str, int] = field(default_factory=dict)
    #: How many variants each kind of operation offered.
    expansions: dict[str, int] = field(default_factory=dict)
    #: The operations that the chosen translation used.
    applied: list[str] = field(default_factory=list)
    #: The name of a `max_…` setting for each time that it cut variants off.
    caps_hit: list[str] = field(default_factory=list)
    forest_nodes: int = 0
    log10_paths: float = 0.0
    ms: dict[str, float] = field(default_factory=dict)


@dataclass
class Candidate:
    """One of the n best translations. Its score is the weighted sum of its features."""

    text: str
    score: float
    features: dict[str, float]


@dataclass
class Translation:
    text: str
    #: `ok`, `blank`, `copied` (English already, or in a language that was not asked for),
    #: `fallback` (glossed word by word) or `rejected` (not translated).
    status: str
    stats: Stats
    #: Why the line was copied, fell back or was rejected.
    reason: str = ""
    #: Best first; filled when the `nbest` setting is over 1.
    nbest: list[Candidate] = field(default_factory=list)
    #: Pairs of source and English word numbers, both counted between white space from 0;
    #: filled when the `alignments` setting is on.
    alignment: list[tuple[int, int]] = field(default_factory=list)
    #: The code of the language that the line was translated from, or found to be in. None for a
    #: line that is blank, or that `auto` finds no words in.
    source_language: str | None = None
    #: From 0 to 1: the chrF to expect against a reference. A blank line has 1, a rejected one 0.
    confidence: float = 0.0
