"""From a parse to our trees: the steps of analysis in a row."""

from pathlib import Path
from typing import Final

from ghmt_dist.analysis.clauses import Clauses
from ghmt_dist.analysis.connectives import settle_connectives
from ghmt_dist.analysis.expressions import Expressions
from ghmt_dist.analysis.lookup.vocabulary import Vocabulary
from ghmt_dist.analysis.names import Names
from ghmt_dist.analysis.numerals import Numerals
from ghmt_dist.analysis.phrases import Phrases, new_node
from ghmt_dist.analysis.reordering.reorderer import Reorderer
from ghmt_dist.analysis.reshaping.hidden_verbs import HiddenVerbs
from ghmt_dist.analysis.reshaping.rereading import Rereader
from ghmt_dist.analysis.reshaping.reshaper import Reshaper
from ghmt_dist.analysis.small_words.steps import SmallWords
from ghmt_dist.analysis.terms import Terms
from ghmt_dist.analysis.times import Times
from ghmt_dist.analysis.tokens import Token, read_tokens
from ghmt_dist.analysis.typography import read_typography
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.settings import Settings
from ghmt_dist.text.layout import UPPER_CASE, Layout
from ghmt_dist.text.pieces import is_all_capitals
from ghmt_dist.tree import Node, Pos, Relation


class Analysis:
    def __init__(self, tokens: list[Token]) -> None:
        #: Where each source position starts in the text.
        self.offsets: Final = [token.offset for token in tokens]
        self.layout: Final = Layout(len(tokens))
        #: Each sentence's trees, in order. Its closing punctuation is a tree of its own.
        self.sentences: Final[list[list[Node]]] = []


class Analyser:
    def __init__(
        self, pack: Path, language: Language, dictionary: Dictionary, settings: Settings
    ) -> None:
        self._language: Final = language
        self._vocabulary: Final = Vocabulary(pack, language, dictionary)
        self._terms: Final = Terms(settings.glossary, self._vocabulary, language)
        self._expressions: Final = Expressions(language, dictionary)
        self._times: Final = Times(language, self._vocabulary)
        self._names: Final = Names(language, self._vocabulary)
        self._numerals: Final = Numerals(language)
        self._reorderer: Final = Reorderer(language, dictionary, self._vocabulary)
        self._small_words: Final = SmallWords(language, self._vocabulary)
        self._hidden_verbs: Final = HiddenVerbs(language, self._vocabulary)
        self._reshaper: Final = Reshaper(language, self._vocabulary)
        self._rereader: Final = Rereader(language, self._vocabulary)
        self._phrases: Final = Phrases(language, dictionary)
        self._clauses: Final = Clauses(language, self._phrases)

    def analyse(self, parse: Parse, flat: bool) -> Analysis:
        """Build the trees. With `flat`, each word is a tree of its own, as GIST has it."""
        tokens = read_tokens(parse, self._vocabulary, self._language)
        analysis = Analysis(tokens)
        layout = analysis.layout
        sentences = read_typography(tokens, layout)
        for sentence in sentences:
            if self._language.verb_final:
                self._reorderer.mend_words(sentence)
            else:
                self._hidden_verbs.mend_tags(sentence)
            self._small_words.before_expressions(sentence)
            self._terms.merge_all(sentence)
            self._numerals.merge_all(sentence)
            self._times.merge_all(sentence)
            self._expressions.merge_all(sentence)
            settle_connectives(sentence, self._language)
            self._names.settle(sentence, layout)
            self._small_words.after_expressions(sentence)
        if self._language.verb_final and not flat:
            self._reorderer.reorder(sentences, layout, analysis.offsets)
        for sentence in sentences:
            if flat:
                roots = [_lone_word(token) for token in sentence if not token.gone]
            else:
                roots = [self._tree(root, "") for root in self._reshaper.roots(sentence)]
            for root in roots:
                root.relation = Relation.ROOT
            analysis.sentences.append(roots)
        for token in tokens:
            token.head = None  # so that they are freed at once, without the cycle collector
        if is_all_capitals(parse.text):
            layout.styles[:] = [style | UPPER_CASE for style in layout.styles]
        return analysis

    def _tree(self, token: Token, compared: str) -> Node:
        """`compared` tells whether a comparative before this phrase waits for its *than*."""
        self._rereader.reread(token)
        node = new_node(token)
        if token.children or token.pos is Pos.VERB or token.word.degree:
            children: list[Node] = []
            waiting = compared or self._phrases.comparison(token)
            for dependent in token.children:
                children.append(self._tree(dependent, waiting))
                waiting = waiting or self._compares(dependent)
            if token.pos is Pos.VERB:
                self._clauses.complete(node, token, children)
            else:
                self._phrases.complete(node, token, children)
            is_complement = token.relation in ("acl", "csubj", "ccomp") and node.is_finite()
            self._phrases.specify_marker(node, "" if is_complement else compared)
        return node

    def _compares(self, token: Token) -> str:
        found = self._phrases.comparison(token)
        for child in token.children:
            if child.relation in ("advmod", "amod", "det"):
                found = found or self._compares(child)
        return found


def _lone_word(token: Token) -> Node:
    node = new_node(token)
    if token.pos is Pos.VERB:
        node.tense, node.person = token.tense(), token.word.morphology.person
    return node
