"""Clauses: statements, questions, orders, existentials, infinitives and gerunds."""

from typing import Final

from ghmt_dist.generation.grammar.clause_order import Places, is_wh, negates
from ghmt_dist.generation.grammar.complements import Complements
from ghmt_dist.generation.grammar.idioms import as_passive, with_negated_object
from ghmt_dist.generation.grammar.pronouns import (
    ARE,
    IS,
    agreement,
    is_personal,
    keep_agreeing_glosses,
    pronoun_for,
)
from ghmt_dist.generation.grammar.speaker import Speaker, Style, size
from ghmt_dist.generation.grammar.verb_group import Slots, VerbGroups
from ghmt_dist.ranking.forest import Choice, Forest, Sequence, pack
from ghmt_dist.text.layout import NOWHERE
from ghmt_dist.tree import Node, Number, Pos, Relation, Role, Tense

#: A speaker of more words than this stays after *said*.
_LONG_SPEAKER: Final = 4


class Clauses:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker: Final = speaker
        self._english: Final = speaker.english
        self._complements: Final = Complements(speaker)
        self._groups: Final = VerbGroups(speaker)

    def say(self, verb: Node, style: Style) -> list[Forest]:
        alternatives: list[list[Forest]] = []
        for half in self._halves(verb):
            places = Places(half, self._english)
            if half.is_finite() and style is not Style.RAISED:
                alternatives.append(self._finite(half, places))
                if half.passive and not verb.passive:
                    alternatives[-1].insert(0, self._speaker.cost(_passive_feature(half)))
            else:
                alternatives.extend(self._non_finite(half, places, style))
        return pack(alternatives)

    def _halves(self, verb: Node) -> list[Node]:
        halves = self._speaker.split(verb, "existential")
        if verb.passive_glosses:
            halves.extend(as_passive(verb, self._english))
        if verb.negated:
            return [shape for half in halves for shape in with_negated_object(half, self._english)]
        return halves

    def _finite(self, verb: Node, places: Places) -> list[Forest]:
        speaker = self._speaker
        subject = places.subject
        asks = verb.question and not (subject is not None and is_wh(subject))
        said: Forest | None = None
        if "existential" in self._english.classes(verb):
            slots = self._slots(verb, places, _make_existential(places))
            said = speaker.word("there", verb.start)
        elif subject is not None and _is_extraposed(subject, verb):
            slots = self._slots(verb, places, None)
            _leave_behind(subject, places)
            said = speaker.word("it", verb.start)
        else:
            slots = self._slots(verb, places, subject)
            if subject is not None and self._stays_behind(subject, verb, places):
                places.back.insert(0, subject)
            elif subject is not None and (asks or subject not in places.front):
                said = self._subject(subject, verb)
                if subject in places.front:
                    places.front.remove(subject)
        parts = speaker.opening(verb, places.front, speaker.marker(verb))
        _loosen_comma(verb, places, parts, speaker)
        if verb.tense is Tense.IMPERATIVE and verb.person == 1:
            parts.append(speaker.word("let us", verb.start))
        if said is not None and asks:
            slots.subject = said
        elif said is not None:
            parts.append(said)
        parts.extend(self._groups.say(verb, verb.tense, slots))
        parts.extend(self._complements.say(verb, places))
        return parts

    def _subject(self, subject: Node, verb: Node) -> Forest:
        said = self._speaker.say(subject)
        if subject.shared and not verb.question:
            repeated = Sequence([self._speaker.cost("subject_repeated"), said])
            return Choice([self._speaker.word("", verb.start), repeated])
        return said

    def _stays_behind(self, subject: Node, verb: Node, places: Places) -> bool:
        """*"No", said the minister for foreign affairs.*"""
        if subject.position < verb.position or verb.question or verb.perfect or verb.negated:
            return False
        alone = places.complement is None and places.dative is None and verb.marker is None
        reports = "speech" in self._english.classes(verb) and not verb.passive
        return alone and reports and verb.modal is None and size(subject) > _LONG_SPEAKER

    def _non_finite(self, verb: Node, places: Places, style: Style) -> list[list[Forest]]:
        speaker = self._speaker
        subject = places.subject
        slots = self._slots(verb, places, subject)
        if subject is not None and subject in places.front and style is Style.RAISED:
            places.front.remove(subject)
        before: list[Forest] = []
        if "existential" in self._english.classes(verb):
            before.append(speaker.word("there", verb.start))
            _make_existential(places)
        elif subject is not None and subject not in places.front:
            if verb.tense is Tense.PARTICIPLE and not subject.implied:
                places.back.insert(0, subject)
            elif not subject.implied or (style is Style.RAISED and not subject.shared):
                before.append(speaker.say(subject, Style.OBJECT))
        if verb.negated:
            before.append(speaker.word("not", verb.start))
        rest = self._complements.say(verb, places)
        alternatives: list[list[Forest]] = []
        for marker, to, tense in self._forms(verb, style, bool(before) and not verb.negated):
            parts = speaker.opening(verb, places.front, marker) + before
            if to is not None:
                parts.append(to)
            alternatives.append(parts + self._groups.say(verb, tense, slots) + rest)
        return alternatives

    def _forms(
        self, verb: Node, style: Style, has_subject: bool
    ) -> list[tuple[Forest | None, Forest | None, Tense]]:
        """Each form that the verb may take, with the marker and the *to* that go with it."""
        speaker = self._speaker
        if style is Style.RAISED:
            return [(None, speaker.word("to", verb.start), Tense.INFINITIVE)]
        if verb.marker is not None:
            forms: list[tuple[Forest | None, Forest | None, Tense]] = []
            for marker in speaker.split(verb.marker, "infinitive_marker"):
                words = speaker.glosses(marker)
                if verb.tense is not Tense.INFINITIVE:
                    forms.append((words, None, verb.tense))
                elif "infinitive_marker" not in self._english.classes(marker):
                    forms.append((words, None, Tense.GERUND))
                elif has_subject:
                    to_do = speaker.word("to", verb.start)
                    forms.append((speaker.word("for", marker.position), to_do, verb.tense))
                else:
                    forms.append((None, words, Tense.INFINITIVE))
            return forms
        if verb.tense is Tense.PARTICIPLE or (verb.tense is Tense.GERUND and style is Style.PLAIN):
            return [(None, None, verb.tense)]
        to = (None, speaker.word("to", verb.start), Tense.INFINITIVE)
        if style is Style.TO:
            return [to]
        if style is Style.BARE or style is Style.GERUND:
            return [(None, None, Tense.INFINITIVE if style is Style.BARE else Tense.GERUND)]
        role = "conjunct" if verb.relation is Relation.CONJUNCT else "infinitive"
        gerund = (None, speaker.cost(f"{role}_as_gerund"), Tense.GERUND)
        return [to, gerund, (None, speaker.cost(f"{role}_bare"), Tense.INFINITIVE)]

    def _slots(self, verb: Node, places: Places, subject: Node | None) -> Slots:
        english = self._english
        if subject is None or subject.pos is Pos.VERB or subject.role is Role.RELATIVE:
            plural = verb.number is Number.PLURAL and (subject is not None or not verb.is_finite())
            slots = Slots(ARE if plural else IS, _pronoun_of_verb(verb))
        else:
            keep_agreeing_glosses(subject, english)
            slots = Slots(agreement(subject, verb, english), pronoun_for(subject, english))
        for adverb in places.adverbs:
            slots.adverbs.append(self._speaker.say(adverb))
            slots.negating_adverb = slots.negating_adverb or negates(adverb)
        complement = places.complement
        if complement is not None and _is_pronoun_object(complement):
            slots.pronoun_object = self._speaker.say(complement)
            places.complement = None
        return slots


def _loosen_comma(verb: Node, places: Places, parts: list[Forest], speaker: Speaker) -> None:
    """English may do without the comma after an opening phrase, or want one that is not there."""
    front = places.front
    end = len(front) - (len(front) > 0 and front[-1] is places.subject)
    if verb.marker is not None or end == 0 or len(parts) != len(front):
        return
    start = int(front[0].relation is Relation.COORDINATOR)
    if end <= start or front[start].relation is not Relation.MODIFIER or is_wh(front[start]):
        return
    opener = front[start]
    if end == start + 1:
        feature = (
            "comma_after_clause" if opener.pos is Pos.VERB or size(opener) > 5 else "comma_added"
        )
        comma = Choice([speaker.word("", NOWHERE), speaker.word(",", NOWHERE, feature)])
        parts.insert(end, comma)
    elif end == start + 2 and front[end - 1].word == ",":
        needed = opener.pos is Pos.VERB or "sentence" in speaker.english.classes(opener)
        if not needed:
            parts[end - 1] = Choice([parts[end - 1], speaker.cost("comma_dropped")])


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
    return "they" if plural else "it"


def _is_extraposed(subject: Node, verb: Node) -> bool:
    """*It is hard to say*: a clause as subject stays after the verb."""
    is_free_relative = any([c.role is Role.RELATIVE for c in subject.children])
    return subject.pos is Pos.VERB and subject.position > verb.position and not is_free_relative


def _leave_behind(subject: Node, places: Places) -> None:
    at = len([child for child in places.back if child.position < subject.position])
    places.back.insert(at, subject)


def _make_existential(places: Places) -> Node | None:
    """Put what exists after the verb, and return it, as the verb agrees with it."""
    subject = places.subject
    if subject is not None and not subject.implied and not is_wh(subject):
        if subject in places.front:
            places.front.remove(subject)
        if places.complement is None:
            places.complement = subject
        else:
            _leave_behind(subject, places)
    return places.complement
