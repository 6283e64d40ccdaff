"""Negations of two parts."""

from ghmt_dist.analysis.passes.base import LexicalPass, Pass
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Article, Pos, Tense


class NegationPairs(Pass):
    """Keep one half of *ne … pas* 'not', and give *ne … que* 'only' its own entry."""

    facts = ("negation_pairs",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        language = self.language
        if token.word.lower not in (language.half_negations or language.negations):
            return
        ahead = [other for other in sentence.after(token, 4) if not _is_weak(other)]
        if not ahead or ahead[0].pos is not Pos.VERB:
            return
        sentence.attach(token, ahead[0].clause_head(), Dep.ADVMOD)
        second = self._second_part(sentence, token)
        if second is None:
            return
        if second.word.lower not in language.negation_pairs:
            if language.half_negations:
                sentence.drop(second, "the second half of a negation")
            return
        lexeme = self.vocabulary.lexeme(language.negation_pairs[second.word.lower])
        is_pronoun = lexeme.has(Pos.PRONOUN)
        role = Dep.NSUBJ if second.position < token.position else Dep.OBJ
        sentence.drop(token, "the first half of a negation")
        sentence.retag(
            second, second.word.as_entry(lexeme, Pos.PRONOUN if is_pronoun else Pos.ADVERB)
        )
        head = ahead[0].clause_head()
        sentence.attach(second, head, role if is_pronoun else Dep.ADVMOD)
        for child in [] if is_pronoun else second.children:
            sentence.attach(child, head)

    def _second_part(self, sentence: Sentence, first: Token) -> Token | None:
        """It stands within the verb group or just after it, or else is the subject before it."""
        language = self.language
        for token in sentence.after(first, 6):
            lower = token.word.lower
            if lower in language.negation_pairs or lower in language.negations:
                return token
            in_group = token.pos is Pos.VERB or _is_weak(token) or token.text[0] == "-"
            if lower in language.negative_words or not in_group:
                break
        subject = sentence.previous(first)
        if subject is None or subject.word.lower not in language.negation_pairs:
            return None
        modified = [t.pos in (Pos.DETERMINER, Pos.ADJECTIVE) for t in sentence.before(subject, 1)]
        return subject if subject.word.lexeme.has(Pos.NOUN) and not any(modified) else None


def _is_weak(token: Token) -> bool:
    return token.word.clitic or token.pos is Pos.ADVERB


class StrayNegations(LexicalPass):
    """Give a negation to the finite verb just after it: *trabajar fuera no es fácil*."""

    facts = ("negations",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        language = self.language
        if (
            token.word.lower not in language.negations
            or language.verb_final
            or language.subject_clitics
        ):
            return
        ahead = [other for other in sentence.after(token, 3) if not other.word.clitic]
        if ahead and ahead[0].is_finite() and not token.children:
            sentence.attach(token, ahead[0].clause_head(), Dep.ADVMOD)
        elif ahead and ahead[0].is_finite() and ahead[0].head is token:
            sentence.promote(ahead[0], token, Dep.ADVMOD, token.children)


class NegativeAdverbs(LexicalPass):
    """Read a negative object as an adverb if its verb takes none: *no me gusta nada*."""

    facts = ("negative_words",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        language, verb = self.language, token.head
        if token.lemma not in language.negative_words or token.relation is not Dep.OBJ:
            return
        if verb is None or verb.child(Dep.NSUBJ) is None or token.children:
            return
        takes_none = (
            verb.lemma in language.dative_verbs or verb.lemma in language.intransitive_verbs
        )
        if takes_none and token.word.lexeme.has(Pos.ADVERB):
            sentence.retag(token, token.word.as_pos(Pos.ADVERB))
            sentence.relabel(token, Dep.ADVMOD)


class EmptyNegations(LexicalPass):
    """Drop a negation that its conjunction calls for: *hasta que no venga* 'until he comes'."""

    facts = ("empty_negation_markers",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        language, clause = self.language, token.head
        if token.lemma in language.empty_negation_markers and clause is not None:
            for child in clause.children:
                if child.word.lower in (language.half_negations or language.negations):
                    sentence.drop(child, "its conjunction calls for it")


class Restrictions(LexicalPass):
    """Read *no compré más que tres* as 'I bought only three', unless a comparison may be meant."""

    facts = ("restrictives",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        language = self.language
        only = language.restrictives.get(token.word.lower)
        following = [] if only is None else sentence.after(token, 2)
        verb = sentence.previous(token)
        if only is None or verb is None or verb.pos is not Pos.VERB or len(following) < 2:
            return
        that, first = following
        is_amount = first.pos in (Pos.NUMBER, Pos.NOUN) or first.word.article is Article.INDEFINITE
        negations = [t for t in sentence.before(verb, 3) if t.word.lower in language.negations]
        if that.word.lower not in language.complementisers or not negations:
            return
        if is_amount or first.tense() is Tense.INFINITIVE or that.relation is Dep.FIXED:
            sentence.drop(negations[-1], "it is a half of a restriction")
            word = token.word.as_entry(self.vocabulary.lexeme(only), Pos.ADVERB)
            sentence.drop(that, "it is a part of a restriction")
            sentence.retag(token, word)
            for child in token.children:
                sentence.attach(child, verb.clause_head(), Dep.OBJ)
            sentence.attach(token, verb.clause_head(), Dep.ADVMOD)
