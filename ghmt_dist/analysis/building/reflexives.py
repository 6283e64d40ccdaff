"""Reflexive clitics that stand for a passive: *se venden casas* 'houses are sold'."""

from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Node, Number, Pos, Relation, Role, Tense


def read_reflexive_passive(verb: Node, token: Token, language: Language) -> None:
    """A third person's reflexive clitic that no entry took most often marks a passive."""
    if not verb.reflexive:
        _raise_passive_subject(verb)
        return
    subject = verb.child(Relation.SUBJECT)
    head = token.head
    governed = head is not None and head.lemma in language.climbing_verbs
    if verb.person != 3 or not (verb.is_finite() or governed):
        return
    direct = verb.child(Relation.OBJECT)
    if subject is not None and direct is not None and direct.pos is not Pos.VERB:
        if subject.role is not Role.RELATIVE:
            return
        subject.relation = Relation.MODIFIER
        subject = None
    if subject is not None and subject.pos is Pos.NAME and not subject.article:
        return
    lemma = verb.lemma
    if lemma in language.intransitive_verbs or lemma in language.copulas:
        verb.reflexive = False
        verb.impersonal = subject is None and verb.number is not Number.PLURAL
        return
    verb.passive = True
    for child in verb.children:
        if _is_bare_conjunct(child):
            child.tense = Tense.PARTICIPLE  # *can be printed and sold*
    if subject is None:
        patient = direct if direct is not None else verb.child(Relation.DATIVE)
        if patient is not None and patient.pos is not Pos.VERB:
            patient.relation = Relation.SUBJECT
            verb.number = patient.number or verb.number


def _is_bare_conjunct(child: Node) -> bool:
    """A coordinated infinitive with no marker, clitic or object of its own."""
    if child.relation is not Relation.CONJUNCT or child.tense is not Tense.INFINITIVE:
        return False
    return child.marker is None and not child.reflexive and child.child(Relation.OBJECT) is None


def _raise_passive_subject(verb: Node) -> None:
    """*Se puede ver la casa*: the subject of the passive infinitive is the governing verb's."""
    complement = verb.child(Relation.OBJECT)
    if complement is None or complement.is_finite():
        return
    verb.impersonal = complement.impersonal
    subject = complement.child(Relation.SUBJECT)
    if subject is not None and complement.passive:
        if verb.child(Relation.SUBJECT) is None:
            complement.children.remove(subject)
            verb.adopt(subject, Relation.SUBJECT)
        else:
            subject.relation = Relation.OBJECT
            complement.passive = not complement.reflexive
