"""Walk a sentence's UD trees from the leaves up, making a node for each token."""

from typing import Final

from ghmt_dist.analysis.building.clauses import Clauses
from ghmt_dist.analysis.building.phrases import Phrases
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Node, Pos, Relation


class TreeBuilder:
    def __init__(self, language: Language, dictionary: Dictionary) -> None:
        self._phrases: Final = Phrases(language, dictionary)
        self._clauses: Final = Clauses(language, self._phrases)

    def build(self, sentence: Sentence) -> list[Node]:
        return [self._root(sentence, token) for token in sentence.roots()]

    def _root(self, sentence: Sentence, token: Token) -> Node:
        node = self._tree(sentence, token, "")
        node.relation = Relation.VOCATIVE if token.relation is Dep.VOCATIVE else Relation.ROOT
        return node

    def _tree(self, sentence: Sentence, token: Token, compared: str) -> Node:
        """`compared` is `than` or `equal` if a word before this phrase awaits its standard."""
        node = _new_node(token)
        node.degree = token.word.degree
        if token.children or token.pos is Pos.VERB:
            children: list[Node] = []
            waiting = compared or self._phrases.comparison(token)
            for dependent in token.children:
                children.append(self._tree(sentence, dependent, waiting))
                waiting = waiting or self._comparison_within(dependent)
            if token.pos is Pos.VERB:
                self._clauses.complete(sentence, node, token, children)
            else:
                self._phrases.complete(sentence, node, token, children)
            if node.marker is not None:
                is_complement = node.is_finite() and token.relation in (
                    Dep.ACL,
                    Dep.CSUBJ,
                    Dep.CCOMP,
                )
                self._phrases.choose_marker_sense(
                    node, node.marker, "" if is_complement else compared
                )
        return node

    def _comparison_within(self, token: Token) -> str:
        found = self._phrases.comparison(token)
        for child in token.children:
            if (
                child.relation is Dep.ADVMOD
                or child.relation is Dep.AMOD
                or child.relation is Dep.DET
            ):
                found = found or self._comparison_within(child)
        return found


def flat_trees(sentence: Sentence) -> list[Node]:
    """Each word as a tree of its own, as GIST has it."""
    nodes: list[Node] = []
    for token in sentence.tokens:
        node = _new_node(token)
        node.relation = Relation.ROOT
        if token.pos is Pos.VERB:
            node.tense, node.person = token.tense(), token.word.morphology.person
        nodes.append(node)
    return nodes


def _new_node(token: Token) -> Node:
    word = token.word
    node = Node(token.text, token.lemma, token.pos, token.position)
    node.sense, node.value, node.unordered = token.sense, token.value, token.unordered
    node.number, node.gender, node.role = word.number, word.gender, word.role
    node.person = word.morphology.person if token.pos is Pos.PRONOUN else 3
    return node
