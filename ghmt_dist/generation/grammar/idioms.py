"""Things that English says in a way of its own: ages, passives, and where a negation goes."""

from typing import Final

from ghmt_dist.generation.english import English
from ghmt_dist.generation.grammar.pronouns import is_person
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
_BE: Final = [Gloss("be", Pos.VERB)]
_OLD: Final = [Gloss("old", Pos.ADVERB)]


def with_negated_object(verb: Node, english: English) -> list[Node]:
    """*Has no money* for *does not have money*, and *there is no time*."""
    direct = verb.child(Relation.OBJECT)
    existential = "existential" in english.classes(verb)
    direct = direct or (verb.child(Relation.SUBJECT) if existential else None)
    if direct is None or not (existential or verb.english() == "have") or verb.modal is not None:
        return [verb]
    if direct.pos is not Pos.NOUN or direct.article or direct.marker is not None or direct.variants:
        return [verb]
    if any([c.position < direct.position and c.pos is not Pos.ADJECTIVE for c in direct.children]):
        return [verb]
    no = Node("", "", Pos.DETERMINER, verb.start)
    no.glosses = _NO
    negated = direct.copy()
    negated.start = verb.start
    negated.adopt(no, Relation.DETERMINER)
    positive = verb.copy()
    positive.negated = False
    positive.children = [negated if child is direct else child for child in verb.children]
    return [positive]


def as_passive(verb: Node, english: English) -> list[Node]:
    """Offer a pronominal verb with an inanimate subject as a passive: *the door was opened*."""
    subject = verb.child(Relation.SUBJECT)
    if subject is None or subject.pos is not Pos.NOUN or is_person(subject, english):
        return []
    if not verb.is_finite() or verb.child(Relation.OBJECT) or verb.child(Relation.PREDICATE):
        return []
    passive = verb.copy()
    passive.passive, passive.affinities = True, []
    passive.glosses = [
        g
        for g in verb.passive_glosses
        if g.pos is Pos.VERB and "be" not in english.lemma(g).classes
    ]
    return [passive] if passive.glosses else []


def tell_age(verb: Node) -> None:
    """English does not have its years: one *is twenty years old*."""
    years = verb.child(Relation.OBJECT)
    if years is None or years.english() != "year" or verb.english() != "have" or years.article:
        return
    if years.children and all([child.position < years.position for child in years.children]):
        old = Node("", "", Pos.ADVERB, years.position)
        old.glosses = _OLD
        years.adopt(old, Relation.MODIFIER)
        years.relation = Relation.PREDICATE
        verb.glosses = _BE


def negate_once(verb: Node) -> None:
    """*Never saw anything*: after one negation, English has *any* for *no*."""
    negated = verb.negated
    dependents = [child for child in verb.children if child.relation is not Relation.CONJUNCT]
    # English puts the subject first, wherever the source had it.
    for child in sorted(dependents, key=_is_not_subject):
        for word in [child, *[c for c in child.children if c.relation is Relation.DETERMINER]]:
            if word.english() in _ANY and word.pos is not Pos.INTERJECTION:
                if negated and child.follows(verb) and child.relation is not Relation.SUBJECT:
                    word.glosses = _ANY[word.english()]
                negated = True


def _is_not_subject(node: Node) -> bool:
    return node.relation is not Relation.SUBJECT
