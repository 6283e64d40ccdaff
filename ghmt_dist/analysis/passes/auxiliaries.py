"""An auxiliary becomes a feature of its verb. A copula or a modal verb heads its clause."""

from typing import Final

from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.passes.verb_groups import auxiliaries
from ghmt_dist.analysis.relations import TENSE_AUXILIARIES, Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Pos, Role, Tense

_OF_THE_CLAUSE: Final = frozenset(
    [
        Dep.NSUBJ,
        Dep.CSUBJ,
        Dep.AUX,
        Dep.EXPL,
        Dep.PARATAXIS,
        Dep.IOBJ,
        Dep.COP,
        Dep.GOVERNED,
        *TENSE_AUXILIARIES,
    ]
)
_OF_THE_PHRASE: Final = frozenset(
    [Dep.DET, Dep.AMOD, Dep.CASE, Dep.NMOD, Dep.GENITIVE, Dep.NUMMOD, Dep.COMPOUND, Dep.ACL]
)


class Copulas(Pass):
    """Make a copula the head of its predicate: *es alto* 'is tall' has *es* on top."""

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.relation is Dep.COP:
            predicate = token.head
            _head_clause(sentence, token, Dep.PREDICATE, self.language)
            # *Fue al trabajo* 'went to work': the parser took a verb of motion for the copula.
            if (
                predicate is not None
                and token.lemma in self.language.intransitive_verbs
                and predicate.child(Dep.CASE)
                and token.lemma not in self.language.copulas
            ):
                sentence.relabel(predicate, Dep.OBL)


class Auxiliaries(Pass):
    """Label each auxiliary by what it makes: *ha sido visto* 'has been seen' is perfect passive.

    Any other, such as a modal, becomes the head of its verb.
    """

    def run(self, sentence: Sentence) -> None:
        for token in sentence.tokens:
            if token.relation is Dep.AUX and token.head is not None:
                group = auxiliaries(token.head, self.language)
                for index in range(len(group)):
                    self._label(sentence, group[index], group[index + 1 :])

    def _label(self, sentence: Sentence, auxiliary: Token, inner: list[Token]) -> None:
        language, lemma, verb = self.language, auxiliary.lemma, auxiliary.head
        if verb is None or auxiliary.relation is not Dep.AUX:
            return
        for child in auxiliary.children:
            sentence.attach(child, verb)
        if verb.pos is not Pos.VERB:
            reading = self.vocabulary.retagged(verb.word, "VERB", "VerbForm=Part")
            if reading.pos is not Pos.VERB or reading.parts or verb.value is not None:
                relation = Dep.PREDICATE if lemma in language.copulas else Dep.OBJ
                _head_clause(sentence, auxiliary, relation, language)
                return
            sentence.retag(verb, reading)
        following = inner[0] if inner and inner[0].head is verb else verb
        governed = following.tense()
        if governed is Tense.PARTICIPLE and lemma in language.passive_auxiliaries:
            # *È partito* 'has left': these verbs form their perfect with the passive's auxiliary.
            middle = following.lemma in language.intransitive_verbs
            middle = (
                middle or following.lemma in language.middle_verbs or _is_reflexive(verb, auxiliary)
            )
            is_perfect = middle and lemma in language.perfect_auxiliaries
            sentence.relabel(auxiliary, Dep.PERFECT if is_perfect else Dep.PASSIVE)
        elif governed is Tense.PARTICIPLE and lemma in language.perfect_auxiliaries:
            sentence.relabel(auxiliary, Dep.PERFECT)
        elif governed is Tense.GERUND and lemma in language.progressive_auxiliaries:
            sentence.relabel(auxiliary, Dep.PROGRESSIVE)
        elif governed is Tense.INFINITIVE and lemma in language.future_auxiliaries:
            sentence.relabel(auxiliary, Dep.FUTURE)
        else:
            _head_clause(sentence, auxiliary, Dep.XCOMP, language)


def _head_clause(sentence: Sentence, verb: Token, relation: Dep, language: Language) -> None:
    """Make a verb the head of what it depended on, with the dependents that are the clause's."""
    old = verb.head
    if old is not None:
        taking = [c for c in old.children if _is_of_clause(c, verb, old, relation, language)]
        sentence.promote(verb, old, relation, taking)


def _is_of_clause(token: Token, verb: Token, old: Token, relation: Dep, language: Language) -> bool:
    """Whether a dependent goes with the new head. `relation` is what the old head becomes."""
    own, is_predicate = token.relation, relation is Dep.PREDICATE
    if token.word.clitic:
        return is_predicate
    if own is Dep.AUX and relation is Dep.XCOMP:
        return False  # it is further inside the group
    if own in _OF_THE_CLAUSE or token.word.lower in language.half_negations:
        return True
    if language.verb_final and token.position < max(verb.position, old.position):
        if own is Dep.MARK or own is Dep.CC or token.word.lower in language.negations:
            return True
        if old.position < verb.position or token.position > verb.position:
            return _leaves_middle_field(token, old, is_predicate)
    if old.position < verb.position and not language.verb_final:
        return token.position > old.position or own in (Dep.MARK, Dep.CC, Dep.ADVCL)
    if token.position < verb.position:
        return own is not Dep.OBJ or is_predicate or token.word.role is not Role.NONE
    if own is Dep.CONJ or own is Dep.ADVCL:
        return any(member.is_finite() for member in [token, *auxiliaries(token, language)])
    return False


def _leaves_middle_field(token: Token, old: Token, is_predicate: bool) -> bool:
    if opens_clause(token):
        return True
    if not is_predicate or token.relation in _OF_THE_PHRASE or token.position > old.position:
        return False
    # An adjective keeps its complements and degree words, and a noun only its own phrase.
    return old.pos is not Pos.ADJECTIVE and token.relation in (Dep.OBL, Dep.OBJ, Dep.ADVCL)


def opens_clause(token: Token) -> bool:
    """Whether it is a conjunction, or a phrase with a relative or interrogative word."""
    if token.relation in (Dep.MARK, Dep.CC) or token.word.role in (
        Role.RELATIVE,
        Role.INTERROGATIVE,
    ):
        return True
    early = [c for c in token.children if c.position < token.position and c.relation is not Dep.CC]
    return not token.is_clause() and any(opens_clause(child) for child in early)


def _is_reflexive(verb: Token, auxiliary: Token) -> bool:
    subject = auxiliary.word.morphology
    for child in verb.children:
        own = child.word.morphology
        same = own.person == subject.person != 3 and own.number is subject.number
        if own.reflexive or (same and child.word.clitic):
            return True
    return False
