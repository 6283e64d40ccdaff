"""Verbs whose tense is not their form's, and chains of verbs that a parser links loosely."""

from itertools import pairwise
from typing import Final

from ghmt_dist.analysis.passes.base import LexicalPass, Pass
from ghmt_dist.analysis.readings.words import Morphology
from ghmt_dist.analysis.relations import TENSE_AUXILIARIES, Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Number, Pos, Role, Tense

_OF_THE_CLAUSE: Final = frozenset([Dep.MARK, Dep.NSUBJ, Dep.ADVMOD, Dep.CC, Dep.OBL, Dep.ADVCL])
_HELPING: Final = frozenset([Dep.AUX, Dep.COP, *TENSE_AUXILIARIES])


class LooseAuxiliaries(Pass):
    """Give a participle the perfect auxiliary just before it: *a déjà fini* 'has finished'."""

    facts = ("perfect_auxiliaries",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.pos is Pos.NOUN and not self.language.verb_final:
            self._visit_noun(sentence, token)
        if token.tense() is not Tense.PARTICIPLE or self.language.verb_final:
            return
        # Only adverbs and an inverted subject stand between the two.
        before = [
            t for t in sentence.before(token, 4) if t.pos is not Pos.ADVERB and t.text[0] != "-"
        ]
        for auxiliary in before[-1:]:
            is_loose = auxiliary.pos is Pos.VERB and auxiliary.relation is not Dep.AUX
            if is_loose and auxiliary.lemma in self.language.perfect_auxiliaries:
                sentence.attach(auxiliary, token, Dep.AUX)

    def _visit_noun(self, sentence: Sentence, noun: Token) -> None:
        """*Sont parties* 'have left': a bare noun is spelt as a verb of motion's participle."""
        copula, language = noun.child(Dep.COP), self.language
        if copula is not None and copula.index + 1 == noun.index:
            verb = self.vocabulary.retagged(noun.word, "VERB", "VerbForm=Part")
            moves = verb.lexeme.lemma in language.intransitive_verbs and not verb.finite
            if moves and verb.pos is Pos.VERB and copula.lemma in language.perfect_auxiliaries:
                sentence.retag(noun, verb)


class Participles(Pass):
    """Read an adjective with an object or an agent as a participle: *cerrado por* 'closed by'."""

    def visit(self, sentence: Sentence, token: Token) -> None:
        if (
            token.pos is not Pos.ADJECTIVE
            or token.value is not None
            or token.word.lexeme.is_expression
        ):
            return
        genitive = self.language.genitive_marker
        if not any(_is_object_or_agent(child, genitive) for child in token.children):
            return
        verb = self.vocabulary.retagged(token.word, "VERB", "VerbForm=Part")
        if (
            verb.pos is Pos.VERB
            and verb.morphology.tense is Tense.PARTICIPLE
            and verb.lexeme.senses
        ):
            sentence.retag(token, verb)


def _is_object_or_agent(token: Token, genitive: str) -> bool:
    marker = token.child(Dep.CASE)
    if marker is None:
        return token.relation is Dep.OBJ
    # Any adjective may take a genitive: *embarazada de gemelos*.
    has_entry = marker.word.lexeme.sense(Pos.PREPOSITION, "passive") is not None
    return has_entry and marker.lemma != genitive


class PeriphrasticPast(LexicalPass):
    """Read an auxiliary in the present with an infinitive as a simple past: *va dir* 'said'."""

    facts = ("past_auxiliaries",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.lemma not in self.language.past_auxiliaries or token.tense() is not Tense.PRESENT:
            return
        for verb in sentence.after(token, 4):
            if not (verb.word.clitic or verb.word.lower in self.language.half_negations):
                word = self.vocabulary.retagged(verb.word, "AUX", "VerbForm=Inf")
                if word.pos is Pos.VERB and word.morphology.tense is Tense.INFINITIVE:
                    sentence.retag(verb, word.inflected(_finite("Past", token.word.morphology)))
                    sentence.attach(token, verb.clause_head(), Dep.AUX)
                    sentence.drop(token, "the auxiliary of a past tense")
                return


class VerbChains(Pass):
    """Give the first verb of a chain what stands before it: *que isso pode levar*."""

    facts = ("first_word_heads",)

    def run(self, sentence: Sentence) -> None:
        for second in sentence.tokens:
            first = sentence.previous(second) if second.tense() is Tense.INFINITIVE else None
            if first is None or first.lemma not in self.language.climbing_verbs:
                continue
            if first.pos is Pos.VERB and first.relation is not Dep.AUX:
                main = second.clause_head()
                if first.is_under(main):
                    sentence.attach(first, main, Dep.AUX)
                else:
                    sentence.attach(main, first, Dep.XCOMP)
        super().run(sentence)

    def visit(self, sentence: Sentence, token: Token) -> None:
        verb = token.head if token.relation in _OF_THE_CLAUSE else None
        while verb is not None and verb.relation is Dep.XCOMP and not verb.is_finite():
            governor = verb.head
            if governor is None or governor.pos is not Pos.VERB:
                break
            if not token.position < governor.position < verb.position:
                break
            sentence.attach(token, governor)
            verb = governor


class PersonalInfinitives(Pass):
    """Read an infinitive after a conjunction as finite: *quando ele chegar* 'when he arrives'."""

    facts = ("personal_infinitives",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        cells = (
            token.word.cells if token.is_finite() and token.tense() is not Tense.IMPERATIVE else []
        )
        if any(cell.tense is Tense.INFINITIVE for cell in cells):
            # It is spelt as the infinitive is, and only the word before it tells them apart.
            sentence.retag(token, self.vocabulary.retagged(token.word, "VERB", "VerbForm=Inf"))
        if token.tense() is not Tense.INFINITIVE:
            return
        clause = token.clause_head()
        before = [child for child in clause.children if child.position < token.position]
        markers = [c for c in before if c.relation is Dep.MARK or c.relation is Dep.CASE]
        if not markers or any(child.relation is Dep.AUX for child in before):
            return
        lexeme = markers[0].word.lexeme
        if not lexeme.has(Pos.SUBORDINATOR) or lexeme.sense(Pos.SUBORDINATOR, "inf") is not None:
            return
        has_subject = any(c.relation is Dep.NSUBJ and c.word.role is Role.NONE for c in before)
        if has_subject or not lexeme.has(Pos.PREPOSITION):
            tense = "Past" if _is_in_past(clause.head) else "Pres"
            sentence.retag(token, token.word.inflected(_finite(tense, token.word.morphology)))


def _finite(tense: str, agreement: Morphology) -> str:
    number = "Plur" if agreement.number is Number.PLURAL else "Sing"
    return f"Number={number}|Person={agreement.person}|Tense={tense}"


def _is_in_past(head: Token | None) -> bool:
    group = [] if head is None else [t for t in [head, *head.children] if t.clause_head() is head]
    return any(verb.tense() is Tense.PAST or verb.tense() is Tense.IMPERFECT for verb in group)


class VerbClusters(Pass):
    """Give each verb of a final cluster the form that its auxiliary governs: *hat kommen müssen*.

    Many participles and plurals are spelt as the infinitive, and the tagger confuses them.
    """

    facts = ("verb_final",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if not token.is_clause():
            return
        self._join_auxiliary(sentence, token)
        language = self.language
        helpers = auxiliaries(token, language)
        for outer, verb in pairwise(helpers):
            if outer.lemma in language.perfect_auxiliaries:
                sentence.retag(verb, verb.word.inflected("VerbForm=Part"))
            elif verb.is_finite():
                sentence.retag(verb, verb.word.inflected("VerbForm=Inf"))
        if helpers and token.pos is Pos.VERB:
            inner, lemma = token.child(Dep.XCOMP), helpers[-1].lemma
            if helpers[0].is_finite() and token.is_finite():
                compound = lemma in language.perfect_auxiliaries | language.passive_auxiliaries
                self._reread(sentence, token, "VerbForm=Part" if compound else "VerbForm=Inf")
            elif lemma not in language.future_auxiliaries and _may_be_participle(
                token, lemma, language
            ):
                self._reread(sentence, token, "VerbForm=Part")  # *hat bekommen*
            elif lemma in language.perfect_auxiliaries and inner is sentence.previous(token):
                sentence.retag(token, token.word.inflected("VerbForm=Part"))  # *hat kommen lassen*
        subject = token.child(Dep.NSUBJ)
        if subject is not None:
            self._agree(sentence, subject, helpers[0] if helpers else token)

    def _join_auxiliary(self, sentence: Sentence, verb: Token) -> None:
        """An auxiliary or a modal was taken for a full verb, with a clause as its object."""
        head, language = verb.head, self.language
        if head is None or verb.relation not in (Dep.CCOMP, Dep.XCOMP) or verb.child(Dep.NSUBJ):
            return
        helps = head.lemma in language.perfect_auxiliaries | language.passive_auxiliaries
        if helps and verb.pos is Pos.VERB and verb.child(Dep.MARK) is None:
            word = self.vocabulary.retagged(verb.word, "VERB", "VerbForm=Part")
            if word.morphology.tense is Tense.PARTICIPLE and not verb.word.lexeme.is_expression:
                sentence.retag(verb, word)
                sentence.promote(verb, head, Dep.AUX, head.children)
        elif verb.relation is Dep.CCOMP and any(
            s.context == "inf" for s in head.word.lexeme.senses
        ):
            for member in [verb, *auxiliaries(verb, language)]:
                if member.is_finite() and member.word.lower == member.lemma:
                    self._reread(sentence, member, "VerbForm=Inf")
                    sentence.relabel(verb, Dep.XCOMP)

    def _reread(self, sentence: Sentence, verb: Token, features: str) -> None:
        word = self.vocabulary.retagged(verb.word, "VERB", features)
        if word.pos is Pos.VERB and not verb.word.lexeme.is_expression:
            sentence.retag(verb, word)

    def _agree(self, sentence: Sentence, subject: Token, verb: Token) -> None:
        """A verb with a subject is finite, and tells which *sie* is meant."""
        if verb.tense() is Tense.INFINITIVE and verb.clause_head().relation is not Dep.XCOMP:
            sentence.retag(verb, verb.word.inflected("Number=Plur|Person=3|Tense=Pres"))
        own = verb.word.morphology
        if verb.is_finite() and own.person != 3 and subject.word.morphology.person == 3:
            sentence.retag(verb, verb.word.inflected(own.text.replace(f"Person={own.person}", "")))
        is_homograph = subject.word.lower in self.language.homographs and subject.lemma.islower()
        if verb.is_finite() and is_homograph:
            sentence.retag(subject, self.vocabulary.retagged(subject.word, "PRON", own.text))


def _may_be_participle(verb: Token, auxiliary: str, language: Language) -> bool:
    if verb.tense() is not Tense.INFINITIVE or auxiliary not in language.perfect_auxiliaries:
        return False
    is_marked = any(child.word.lower == language.infinitive_marker for child in verb.children)
    return not is_marked and any(cell.tense is Tense.PARTICIPLE for cell in verb.word.cells)


def auxiliaries(head: Token, language: Language) -> list[Token]:
    """A clause's auxiliaries and copula, from the outermost inward."""
    helpers = [c for c in head.children if c.pos is Pos.VERB and c.relation in _HELPING]
    if not language.verb_final or len(helpers) < 2:
        return helpers
    finite = [helper for helper in helpers if helper.is_finite()][:1]
    return finite + [helper for helper in reversed(helpers) if helper not in finite]
