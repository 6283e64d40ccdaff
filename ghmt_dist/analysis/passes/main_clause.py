"""The main verb of a sentence that the parser has put under a noun or a subordinate clause."""

from typing import Final

from ghmt_dist.analysis.passes.auxiliaries import opens_clause
from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Pos

_OF_THE_CLAUSE: Final = frozenset([Dep.CC, Dep.ADVCL, Dep.OBL])


class MainVerbs(Pass):
    """Head a verbless tree by its first finite clause that nothing subordinates.

    In *mi padre fuma* 'my father smokes', the parser took *fuma* for an adjective of *padre*.
    """

    def run(self, sentence: Sentence) -> None:
        first = sentence.tokens[0]
        head = first.head
        if first.is_finite() and first.relation is Dep.NSUBJ and head is not None:
            # *Busque ayuda si le duele*: the parser took the first word for a name.
            sentence.promote(first, head, Dep.ADVCL if head.child(Dep.MARK) else Dep.CONJ, [])
        for verb in sentence.tokens:
            noun = verb.head if verb.relation is Dep.AMOD and verb.is_finite() else None
            if noun is not None and noun.child(Dep.MARK) is not None and not noun.is_clause():
                # *Si la fiebre dura*: the same in a subordinate clause.
                others = [
                    c for c in noun.children if c.relation is Dep.MARK or c.index > verb.index
                ]
                sentence.promote(verb, noun, Dep.NSUBJ, others)
        for root in sentence.roots():
            if root.is_clause() or root.pos is Pos.PUNCTUATION or root.child(Dep.AUX) is not None:
                continue
            clause = _free_clause(sentence.tokens, root)
            if clause is None or (clause.position < root.position and clause.pos is not Pos.VERB):
                continue
            if clause.position < root.position:
                taking = [
                    c for c in root.children if c.position < clause.position or _is_adverbial(c)
                ]
                relation = Dep.OBJ
            else:
                taking = [child for child in root.children if _is_of_clause(child, root, clause)]
                relation = Dep.NSUBJ if clause.child(Dep.NSUBJ) is None else Dep.OBL
            if root.pos is Pos.ADVERB or root.pos is Pos.INTERJECTION:
                relation = Dep.ADVMOD
            sentence.promote(clause, root, Dep.OBL if root.child(Dep.CASE) else relation, taking)


class MainClauses(Pass):
    """Head a tree that opens with a conjunction by the free clause after a comma.

    In *si llueve, quédese* 'if it rains, stay', the parser had *llueve* on top.
    """

    def run(self, sentence: Sentence) -> None:
        first = sentence.tokens[0]
        root = first.head if first.relation is Dep.MARK or first.pos is Pos.SUBORDINATOR else None
        if root is None or root.head is not None or self.language.verb_final or root.in_question:
            return
        commas = [t.index for t in sentence.tokens[root.index :] if t.text == ","]
        clause = _free_clause(sentence.tokens[commas[0] :], root) if commas else None
        if clause is not None:
            later = [child for child in root.children if child.position > clause.position]
            sentence.promote(clause, root, Dep.ADVCL, later)


def _free_clause(tokens: list[Token], root: Token) -> Token | None:
    for token in tokens:
        if token.text == "(" or token.text == "[":
            break
        if not token.is_finite() or not token.is_under(root):
            continue
        clause = token.clause_head()
        opening = [child for child in clause.children if child.position < token.position]
        if clause.relation is not Dep.CONJ and not any(_opens(child) for child in opening):
            return None if clause is root else clause
    return None


def _opens(token: Token) -> bool:
    return token.pos is Pos.SUBORDINATOR or token.relation is Dep.CASE or opens_clause(token)


def _is_of_clause(token: Token, root: Token, clause: Token) -> bool:
    is_early = token.position < root.position and token.relation in _OF_THE_CLAUSE
    return is_early or token.position > clause.position


def _is_adverbial(token: Token) -> bool:
    marker = token.child(Dep.MARK)
    is_joined = token.relation is Dep.CONJ and token.is_clause()
    return is_joined or (marker is not None and marker.pos is Pos.SUBORDINATOR)
