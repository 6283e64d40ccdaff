"""Expectation maximisation of glosses, with English as the only judge (Knight and Yamada 1999).

English makes a word in its context, and a channel turns it into the source word. The channel's
probabilities for each English word sum to one, so source words compete for it: once *de* has taken
most of *of*, a rarer preposition is likelier something else.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

#: Uses of each English word that no source word is to account for.
_UNCLAIMED = 1.0


@dataclass
class Use:
    """One place where a source word stands."""

    word: str
    #: For each gloss, in proportion to its probability in this English context.
    likelihoods: Mapping[str, float]
    #: How many places it stands for.
    weight: float = 1.0
    #: What a narrower entry could ask of it, such as `noun`.
    condition: str = ""


def estimate(
    uses: Sequence[Use], priors: Mapping[str, Mapping[str, float]], rounds: int, competition: float
) -> list[dict[str, float]]:
    """For each use, the probability of each gloss.

    `priors` has the odds that a dictionary gives a word's glosses, where they are not 1. The
    channel counts to the power of `competition`.
    """
    channel: dict[str, dict[str, float]] = defaultdict(dict)
    posteriors: list[dict[str, float]] = []
    for _ in range(rounds):
        posteriors = []
        counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for use in uses:
            own, prior = channel[use.word], priors.get(use.word, {})
            odds = {g: p * own.get(g, 1.0) * prior.get(g, 1.0) for g, p in use.likelihoods.items()}
            posteriors.append(normalised(odds))
            tally = counts[use.word]
            for gloss, probability in posteriors[-1].items():
                tally[gloss] += use.weight * probability
        totals = summed((1.0, tally) for tally in counts.values())
        for word, tally in counts.items():
            channel[word] = {
                gloss: (count / (totals[gloss] + _UNCLAIMED)) ** competition
                for gloss, count in tally.items()
            }
    return posteriors


def normalised(odds: Mapping[str, float]) -> dict[str, float]:
    total = sum(odds.values()) or 1.0
    return {gloss: value / total for gloss, value in odds.items()}


def summed(weighted: Iterable[tuple[float, Mapping[str, float]]]) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for weight, values in weighted:
        for gloss, value in values.items():
            totals[gloss] += weight * value
    return dict(totals)
