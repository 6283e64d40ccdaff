"""What follows a verb: objects, datives, and the form that it asks of a clause."""

from typing import Final

from ghmt_dist.generation.grammar.builder import ForestBuilder, Style, word_count
from ghmt_dist.generation.grammar.clause_order import Places
from ghmt_dist.generation.grammar.pronouns import is_personal
from ghmt_dist.ranking.forest import Choice, Forest, pack
from ghmt_dist.tree import Node, Pos, Relation, Tense

#: A dative of more words than this is never an indirect object.
_LONGEST_INDIRECT: Final = 3
#: An object that is this much longer than the dative comes after it.
_HEAVIER: Final = 6


class Complements:
    def __init__(self, builder: ForestBuilder) -> None:
        self._builder: Final = builder
        self._english: Final = builder.english

    def say(self, verb: Node, places: Places, form: Tense = Tense.NONE) -> list[Forest]:
        """All that follows the verb group. Its coordinated infinitives share the verb's `form`."""
        complement, dative = places.complement, places.dative
        parts: list[Forest] = []
        if dative is not None:
            parts = self._with_dative(verb, dative, complement)
        elif complement is not None:
            parts = [self._dependent(complement, verb)]
        for child in places.back:
            is_joined = child.relation is Relation.CONJUNCT and child.tense is Tense.INFINITIVE
            if is_joined and form is Tense.GERUND:
                parts.append(self._builder.say(child, Style.GERUND))
            elif is_joined and form is Tense.INFINITIVE:
                parts.append(self._builder.say(child, Style.TO_OR_BARE))
            else:
                parts.append(self._dependent(child, verb))
        return parts

    def _with_dative(self, verb: Node, dative: Node, complement: Node | None) -> list[Forest]:
        builder = self._builder
        said = builder.say(dative)
        at = dative.start - 1 if dative.start > verb.position + 1 else dative.start
        to = [builder.word("to", at), builder.word("for", at, "dative_for")]
        classes = self._english.classes(verb)
        if dative.marker is not None:
            if complement is None:
                return [said]
            heavy = (
                complement.pos is Pos.VERB or word_count(complement) > word_count(dative) + _HEAVIER
            )
            direct = self._dependent(complement, verb)
            return [said, direct] if heavy else [direct, said]
        if complement is None or complement.pos is Pos.VERB:
            takes_person = "object_infinitive" in classes or "ditransitive" in classes
            has_object = any(
                c.relation is Relation.OBJECT and is_personal(c) for c in verb.children
            )
            subject = verb.child(Relation.SUBJECT)
            has_object = has_object or (verb.passive and subject is not None and bool(subject.word))
            if not has_object and verb.tense is not Tense.PARTICIPLE:
                to.append(builder.feature("dative_as_object" if takes_person else "dative_bare"))
            parts: list[Forest] = [Choice(list(to)), said]
            return parts if complement is None else [*parts, self._dependent(complement, verb)]
        direct = self._dependent(complement, verb)
        after: list[Forest] = [direct, Choice(list(to)), said]
        if word_count(complement) > word_count(dative) + _HEAVIER:
            after = [Choice(list(to)), said, direct]
        if word_count(dative) > _LONGEST_INDIRECT or not any(
            "ditransitive" in self._english.lemma(g).classes for g in verb.glosses
        ):
            return after
        feature = "pronoun_shifted" if is_personal(dative) else "dative_shifted"
        return pack([after, [builder.feature(feature), said, direct]])

    def _dependent(self, child: Node, verb: Node) -> Forest:
        style = Style.PLAIN
        if child.pos is Pos.VERB:
            style = self._complement_style(child, verb)
        return self._builder.say(child, style)

    def _complement_style(self, clause: Node, verb: Node) -> Style:
        if clause.is_finite():
            return self._finite_style(clause, verb)
        if clause.relation is Relation.SUBJECT:
            return Style.TO
        if clause.relation is Relation.PREDICATE and clause.tense is Tense.INFINITIVE:
            return Style.TO
        if (
            clause.relation is Relation.CONJUNCT
            and clause.tense is Tense.INFINITIVE
            and verb.modal is not None
        ):
            return Style.BARE
        if clause.relation is not Relation.OBJECT:
            return Style.PLAIN
        styles = {_style_after(self._english.lemma(gloss).classes) for gloss in verb.glosses}
        if clause.tense is Tense.GERUND and Style.EITHER not in styles:
            return Style.GERUND
        return styles.pop() if len(styles) == 1 else Style.EITHER

    def _finite_style(self, clause: Node, verb: Node) -> Style:
        """Say a subjunctive clause as an infinitive where the verb takes one: *want you to go*."""
        if not clause.subjunctive or clause.marker is None or clause.relation is Relation.CONJUNCT:
            return Style.PLAIN
        classes = self._english.classes(verb)
        if clause.marker.english() != "that" or "object_infinitive" not in classes:
            return Style.PLAIN
        subject = clause.child(Relation.SUBJECT)
        objects = [c for c in verb.children if c.relation is Relation.OBJECT and c is not clause]
        asked = verb.child(Relation.SUBJECT) if verb.passive else verb.child(Relation.DATIVE)
        if objects or (asked is not None and not asked.implied):
            return Style.CONTROLLED if subject is not None and subject.implied else Style.PLAIN
        stays_finite = verb.passive or clause.passive or "mandative" in classes
        return Style.PLAIN if stays_finite else Style.RAISED


def _style_after(classes: frozenset[str]) -> Style:
    if "infinitive" in classes:
        return Style.TO
    if "either" in classes or "ends_in_to" in classes:
        return Style.EITHER
    if "bare" in classes or "modal" in classes:
        return Style.BARE
    return Style.GERUND if "gerund" in classes or "ends_in_preposition" in classes else Style.TO
