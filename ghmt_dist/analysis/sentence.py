"""A sentence's tokens and their tree, with every edit that a pass may make to them."""

from typing import Final

from ghmt_dist.analysis.readings.words import Word
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.text.layout import Layout
from ghmt_dist.text.typography import Kind
from ghmt_dist.tree import Sense
from ghmt_dist.values import Value


class Sentence:
    """After any edit the tokens are a forest of trees, and heads and children agree.

    An edit replaces `tokens`, so a loop over them is safe. It may meet tokens that are `deleted`.
    """

    def __init__(self, tokens: list[Token], layout: Layout, tracing: bool = False) -> None:
        self.tokens = tokens
        #: How many edits have changed something.
        self.edits = 0
        #: Each edit in words, if it is wanted.
        self.trace: Final[list[str] | None] = [] if tracing else None
        #: The positions of the words that are still here, and that English need not say.
        self.consumed: Final[set[int]] = set()
        self._layout: Final = layout
        first, last = tokens[0].position, tokens[-1].position
        for index in range(len(tokens)):
            token = tokens[index]
            token.index = index
            head = token.head
            while head is not None and head.in_layout:
                head = head.head
            token.head = head = head if head and first <= head.position <= last else None
            if head is not None and head.children:
                head.children.append(token)
            elif head is not None:
                head.children = [token]

    def roots(self) -> list[Token]:
        return [token for token in self.tokens if token.head is None]

    def previous(self, token: Token) -> Token | None:
        return self.tokens[token.index - 1] if token.index else None

    def next(self, token: Token) -> Token | None:
        return self.tokens[token.index + 1] if token.index + 1 < len(self.tokens) else None

    def before(self, token: Token, count: int) -> list[Token]:
        """Up to `count` tokens before this one, in source order."""
        return self.tokens[max(0, token.index - count) : token.index]

    def after(self, token: Token, count: int) -> list[Token]:
        return self.tokens[token.index + 1 : token.index + 1 + count]

    def edge(self, head: Token, step: int) -> Token:
        """The first (`step` -1) or last (1) word of the unbroken phrase around a head."""
        edge, index = head, head.index + step
        while head.children and 0 <= index < len(self.tokens):
            token = self.tokens[index]
            if token.kind is not Kind.PUNCTUATION:
                if not token.is_under(head) or token.relation is Dep.GOVERNED:
                    break
                edge = token
            index += step
        return edge

    def attach(self, token: Token, head: Token | None, relation: Dep | None = None) -> None:
        """Give a token another head. One that was below it first takes its place."""
        relation = relation or token.relation
        if head is token or (head is token.head and relation is token.relation):
            return
        if head is not None and head.is_under(token):
            _link(head, token.head, token.relation)
        _link(token, head, relation)
        if self._edited():
            self._note(f"{token.text}: {relation} of {head.text if head else 'nothing'}")

    def relabel(self, token: Token, relation: Dep) -> None:
        self.attach(token, token.head, relation)

    def promote(self, token: Token, over: Token, relation: Dep, taking: list[Token]) -> None:
        """Put a token in the place of one above it, and move some of that one's dependents."""
        _link(token, over.head, over.relation)
        _link(over, token, relation)
        for dependent in taking:
            if dependent is not token:
                _link(dependent, token, dependent.relation)
        if self._edited():
            self._note(f"{token.text}: takes the place of {over.text}, now its {relation}")

    def merge(self, span: list[Token], survivor: Token, word: Word, text: str = "") -> None:
        """Make one word of several, in the place of the highest and with the dependents of all."""
        top = span[0]
        for token in span[1:]:
            top = token if token.depth() < top.depth() else top
        if top is not survivor:
            _link(survivor, top.head, top.relation)
        survivor.text = text or " ".join([token.text for token in span])
        for token in span:
            if token is not survivor:
                self._delete(token, survivor)
        _set_word(survivor, word)
        if self._edited():
            self._note(f"{survivor.text}: one word, {word}")

    def insert(self, word: Word, before: Token, head: Token, relation: Dep) -> Token:
        """Add a word that the source leaves out. It shares the position of the one after it."""
        token = Token(word.lower, word, before.position, before.offset, relation)
        token.in_question = before.in_question
        self.tokens = [*self.tokens[: before.index], token, *self.tokens[before.index :]]
        for index in range(before.index, len(self.tokens)):
            self.tokens[index].index = index
        _link(token, head, relation)
        if self._edited():
            self._note(f"{token.text}: supplied before {before.text}")
        return token

    def drop(self, token: Token, reason: str) -> None:
        """Delete a word that English need not say. Its head takes its dependents."""
        if not token.deleted:
            self._delete(token, token.head)
            if self._edited():
                self._note(f"{token.text}: dropped, {reason}")

    def consume(self, position: int, reason: str) -> None:
        """Record that a word has become a feature or a part of another's sense."""
        self.consumed.add(position)
        if self.trace is not None:
            self._note(f"{self.token_at(position).text}: {reason}")

    def retag(self, token: Token, word: Word, text: str = "") -> None:
        """Read a token as another word. `text` is its spelling, if that is to change too."""
        if word is not token.word or text:
            _set_word(token, word)
            token.text = text or token.text
            if self._edited():
                self._note(f"{token.text}: {word}")

    def choose_sense(self, token: Token, sense: Sense | None) -> None:
        if sense is not None:
            token.sense = sense
            if self._edited():
                self._note(f"{token.text}: the entry {sense.key}")

    def give_value(self, token: Token, value: Value) -> None:
        token.value = value
        if self._edited():
            self._note(f"{token.text}: {value}")

    def mark_unordered(self, token: Token) -> None:
        token.unordered = True
        if self._edited():
            self._note(f"{token.text}: its place says nothing")

    def keep_case(self, token: Token, style: int) -> None:
        """Have the token's English written with the capitals of a `layout` style."""
        if style:
            self._layout.styles[token.position] |= style
            if self._edited():
                self._note(f"{token.text}: keeps its capitals")

    def token_at(self, position: int) -> Token:
        return next(token for token in self.tokens if token.position == position)

    def release(self) -> None:
        """Break the cycles of references, so that the tokens are freed without the collector."""
        for token in self.tokens:
            token.head = None

    def _delete(self, token: Token, heir: Token | None) -> None:
        for child in token.children:
            _link(child, heir, child.relation)
        _link(token, None, token.relation)
        token.deleted = True
        self.tokens = tokens = self.tokens.copy()
        tokens.pop(token.index)
        for index in range(token.index, len(tokens)):
            tokens[index].index = index

    def _edited(self) -> bool:
        """Count an edit, and tell whether it is to be put in words."""
        self.edits += 1
        return self.trace is not None

    def _note(self, change: str) -> None:
        if self.trace is not None:
            self.trace.append(change)


def _set_word(token: Token, word: Word) -> None:
    token.word, token.lemma, token.pos, token.sense = word, word.lexeme.lemma, word.pos, None


def _link(token: Token, head: Token | None, relation: Dep) -> None:
    token.relation = relation
    old = token.head
    if head is old:
        return
    if old is not None:
        old.children = [child for child in old.children if child is not token]
    token.head = head
    if head is not None:
        head.children = children = head.children.copy()
        index = len(children)
        while index and children[index - 1].position > token.position:
            index -= 1
        children.insert(index, token)
