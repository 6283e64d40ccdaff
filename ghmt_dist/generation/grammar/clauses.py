"""Clauses: statements, questions, orders, existentials, infinitives and gerunds."""

from typing import Final

from ghmt_dist.generation.english import English
from ghmt_dist.generation.grammar.builder import ForestBuilder, Style, word_count
from ghmt_dist.generation.grammar.clause_order import Places, is_wh, negates
from ghmt_dist.generation.grammar.complements import Complements
from ghmt_dist.generation.grammar.pronouns import (
    ARE,
    IS,
    agreement,
    is_person,
    is_personal,
    pronoun_for,
    with_agreeing_glosses,
)
from ghmt_dist.generation.grammar.verb_group import Slots, VerbGroups
from ghmt_dist.ranking.forest import Choice, Forest, Sequence, pack
from ghmt_dist.text.layout import NOWHERE
from ghmt_dist.tree import Node, Number, Pos, Relation, Role, Tense

#: A speaker of more words than this is likelier to stay after *said*.
_LONG_SPEAKER: Final = 4
#: An opening phrase of more words than this takes a comma as readily as a clause does.
_LONG_OPENER: Final = 5


class Clauses:
    def __init__(self, builder: ForestBuilder) -> None:
        self._builder: Final = builder
        self._english: Final = builder.english
        self._complements: Final = Complements(builder)
        self._groups: Final = VerbGroups(builder)

    def say(self, verb: Node, style: Style) -> list[Forest]:
        alternatives: list[list[Forest]] = []
        for shape in self._shapes(verb):
            places = Places(shape, self._english)
            if shape.is_finite() and not _is_raised(style):
                if feature := self._inversion(shape, places):
                    inverted = self._finite(shape, Places(shape, self._english), True)
                    alternatives.append([self._builder.feature(feature), *inverted])
                alternatives.append(self._finite(shape, places, False))
                if shape.passive and not verb.passive:
                    alternatives[-1].insert(0, self._builder.feature(_passive_feature(shape)))
            else:
                alternatives.extend(self._non_finite(shape, places, style))
        return pack(alternatives)

    def _shapes(self, verb: Node) -> list[Node]:
        """The clause, and each other clause that its glosses call for."""
        marker = verb.marker
        if (
            marker is not None
            and verb.is_finite()
            and "small_clause" in self._english.classes(marker)
        ):
            verb = _as_small_clause(verb)
        shapes = self._builder.split(verb, "existential")
        if verb.passive_glosses:
            shapes.extend(_as_passive(verb, self._english))
        return shapes

    def _finite(self, verb: Node, places: Places, inverted: bool) -> list[Forest]:
        builder = self._builder
        subject = places.subject
        asks = verb.question and not (subject is not None and is_wh(subject))
        asks = asks or _opens_with_negative(verb, places)
        said: Forest | None = None
        if "existential" in self._english.classes(verb):
            slots = self._slots(verb, places, _make_existential(places, self._english))
            said = builder.word("there", verb.start)
        elif subject is not None and _is_extraposed(subject, verb):
            slots = self._slots(verb, places, None)
            _place_after_verb(subject, places)
            said = builder.word("it", verb.start)
        else:
            slots = self._slots(verb, places, subject)
            if subject is not None and inverted:
                places.back.insert(0, subject)
            elif subject is not None and (asks or subject not in places.front):
                said = self._subject(subject, verb)
                if subject in places.front:
                    places.front.remove(subject)
        parts = builder.opening(verb, places.front, builder.marker(verb))
        _offer_opening_comma(verb, places, parts, builder)
        if verb.tense is Tense.IMPERATIVE and verb.person == 1:
            parts.append(builder.word("let us", verb.start))
        if said is not None and asks:
            slots.subject = said
        elif said is not None:
            parts.append(said)
        parts.extend(self._groups.say(verb, verb.tense, slots))
        parts.extend(self._complements.say(verb, places))
        return parts

    def _subject(self, subject: Node, verb: Node) -> Forest:
        said = self._builder.say(subject)
        if subject.shared and not verb.question:
            repeated = Sequence([self._builder.feature("subject_repeated"), said])
            return Choice([self._builder.word("", verb.start), repeated])
        return said

    def _inversion(self, verb: Node, places: Places) -> str:
        """The feature of leaving the subject after its verb, if English can.

        It can after a quotation (*said the minister*), or after a place (*among them is Ana*).
        """
        subject = places.subject
        if subject is None or subject.position < verb.position or is_personal(subject):
            return ""
        if verb.question or verb.negated or verb.passive or subject.pos is Pos.VERB:
            return ""
        if places.complement is not None or places.dative is not None or verb.marker is not None:
            return ""
        quotes = all(c.pos is Pos.PUNCTUATION or c.is_finite() for c in places.front)
        is_simple = verb.modal is None and not (verb.perfect or verb.reflexive)
        reports = "speech" in self._english.classes(verb) or any(
            c.is_finite() and c.marker is None for c in places.front
        )
        if quotes and is_simple and reports:
            is_long = word_count(subject) > _LONG_SPEAKER
            return "long_speaker_last" if is_long else "speaker_last"
        has_place = any(child.marker is not None and child.is_nominal() for child in places.front)
        if has_place and all(child.position > subject.position for child in places.back):
            return "subject_after_place" if verb.english() == "be" else ""
        return ""

    def _non_finite(self, verb: Node, places: Places, style: Style) -> list[list[Forest]]:
        builder = self._builder
        subject = places.subject
        slots = self._slots(verb, places, subject)
        if subject is not None and subject in places.front and _is_raised(style):
            places.front.remove(subject)
        before: list[Forest] = []
        if "existential" in self._english.classes(verb):
            before.append(builder.word("there", verb.start))
            _make_existential(places, self._english)
        elif subject is not None and subject not in places.front:
            if verb.tense is Tense.PARTICIPLE and not subject.implied:
                places.back.insert(0, subject)
            elif not subject.implied or (style is Style.RAISED and not subject.shared):
                before.append(builder.say(subject, Style.OBJECT))
        if verb.negated:
            before.append(builder.word("not", verb.start))
        rest = self._complements.say(verb, places)
        joined = [c for c in places.back if c.relation is Relation.CONJUNCT and not c.is_finite()]
        alternatives: list[list[Forest]] = []
        for marker, to, tense in self._forms(verb, style, bool(before) and not verb.negated):
            parts = builder.opening(verb, places.front, marker) + before
            if to is not None:
                parts.append(to)
            if joined:
                rest = self._complements.say(verb, places, tense)
            alternatives.append(parts + self._groups.say(verb, tense, slots) + rest)
        return alternatives

    def _forms(
        self, verb: Node, style: Style, has_subject: bool
    ) -> list[tuple[Forest | None, Forest | None, Tense]]:
        """Each form that the verb may take, with the marker and the *to* that go with it."""
        builder = self._builder
        if _is_raised(style):
            that = builder.feature("", verb.marker)
            return [(that, builder.word("to", verb.start), Tense.INFINITIVE)]
        if verb.marker is not None and verb.marker.english() == "let":
            return [(builder.glosses(verb.marker), None, Tense.INFINITIVE)]
        if verb.marker is not None:
            forms: list[tuple[Forest | None, Forest | None, Tense]] = []
            for marker in builder.split(verb.marker, "infinitive_marker"):
                words = builder.glosses(marker)
                if verb.tense is not Tense.INFINITIVE:
                    forms.append((words, None, verb.tense))
                elif "infinitive_marker" not in self._english.classes(marker):
                    forms.append((words, None, Tense.GERUND))
                elif has_subject:
                    to_do = builder.word("to", verb.start)
                    forms.append((builder.word("for", marker.position), to_do, verb.tense))
                else:
                    forms.append((None, words, Tense.INFINITIVE))
            return forms
        is_free = style is Style.PLAIN or style is Style.SUPERLATIVE
        if verb.tense is Tense.PARTICIPLE or (verb.tense is Tense.GERUND and is_free):
            return [(None, None, verb.tense)]
        to = (None, builder.word("to", verb.start), Tense.INFINITIVE)
        if style is Style.TO:
            return [to]
        if style is Style.BARE or style is Style.GERUND:
            return [(None, None, Tense.INFINITIVE if style is Style.BARE else Tense.GERUND)]
        role = "conjunct" if verb.relation is Relation.CONJUNCT else "infinitive"
        gerund = (None, builder.feature(f"{role}_as_gerund"), Tense.GERUND)
        bare = (None, builder.feature(f"{role}_bare"), Tense.INFINITIVE)
        return [to, bare] if style is Style.TO_OR_BARE else [to, gerund, bare]

    def _slots(self, verb: Node, places: Places, subject: Node | None) -> Slots:
        english = self._english
        if subject is None or subject.pos is Pos.VERB or subject.role is Role.RELATIVE:
            plural = verb.number is Number.PLURAL and (subject is not None or not verb.is_finite())
            slots = Slots(ARE if plural else IS, _pronoun_of_verb(verb))
        else:
            slots = Slots(agreement(subject, verb, english), pronoun_for(subject, english))
        for adverb in places.adverbs:
            is_outer = verb.negated and "before_not" in english.classes(adverb)
            (slots.outer_adverbs if is_outer else slots.adverbs).append(self._builder.say(adverb))
            slots.negating_adverb = slots.negating_adverb or negates(adverb)
        complement = places.complement
        if complement is not None and _is_pronoun_object(complement):
            slots.pronoun_object = self._builder.say(complement)
            places.complement = None
        elif places.dative is not None and "holds_object" in english.classes(verb):
            dative = places.dative
            if complement is None and is_personal(dative) and dative.marker is None:
                slots.pronoun_object, places.dative = self._builder.say(dative), None
        return slots


def _as_small_clause(verb: Node) -> Node:
    """*Without* and *let* take an object and a verb with no tense: *without him knowing*."""
    clause = verb.copy()
    clause.tense, clause.subjunctive, clause.passive_glosses = Tense.INFINITIVE, False, []
    subject = verb.child(Relation.SUBJECT)
    if subject is not None:
        spoken = subject.copy()
        spoken.implied, spoken.unordered = False, True
        clause.replace(subject, spoken)
    return clause


def _opens_with_negative(verb: Node, places: Places) -> bool:
    """*In no case do I accept*: the subject follows an auxiliary, as in a question."""
    first = places.front[0] if places.front and verb.tense is not Tense.IMPERATIVE else None
    if first is None or first.relation is not Relation.MODIFIER or verb.negated:
        return False
    if first.marker is not None and first.is_nominal() and first.marker.english() != "with":
        return bool(first.children) and first.children[0].english() == "no"
    return first.pos is Pos.ADVERB and first.english().partition(" ")[2].startswith("no ")


def _is_raised(style: Style) -> bool:
    return style is Style.RAISED or style is Style.CONTROLLED


def _offer_opening_comma(
    verb: Node, places: Places, parts: list[Forest], builder: ForestBuilder
) -> None:
    """English may do without the comma after an opening phrase, or want one that is not there."""
    front = places.front
    end = len(front) - (len(front) > 0 and front[-1] is places.subject)
    if verb.marker is not None or end == 0 or len(parts) != len(front):
        return
    start = int(front[0].relation is Relation.COORDINATOR)
    if end <= start or front[start].relation is not Relation.MODIFIER or is_wh(front[start]):
        return
    if _opens_with_negative(verb, places):
        return
    opener = front[start]
    if end == start + 1:
        is_long = opener.pos is Pos.VERB or word_count(opener) > _LONG_OPENER
        feature = "comma_after_clause" if is_long else "comma_added"
        subject = places.subject
        if subject is not None and not subject.implied and subject.position > verb.start:
            feature = "comma_for_inversion"
        comma = Choice([builder.word("", NOWHERE), builder.word(",", NOWHERE, feature)])
        parts.insert(end, comma)
    elif end == start + 2 and front[end - 1].word == ",":
        needed = opener.pos is Pos.VERB or "sentence" in builder.english.classes(opener)
        if not needed:
            parts[end - 1] = Choice([parts[end - 1], builder.feature("comma_dropped")])


def _as_passive(verb: Node, english: English) -> list[Node]:
    """A pronominal verb with an inanimate subject may be a passive: *the door was opened*."""
    subject = verb.child(Relation.SUBJECT)
    if subject is None or subject.pos is not Pos.NOUN or is_person(subject, english):
        return []
    if not verb.is_finite() or verb.child(Relation.OBJECT) or verb.child(Relation.PREDICATE):
        return []
    passive = verb.copy()
    passive.passive, passive.affinities = True, []
    verbs = [gloss for gloss in verb.passive_glosses if gloss.pos is Pos.VERB]
    passive.glosses = [gloss for gloss in verbs if "be" not in english.lemma(gloss).classes]
    return [passive] if passive.glosses else []


def _passive_feature(verb: Node) -> str:
    subject = verb.child(Relation.SUBJECT)
    inverted = subject is not None and subject.position > verb.position
    return "inverted_as_passive" if inverted else "pronominal_as_passive"


def _is_pronoun_object(node: Node) -> bool:
    alone = node.marker is None and not node.children
    return alone and node.relation is Relation.OBJECT and is_personal(node)


def _pronoun_of_verb(verb: Node) -> str:
    plural = verb.number is Number.PLURAL
    if verb.person == 1:
        return "we" if plural else "I"
    if verb.person == 2 or verb.tense is Tense.IMPERATIVE:
        return "you"
    is_controlled = not verb.is_finite() or verb.relation is Relation.RELATIVE
    return "they" if plural else (is_controlled and verb.controller) or "it"


def _is_extraposed(subject: Node, verb: Node) -> bool:
    """Whether the subject is a clause that stays after the verb: *it is hard to say*."""
    is_free_relative = any(c.role is Role.RELATIVE for c in subject.children)
    return subject.pos is Pos.VERB and subject.position > verb.position and not is_free_relative


def _place_after_verb(subject: Node, places: Places) -> None:
    at = len([child for child in places.back if child.position < subject.position])
    places.back.insert(at, subject)


def _make_existential(places: Places, english: English) -> Node | None:
    """Put what exists after the verb, and return it, as the verb agrees with it."""
    subject = places.subject
    stays_in_front = subject in places.front and subject is not None and is_wh(subject)
    if subject is not None and not subject.implied and not stays_in_front:
        if subject in places.front:
            places.front.remove(subject)
        if places.complement is None:
            places.complement = subject
        else:
            _place_after_verb(subject, places)
    if places.complement is not None:
        places.complement = with_agreeing_glosses(places.complement, english)
    return places.complement
