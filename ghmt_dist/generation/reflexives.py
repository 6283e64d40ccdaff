"""What else a reflexive verb may mean: people in general, each other, oneself, or a mishap."""

from typing import Final

from ghmt_dist.generation.assign import recast
from ghmt_dist.generation.english import English
from ghmt_dist.generation.grammar.pronouns import is_person
from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.generation.possessors import owned
from ghmt_dist.tree import Article, Node, Number, Pos, Relation, Role, Tense

_TIMELESS: Final = (Tense.PRESENT, Tense.CONDITIONAL)


def reflexive_readings(verb: Node, english: English, lexicon: Lexicon) -> list[Node]:
    subject, direct = verb.child(Relation.SUBJECT), verb.child(Relation.OBJECT)
    # *No se puede fumar*: the clitic is the infinitive's, and the subject the modal's.
    governs = direct is not None and direct.tense is Tense.INFINITIVE
    if direct is not None and governs:
        forbids = verb.negated and verb.english() in ("can", "must")
        governs = direct.reflexive or (forbids and bool(direct.passive_glosses))
    if subject is None or not (verb.reflexive or verb.passive_glosses or governs):
        return []
    is_plural = verb.number is Number.PLURAL
    person = verb.child(Relation.DATIVE)
    if subject.implied and person is not None and direct is not None and direct.pos is Pos.VERB:
        return _mishaps(verb, direct, english, lexicon)
    if subject.implied and verb.person == 3 and not is_plural:
        return _personal_passive(verb, subject, lexicon) or _impersonal(verb, subject, lexicon)
    if governs:
        return []
    if not lexicon.is_animate(subject) or subject.role is Role.RELATIVE:
        return _mishaps(verb, subject, english, lexicon)
    if subject.position > verb.position and subject.pos is Pos.NOUN:
        return []
    if is_plural:
        return _reciprocal(verb, english, lexicon)
    if not verb.passive or not is_person(subject, english):
        return []
    variant = verb.variant("person_acts_on_self")
    variant.passive = False
    return [variant]


def _transitive(verb: Node, feature: str) -> Node:
    variant = verb.variant(feature)
    variant.glosses = verb.passive_glosses or verb.glosses
    variant.passive_glosses = []
    variant.passive = variant.reflexive = False
    return variant


def _personal_passive(verb: Node, subject: Node, lexicon: Lexicon) -> list[Node]:
    """*Se detuvo a los sospechosos*: the person who is marked as the object is the subject."""
    for child in verb.children:
        marker = child.marker
        if marker is not None and marker.position == verb.position + 1 and marker.english() == "to":
            is_someone = child.pos is Pos.NOUN or verb.reflexive
            # *Se pide al Gobierno que actúe*: what is asked is no rival for the subject's place.
            direct = verb.child(Relation.OBJECT)
            has_object = direct is not None and not (
                direct.subjunctive or direct.tense is Tense.INFINITIVE
            )
            if has_object or not (is_someone and lexicon.is_animate(child)):
                break
            variant = _transitive(verb, "person_as_patient")
            variant.passive, variant.number = True, child.number
            variant.children.remove(subject)
            variant.replace(child, recast(child, Relation.SUBJECT, None))
            return [variant]
    return []


def _impersonal(verb: Node, subject: Node, lexicon: Lexicon) -> list[Node]:
    """*Aquí se come bien*: *you eat well here*, beside *it is eaten*."""
    direct = verb.child(Relation.OBJECT)
    inner = verb if direct is None else direct
    is_open = inner.passive or (inner is not verb and bool(inner.passive_glosses))
    if (
        not is_open
        or verb.tense not in _TIMELESS
        or verb.perfect
        or verb.subjunctive
        or subject.shared
    ):
        return []
    # With nothing to say where or how, the verb more likely has a dropped subject: *se vende*.
    settings = [c for c in verb.children + inner.children if c.relation is Relation.MODIFIER]
    has_agent = any(c.marker is not None and c.marker.english() == "by" for c in settings)
    if not settings or has_agent or inner.child(Relation.OBJECT) is not None:
        return []
    variant = _transitive(verb, "impersonal_subject")
    if direct is not None:
        active = direct.copy()
        active.passive = active.reflexive = False
        variant.replace(direct, active)
    people = recast(subject, Relation.SUBJECT, None)
    people.glosses = [lexicon.gloss(text, Pos.PRONOUN) for text in ("you", "people")]
    variant.replace(subject, people)
    return [variant]


def _reciprocal(verb: Node, english: English, lexicon: Lexicon) -> list[Node]:
    said = [c for c in verb.children if c.english() == "mutually" or "each other" in c.english()]
    if any(word.children or word.relation is Relation.SUBJECT for word in said):
        return []
    glosses = verb.glosses if verb.reflexive else verb.passive_glosses
    is_mutual = bool(said) or "reciprocal" in english.lemma(glosses[0]).classes
    if not verb.reflexive and not is_mutual:
        return []
    variant = _transitive(
        verb, "mutual_verb" if is_mutual and (verb.reflexive or said) else "each_other"
    )
    direct = verb.child(Relation.OBJECT)
    other = lexicon.word(["each other"], Pos.PRONOUN, verb.position)
    for word in said[:1]:
        other.absorb(word)
        variant.children.remove(word)
    is_object = direct is None or direct in said
    variant.adopt(other, Relation.OBJECT if is_object else Relation.DATIVE)
    return [variant]


def _mishaps(verb: Node, thing: Node, english: English, lexicon: Lexicon) -> list[Node]:
    """*Se me rompió el vaso*: *I broke the glass*, or *my glass broke*."""
    person = verb.child(Relation.DATIVE) or verb.child(Relation.OBJECT)
    if person is None or thing.pos not in (Pos.NOUN, Pos.VERB) or not lexicon.is_animate(person):
        return []
    if "ditransitive" in english.classes(verb):
        return []  # *se le dio un premio* is a passive
    glosses = verb.passive_glosses + verb.glosses
    mishaps = [gloss for gloss in glosses if "mishap" in english.lemma(gloss).classes]
    if mishaps:
        variant = _transitive(verb, "mishap")
        variant.glosses = [lexicon.gloss(mishaps[0].text, Pos.VERB)]
        variant.person, variant.number = person.person, person.number
        variant.children = [child for child in variant.children if not child.implied]
        variant.replace(thing, recast(thing, Relation.OBJECT, thing.marker))
        variant.replace(person, recast(person, Relation.SUBJECT, None))
    elif thing.article is Article.DEFINITE and person.role is Role.PERSONAL and not verb.passive:
        variant = verb.variant("mishap")
        variant.children.remove(person)
        variant.replace(thing, owned(thing, person, lexicon))
    else:
        return []
    return [variant]
