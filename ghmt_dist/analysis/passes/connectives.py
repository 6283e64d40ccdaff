"""Words that join phrases though their tags do not say so."""

from typing import Final

from ghmt_dist.analysis.passes.base import LexicalPass
from ghmt_dist.analysis.passes.expressions import merge_opener
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Pos

_FARTHEST_PARTNER: Final = 13


class Correlatives(LexicalPass):
    """Give a pair of conjunctions their `+first` and `+second` entries: *ni … ni* 'neither … nor'.

    A negative one that continues no negation is an adverb: *ni lo sabía* 'didn't even know'.
    """

    facts = ("correlatives",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        partner = self.language.correlatives.get(token.word.lower)
        if partner is None or token.sense is not None or token.value is not None:
            return
        before = sentence.previous(token)
        # *El misterio, ni sabios ni magos lo saben*: it opens its series, whatever it is joined to.
        opens = before is not None and before.text == "," and not self._is_negated(sentence, token)
        seconds = _partners(sentence, token, partner, opens and token.word.lexeme.has(Pos.ADVERB))
        for half in [token, *seconds] if seconds else seconds:
            lexeme = self.vocabulary.lexeme(half.word.lower)
            sentence.retag(half, half.word.as_entry(lexeme, Pos.COORDINATOR))
            context = "first" if half is token else "second"
            sentence.choose_sense(half, lexeme.sense(Pos.COORDINATOR, context))
            if half.relation in (Dep.CASE, Dep.MARK, Dep.ADVMOD, Dep.DET):
                sentence.relabel(half, Dep.CC)
        if not seconds and self._negates_alone(sentence, token):
            sentence.retag(token, token.word.as_pos(Pos.ADVERB))
            sentence.relabel(token, Dep.ADVMOD)

    def _negates_alone(self, sentence: Sentence, token: Token) -> bool:
        if token.pos is not Pos.COORDINATOR or not token.word.lexeme.has(Pos.ADVERB):
            return False
        head = token.head
        if head is not None and head.relation is Dep.CONJ and not head.is_finite():
            return False
        return not self._is_negated(sentence, token)

    def _is_negated(self, sentence: Sentence, token: Token) -> bool:
        """Whether a negative word stands before it."""
        earlier = [
            t.lemma if t.sense is None else t.sense.key for t in sentence.tokens[: token.index]
        ]
        return not (self.language.negations | self.language.negative_words).isdisjoint(earlier)


def _partners(sentence: Sentence, first: Token, partner: str, opens: bool) -> list[Token]:
    partners = partner.split()
    repeats = first.word.lower in partners
    ahead = sentence.after(first, _FARTHEST_PARTNER)
    # The first of a pair joins nothing yet, and a degree word that it resembles has its own noun.
    phrase = first.head
    if repeats and not opens and phrase is not None and phrase.relation is Dep.CONJ:
        if phrase.is_clause() or phrase.head is None or phrase.head.index + 1 != first.index:
            return []
        if phrase.head.pos is not Pos.VERB:
            return []
        sentence.relabel(phrase, Dep.OBJ)  # a noun is no conjunct of the verb just before it
    if not repeats and first.relation is Dep.DET and ahead and ahead[0].pos is Pos.NOUN:
        return []
    seconds = [token for token in ahead[1:] if token.word.lower in partners]
    return seconds if repeats else seconds[:1]


class ParticipialMarkers(LexicalPass):
    """Read a listed participle after a comma as a preposition: *, incluida la ley* 'including'."""

    facts = ("participial_markers",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.word.lower not in self.language.participial_markers or token.value is not None:
            return
        before, after = sentence.previous(token), sentence.next(token)
        if before is None or after is None or before.pos is not Pos.PUNCTUATION:
            return
        if after.pos is not Pos.PUNCTUATION and after.pos is not Pos.PREPOSITION:
            word = token.word.as_entry(self.vocabulary.lexeme(token.word.lower), Pos.PREPOSITION)
            merge_opener(sentence, [token], word, Dep.CASE)
