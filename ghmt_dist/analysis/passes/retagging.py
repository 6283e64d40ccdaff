"""Tags that a word's neighbours or dependents show to be wrong."""

# ruff: noqa: SIM102

from typing import Final

from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Article, Degree, Number, Pos, Role, Tense

_LOOSE: Final = frozenset([Dep.NMOD, Dep.APPOS, Dep.FLAT, Dep.COMPOUND, Dep.DEP, Dep.AMOD])
_BEFORE_CLAUSES: Final = (Pos.PUNCTUATION, Pos.VERB, Pos.COORDINATOR, Pos.ADJECTIVE)


class HiddenVerbs(Pass):
    """Find verbs that the tagger took for nouns, as it does in the first and second person."""

    def run(self, sentence: Sentence) -> None:
        if self.language.verb_final:
            return
        verbless = not any([token.is_finite() for token in sentence.tokens])
        before: Token | None = None
        for token in sentence.tokens:
            after_clitic = before is not None and before.word.clitic and before.spaced
            if token.pos in (Pos.NOUN, Pos.ADJECTIVE, Pos.NAME) and (
                after_clitic or (verbless and self._may_be_verb(token, before, sentence.tokens))
            ):
                verb = self.vocabulary.retagged(token.word, "VERB", "Mood=Ind|VerbForm=Fin")
                if verb.finite and verb.lexeme.senses and not verb.parts:
                    sentence.retag(token, verb)
                    verbless = False
            if token.pos is not Pos.PUNCTUATION:
                before = token

    def _may_be_verb(self, token: Token, before: Token | None, tokens: list[Token]) -> bool:
        if tokens[-1].text not in ".?!" or token.word.lexeme.has(Pos.NAME):
            return False
        if before is None:
            following = tokens[1] if len(tokens) > 1 else token
            modifies = following.pos is Pos.ADJECTIVE or following.pos is Pos.NUMBER
            return not modifies and following.word.lower != self.language.genitive_marker
        leads_verb = before.pos is Pos.PRONOUN or before.word.lower in self.language.negations
        return token.text.islower() and (leads_verb or before.pos in (Pos.NAME, Pos.ADVERB))


class DoubtfulTags(Pass):
    """Mend a tag that the word before rules out, such as a noun after *je* 'I'."""

    facts = ("doubtful_tags",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        before = sentence.previous(token)
        if before is None or not token.text.islower():
            return
        after_copula = before.lemma in self.language.copulas
        agrees = token.pos is Pos.ADJECTIVE or token.tense() is Tense.PARTICIPLE
        if (
            after_copula
            and agrees
            and before.word.number is Number.PLURAL
            and token.word.number is Number.SINGULAR
        ):
            first = self.vocabulary.retagged(before.word, "AUX", "Number=Sing|Person=1")
            if first.number is Number.SINGULAR:
                sentence.retag(before, first)
        misplaced = token.is_finite() and token.clause_head() is token
        if token.tense() is Tense.PARTICIPLE:
            self._join_auxiliary(sentence, token)
        elif token.pos is Pos.VERB:
            if _needs_noun(before) or (before.pos is Pos.PREPOSITION and misplaced):
                self._retag(sentence, token, "NOUN", Pos.NOUN)
            elif after_copula and misplaced:
                self._retag(sentence, token, "ADJ", Pos.ADJECTIVE)
        elif token.pos is Pos.NOUN or token.pos is Pos.ADJECTIVE:
            self._doubt_nominal(sentence, before, token)

    def _doubt_nominal(self, sentence: Sentence, before: Token, token: Token) -> None:
        language, lower = self.language, before.word.lower
        is_subject = before.relation is Dep.NSUBJ and lower in language.subject_clitics
        if lower in language.half_negations or (is_subject and before.text[0] != "-"):
            self._retag(sentence, token, "VERB", Pos.VERB, "Mood=Ind|VerbForm=Fin")
        elif before.word.lexeme.sense(Pos.PREPOSITION, "ger") is not None:
            verb = self.vocabulary.retagged(token.word, "VERB", "Tense=Pres|VerbForm=Part")
            is_gerund = verb.pos is Pos.VERB and verb.morphology.tense is Tense.GERUND
            if is_gerund and not token.word.lexeme.has(Pos.NOUN):
                sentence.retag(token, verb)
        elif before.pos is Pos.NOUN and token.relation in _LOOSE:
            is_adjective = token.pos is Pos.ADJECTIVE or self._retag(
                sentence, token, "ADJ", Pos.ADJECTIVE
            )
            if is_adjective and token.relation is not Dep.AMOD:
                sentence.attach(token, before, Dep.AMOD)
        elif token.pos is Pos.ADJECTIVE and before.word.article and before.head is token:
            plural = before.word.number is Number.PLURAL
            self._retag(sentence, token, "NOUN", Pos.NOUN, "Number=Plur" if plural else "")

    def _retag(
        self, sentence: Sentence, token: Token, tag: str, pos: Pos, features: str = ""
    ) -> bool:
        word = self.vocabulary.retagged(token.word, tag, features)
        fits = word.pos is pos and word.lexeme.has(pos) and not word.parts
        if fits:
            sentence.retag(token, word)
        return fits

    def _join_auxiliary(self, sentence: Sentence, participle: Token) -> None:
        tokens, at = sentence.tokens, participle.index - 1
        while at and (tokens[at].pos is Pos.ADVERB or tokens[at].text[0] == "-"):
            at -= 1
        auxiliary = tokens[at]
        unjoined = auxiliary.pos is Pos.VERB and auxiliary.relation is not Dep.AUX
        if unjoined and auxiliary.lemma in self.language.perfect_auxiliaries:
            sentence.attach(auxiliary, participle, Dep.AUX)


def _needs_noun(token: Token) -> bool:
    determines = bool(token.word.article) or token.word.role is Role.POSSESSIVE
    ambiguous = token.word.lexeme.has(Pos.PRONOUN) and token.word.article is not Article.INDEFINITE
    return determines and token.relation is Dep.DET and not ambiguous


class Proclitics(Pass):
    """Read an article or conjunction before a verb as a clitic: *com el coneixem*."""

    facts = ("ambiguous_clitics",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.word.lower not in self.language.ambiguous_clitics:
            return
        before, verb = sentence.previous(token), sentence.next(token)
        if before is None or verb is None or verb.pos is not Pos.VERB:
            return
        leans = False
        if token.pos is Pos.DETERMINER:
            is_noun = self.vocabulary.retagged(verb.word, "NOUN").pos is not Pos.VERB
            leans = verb.is_finite() and not is_noun and before.pos is not Pos.PREPOSITION
        elif token.pos is Pos.SUBORDINATOR:
            opens = before.pos in _BEFORE_CLAUSES or verb.lemma in self.language.copulas
            leans = not opens and not (
                verb.word.morphology.subjunctive and before.pos is not Pos.PREPOSITION
            )
        if leans:
            sentence.retag(token, self.vocabulary.retagged(token.word, "PRON"))
            sentence.attach(token, verb.clause_head(), Dep.OBJ)


class AdverbsAsOthers(Pass):
    """Read an adverb as the adjective or preposition that it stands as: *gilt als wichtig*."""

    facts = ("verb_final",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        head, lexeme = token.head, token.word.lexeme
        if (
            token.pos is Pos.ADVERB
            and lexeme.has(Pos.ADJECTIVE)
            and token.word.degree is not Degree.SUPERLATIVE
        ):
            joined = token.relation is Dep.CONJ and head is not None and head.pos is Pos.ADJECTIVE
            if joined or token.child(Dep.CASE) is not None:
                sentence.retag(token, token.word.as_pos(Pos.ADJECTIVE))
        elif (
            token.pos in (Pos.NOUN, Pos.NAME)
            and head is not None
            and head.position < token.position
        ):
            if (
                head.pos in (Pos.ADVERB, Pos.ADJECTIVE)
                and head.word.lexeme.has(Pos.PREPOSITION)
                and not head.is_clause()
                and token.child(Dep.CASE) is None
            ):
                sentence.retag(head, head.word.as_pos(Pos.PREPOSITION))
                sentence.promote(token, head, Dep.CASE, head.children)
                if token.relation is Dep.ADVMOD:
                    sentence.relabel(token, Dep.OBL)


class Rereading(Pass):
    """Choose between a word's readings by its dependents."""

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.value is not None or token.word.lexeme.is_expression:
            return
        if token.pos is Pos.ADJECTIVE and token.children:
            self._prefer_participle(sentence, token)
        elif token.pos is Pos.VERB:
            self._prefer_copula(sentence, token)
            self._prefer_motion(sentence, token)

    def _prefer_participle(self, sentence: Sentence, token: Token) -> None:
        governs = any([child.relation in (Dep.OBJ, Dep.OBL, Dep.NMOD) for child in token.children])
        graded = any([c.word.lower in self.language.comparatives for c in token.children])
        if (
            token.relation is Dep.PREDICATE
            and token.word.lexeme.senses
            and (graded or self.language.verb_final)
        ):
            return
        if governs:
            verb = self.vocabulary.retagged(token.word, "VERB", "VerbForm=Part")
            if (
                verb.pos is Pos.VERB
                and verb.morphology.tense is Tense.PARTICIPLE
                and verb.lexeme.senses
            ):
                sentence.retag(token, verb)

    def _prefer_copula(self, sentence: Sentence, token: Token) -> None:
        if token.lemma not in self.language.intransitive_verbs:
            return
        for child in token.children:
            if child.child(Dep.CASE) is None and child.relation in (
                Dep.OBJ,
                Dep.CCOMP,
                Dep.XCOMP,
                Dep.CSUBJ,
            ):
                copula = self.vocabulary.retagged(token.word, "AUX")
                if copula.lexeme.lemma in self.language.copulas and not child.word.clitic:
                    sentence.retag(token, copula)

    def _prefer_motion(self, sentence: Sentence, token: Token) -> None:
        if token.lemma not in self.language.copulas:
            return
        other = self.vocabulary.retagged(token.word, "VERB")
        if other.lexeme.lemma not in self.language.intransitive_verbs:
            return
        for child in token.children:
            marker = child.child(Dep.CASE)
            goal = (
                child.relation is Dep.PREDICATE
                and child.pos is not Pos.NUMBER
                and marker is not None
                and marker.lemma == self.language.dative_marker
                and child.lemma not in self.language.time_nouns
            )
            if goal or (child.tense() is Tense.GERUND and child.position == token.position + 1):
                sentence.retag(token, other)
                sentence.relabel(child, Dep.OBL if goal else Dep.ADVCL)
