"""A second reading of what a prepositional phrase depends on."""

from typing import Final

from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.generation.offers import RELINKED, OperationLog
from ghmt_dist.tree import Node, Pos, Relation, Tense

#: An adjective that has some preposition this often is likely to govern the phrase.
_USUAL: Final = -0.7


def reattached(noun: Node, lexicon: Lexicon, log: OperationLog) -> list[Node]:
    if not noun.children or noun.children[-1].position < noun.position:
        return []
    return _given_to_noun(noun, lexicon, log) or _given_to_adjective(noun, lexicon, log)


def _given_to_adjective(noun: Node, lexicon: Lexicon, log: OperationLog) -> list[Node]:
    """Offer an adjective the phrase after it, if it governs that: *a rate close to 90%*."""
    for place, phrase in enumerate(noun.children[1:]):
        adjective, marker = noun.children[place], phrase.marker
        if marker is None or adjective.pos is not Pos.ADJECTIVE or not adjective.follows(noun):
            continue
        is_next = marker.position == adjective.position + 1
        if not is_next or marker.english() == "of" or phrase.pos is Pos.VERB:
            continue
        slots = lexicon.governed(adjective.glosses[0]) if adjective.glosses else []
        if any(s.preposition == marker.english() and s.weight >= _USUAL for s in slots):
            variant = noun.variant("phrase_of_adjective")
            variant.features = (*variant.features, RELINKED)
            whole = adjective.copy()
            whole.children.append(phrase)
            variant.children[place : place + 2] = [whole]
            log.record("relinking", noun, f"{adjective.english()} governs {marker.english()}")
            return [variant]
    return []


def _given_to_noun(noun: Node, lexicon: Lexicon, log: OperationLog) -> list[Node]:
    """Offer the noun a phrase that its adjective does not govern.

    *A version revised of the text* is then *a revised version of the text*.
    """
    for modifier in noun.children:
        phrase = modifier.children[-1] if modifier.children and modifier.follows(noun) else None
        if (
            phrase is None
            or modifier.marker is not None
            or modifier.relation is not Relation.MODIFIER
        ):
            continue
        marker = phrase.marker
        if marker is None or phrase.position < modifier.position or modifier.fixed:
            continue
        if modifier.pos is Pos.ADJECTIVE:
            slots = [slot for gloss in modifier.glosses for slot in lexicon.governed(gloss)]
            texts = [gloss.text for gloss in marker.glosses[:3]]
            is_free = not any(slot.preposition in texts for slot in slots)
            if marker.english() != "of":
                is_free = is_free and all(slot.weight < _USUAL for slot in slots)
            is_free = is_free and marker.english() not in ("than", "as", "to", "by", "that")
        else:
            is_free = modifier.tense is Tense.PARTICIPLE and marker.english() == "of"
        if is_free and all(child.pos is Pos.ADVERB for child in modifier.children[:-1]):
            is_adjective = modifier.pos is Pos.ADJECTIVE
            variant = noun.variant("phrase_of_noun" if is_adjective else "genitive_of_noun")
            variant.features = (*variant.features, RELINKED)
            bare = modifier.copy()
            bare.children.pop()
            place = variant.children.index(modifier)
            variant.children[place : place + 1] = [bare, phrase]
            log.record(
                "relinking", noun, f"{modifier.english()} does not govern {marker.english()}"
            )
            return [variant]
    return []
