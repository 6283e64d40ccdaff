"""Other readings of a clause that its form allows, offered for the ranker to choose among."""

from typing import Final

from ghmt_dist.generation.assign import recast
from ghmt_dist.generation.english import English
from ghmt_dist.generation.grammar.pronouns import is_person
from ghmt_dist.generation.lexicon import Lexicon
from ghmt_dist.generation.reflexives import reflexive_readings
from ghmt_dist.tree import Node, Number, Pos, Relation, Role, Tense

_GUESSED: Final = (("guessed_pronoun", 1.0),)


def second_readings(verb: Node, english: English, lexicon: Lexicon) -> list[Node]:
    found = reflexive_readings(verb, english, lexicon)
    if verb.other_tense is not Tense.NONE:
        found.append(_in_other_tense(verb, english, lexicon))
    if verb.english() == "make":
        found.extend(_causatives(verb, lexicon))
    for child in verb.children:
        if child.two_roles:
            found.extend(_in_other_role(verb, child, english, lexicon))
    return found


def _in_other_tense(verb: Node, english: English, lexicon: Lexicon) -> Node:
    """*Compramos* is *buy* or *bought*, and *cuesta poco* an order or a statement."""
    if verb.tense is not Tense.IMPERATIVE:
        is_past = verb.other_tense is Tense.PAST
        variant = verb.variant("other_tense")
        if _tells_of_past(verb, english):
            variant = variant.variant("past_with_its_time" if is_past else "present_with_past_time")
    else:
        is_state = not english.classes(verb).isdisjoint(["stative", "be", "weather"])
        variant = verb.variant("state_as_statement" if is_state else "order_as_statement")
        variant.person = 3
        _add_subject(variant, ["it", "he"], lexicon)
    variant.tense = verb.other_tense
    return variant


def _tells_of_past(verb: Node, english: English) -> bool:
    for child in verb.children:
        words = [child, *child.children[:2]] + ([] if child.marker is None else [child.marker])
        if any("past_time" in english.classes(word) for word in words):
            return True
        if child.tense is Tense.PAST and child.other_tense is Tense.NONE:
            return child.relation is not Relation.OBJECT
    return False


def _in_other_role(verb: Node, phrase: Node, english: English, lexicon: Lexicon) -> list[Node]:
    """A person after the verb is likelier its subject, and a thing its object."""
    subject = verb.child(Relation.SUBJECT)
    is_nothing = phrase.english() in ("nothing", "anything")
    if subject is phrase and (is_nothing or not lexicon.is_animate(phrase)):
        clitics = [c for c in verb.children if c.role is Role.PERSONAL and c.marker is None]
        gives = bool(clitics) and any(
            "ditransitive" in english.lemma(gloss).classes for gloss in verb.glosses[:3]
        )
        if not lexicon.verb(verb.english()).transitive:
            return []
        # A subject would have a determiner.
        is_bare = phrase.pos is Pos.NOUN and not phrase.article and phrase.start == phrase.position
        is_bare = is_bare and not phrase.children and "event" not in english.classes(verb)
        is_likely = gives or is_nothing or is_bare or (bool(clitics) and _is_owned(phrase))
        variant = verb.variant("thing_given" if is_likely else "thing_as_object")
        variant.replace(phrase, recast(phrase, Relation.OBJECT, None))
        for clitic in clitics[:1]:
            variant.replace(clitic, recast(clitic, Relation.DATIVE, None))
        plural = verb.number is Number.PLURAL
        _add_subject(variant, ["they"] if plural else ["he", "it"], lexicon)
        return [variant]
    is_event = "event" in english.classes(verb) and not lexicon.is_animate(phrase)
    if subject is None or subject is phrase or not (is_event or is_person(phrase, english)):
        return []
    if not (subject.implied or subject.role is Role.RELATIVE) or subject.shared:
        return []
    if is_event and not subject.implied:
        return []
    feature = "person_as_subject" if subject.implied else "person_in_relative"
    variant = verb.variant("thing_as_subject" if is_event else feature)
    if subject.implied:
        variant.children.remove(subject)
    else:
        variant.replace(subject, recast(subject, Relation.OBJECT, None))
    variant.replace(phrase, recast(phrase, Relation.SUBJECT, None))
    return [variant]


def _is_owned(noun: Node) -> bool:
    return any(child.role is Role.POSSESSIVE for child in noun.children)


def _causatives(verb: Node, lexicon: Lexicon) -> list[Node]:
    """The noun after *make* and an infinitive may act or be acted on: *make come the doctor*."""
    action = verb.child(Relation.OBJECT)
    if action is None or action.tense is not Tense.INFINITIVE or action.marker is not None:
        return []
    noun = action.child(Relation.OBJECT) or action.child(Relation.SUBJECT)
    others = [c for c in verb.children if c.relation in (Relation.OBJECT, Relation.DATIVE)]
    if noun is None or noun.pos is Pos.VERB or len(others) > 1 or verb.passive or verb.reflexive:
        return []
    found: list[Node] = []
    for is_passive in (False, True)[: 1 + lexicon.verb(action.english()).transitive]:
        variant = verb.variant("causative_passive" if is_passive else "causative_subject")
        rest = action.copy()
        rest.children.remove(noun)
        rest.passive = rest.reflexive = False
        if is_passive:
            variant.glosses = [lexicon.gloss("have", Pos.VERB)]
            rest.tense = Tense.PARTICIPLE
        place = variant.children.index(action)
        variant.children[place : place + 1] = [recast(noun, Relation.OBJECT, None), rest]
        found.append(variant)
    return found


def _add_subject(verb: Node, pronouns: list[str], lexicon: Lexicon) -> None:
    subject = lexicon.word(pronouns[:1], Pos.PRONOUN, verb.start)
    subject.glosses += [lexicon.gloss(text, Pos.PRONOUN, _GUESSED) for text in pronouns[1:]]
    subject.implied, subject.role = True, Role.PERSONAL
    verb.adopt(subject, Relation.SUBJECT)
