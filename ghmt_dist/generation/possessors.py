"""Assignment of a dative that belongs not to the verb but to a noun beside it."""

from ghmt_dist.generation.assign import marked, recast
from ghmt_dist.generation.grids import INDIRECT
from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.generation.offers import RELINKED, OperationLog
from ghmt_dist.tree import Article, Node, Relation, Role


def raise_possessor(verb: Node, lexicon: Lexicon, log: OperationLog) -> None:
    """English says whose a body part is on the noun: *the head hurts me* is *my head hurts*."""
    owner, part = verb.child(Relation.DATIVE), verb.child(Relation.OBJECT)
    if owner is None and part is not None and part.role is Role.PERSONAL:
        owner, part = part, None
    if owner is None or not lexicon.is_animate(owner):
        return
    part = part or verb.child(Relation.SUBJECT)
    if part is None or part.article is not Article.DEFINITE or part.variants:
        return
    if lexicon.noun_class(part.english()) != "body" or any(c.marker for c in part.children):
        return
    for grid in lexicon.verb(verb.english()).grids[:2]:
        if grid.obligatory[0].role == "exp" or grid.slot(INDIRECT):
            return  # the verb itself has a role for the dative
    owned = part.copy()
    if owner.role is Role.PERSONAL:
        possessor = recast(owner, Relation.DETERMINER, None)
        possessor.role = Role.POSSESSIVE
        owned.article = Article.NONE
        owned.children.insert(0, possessor)
    else:
        possessor = marked(owner, Relation.MODIFIER, ["of"], lexicon)
        possessor.position = max(owner.position, part.position)
        possessor.absorbed = (owner.position,)
        owned.adopt(possessor, Relation.MODIFIER)
    verb.children = [owned if c is part else c for c in verb.children if c is not owner]
    verb.features = (*verb.features, RELINKED)
    log.record("relinking", verb, part.english() + " is a body part, and takes its possessor")
