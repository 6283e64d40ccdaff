"""The features in a gloss's affinity, and their weighted sum."""

from typing import Final

from ghmt_dist.tree import Affinity, Features


def affinity_features(affinity: Affinity) -> Features:
    lead = "noun_context" if affinity.noun else "other_context"
    name = lead if affinity.context > 0 else "out_of_context"
    return ("structural", affinity.structural), (name, abs(affinity.context))


class AffinityWeights:
    """The weights of an affinity's features, at hand for the hot path."""

    def __init__(self, weights: dict[str, float]) -> None:
        self._structural: Final = weights["structural"]
        self._noun_context: Final = weights["noun_context"]
        self._other_context: Final = weights["other_context"]
        self._out_of_context: Final = weights["out_of_context"]

    def of_context(self, context: float, noun: bool) -> float:
        if context > 0:
            return context * (self._noun_context if noun else self._other_context)
        return -context * self._out_of_context

    def score(self, affinity: Affinity) -> float:
        context = self.of_context(affinity.context, affinity.noun)
        return self._structural * affinity.structural + context
