"""What an English verb asks of the clauses that it governs or is coordinated with."""

from typing import Final

from ghmt_dist.generation.assign import recast
from ghmt_dist.generation.english import English
from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.text.layout import NOWHERE
from ghmt_dist.tree import Article, Node, Number, Pos, Relation, Role, Tense

_WITHOUT_OBJECT: Final = {"enabling": "make it possible", "forcing": "make it necessary"}
_PRO_ACTIONS: Final = ("what", "nothing", "something", "anything", "everything", "that", "this")
_OBJECTS: Final = (Relation.OBJECT, Relation.DATIVE)
_ARGUMENTS: Final = (Relation.SUBJECT, Relation.OBJECT, Relation.PREDICATE)


def complete_clause(verb: Node, english: English, lexicon: Lexicon) -> None:
    first = verb.children[0] if verb.children else verb
    is_free = verb.relation in _ARGUMENTS or verb.marker is not None or first.marker is not None
    if is_free and first.role is Role.RELATIVE and first.english() == "what":
        first.glosses = first.glosses[:1]  # a free relative never opens with *which*
    if verb.english() == "say" and verb.child(Relation.DATIVE) is not None:
        _tell_hearer(verb)
    if verb.passive_glosses and verb.child(Relation.PREDICATE) is None:
        _narrow_reflexive(verb)
    if verb.english() == "make" and _has_pro_action(verb):
        verb.glosses = [gloss for gloss in verb.glosses if gloss.text == "do"] or verb.glosses
    for child in verb.children.copy():
        if child.pos is Pos.ADVERB and child.english() == "too" and _grades_verb(child, verb):
            # After a verb, *too* alone means 'also'.
            child.glosses = [g for g in child.glosses if g.text == "too much"] or child.glosses
        if child.pos is Pos.NOUN and child.relation is Relation.OBJECT and child.marker is None:
            # *Take the opportunity* has its object already.
            kept = [g for g in verb.glosses if "takes_no_object" not in english.lemma(g).classes]
            verb.glosses = kept if 0 < len(kept) < len(verb.glosses) else verb.glosses
        if child.pos is not Pos.VERB:
            continue
        if child.relation is Relation.CONJUNCT:
            _negate_conjunct(child, lexicon)
        elif child.tense is Tense.INFINITIVE and _is_timed_clause(child, english):
            _give_tense(child, verb, english)
        elif child.tense is Tense.INFINITIVE and _is_complement(child, verb):
            _supply_object(verb, child, english, lexicon)
        elif child.relation is Relation.OBJECT and child.subjunctive:
            _complete_subjunctive(verb, child, english, lexicon)


def _has_pro_action(verb: Node) -> bool:
    """One does *something* or *nothing*, unless one makes it happen or makes it clear."""
    objects = [c for c in verb.children if c.relation in (Relation.OBJECT, Relation.PREDICATE)]
    return len(objects) == 1 and objects[0].english() in _PRO_ACTIONS and not verb.passive


def _grades_verb(adverb: Node, verb: Node) -> bool:
    is_state = verb.tense is Tense.PARTICIPLE or verb.child(Relation.PREDICATE) is not None
    following = [c for c in verb.children if c.position == adverb.position + 1]
    grades_other = any(c.pos is Pos.ADVERB or c.pos is Pos.ADJECTIVE for c in following)
    return not (is_state or grades_other or adverb.children)


def _narrow_reflexive(verb: Node) -> None:
    """What is new is found, and does not just be: *no differences were found*."""
    subject = verb.child(Relation.SUBJECT)
    if subject is None or subject.pos is not Pos.NOUN or subject.position < verb.position:
        return
    if subject.article is not Article.DEFINITE and subject.child(Relation.DETERMINER) is None:
        fuller = [gloss for gloss in verb.glosses if gloss.text.startswith("be ")]
        verb.glosses = fuller if fuller and verb.english() == "be" else verb.glosses


def _tell_hearer(verb: Node) -> None:
    """One says something to a hearer, but tells a hearer that something is so."""
    clause = verb.child(Relation.OBJECT)
    if clause is not None and clause.pos is Pos.VERB:
        verb.glosses = [gloss for gloss in verb.glosses if gloss.text == "tell"] or verb.glosses


def _negate_conjunct(verb: Node, lexicon: Lexicon) -> None:
    """*Does not answer nor breathes*: an inflected verb needs a negation of its own."""
    link = verb.child(Relation.COORDINATOR)
    if link is None or link.sense is not None or "nor" not in [g.text for g in link.glosses]:
        return
    if verb.marker is not None or any(c.role is Role.INTERROGATIVE for c in verb.children[:2]):
        return  # *never knew who came or why he left*: the negation is the main verb's
    is_base = verb.tense is Tense.PRESENT and (verb.person != 3 or verb.number is Number.PLURAL)
    if verb.is_finite() and not is_base and verb.tense is not Tense.IMPERATIVE:
        verb.negated = True
        link.glosses = [lexicon.gloss("and", Pos.COORDINATOR)]


def _is_timed_clause(infinitive: Node, english: English) -> bool:
    marker, subject = infinitive.marker, infinitive.child(Relation.SUBJECT)
    if marker is None or subject is None or infinitive.relation is not Relation.MODIFIER:
        return False
    return "time_conjunction" in english.classes(marker) and subject.is_nominal()


def _give_tense(clause: Node, main: Node, english: English) -> None:
    """*When the train arriving, all got on* is *when the train arrived*."""
    marker, subject = clause.marker, clause.child(Relation.SUBJECT)
    if marker is None or subject is None:
        return
    marker.glosses = [g for g in marker.glosses if "time_conjunction" in english.lemma(g).classes]
    is_past = main.tense is Tense.PAST or main.tense is Tense.IMPERFECT
    clause.tense = Tense.PAST if is_past else Tense.PRESENT
    clause.passive = clause.passive or (clause.reflexive and subject.pos is Pos.NOUN)
    clause.person, clause.number = subject.person or 3, subject.number or Number.SINGULAR


def _is_complement(infinitive: Node, verb: Node) -> bool:
    marker = infinitive.marker
    is_next = marker is not None and marker.position == verb.position + 1
    return is_next or infinitive.relation is Relation.OBJECT


def _supply_object(verb: Node, infinitive: Node, english: English, lexicon: Lexicon) -> None:
    """*Allows to see* has nobody to allow, and is *makes it possible to see*."""
    if "preventing" in english.classes(verb) and infinitive.marker is None:
        if any(c.is_nominal() and c.relation in _OBJECTS for c in verb.children):
            _prevent_from(verb, infinitive, english, lexicon)
        return
    others = [
        c for c in verb.children if c is not infinitive and c.relation is not Relation.SUBJECT
    ]
    if any(child.is_nominal() and child.position < infinitive.position for child in others):
        return
    if verb.passive or verb.reflexive or verb.fixed or verb.tense is Tense.PARTICIPLE:
        return
    if infinitive.child(Relation.SUBJECT) is not None or verb.child(Relation.DATIVE) is not None:
        return
    for name, text in _WITHOUT_OBJECT.items():
        if name in english.classes(verb):
            verb.glosses = [lexicon.gloss(text, Pos.VERB)]


def _complete_subjunctive(verb: Node, clause: Node, english: English, lexicon: Lexicon) -> None:
    """A demand keeps its *that*. *Make* and *prevent* take an object: *prevent Ana from going*."""
    marker, subject, classes = clause.marker, clause.child(Relation.SUBJECT), english.classes(verb)
    if marker is None or marker.english() != "that" or subject is None:
        return
    if "mandative" in classes:
        marker.glosses = marker.glosses[:1]
    name = "preventing" if "preventing" in classes else "causative"
    others = [c for c in verb.children if c.relation in _OBJECTS and c is not clause]
    if name not in classes or others or subject.implied or verb.passive or clause.negated:
        return
    if subject.pos is Pos.VERB or clause.child(Relation.CONJUNCT) is not None:
        return
    verb.glosses = [gloss for gloss in verb.glosses if name in english.lemma(gloss).classes]
    clause.children.remove(subject)
    clause.tense, clause.subjunctive, clause.passive_glosses = Tense.INFINITIVE, False, []
    clause.absorb(marker)
    clause.marker = None
    if name == "preventing":
        _prevent_from(verb, clause, english, lexicon)
    verb.children.insert(verb.children.index(clause), recast(subject, Relation.OBJECT, None))


def _prevent_from(verb: Node, infinitive: Node, english: English, lexicon: Lexicon) -> None:
    verb.glosses = [g for g in verb.glosses if "preventing" in english.lemma(g).classes]
    infinitive.marker = lexicon.word(["from"], Pos.PREPOSITION, NOWHERE)
    infinitive.relation = Relation.MODIFIER
    for child in verb.children:
        child.relation = Relation.OBJECT if child.relation is Relation.DATIVE else child.relation
