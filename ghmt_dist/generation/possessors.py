"""Possessors that the source leaves to a dative or to the subject, and English says on the noun."""

from ghmt_dist.generation.assign import marked, recast
from ghmt_dist.generation.english import English
from ghmt_dist.generation.grammar.pronouns import is_person, is_personal, pronoun_for
from ghmt_dist.generation.grids import INDIRECT
from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.generation.offers import RELINKED, OperationLog
from ghmt_dist.tree import Article, Node, Pos, Relation, Role


def raise_possessor(verb: Node, english: English, lexicon: Lexicon, log: OperationLog) -> None:
    """English says whose a body part is on the noun: *the head hurts me* is *my head hurts*."""
    owner, part = verb.child(Relation.DATIVE), verb.child(Relation.OBJECT)
    subject = verb.child(Relation.SUBJECT)
    if owner is None and part is not None and part.role is Role.PERSONAL:
        owner, part = part, None
    part = part or (None if owner is None else subject)
    if part is None or part.article is not Article.DEFINITE or part.variants:
        return
    if lexicon.noun_class(part.english()) != "body" or any(c.marker for c in part.children):
        return
    if owner is None:
        # *Raised the hand*: with no dative, it is the subject's.
        if "body_part" not in english.classes(part) or verb.english() == "have":
            return
        if subject is None or not (is_personal(subject) or is_person(subject, english)):
            return
        owner = lexicon.word([pronoun_for(subject, english)], Pos.PRONOUN, part.start)
        owner.role, verb.reflexive = Role.PERSONAL, False
    elif not lexicon.is_animate(owner):
        return
    else:
        for grid in lexicon.verb(verb.english()).grids[:2]:
            if grid.obligatory[0].role == "exp" or grid.slot(INDIRECT):
                return  # the verb itself has a role for the dative
    whole = owned(part, owner, lexicon)
    verb.children = [whole if c is part else c for c in verb.children if c is not owner]
    verb.features = (*verb.features, RELINKED)
    log.record("relinking", verb, part.english() + " is a body part, and takes its possessor")


def owned(thing: Node, owner: Node, lexicon: Lexicon) -> Node:
    """The noun phrase with the owner as its possessive, or after *of*."""
    whole = thing.copy()
    if owner.role is Role.PERSONAL:
        possessor = recast(owner, Relation.DETERMINER, None)
        possessor.role = Role.POSSESSIVE
        whole.article = Article.NONE
        whole.children.insert(0, possessor)
    else:
        possessor = marked(owner, Relation.MODIFIER, ["of"], lexicon)
        possessor.position = max(owner.position, thing.position)
        possessor.absorbed = (owner.position,)
        whole.adopt(possessor, Relation.MODIFIER)
    return whole


def mark_loser(verb: Node, english: English, lexicon: Lexicon) -> None:
    """The dative of a verb of taking is a source: *stole my wallet*, *bought it from Ana*."""
    loser, thing = verb.child(Relation.DATIVE), verb.child(Relation.OBJECT)
    if loser is None or loser.marker is not None or thing is None or thing.pos is Pos.VERB:
        return
    may_gain = "ditransitive" in english.classes(verb)
    if loser.role is not Role.PERSONAL:
        verb.replace(
            loser, marked(loser, Relation.MODIFIER, ["from", "for"][: 1 + may_gain], lexicon)
        )
    elif not may_gain and thing.article is Article.DEFINITE:
        verb.replace(thing, owned(thing, loser, lexicon))
        verb.children.remove(loser)
    elif not may_gain:
        verb.replace(loser, marked(loser, Relation.DATIVE, ["from"], lexicon))
