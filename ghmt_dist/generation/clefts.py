"""Clauses with *be* that English gives another subject or pronoun: clefts, and *whose*."""

from typing import Final

from ghmt_dist.generation.grammar.pronouns import is_personal
from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.generation.offers import OperationLog
from ghmt_dist.tree import Node, Number, Pos, Relation, Role
from ghmt_dist.values import Hour

_DAYS: Final = ("today", "tomorrow", "yesterday", "tonight")


def complete_copula(verb: Node, lexicon: Lexicon, log: OperationLog) -> None:
    subject, predicate = verb.child(Relation.SUBJECT), verb.child(Relation.PREDICATE)
    if subject is None or not verb.is_finite():
        return
    if predicate is not None and isinstance(predicate.value, Hour) and subject.pos is Pos.PRONOUN:
        verb.children.remove(subject)
        verb.absorb(subject)
        _add_it(verb, lexicon)
        return
    if subject.implied and verb.person == 3 and predicate is not None and predicate.pos is Pos.NOUN:
        for child in verb.children:
            if child.english() in _DAYS and child.precedes(verb) and not child.children:
                verb.children.remove(subject)
                child.relation = Relation.SUBJECT  # *today is Monday*
                return
    for child in verb.children if predicate is None else []:
        marker = child.marker
        if child.english() == "who" and marker is not None and marker.english() == "of":
            child.glosses = [lexicon.gloss("whose", Pos.PRONOUN)]
            child.absorb(marker)
            child.marker = None
    if subject.implied and predicate is not None and is_personal(predicate):
        # *Soy yo el que paga*: the parser has the pronoun as the predicate.
        verb.children.remove(subject)
        predicate.relation = Relation.SUBJECT
        subject, predicate = predicate, None
    if predicate is None or predicate.is_finite():
        _read_cleft(verb, subject, lexicon, log)


def _read_cleft(verb: Node, focus: Node, lexicon: Lexicon, log: OperationLog) -> None:
    """*Was Juan who came* is *it was Juan who came*, and *am I who pays* has *the one who*."""
    clauses = [(head, c) for head in (focus, verb) for c in head.children if _relative_of(c)]
    is_late = focus.position > verb.position and focus.is_nominal()
    if focus.implied or not clauses or not (is_late or clauses[0][0] is verb):
        return
    head, clause = clauses[0]
    relative = _relative_of(clause)
    if relative is None or clause.position < verb.position:
        return
    if is_late and not is_personal(focus):
        focus.relation = Relation.PREDICATE
        head.children.remove(clause)
        focus.adopt(clause, Relation.RELATIVE)
        _add_it(verb, lexicon)
    elif is_personal(focus) or relative.english() in ("who", "which", "the one that"):
        head.children.remove(clause)
        verb.adopt(clause, Relation.PREDICATE)
        ones = "the ones" if clause.number is Number.PLURAL else "the one"
        who = "who" if lexicon.is_animate(focus) else "that"
        relative.glosses = [lexicon.gloss(f"{ones} {who}", Pos.PRONOUN)]
    else:
        return
    log.record("restructuring", verb, "be with a relative clause is a cleft")


def _relative_of(clause: Node) -> Node | None:
    if not clause.is_finite() or clause.marker is not None or not clause.children:
        return None
    first = clause.children[0]
    is_relative = first.role is Role.RELATIVE and first.pos is Pos.PRONOUN
    return first if is_relative and first.english() != "what" else None


def _add_it(verb: Node, lexicon: Lexicon) -> None:
    verb.person, verb.number = 3, Number.SINGULAR
    it = lexicon.word(["it"], Pos.PRONOUN, verb.start)
    it.person, it.number = 3, Number.SINGULAR
    verb.adopt(it, Relation.SUBJECT)
