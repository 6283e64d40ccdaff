"""Assignment of the preposition that a head governs: *depend on*, *increase in*, *proud of*.

Only the marker's glosses change, so no variant is needed.
"""

from typing import Final

from ghmt_dist.generation.grids import OBLIQUE, Slot
from ghmt_dist.generation.lexicon import Lexicon, to_quarters
from ghmt_dist.generation.link import ADJUNCT, Dependent, link_odds, oblique
from ghmt_dist.generation.offers import RELINKED, OperationLog
from ghmt_dist.tree import Features, Gloss, Node, Pos

#: A preposition is offered if it is at most this much less likely than the source's own.
_RIVAL: Final = 0.2


class Governed:
    """A preposition that a head governs, with the features that say how firmly."""

    def __init__(self, head: str, preposition: str, evidence: Features) -> None:
        self.head: Final = head
        self.preposition: Final = preposition
        self.evidence: Final = evidence


def rivals(head: str, feature: str, phrase: Dependent, slots: list[Slot]) -> list[Governed]:
    """The head's prepositions that may say the phrase's role better than its own does."""
    own = ADJUNCT
    for slot in slots:
        if slot.preposition == phrase.preposition:
            own = max(own, slot.weight)
    found: list[Governed] = []
    for slot in slots:
        differs = slot.place == OBLIQUE and slot.preposition != phrase.preposition
        # Any noun can have an *of* phrase, so that is no sign of government.
        trivial = feature == "noun_preposition" and slot.preposition == "of"
        if differs and not trivial and link_odds(phrase, slot) >= own - _RIVAL:
            evidence = ((feature, to_quarters(slot.weight - own)), ("governed", 1.0), RELINKED)
            found.append(Governed(head, slot.preposition, evidence))
    return found


def favour(phrase: Node, governed: Governed, lexicon: Lexicon, log: OperationLog) -> None:
    """Add the evidence to the marker's gloss. A new gloss gets the prior of the marker's last."""
    marker = phrase.marker
    if marker is None:
        return
    prior: Features = ()
    others: list[Gloss] = []
    listed = False
    for gloss in marker.glosses:
        same, favoured = gloss.text == governed.preposition, RELINKED in gloss.features
        if same and favoured:
            return  # a likelier head has spoken for it
        if not listed and not favoured:
            prior, listed = gloss.features, same
        if not same:
            others.append(gloss)
    offered = lexicon.gloss(governed.preposition, Pos.PREPOSITION, (*prior, *governed.evidence))
    marker.glosses = [*others, offered]
    log.record("relinking", marker, governed.head + " governs " + governed.preposition)


def govern(head: Node, lexicon: Lexicon, log: OperationLog) -> None:
    """Favour a noun's or adjective's prepositions on the first phrase after it."""
    for child in head.children:
        if child.marker is not None and child.follows(head):
            slots = lexicon.governed(head.glosses[0])
            phrase = oblique(child, lexicon) if slots else None
            if phrase is not None:
                feature = "noun_preposition" if head.pos is Pos.NOUN else "verb_preposition"
                for governed in rivals(head.english(), feature, phrase, slots):
                    favour(child, governed, lexicon, log)
            return
