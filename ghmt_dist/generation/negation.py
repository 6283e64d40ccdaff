"""Where English says a clause's negation: once, and on the verb or on its object."""

from typing import Final

from ghmt_dist.generation.english import English
from ghmt_dist.generation.grammar.builder import word_count
from ghmt_dist.generation.offers import RELINKED, OperationLog
from ghmt_dist.tree import Gloss, Node, Pos, Relation, Tense

_NO: Final = [Gloss("no", Pos.DETERMINER)]
_ALSO: Final = [Gloss("also", Pos.ADVERB)]
#: What each negative word becomes after another.
_ANY: Final = {
    "nothing": [Gloss("anything", Pos.PRONOUN)],
    "no one": [Gloss("anyone", Pos.PRONOUN)],
    "nobody": [Gloss("anybody", Pos.PRONOUN)],
    "none": [Gloss("any", Pos.PRONOUN)],
    "no": [Gloss("any", Pos.DETERMINER)],
    "no other": [Gloss("any other", Pos.DETERMINER)],
    "no one else": [Gloss("anyone else", Pos.PRONOUN)],
    "nothing else": [Gloss("anything else", Pos.PRONOUN)],
    "never": [Gloss("ever", Pos.ADVERB)],
    "never again": [Gloss("ever again", Pos.ADVERB)],
    "nowhere": [Gloss("anywhere", Pos.ADVERB)],
    "not at all": [Gloss("at all", Pos.ADVERB)],
    "not either": [Gloss("either", Pos.ADVERB)],
    "not even": [Gloss("even", Pos.ADVERB)],
    "not yet": [Gloss("yet", Pos.ADVERB)],
    "no longer": [Gloss("anymore", Pos.ADVERB)],
}
#: These leave *not* with the verb, and the rest at the end of the clause.
_SPLIT: Final = ("not at all", "not either")
#: At the end of a clause of more words than this, *either* is too far from its *not*.
_LONGEST_BEFORE_EITHER: Final = 9


def negate_once(node: Node, negated: bool = False) -> None:
    """After one negation in a clause, English has *any* for *no*: *never saw anything*.

    `negated` tells whether the clause is the infinitive of a negated one.
    """
    marker = node.marker
    negated = negated or (marker is not None and marker.english() == "without")
    if node.pos is Pos.VERB:
        negated = _negate_clause(node, negated)
    elif negated and node.english() in _ANY:
        node.glosses = _ANY[node.english()]
    for child in node.children:
        if child.children or child.marker is not None:
            governed = child.tense is Tense.INFINITIVE and child.relation is Relation.OBJECT
            negate_once(child, negated and governed)


def _negate_clause(verb: Node, negated: bool) -> bool:
    """Keep the first negation in English order. Returns whether there is one."""
    found = [(c, word) for c in verb.children if (word := _negative_word(c)) is not None]
    if not found:
        return negated or verb.negated
    for child, word in found:
        if child.relation is Relation.SUBJECT:
            word.glosses = _ANY[word.english()] if negated else word.glosses
            negated, verb.negated = True, False
    for child, word in found:
        if child is word and word.english() in _SPLIT and word.marker is None:
            verb.negated = verb.negated or not negated
            _close_clause(verb, word)
    negated = negated or verb.negated
    # An adverb stands before the objects.
    for child, word in sorted(found, key=lambda pair: pair[0].pos is not Pos.ADVERB):
        if child.relation is not Relation.SUBJECT and word.english() in _ANY:
            if negated and word.english() in ("not yet", "no longer"):
                _close_clause(verb, word)
            elif negated:
                word.glosses = _ANY[word.english()]
            negated = True
    return True


def _negative_word(phrase: Node) -> Node | None:
    if phrase.pos is Pos.VERB or phrase.relation is Relation.CONJUNCT:
        return None
    if phrase.english() in _ANY:
        answers = phrase.pos is Pos.INTERJECTION or phrase.pos is Pos.COORDINATOR
        return None if answers else phrase
    for word in phrase.children:
        if word.position < phrase.position and word.english() in _ANY:
            return word if word.pos is not Pos.COORDINATOR else None
    return None


def _close_clause(verb: Node, adverb: Node) -> None:
    """Move what is left of a negative adverb to the end of its clause: *did not come either*."""
    inner = [c for c in verb.children if not c.is_finite() and c.pos is not Pos.PUNCTUATION]
    is_long = sum([word_count(child) for child in inner]) > _LONGEST_BEFORE_EITHER
    has_clause = any(c.is_finite() and c.relation is Relation.OBJECT for c in verb.children)
    if adverb.english() == "not either" and (is_long or has_clause):
        adverb.glosses = _ALSO
        return
    adverb.glosses = _ANY[adverb.english()]
    verb.children.remove(adverb)
    adverb.absorbed = (*adverb.absorbed, adverb.position)
    adverb.position = max([verb.position, *[child.position for child in inner]])
    verb.adopt(adverb, Relation.MODIFIER)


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
    if any(c.position < direct.position and c.pos is not Pos.ADJECTIVE for c in direct.children):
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
