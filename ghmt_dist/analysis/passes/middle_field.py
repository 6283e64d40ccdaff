"""The fields of a verb-second or verb-final clause. English order is left to generation."""

from typing import Final

from ghmt_dist.analysis.passes.auxiliaries import opens_clause
from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.passes.verb_groups import auxiliaries
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Pos

_COMPLEMENTS: Final = frozenset([Dep.OBL, Dep.OBJ, Dep.IOBJ, Dep.NMOD, Dep.XCOMP])


class MiddleField(Pass):
    """Mark what stands between a clause's opening and its last verb: *hat **das Buch** gelesen*.

    Grammar put it there, and not the writer. The same goes for the complements before an
    adjective or a participle: *das **in Bonn** gebaute Haus* 'the house built in Bonn'.
    """

    facts = ("verb_final",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        field: list[Token] = []
        if token.pos is Pos.VERB and token.relation is not Dep.AMOD:
            field = self._of_clause(token) if token.children else field
        elif token.pos is Pos.VERB or token.pos is Pos.ADJECTIVE:
            early = [child for child in token.children if child.position < token.position]
            field = [child for child in early if _is_complement(child, token)]
        for child in field:
            sentence.mark_unordered(child)

    def _of_clause(self, verb: Token) -> list[Token]:
        helpers = auxiliaries(verb, self.language)
        first = helpers[0] if helpers else verb
        end = max([member.position for member in [verb, *helpers]])
        openers = [c for c in verb.children if c.position < first.position and opens_clause(c)]
        is_second = _is_verb_second(verb, first, openers)
        start = first.position if is_second else max([-1] + [c.position for c in openers])
        field: list[Token] = []
        for child in verb.children:
            if child.position <= start or child in helpers or child.relation is Dep.NSUBJ:
                continue
            is_mark = child.pos is Pos.PUNCTUATION
            # With no verb to close it, the field ends at the first mark or clause.
            is_open = is_second and end == first.position
            closes = is_mark or child.is_clause() or child.relation is Dep.CONJ
            if child.position > end and (closes or not is_open):
                break
            if not is_mark:
                field.append(child)
        return field


def _is_verb_second(head: Token, first: Token, openers: list[Token]) -> bool:
    if not first.is_finite() or any(opener.relation is not Dep.CC for opener in openers):
        return False
    if head.head is None or head.position > first.position:
        return True
    words = [child for child in head.children if child.pos is not Pos.PUNCTUATION]
    following = [c for c in words if c.position > first.position and not _is_finite_clause(c)]
    before = [c for c in words if c.position < first.position and c.relation is not Dep.CC]
    return bool(following) or (len(before) == 1 and before[0].relation is Dep.NSUBJ)


def _is_finite_clause(token: Token) -> bool:
    return token.is_clause() and token.relation is not Dep.XCOMP


def _is_complement(token: Token, head: Token) -> bool:
    """Any phrase but an adjective's measure, as in *zwei Meter lang* 'two meters long'."""
    is_measure = head.pos is Pos.ADJECTIVE and token.child(Dep.CASE) is None
    return token.relation in _COMPLEMENTS and not (is_measure and token.relation is not Dep.IOBJ)
