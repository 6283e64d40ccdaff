"""The main verb of a sentence that the parser has put under a noun."""

from ghmt_dist.analysis.passes.auxiliaries import opens_clause
from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Pos


class MainVerbs(Pass):
    """Head a verbless tree by its first finite clause that nothing subordinates.

    In *mi padre fuma* 'my father smokes', the parser took *fuma* for an adjective of *padre*.
    """

    def run(self, sentence: Sentence) -> None:
        for root in sentence.roots():
            if root.is_clause() or root.pos is Pos.PUNCTUATION or root.child(Dep.AUX) is not None:
                continue
            clause = _free_clause(sentence, root)
            if clause is None:
                continue
            relation = Dep.ADVMOD if root.pos is Pos.ADVERB else Dep.OBL
            is_bare = root.child(Dep.CASE) is None and root.pos is not Pos.INTERJECTION
            if is_bare and relation is Dep.OBL and clause.child(Dep.NSUBJ) is None:
                relation = Dep.NSUBJ
            taking = [child for child in root.children if _is_of_clause(child, root, clause)]
            sentence.promote(clause, root, relation, taking)


def _free_clause(sentence: Sentence, root: Token) -> Token | None:
    for token in sentence.tokens[root.index + 1 :]:
        if token.text == "(" or token.text == "[":
            break
        if not token.is_finite() or not token.is_under(root):
            continue
        clause = token.clause_head()
        opening = [child for child in clause.children if child.position < token.position]
        if clause.relation is not Dep.CONJ and not any([_opens(child) for child in opening]):
            return clause
    return None


def _opens(token: Token) -> bool:
    return token.pos is Pos.SUBORDINATOR or token.relation is Dep.CASE or opens_clause(token)


def _is_of_clause(token: Token, root: Token, clause: Token) -> bool:
    if token.position > clause.position:
        return True
    return token.position < root.position and token.relation in (Dep.CC, Dep.ADVCL, Dep.OBL)
