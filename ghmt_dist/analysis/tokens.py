"""A word in its sentence, and the tokens of a parse."""

from typing import Final

from ghmt_dist.analysis.readings.vocabulary import Vocabulary
from ghmt_dist.analysis.readings.words import Word
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.text.pieces import is_all_capitals
from ghmt_dist.text.spans import MARK
from ghmt_dist.text.typography import Kind, TextToken
from ghmt_dist.tree import Pos, Sense, Tense
from ghmt_dist.values import Term, Value

_NO_CHILDREN: Final[list["Token"]] = []


class Token(TextToken):
    """Only `Sentence` changes a token. An edit replaces `children`, so a loop over them is safe."""

    def __init__(self, text: str, word: Word, position: int, offset: int, relation: Dep) -> None:
        pos = word.pos
        kind = Kind.WORD
        if pos is Pos.PUNCTUATION or pos is Pos.OPAQUE:
            kind = Kind.OPAQUE if pos is Pos.OPAQUE else Kind.PUNCTUATION
        super().__init__(text, position, offset, kind)
        self.word = word
        #: The word's own, kept at hand.
        self.lemma = word.lexeme.lemma
        self.pos = pos
        #: The dictionary entry that its context calls for, if a pass has found one.
        self.sense: Sense | None = None
        #: What it stands for, if the dictionary is not to gloss it: a date, a glossary term.
        self.value: Value | None = None
        self.head: Token | None = None
        self.relation = relation
        #: In source order.
        self.children = _NO_CHILDREN
        #: Its place in `Sentence.tokens`.
        self.index = 0
        self.deleted = False
        #: See `Node.unordered`.
        self.unordered = False

    def tense(self) -> Tense:
        return self.word.morphology.tense if self.pos is Pos.VERB else Tense.NONE

    def is_finite(self) -> bool:
        return self.word.finite

    def is_term(self) -> bool:
        return isinstance(self.value, Term)

    def is_clause(self) -> bool:
        """Whether it heads a clause: as a verb, or as the predicate of a copula."""
        if self.relation is Dep.AUX or self.relation is Dep.COP or self.relation is Dep.AMOD:
            return False
        copula = self.child(Dep.COP)
        return self.pos is Pos.VERB or (copula is not None and copula.pos is Pos.VERB)

    def clause_head(self) -> "Token":
        """The word on which a verb's dependents hang, which for an auxiliary is another."""
        helps = self.relation is Dep.AUX or self.relation is Dep.COP
        return self.head if helps and self.head is not None else self

    def child(self, relation: Dep) -> "Token | None":
        for child in self.children:
            if child.relation is relation:
                return child
        return None

    def is_under(self, other: "Token") -> bool:
        head = self.head
        while head is not None and head is not other:
            head = head.head
        return head is other

    def depth(self) -> int:
        return 0 if self.head is None else 1 + self.head.depth()

    def __repr__(self) -> str:
        return f"{self.position}:{self.text}/{self.pos}/{self.relation}"


def read_tokens(
    parse: Parse, words: list[Word], relations: list[Dep], vocabulary: Vocabulary
) -> list[Token]:
    """A token for each row, with its head. A fused word's further parts hang from its first."""
    text, forms = parse.text, parse.forms
    capitals = is_all_capitals(text)
    tokens: list[Token] = []
    by_row: list[Token] = []
    for row in range(len(forms)):
        word, offset = words[row], parse.starts[row]
        form = forms[row].upper() if capitals and word.pos is not Pos.OPAQUE else forms[row]
        token = Token(form, word, len(tokens), offset, relations[row])
        token.spaced = offset == 0 or text[offset - 1] == " "
        if parse.tags[row] == MARK:
            token.kind = Kind.MARKUP
        tokens.append(token)
        by_row.append(token)
        for part in word.parts[1:] if word.parts else word.parts:
            tokens.append(Token(part.lower, part, len(tokens), offset, Dep.DEP))
            tokens[-1].spaced, tokens[-1].head = not part.clitic, token
        if (word.lexeme.senses or word.parts) and form[-1] in "'’":
            tokens[-1].kind = Kind.ELIDED
    for row in range(len(forms)):
        head = parse.heads[row]
        by_row[row].head = by_row[head] if head >= 0 else None
    last = tokens[-1]
    if last.text[-1] == "." and last.word.lexeme.senses:
        # An abbreviation's stop also ends the text.
        stop = vocabulary.word(".", ".", "PUNCT", "")
        tokens.append(Token(".", stop, len(tokens), last.offset, Dep.PUNCT))
        tokens[-1].spaced = False
    return tokens
