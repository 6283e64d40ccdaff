"""Markers, case and order as UD describes them, for a language with a `trusted_parser`."""

from typing import Final

from ghmt_dist.analysis.passes.auxiliaries import opens_clause
from ghmt_dist.analysis.passes.base import LexicalPass, Pass
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Pos, Role

_MARKERS: Final = (Dep.CASE, Dep.MARK, Dep.FIXED)
_ARGUMENTS: Final = (Dep.NSUBJ, Dep.OBJ, Dep.IOBJ)
_NOMINAL: Final = (Pos.NOUN, Pos.NAME, Pos.PRONOUN)
_LONGEST_GROUP: Final = 3
_AFTER_VERB: Final = frozenset(
    [Dep.OBJ, Dep.IOBJ, Dep.OBL, Dep.NMOD, Dep.CASED, Dep.XCOMP, Dep.CCOMP, Dep.PREDICATE]
)


class MarkerGroups(Pass):
    """Make one marker of several that the dictionary lists together: *ghar ke liye* 'for home'."""

    facts = ("trusted_parser",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.relation is not Dep.CASE and token.relation is not Dep.MARK:
            return
        span = [token]
        for other in sentence.after(token, _LONGEST_GROUP - 1):
            if other.relation not in _MARKERS or other.head not in (token, token.head):
                break
            span.append(other)
        for end in range(len(span), 1, -1):
            lexeme = self.vocabulary.expression([member.word.lower for member in span[:end]])
            for pos in (Pos.PREPOSITION, Pos.SUBORDINATOR):
                if lexeme.has(pos):
                    sentence.merge(span[:end], token, token.word.as_entry(lexeme, pos))
                    return


class ArgumentMarkers(LexicalPass):
    """Drop an adposition that only marks a subject or an object: *Rām ne* 'Ram'."""

    facts = ("argument_markers",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        head = token.head if token.relation is Dep.CASE else None
        is_listed = token.lemma in self.language.argument_markers
        if is_listed and head is not None and head.relation in _ARGUMENTS:
            sentence.drop(token, "the marker of a subject or an object")


class Possessors(Pass):
    """Read a personal pronoun that modifies a noun as a possessive: *rumah saya* 'my house'."""

    facts = ("trusted_parser",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        head, lexeme = token.head, token.word.lexeme
        if head is None or head.pos is not Pos.NOUN or token.pos is not Pos.PRONOUN:
            return
        if token.relation not in (Dep.NMOD, Dep.DET) or token.children:
            return
        if lexeme.has(Pos.DETERMINER) and "PronType=Prs" in token.word.morphology.features:
            sentence.retag(token, token.word.as_entry(lexeme, Pos.DETERMINER, Role.POSSESSIVE))
        if token.word.role is Role.POSSESSIVE:
            sentence.relabel(token, Dep.DET)


class Cases(Pass):
    """Let a phrase's case choose its marker's entry, or stand for a marker: *krov kuće*.

    The dictionary glosses a case as it does a word, under `Case=Gen`, and none under `Case=None`.
    """

    facts = ("trusted_parser",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        head, marker = token.head, token.child(Dep.CASE)
        if head is None or token.pos not in _NOMINAL:
            return
        case = token.word.morphology.case
        if marker is not None:
            sentence.choose_sense(marker, marker.word.lexeme.sense(Pos.PREPOSITION, case))
            return
        is_late = token.relation is Dep.COMPOUND and token.position > head.position
        is_owner = token.pos is Pos.NAME and "Poss=Yes" in token.word.morphology.features
        if not (is_late or is_owner or token.relation in (Dep.NMOD, Dep.OBL)):
            return
        if head.pos is Pos.NAME and token.pos is Pos.NAME and case != "Case=Gen":
            return
        context = "noun" if head.pos in _NOMINAL else ""
        if self.vocabulary.lexeme(case).sense(Pos.PREPOSITION, context) is not None:
            sentence.relabel(token, Dep.CASED)


class FreeOrder(Pass):
    """Mark what stands where English has no place for it: *ghar **kā** darvāzā*, *rumah **itu***.

    That is a determiner after its noun, a phrase or clause before its noun or adjective, and a
    phrase between a subject and its verb. With `head_final`, a clause needs no subject for that.
    """

    facts = ("trusted_parser",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if not token.children:
            return
        is_verb = token.pos is Pos.VERB
        for child in self._of_clause(sentence, token) if is_verb else _of_phrase(token):
            sentence.mark_unordered(child)

    def _of_clause(self, sentence: Sentence, verb: Token) -> list[Token]:
        early = [child for child in verb.children if child.position < verb.position]
        openers = [c for c in early if c.relation is Dep.NSUBJ or c.relation is Dep.MARK]
        is_closed = self.language.head_final or not verb.is_finite()
        start = openers[-1].position if openers else -1 if is_closed else verb.position
        found: list[Token] = []
        for child in early:
            before = sentence.previous(sentence.edge(child, -1))
            if opens_clause(child) or (before is not None and before.text == "," and openers):
                continue
            is_complement = child.relation is Dep.XCOMP or child.relation is Dep.PREDICATE
            is_adverbial = child.relation is Dep.ADVCL and not child.is_finite()
            follows = child.relation in _AFTER_VERB or is_adverbial
            is_quotation = child.relation is Dep.CCOMP and not self.language.head_final
            if is_complement or (follows and child.position > start and not is_quotation):
                found.append(child)
        return found


def _of_phrase(head: Token) -> list[Token]:
    found: list[Token] = []
    for child in head.children:
        if child.position > head.position:
            counts = child.relation is Dep.NUMMOD and child.text[0].isalpha()
            determines = child.relation is Dep.DET and child.pos in (Pos.DETERMINER, Pos.PRONOUN)
            moves = head.pos in _NOMINAL and (counts or determines)
        else:
            is_marked = child.relation in _AFTER_VERB and child.child(Dep.CASE) is not None
            moves = child.relation in (Dep.ACL, Dep.CASED) or (
                is_marked and not opens_clause(child)
            )
        if moves:
            found.append(child)
    return found
