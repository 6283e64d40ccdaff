"""Which word heads a noun phrase, and phrases that only their case or a postposition marks."""

from ghmt_dist.analysis.passes.base import LexicalPass, Pass
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Article, Degree, Number, Pos, Role


class Multipliers(Pass):
    """Make a multiplier the head of its number: *dois milhões* 'two million'.

    A noun likewise takes the article before it.
    """

    facts = ("first_word_heads",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        first = sentence.previous(token) if token.pos is Pos.NOUN else None
        if first is None:
            return
        if first.pos is Pos.NUMBER and token.relation is Dep.FLAT:
            sentence.attach(first, token, Dep.NUMMOD)
            for child in first.children:
                if child.relation is not Dep.ADVMOD:
                    sentence.attach(child, token)
        elif first.word.article is not Article.NONE and first.head is not token:
            sentence.attach(first, token, Dep.DET)


class Quantifiers(LexicalPass):
    """Make a noun of number the head of its genitive: *miles de personas* 'thousands of people'."""

    facts = ("genitive_marker",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        noun = token.head if token.relation is Dep.NUMMOD and token.pos is Pos.NOUN else None
        marker = None if noun is None else sentence.next(token)
        if noun is None or marker is None or marker.head is not noun:
            return
        if marker.lemma == self.language.genitive_marker:
            earlier = [child for child in noun.children if child.position < token.position]
            sentence.promote(token, noun, Dep.NMOD, earlier)


class Measures(LexicalPass):
    """Read a measure as a plural with a genitive: *zwei Glas Wasser* 'two glasses of water'."""

    facts = ("measures",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        measure = token.head
        if measure is None or measure.lemma not in self.language.measures:
            return
        if token.relation is Dep.NUMMOD:
            if token.text != "1" and token.word.lower not in self.language.indefinite_articles:
                sentence.retag(measure, measure.word.with_number(Number.PLURAL))
        elif token.relation is Dep.APPOS and token.index == measure.index + 1:
            if token.pos is Pos.NOUN:
                sentence.relabel(token, Dep.GENITIVE)
            if token.lemma in self.language.measures:
                sentence.retag(token, token.word.with_number(Number.PLURAL))


class Genitives(Pass):
    """Read a noun's modifier that has no preposition as a genitive: *das Dach des Hauses*."""

    facts = ("verb_final",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        head = token.head
        if token.relation is not Dep.NMOD or head is None or token.child(Dep.CASE) is not None:
            return
        if token.pos not in (Pos.NOUN, Pos.NAME, Pos.PRONOUN) or token.word.role is not Role.NONE:
            return
        if token.is_clause() or (head.pos is Pos.VERB and not token.children):
            return
        if token.position > head.position:
            sentence.relabel(token, Dep.GENITIVE)
        elif token.pos is Pos.NAME and head.child(Dep.DET) is None:
            sentence.relabel(token, Dep.GENITIVE)
            sentence.mark_unordered(token)


class EmptyMarkers(Pass):
    """Drop the second half of a circumposition, *von Berlin aus* 'from Berlin', and the like.

    The others are a superlative's *am*, an infinitive's *zu* and the article of a month.
    """

    facts = ("verb_final",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        head, relation = token.head, token.relation
        if head is None:
            return
        if relation is Dep.MARK and token.word.lower == self.language.infinitive_marker:
            sentence.drop(token, "the mark of an infinitive")
        elif relation is Dep.CASE and token.position > head.position:
            if token.children or token.pos not in (Pos.PREPOSITION, Pos.ADVERB):
                sentence.relabel(token, Dep.DEP)
            elif head.child(Dep.CASE) is not token:
                sentence.drop(token, "the second half of a circumposition")
        elif relation is Dep.CASE and head.pos is Pos.ADVERB:
            if head.word.morphology.degree is Degree.SUPERLATIVE:
                for word in [c for c in head.children if c.offset == token.offset]:
                    sentence.drop(word, "the mark of a superlative")
        elif relation is Dep.DET and head.lemma in self.language.months:
            is_bare = token.word.article is Article.DEFINITE and head.child(Dep.AMOD) is None
            if is_bare:
                sentence.drop(token, "the article of a month")
