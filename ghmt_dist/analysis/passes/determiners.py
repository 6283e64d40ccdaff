"""Articles that say nothing, and words that take an article's place."""

from typing import Final

from ghmt_dist.analysis.passes.base import LexicalPass, Pass
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Article, Number, Pos, Role, Tense

_ARGUMENTS: Final = frozenset([Dep.NSUBJ, Dep.OBJ, Dep.ROOT, Dep.XCOMP, Dep.APPOS])


class InvariableNouns(Pass):
    """Give a noun the number of its determiner or numeral: *le città* 'the cities'."""

    facts = ("invariable_nouns",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        noun = token.head if token.relation is Dep.DET or token.relation is Dep.NUMMOD else None
        if noun is None or noun.pos is not Pos.NOUN or noun.position < token.position:
            return
        word = token.word
        counts = (
            token.pos is Pos.NUMBER and word.lower != "1" and not word.lexeme.has(Pos.DETERMINER)
        )
        plural = counts or word.number is Number.PLURAL
        singular = word.number is Number.SINGULAR and not word.lexeme.is_expression
        if (plural or singular) and not noun.word.lexeme.is_expression and noun.value is None:
            new = self.vocabulary.retagged(
                noun.word, "NOUN", "Number=Plur" if plural else "Number=Sing"
            )
            if new.lexeme.lemma == noun.lemma and new.number is not noun.word.number:
                sentence.retag(noun, new)


class Partitives(Pass):
    """Drop a partitive article from a subject or object: *du pain* 'bread'."""

    facts = ("partitive_articles",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.lemma != self.language.genitive_marker or token.value is not None:
            return
        noun, article = token.head, sentence.next(token)
        if noun is None or article is None or noun.pos is not Pos.NOUN or noun.index < token.index:
            return
        definite = article.word.article is Article.DEFINITE
        if article.pos is Pos.DETERMINER and not definite:
            return
        before, fused = sentence.previous(token), article.offset == token.offset
        if before is None:
            is_partitive = fused and noun.relation is not Dep.OBL
        elif noun.relation is Dep.CONJ:
            is_partitive = _is_bare_argument(noun.head, fused)
        elif before.pos is Pos.PREPOSITION:
            is_partitive = True
        elif before.pos is Pos.NOUN or before.pos is Pos.ADJECTIVE:
            is_partitive = noun.relation is Dep.NSUBJ
        elif noun.relation in _ARGUMENTS or token.relation is Dep.DET:
            is_partitive = not (before.pos is Pos.VERB and self._governs_genitive(before))
        else:
            negated = before.pos is Pos.ADVERB and self._is_negation(before)
            is_partitive = (definite or negated) and self._lacks_object(noun.head, before)
            if is_partitive:
                sentence.relabel(noun, Dep.OBJ)
        if is_partitive:
            for word in [token, article] if definite else [token]:
                sentence.drop(word, "a partitive article")

    def _is_negation(self, adverb: Token) -> bool:
        pairs = self.language.negation_pairs.values()
        return adverb.word.lower in self.language.negations or adverb.lemma in pairs

    def _governs_genitive(self, verb: Token) -> bool:
        language, lexeme = self.language, verb.word.lexeme
        if verb.lemma in language.genitive_verbs or lexeme.is_expression:
            return lexeme.words()[0] not in language.existentials
        marker = language.genitive_marker
        return any(sense.preposition == marker and not sense.context for sense in lexeme.senses)

    def _lacks_object(self, verb: Token | None, before: Token) -> bool:
        """Whether this is an active, transitive verb whose object may start after `before`."""
        if verb is None or verb.pos is not Pos.VERB or self._governs_genitive(verb):
            return False
        if verb.lemma in self.language.intransitive_verbs:
            return False
        if before is not verb and not (before.pos is Pos.ADVERB and before.index > verb.index):
            return False
        active = verb.tense() is not Tense.PARTICIPLE
        for child in verb.children:
            if child.word.morphology.reflexive or child.relation is Dep.OBJ:
                return False
            if child.relation is Dep.AUX:
                active = child.lemma not in self.language.passive_auxiliaries
        return active


def _is_bare_argument(first: Token | None, fused: bool) -> bool:
    """Whether the first conjunct is one whose later ones may be partitive."""
    if first is None or first.relation is Dep.NMOD or first.child(Dep.CASE) is not None:
        return False
    lost_article = first.pos is Pos.NOUN and first.child(Dep.DET) is None
    return lost_article or (fused and first.child(Dep.NMOD) is None)


class RedundantArticles(Pass):
    """Drop the article before a possessive, a year or a late superlative: *la mia casa*."""

    facts = ("redundant_articles",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        following = sentence.next(token) if token.word.article is Article.DEFINITE else None
        if following is None:
            return
        head, lower = following.head, following.word.lower
        modifies = head is not None and head.position > following.position
        if following.word.role is Role.POSSESSIVE:
            if modifies or following.pos is Pos.PRONOUN:
                sentence.drop(token, "the article of a possessive")
        elif following.pos is Pos.NUMBER:
            is_year = len(lower) >= 4 and lower[:4].isdecimal() and lower[0] in "12"
            if is_year and not (modifies and following.relation is Dep.NUMMOD):
                sentence.drop(token, "the article of a year")
        elif lower in self.language.comparatives and following.pos is Pos.ADVERB:
            noun = sentence.previous(token)
            noun = noun.head if noun is not None and noun.pos is Pos.ADJECTIVE else noun
            if noun is not None and noun.pos is Pos.NOUN and head is not None and modifies:
                # *La ville la plus grande du pays*: the complements are the noun's.
                sentence.attach(head, noun, Dep.AMOD)
                for child in head.children:
                    is_complement = child.relation in (Dep.NMOD, Dep.OBL, Dep.ACL, Dep.ADVCL)
                    if is_complement and child.position > token.position:
                        sentence.attach(child, noun)
                sentence.drop(token, "the second article of a superlative")


class FusedPossessives(Pass):
    """Put a possessor that follows its noun in the article's place: *o livro dele* 'his book'."""

    facts = ("fused_possessives",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if (
            token.pos is not Pos.PREPOSITION
            or token.text.lower() not in self.language.fused_possessives
        ):
            return
        noun, pronoun = sentence.previous(token), sentence.next(token)
        if noun is None or pronoun is None or noun.pos is not Pos.NOUN:
            return
        for article in sentence.before(noun, 3):
            if article.head is noun and article.word.article is Article.DEFINITE:
                possessive = self.vocabulary.lexeme(token.text.lower())
                sentence.retag(article, article.word.as_entry(possessive, Pos.DETERMINER))
                sentence.drop(token, "said in the article's place")
                sentence.drop(pronoun, "said in the article's place")


class PossessiveRelatives(LexicalPass):
    """Read *dont la fille* as 'whose daughter', and with no verb to follow as 'including'."""

    facts = ("possessive_relatives",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        following = (
            sentence.next(token) if token.word.lower in self.language.possessive_relatives else None
        )
        if following is None:
            return
        noun = following.head if following.pos is Pos.DETERMINER else following
        if noun is None or noun.position < token.position:
            return
        lexeme = token.word.lexeme
        if not _opens_clause(sentence, token):
            sentence.retag(token, token.word.as_entry(lexeme, Pos.PREPOSITION))
            sentence.attach(token, noun, Dep.CASE)
        elif following.word.article is Article.DEFINITE:
            sentence.retag(token, token.word.as_entry(lexeme, Pos.DETERMINER, Role.RELATIVE))
            sentence.attach(token, noun, Dep.DET)
            sentence.drop(following, "the relative takes its place")


def _opens_clause(sentence: Sentence, relative: Token) -> bool:
    for token in sentence.tokens[relative.index + 1 :]:
        if token.is_finite():
            return True
        if token.text == "," or token.word.role is Role.RELATIVE:
            break
    return False
