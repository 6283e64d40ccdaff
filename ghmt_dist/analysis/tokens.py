"""A parse as linked tokens, with fused words split, ready to be reshaped."""

from typing import Final

from ghmt_dist.analysis.lookup.vocabulary import Vocabulary
from ghmt_dist.analysis.small_words.cut_contractions import join_contractions
from ghmt_dist.analysis.words import Word
from ghmt_dist.glossing.language import Language
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.text.pieces import is_all_capitals
from ghmt_dist.text.spans import MARK
from ghmt_dist.tree import Gloss, Pos, Tense

#: The subtypes of relations that matter. The others are cut off at the colon.
_SUBTYPES: Final = {"expl:subj": "nsubj", "compound:prt": "prt", "obl:arg": "obl"}
_NO_GLOSSES: Final[list[Gloss]] = []


class Token:
    def __init__(self, text: str, word: Word, position: int, offset: int, relation: str) -> None:
        self.text = text
        self.word = word
        self.lemma = word.lexeme.lemma
        self.pos = word.pos
        self.position = position
        #: Where it starts in the text.
        self.offset: Final = offset
        self.spaced = True
        self._head: Token | None = None
        self.relation = relation
        self.children: list[Token] = []
        #: It has left the tree, and whatever depends on it now depends on its head.
        self.gone = False
        #: Markup or an emoji, which is no part of the sentence.
        self.is_mark = False
        #: It stands within a direct question.
        self.asked = False
        #: Its neighbours in the sentence, which tell more than a wrong parse does.
        self.after_phrase = False
        self.after_comma = False
        self.before_colon = False
        #: A verb that may be an indicative or an order, in a sentence that reads as an order.
        self.may_order = False
        #: Glosses that are settled already: those of a date or of a glossary term.
        self.glosses = _NO_GLOSSES
        self.fixed = False
        self.feminine = False

    @property
    def head(self) -> "Token | None":
        return self._head

    @head.setter
    def head(self, head: "Token | None") -> None:
        """The tokens stay a tree: a new head that was below this one first takes its place."""
        if head is self:
            return
        if head is not None and head.is_under(self):
            head._head = self._head
        self._head = head

    def become(self, word: Word) -> None:
        self.word = word
        self.lemma = word.lexeme.lemma
        self.pos = word.pos

    def tense(self) -> Tense:
        return self.word.morphology.tense if self.pos is Pos.VERB else Tense.NONE

    def is_finite(self) -> bool:
        tense = self.word.morphology.tense
        return self.pos is Pos.VERB and not (
            tense is Tense.INFINITIVE or tense is Tense.GERUND or tense is Tense.PARTICIPLE
        )

    def governor(self) -> "Token | None":
        """The head, past any that have left the tree."""
        head = self.head
        while head is not None and head.gone:
            head = head.head
        return head

    def depth(self) -> int:
        depth = 0
        head = self.head
        while head is not None:
            depth += 1
            head = head.head
        return depth

    def is_under(self, other: "Token") -> bool:
        head = self._head
        while head is not None and head is not other:
            head = head._head
        return head is other

    def attach(self, head: "Token | None", relation: str) -> None:
        self.head = head
        self.relation = relation

    def __repr__(self) -> str:
        return f"{self.position}:{self.text}/{self.pos}/{self.relation}"


def read_tokens(parse: Parse, vocabulary: Vocabulary, language: Language) -> list[Token]:
    if language.cut_contractions:
        parse = join_contractions(parse, language.contractions)
    text, forms = parse.text, parse.forms
    shouted = is_all_capitals(text)
    tokens: list[Token] = []
    by_row: list[Token] = []
    for row in range(len(forms)):
        form, offset, tag = forms[row], parse.starts[row], parse.tags[row]
        stopped = text.startswith(".", offset + len(form))
        if stopped and form.lower() in language.abbreviations:
            form += "."
        # Where *3.* is an ordinal, the tokenizer also leaves a sentence's stop on a year.
        counted = form[-1] == "." and form[:-1].isdecimal()
        counted = counted and (len(form) > 4 or row + 1 == len(forms))
        if counted:
            form = form[:-1]

        determines = tag == "PRON" and parse.relations[row] == "det"
        if determines and form.lower() in language.definite_articles:
            tag = "DET"
        word = vocabulary.word(form, parse.lemmas[row], tag, parse.features[row])
        if word.pos is Pos.NAME and (not tokens or tokens[-1].pos is Pos.PUNCTUATION):
            word = _order_or_name(word, parse, vocabulary)
        if shouted and word.pos is not Pos.OPAQUE:
            form = form.upper()
        token = Token(form, word, len(tokens), offset, _plain(parse.relations[row]))
        token.spaced = offset == 0 or text[offset - 1] == " "
        token.is_mark = tag == MARK
        # An abbreviation has taken its stop, which is needed again only to end the text.
        if form == "." and row and not token.spaced and row + 1 < len(forms):
            token.gone = by_row[-1].text[-1] == "." and by_row[-1].pos is not Pos.PUNCTUATION
        tokens.append(token)
        by_row.append(token)
        if counted:
            _add_stop(tokens, offset + len(form), vocabulary)
        for part, relation in word.parts[1:] if word.parts else word.parts:
            tokens.append(Token(part.lower, part, len(tokens), offset, relation))
            tokens[-1].spaced = not part.clitic
    for row in range(len(forms)):
        head = parse.heads[row]
        by_row[row].head = by_row[head] if head >= 0 else None
    for token in by_row:
        if token.word.parts:
            _split(token, tokens)
    last = tokens[-1]
    if last.text[-1] == "." and last.word.lexeme.senses:
        _add_stop(tokens, last.offset, vocabulary)
    return tokens


def _add_stop(tokens: list[Token], offset: int, vocabulary: Vocabulary) -> None:
    tokens.append(Token(".", vocabulary.word(".", ".", "PUNCT", ""), len(tokens), offset, "punct"))
    tokens[-1].spaced = False


def _order_or_name(name: Word, parse: Parse, vocabulary: Vocabulary) -> Word:
    """*Cómpralo* is an order, though a tagger takes it for a name such as *Mandela*."""
    if name.lexeme.senses:
        return name
    verb = vocabulary.retagged(name, "VERB")
    verbless = not any(["VerbForm=Fin" in features for features in parse.features])
    shows_stress = not name.lower.isascii()
    return verb if verb.parts and verb.lexeme.senses and (verbless or shows_stress) else name


def _plain(relation: str) -> str:
    if ":" not in relation:
        return relation
    return _SUBTYPES.get(relation, relation.partition(":")[0])


def _split(fused: Token, tokens: list[Token]) -> None:
    whole = fused.word
    after = fused.position + len(whole.parts)
    following = tokens[after] if after < len(tokens) else None
    others = tokens[fused.position + 1 : after]
    for other in others:
        other.head = fused
    if whole.pos is Pos.PREPOSITION:
        if following is not None and following.tense() is Tense.INFINITIVE and whole.lexeme.senses:
            # Before an infinitive the contraction is a word of its own: *al llegar*.
            others[0].gone = True
            return
        if others[0].pos is Pos.PRONOUN:
            _head_by_pronoun(fused, others[0], tokens)
        else:
            phrase = fused.head
            while phrase is not None and phrase.position < fused.position:
                phrase = phrase.head
            takes_part = fused.relation in ("case", "mark", "fixed", "det")
            others[0].head = phrase if phrase is not None and takes_part else following or fused
    fused.become(whole.parts[0][0])


def _head_by_pronoun(fused: Token, pronoun: Token, tokens: list[Token]) -> None:
    """*Nele*, *disso*: the pronoun is the whole phrase, and the preposition marks it."""
    pronoun.attach(fused.head, "obl" if fused.relation in ("case", "det") else fused.relation)
    for token in tokens:
        if token.head is fused:
            token.head = pronoun
    fused.attach(pronoun, "case")
