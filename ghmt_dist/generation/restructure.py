"""Restructuring (Fig. 5.5): a verb glossed as an auxiliary or adverb swaps with its complement."""

from typing import Final

from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.generation.offers import OperationLog
from ghmt_dist.tree import Gloss, Node, Pos, Relation, Tense

#: As in *can usually call again*. Each further swap could double the variants.
_LONGEST_CHAIN: Final = 3


def restructure(parent: Node, lexicon: Lexicon, log: OperationLog, depth: int = 0) -> list[Node]:
    """One variant for each part of speech among the verb's glosses, or none if it cannot swap."""
    child = _complement(parent)
    if child is None or depth == _LONGEST_CHAIN:
        return []
    by_pos: dict[Pos, list[Gloss]] = {}
    for gloss in parent.glosses:
        swaps = gloss.pos is Pos.ADVERB or (gloss.pos is Pos.AUXILIARY and parent.modal is None)
        by_pos.setdefault(gloss.pos if swaps else Pos.VERB, []).append(gloss)
    if len(by_pos) == 1 and Pos.VERB in by_pos:
        return []

    variants: list[Node] = []
    for pos, glosses in by_pos.items():
        if pos is Pos.VERB:
            variant = parent.copy()
            variant.glosses = glosses
            variants.append(variant)
            continue
        demoted = Node(parent.word, parent.lemma, pos, parent.position)
        demoted.glosses = glosses
        variant = _swap(parent, child)
        if demoted.english() == "have not":
            variant.perfect = variant.negated = True
            variant.absorb(demoted)
        elif pos is Pos.AUXILIARY:
            demoted.perfect = parent.perfect
            variant.modal = demoted
            variant.absorb(demoted)
        else:
            if demoted.english().endswith(" not"):
                # *Still not* is the verb's negation and an adverb.
                adverb = demoted.english().removesuffix(" not")
                demoted.glosses, variant.negated = [lexicon.gloss(adverb, pos)], True
            variant.adopt(demoted, Relation.MODIFIER)
            _set_aspect(variant, parent, lexicon.aspects.get(demoted.english(), ""), lexicon)
        log.record("restructuring", parent, demoted.english() + " is glossed as " + pos)
        variants.extend(restructure(variant, lexicon, log, depth + 1) or [variant])
    return variants


def _complement(parent: Node) -> Node | None:
    for child in parent.children:
        if child.relation is Relation.OBJECT and child.pos is Pos.VERB and not child.is_finite():
            # One verb group has room for neither two negations nor two subjects.
            if child.negated and parent.negated:
                return None
            if child.child(Relation.SUBJECT) and parent.child(Relation.SUBJECT):
                return None
            return child
    return None


def _swap(parent: Node, child: Node) -> Node:
    """The child in the parent's place, with the arguments of both."""
    head = child.copy()
    head.relation = parent.relation
    head.absorbed = (*child.absorbed, *parent.absorbed)
    head.absorb(child.marker)
    head.unordered = parent.unordered
    head.marker = parent.marker
    head.start = parent.start
    head.tense = parent.tense
    head.unmarked = parent.unmarked
    head.subjunctive = parent.subjunctive
    head.person = parent.person
    head.number = parent.number
    head.question = parent.question
    head.modal = parent.modal
    head.negated = parent.negated or child.negated
    head.passive = parent.passive or child.passive
    head.reflexive = parent.reflexive or child.reflexive
    head.features = (*parent.features, *child.features, ("restructuring", 1.0))
    for dependent in parent.children:
        if dependent is not child:
            head.adopt(dependent, dependent.relation)
    return head


def _set_aspect(head: Node, parent: Node, aspect: str, lexicon: Lexicon) -> None:
    head.perfect = head.perfect or parent.perfect
    head.progressive = head.progressive or parent.progressive
    if aspect == "perfect":
        head.perfect = head.tense is not Tense.PAST
    elif aspect == "progressive" and head.is_finite() and not (head.perfect or head.negated):
        head.progressive = lexicon.verb(head.english()).primitives[0] != "BE"
