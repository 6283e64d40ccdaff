"""Colons, brackets and other marks bound phrases, whatever the parser made of them."""

from typing import Final

from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.relations import FUNCTION_WORDS, Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Pos

_OPENERS: Final = {")": "(", "]": "["}


class Colons(Pass):
    """Cut every link across a colon or semicolon: in *vino; Ana no* each side is a tree."""

    def run(self, sentence: Sentence) -> None:
        depth = 0
        for mark in sentence.tokens:
            if mark.pos is not Pos.PUNCTUATION:
                continue
            depth += (mark.text == "(") - (mark.text == ")")
            if depth == 0 and (mark.text == ";" or mark.text == ":"):
                for token in sentence.tokens:
                    head = token.head
                    if head is not None and (token.index < mark.index) != (head.index < mark.index):
                        sentence.attach(token, None)


class Brackets(Pass):
    """Make each bracketed stretch one subtree, which nothing leaves or enters: *la ley (1990)*."""

    def run(self, sentence: Sentence) -> None:
        opened: list[Token] = []
        for token in sentence.tokens:
            if token.pos is not Pos.PUNCTUATION:
                continue
            if token.text == "(" or token.text == "[":
                opened.append(token)
            elif opened and _OPENERS.get(token.text) == opened[-1].text:
                _isolate(sentence, opened.pop(), token)


def _isolate(sentence: Sentence, opener: Token, closer: Token) -> None:
    tokens, low, high = sentence.tokens, opener.index, closer.index
    inside = [token for token in tokens[low + 1 : high] if token.pos is not Pos.PUNCTUATION]
    if not inside:
        return
    for token in tokens[:low] + tokens[high + 1 :]:
        while token.head is not None and low < token.head.index < high:
            sentence.attach(token, token.head.head)
    tops = [token for token in inside if token.head is None or not low < token.head.index < high]
    heads = [t for t in tops if t.relation not in FUNCTION_WORDS and t.relation is not Dep.DET]
    top = (heads or tops)[0]
    for token in tops:
        sentence.attach(token, top)
    host = top.head
    for before in [token for token in tokens[:low] if token.pos is not Pos.PUNCTUATION][-1:]:
        if before.pos is Pos.NOUN or before.pos is Pos.NAME:
            host = before
        elif before.relation is Dep.AMOD:
            host = before.head
    sentence.attach(top, host, Dep.BRACKETED)
    sentence.attach(opener, top, Dep.BRACKETED)
    sentence.attach(closer, top, Dep.BRACKETED)


class PunctuationMarks(Pass):
    """Hang each mark where its two neighbours meet, so that no phrase carries it off.

    In *vino Ana, y se fue* the comma is the first verb's, and not *Ana*'s.
    """

    def run(self, sentence: Sentence) -> None:
        left: Token | None = None
        marks: list[Token] = []
        for token in sentence.tokens:
            if token.relation is Dep.PUNCT:
                marks.append(token)
                continue
            if marks:
                while left is not None and left is not token and not token.is_under(left):
                    left = left.head
                for mark in marks:
                    sentence.attach(mark, left)
                marks.clear()
            left = token
        for mark in marks:
            sentence.attach(mark, None)
