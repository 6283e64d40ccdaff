"""Where English says a clause's negation: once, and on the verb or on its object."""

from typing import Final

from ghmt_dist.generation.english import English
from ghmt_dist.generation.offers import RELINKED, OperationLog
from ghmt_dist.tree import Gloss, Node, Pos, Relation

_NO: Final = [Gloss("no", Pos.DETERMINER)]
_ANY: Final = {
    "nothing": [Gloss("anything", Pos.PRONOUN)],
    "no one": [Gloss("anyone", Pos.PRONOUN)],
    "nobody": [Gloss("anybody", Pos.PRONOUN)],
    "none": [Gloss("any", Pos.PRONOUN)],
    "no": [Gloss("any", Pos.DETERMINER)],
    "never": [Gloss("ever", Pos.ADVERB)],
    "not at all": [Gloss("at all", Pos.ADVERB)],
}


def negate_once(node: Node) -> None:
    """After one negation in a clause, English has *any* for *no*: *never saw anything*."""
    has_negative = False
    for child in node.children:
        has_negative = has_negative or child.english() in _ANY
        if child.children:
            negate_once(child)
            has_negative = has_negative or child.children[0].english() in _ANY
    if node.pos is not Pos.VERB or not has_negative:
        return
    negated = node.negated
    dependents = [child for child in node.children if child.relation is not Relation.CONJUNCT]
    # English puts the subject first, wherever the source had it.
    for child in sorted(dependents, key=_is_not_subject):
        for word in [child, *[c for c in child.children if c.relation is Relation.DETERMINER]]:
            if word.english() in _ANY and word.pos is not Pos.INTERJECTION:
                if negated and child.follows(node) and child.relation is not Relation.SUBJECT:
                    word.glosses = _ANY[word.english()]
                negated = True


def _is_not_subject(node: Node) -> bool:
    return node.relation is not Relation.SUBJECT


def negated_objects(verb: Node, english: English, log: OperationLog) -> list[Node]:
    """Offer the negation on a bare object: *does not have money* → *has no money*."""
    if not verb.negated or verb.modal is not None:
        return []
    existential = "existential" in english.classes(verb)
    direct = verb.child(Relation.OBJECT) or (verb.child(Relation.SUBJECT) if existential else None)
    if direct is None or not (existential or verb.english() == "have"):
        return []
    if direct.pos is not Pos.NOUN or direct.article or direct.marker is not None or direct.variants:
        return []
    if any([c.position < direct.position and c.pos is not Pos.ADJECTIVE for c in direct.children]):
        return []
    no = Node("", "", Pos.DETERMINER, verb.start)
    no.glosses = _NO
    negated = direct.copy()
    negated.start = verb.start
    negated.adopt(no, Relation.DETERMINER)
    kept = [
        ("existential" in english.lemma(gloss).classes) == existential for gloss in verb.glosses
    ]
    variant = verb.with_glosses(kept)
    variant.negated = False
    variant.children = [negated if child is direct else child for child in verb.children]
    variant.features = (*verb.features, RELINKED, ("negated_object", 1.0))
    log.record("relinking", verb, f"{verb.english()} can pass its negation to its object")
    return [variant]
