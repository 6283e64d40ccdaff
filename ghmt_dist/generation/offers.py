"""The variants that Exerge offers for one sentence, their log, and the caps of Table 5.1."""

from typing import Final

from ghmt_dist.results import Stats
from ghmt_dist.tree import Node

#: The setting that limits how many variants of a node each operation may make.
CAPS: Final = {
    "nn_conflation": "max_conflation",
    "nr_conflation": "max_r_conflation",
    "nn_inflation": "max_inflation",
    "nr_inflation": "max_r_inflation",
}
TOTAL_CAP: Final = "max_expansions"
RELINKED: Final = ("relinking", 1.0)


class Offer:
    """A variant, with the operations that made it and the facts that licensed them."""

    def __init__(
        self,
        variant: Node,
        operations: list[str],
        licence: str,
        unassigned: bool = False,
        swapping: bool = False,
    ) -> None:
        self.variant: Final = variant
        self.operations: Final = operations
        self.licence: Final = licence
        #: Its dependents are still in the places that the old verb had for them.
        self.unassigned: Final = unassigned
        #: Its dative may be the new verb's subject.
        self.swapping: Final = swapping


class Step:
    """One operation, with the facts about English that licensed it."""

    def __init__(self, operation: str, word: str, licence: str) -> None:
        self.operation: Final = operation
        self.word: Final = word
        self.licence: Final = licence


class OperationLog:
    def __init__(self, stats: Stats, explaining: bool = False) -> None:
        self._stats = stats
        #: Whether anyone will read the steps. A licence that is costly to word asks first.
        self.explaining: Final = explaining
        self.steps: list[Step] = []

    def record(self, operation: str, node: Node, licence: str) -> None:
        counts = self._stats.expansions
        counts[operation] = counts.get(operation, 0) + 1
        if self.explaining:
            self.steps.append(Step(operation, node.word or node.english(), licence))

    def admit(self, offers: list[Offer], caps: dict[str, int]) -> list[Offer]:
        """Those of one node's offers that the caps have room for, first come first served."""
        if not offers:
            return offers
        room = caps.copy()
        admitted: list[Offer] = []
        for offer in offers:
            needed = [*[CAPS[operation] for operation in offer.operations], TOTAL_CAP]
            full = [cap for cap in needed if not room[cap]]
            if full:
                self._stats.caps_hit.append(full[0])
                continue
            for cap in needed:
                room[cap] -= 1
            admitted.append(offer)
        return admitted

    def charge(self, offer: Offer, variants: list[Node]) -> None:
        """Give the variants that came of an offer its operations as features."""
        for operation in offer.operations:
            self.record(operation, offer.variant, offer.licence)
            for variant in variants:
                variant.features = (*variant.features, (operation, 1.0))
