"""A verb's clause: its features, its dictionary sense, and the relations of its dependents."""

from typing import Final

from ghmt_dist.analysis.building.mood import is_question, is_wish, read_imperative
from ghmt_dist.analysis.building.objects import add_clitic, find_objects
from ghmt_dist.analysis.building.phrases import Phrases, is_amount, shared_relation
from ghmt_dist.analysis.building.reflexives import read_reflexive_passive
from ghmt_dist.analysis.building.senses import choose_verb_sense
from ghmt_dist.analysis.building.subjects import (
    find_subject,
    mark_two_roles,
    restore_subject,
    share_subject,
)
from ghmt_dist.analysis.building.unmarked import read_group_features
from ghmt_dist.analysis.relations import TENSE_AUXILIARIES, Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Article, Node, Pos, Relation, Role, Tense

_COMPLEMENTS: Final = frozenset([Dep.OBJ, Dep.XCOMP, Dep.CCOMP, Dep.IOBJ])
_PRESENT_AND_PAST: Final = frozenset([Tense.PRESENT, Tense.PAST])


class Clauses:
    def __init__(self, language: Language, phrases: Phrases) -> None:
        self._language: Final = language
        self._phrases: Final = phrases

    def complete(self, sentence: Sentence, verb: Node, token: Token, children: list[Node]) -> None:
        language = self._language
        self._read_features(verb, token)
        self._adopt_dependents(sentence, verb, token, children)
        find_subject(sentence, verb, token, language)
        choose_verb_sense(sentence, verb, token.word.lexeme, language)
        find_objects(sentence, verb, token, language)
        read_reflexive_passive(verb, token, language)
        if is_wish(sentence, verb, token, language):
            self._phrases.choose_sense(verb.marker, "wish")
        read_imperative(sentence, verb, token, language)
        mark_two_roles(verb, language)
        restore_subject(sentence, verb, token, language)
        # *No vino nadie* 'nobody came' has one negation, and the negative word carries it.
        verb.negated = verb.negated and not self._has_negative_word(verb)
        self._condition_dependents(verb)

    def _read_features(self, verb: Node, token: Token) -> None:
        """The finite verb of the group, or else its first, carries tense and agreement."""
        morphology = token.word.morphology
        first = True
        future = False
        for dependent in token.children:
            relation = dependent.relation
            if relation in TENSE_AUXILIARIES:
                verb.perfect = verb.perfect or relation is Dep.PERFECT
                verb.progressive = verb.progressive or relation is Dep.PROGRESSIVE
                verb.passive = verb.passive or relation is Dep.PASSIVE
                future = future or relation is Dep.FUTURE
                is_outer = self._language.verb_final and not morphology.finite
                if first or is_outer or dependent.is_finite():
                    morphology, first = dependent.word.morphology, False
        verb.tense = morphology.tense
        if first:
            verb.other_tense = _other_tense(token)
        verb.subjunctive = morphology.subjunctive
        verb.person = morphology.person
        verb.number = morphology.number
        if future:
            verb.tense = Tense.CONDITIONAL if verb.subjunctive else Tense.FUTURE
        if verb.perfect and verb.tense is Tense.PRESENT and self._language.perfect_is_past:
            verb.perfect, verb.tense = False, Tense.PAST
        if morphology.is_of_group:
            read_group_features(verb, morphology)
        verb.question = token.in_question and verb.is_finite() and is_question(token)

    def _adopt_dependents(
        self, sentence: Sentence, verb: Node, token: Token, children: list[Node]
    ) -> None:
        governed: Node | None = None
        for index in range(len(children)):
            dependent, child = token.children[index], children[index]
            is_auxiliary = dependent.relation in TENSE_AUXILIARIES
            if is_auxiliary or self._negates(sentence, dependent, token):
                verb.negated = verb.negated or not is_auxiliary
                verb.start = min(verb.start, dependent.position)
                sentence.consume(
                    dependent.position, "an auxiliary" if is_auxiliary else "a negation"
                )
            elif dependent.relation is Dep.GOVERNED:
                governed = child
            elif self._is_relative(dependent, token, verb):
                child.pos, child.role = Pos.PRONOUN, Role.RELATIVE
                verb.adopt(child, Relation.OBJECT)
            elif self._phrases.is_marker(dependent, token) or self._links_infinitive(
                dependent, verb
            ):
                self._phrases.mark(verb, child)
            elif dependent.word.clitic and not dependent.children:
                verb.start = min(verb.start, dependent.position)
                add_clitic(sentence, verb, child, dependent, token)
            else:
                self._phrases.mark_case(sentence, child, dependent)
                child.relation = self._relation(child, dependent, verb)
                if child.pos is Pos.DETERMINER and dependent.word.article is Article.INDEFINITE:
                    # *Te debo una* 'one': an article with no noun is a pronoun.
                    child.pos = Pos.PRONOUN if dependent.word.lexeme.has(Pos.PRONOUN) else child.pos
                verb.children.append(child)
        if governed is not None:
            self._phrases.mark(verb, governed)
        elif verb.marker is not None:
            _return_marker(verb, verb.marker, token)
        elif token.relation is Dep.ADVCL and self._language.verb_final:
            # *Hätte er Geld* 'if he had money': an adverbial clause that opens with its verb.
            first = sentence.edge(token, -1)
            marker = self._language.condition_marker
            if marker and first.is_finite() and not first.in_question and token.child(Dep.NSUBJ):
                self._phrases.imply_marker(verb, marker, first)

    def _negates(self, sentence: Sentence, dependent: Token, verb: Token) -> bool:
        lower = dependent.word.lower
        if lower not in self._language.negations and lower not in self._language.half_negations:
            return False
        if dependent.children or dependent.relation in (Dep.CONJ, Dep.PARATAXIS, Dep.OBJ):
            return False
        if lower in self._language.half_negations or dependent.position > verb.position:
            return True
        # *No todos vienen* 'not all come': before the subject, it negates the subject.
        for other in verb.children:
            if other.relation is Dep.NSUBJ and dependent.position < other.position < verb.position:
                return False
        # *No, gracias*: a negation that a comma sets off is an answer.
        following = sentence.next(dependent)
        return following is None or following.pos is not Pos.PUNCTUATION

    def _is_relative(self, dependent: Token, token: Token, verb: Node) -> bool:
        """A lone complementiser in a clause that modifies a noun is a relative pronoun."""
        if token.relation is not Dep.ACL or dependent.pos is not Pos.SUBORDINATOR:
            return False
        if self._language.trusted_parser and not dependent.word.lexeme.has(Pos.PRONOUN):
            return False
        is_complementiser = dependent.word.lower in self._language.complementisers
        return is_complementiser and verb.is_finite() and verb.marker is None

    def _links_infinitive(self, dependent: Token, verb: Node) -> bool:
        is_infinitive = verb.tense is Tense.INFINITIVE
        links = is_infinitive and dependent.word.lower in self._language.complementisers
        return links and not dependent.children

    def _relation(self, child: Node, dependent: Token, verb: Node) -> Relation:
        relation, marker = dependent.relation, child.marker
        joined = relation is Dep.CONJ and child.tense is Tense.INFINITIVE
        if joined and marker is not None and marker.word in self._language.complementisers:
            return Relation.MODIFIER
        shared = shared_relation(dependent)
        if shared is not Relation.MODIFIER:
            return shared
        if relation is Dep.PREDICATE:
            return Relation.PREDICATE
        if relation is Dep.NSUBJ or relation is Dep.CSUBJ:
            is_phrase = marker is not None and not child.is_finite()
            return Relation.MODIFIER if is_phrase else Relation.SUBJECT
        if child.pos is Pos.VERB:
            return self._clausal_relation(child, relation, verb)
        if marker is not None or child.pos is Pos.ADVERB:
            return Relation.MODIFIER
        if child.pos is Pos.ADJECTIVE and not child.article:
            return Relation.PREDICATE if relation in _COMPLEMENTS else Relation.MODIFIER
        # What hung on a verb that the parser took for a noun has a noun's relations.
        astray = relation in (Dep.FLAT, Dep.NMOD, Dep.COMPOUND) and child.follows(verb)
        if relation in _COMPLEMENTS or (astray and child.is_nominal()):
            if verb.lemma in self._language.copulas:
                return Relation.PREDICATE
            # Where a preposition marks the dative, a noun without one is none.
            unmarked = child.pos is Pos.NOUN and bool(self._language.object_marker)
            return Relation.DATIVE if relation is Dep.IOBJ and not unmarked else Relation.OBJECT
        return Relation.MODIFIER

    def _clausal_relation(self, clause: Node, relation: Dep, verb: Node) -> Relation:
        marker = clause.marker
        if relation not in _COMPLEMENTS or clause.tense is Tense.GERUND:
            return Relation.MODIFIER
        if clause.tense is Tense.PARTICIPLE:
            return Relation.PREDICATE
        if marker is not None and (marker.pos is Pos.PREPOSITION or not clause.is_finite()):
            return Relation.MODIFIER
        if clause.precedes(verb) and marker is None:
            return Relation.APPOSITION  # a quotation, which stays where it is
        return Relation.PREDICATE if verb.lemma in self._language.copulas else Relation.OBJECT

    def _has_negative_word(self, node: Node) -> bool:
        for child in node.children:
            relation = child.relation
            if relation is Relation.CONJUNCT or relation is Relation.APPOSITION:
                continue
            # *No lo cambio por nada* is not 'I change it for nothing'.
            is_oblique = child.marker is not None and child.follows(node)
            if child.entry() in self._language.negative_words and not is_oblique:
                return True
            within = child.is_nominal() or child.tense is Tense.INFINITIVE
            if within and relation is not Relation.MODIFIER and self._has_negative_word(child):
                return True
        return False

    def _condition_dependents(self, verb: Node) -> None:
        """What the finished clause and its dependents tell each other."""
        since = self._language.since_markers
        for child in verb.children:
            is_state = child.relation is Relation.PREDICATE and not child.is_nominal()
            for phrase in child.children if is_state else [child]:
                marker = phrase.marker
                if since and marker is not None and verb.tense is Tense.PRESENT:
                    starts = marker.lemma in since or marker.entry() in since
                    verb.perfect = verb.perfect or (starts and not self._has_end(verb, phrase))
            if child.word.endswith("%") and child.article is not Article.DEFINITE:
                self._phrases.choose_sense(child.marker, "percent")
            if child.pos in (Pos.INTERJECTION, Pos.ADVERB) and verb.tense is Tense.PRESENT:
                self._phrases.choose_sense(child, "present")
                verb.perfect = verb.perfect or (child.sense is not None and child.entry() in since)
            if child.relation is Relation.PREDICATE and verb.lemma in self._language.state_copulas:
                self._phrases.choose_sense(child, "state")
            if child.relation is Relation.PREDICATE and is_amount(child):
                self._phrases.choose_sense(child.marker, "amount")
            elif child.marker is not None and child.is_nominal():
                if verb.passive or verb.tense is Tense.PARTICIPLE:
                    self._phrases.choose_sense(child.marker, "passive")
            elif child.relation is Relation.CONJUNCT and child.is_finite():
                share_subject(verb, child)

    def _has_end(self, verb: Node, start: Node) -> bool:
        """*Desde el lunes hasta el viernes*: a later phrase of time ends the period."""
        later = [c for c in verb.children + start.children if c.position > start.position]
        ends = [c for c in later if c.marker is not None and self._phrases.is_time(c)]
        return any(c.marker.lemma != self._language.genitive_marker for c in ends if c.marker)


def _other_tense(token: Token) -> Tense:
    """The past for a present that is spelt as it is, and the other way round."""
    own = token.word.morphology
    for cell in token.word.cells:
        alike = cell.person == own.person and cell.number is own.number and not cell.subjunctive
        if alike and not own.subjunctive and {own.tense, cell.tense} == _PRESENT_AND_PAST:
            return cell.tense
    return Tense.NONE


def _return_marker(verb: Node, marker: Node, token: Token) -> None:
    """*La gente a la que vi*: the preposition is the relative pronoun's, not the clause's."""
    if token.relation is Dep.ACL and marker.pos is Pos.PREPOSITION:
        for child in verb.children:
            if child.role is Role.RELATIVE and child.marker is None:
                child.marker, child.relation, verb.marker = marker, Relation.MODIFIER, None
                return
