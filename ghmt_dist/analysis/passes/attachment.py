"""Links that no treebank would have, and that a parser makes all the same."""

from typing import Final

from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.relations import FUNCTION_WORDS, Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Article, Pos

_LOOSE: Final = frozenset([Dep.NMOD, Dep.APPOS, Dep.FLAT, Dep.COMPOUND, Dep.DEP])


class FunctionWords(Pass):
    """Move the dependents of an article, marker, auxiliary or clitic to that word's own head.

    Those words may become features, and then nothing can hang from them: *dos* in *los dos libros*.
    """

    def run(self, sentence: Sentence) -> None:
        for token in sentence.tokens:
            relation = token.relation
            if token.pos is Pos.PUNCTUATION:
                sentence.relabel(token, Dep.PUNCT)
            elif relation is Dep.PUNCT or (
                (relation is Dep.AUX or relation is Dep.COP) and token.pos is not Pos.VERB
            ):
                sentence.relabel(token, Dep.DEP)
        super().run(sentence)

    def visit(self, sentence: Sentence, token: Token) -> None:
        head = token.head
        while head is not None and _is_function_word(head):
            head = head.head
        if head is not token.head:
            sentence.attach(token, head)
        if token.relation is Dep.FIXED and token.pos in (Pos.PREPOSITION, Pos.SUBORDINATOR):
            sentence.relabel(token, Dep.CASE)


def _is_function_word(token: Token) -> bool:
    if token.relation in FUNCTION_WORDS:
        return token.head is not None or token.pos is Pos.PUNCTUATION
    is_article = token.relation is Dep.DET and token.word.article is not Article.NONE
    return token.head is not None and (is_article or token.word.clitic)


class CrossingLinks(Pass):
    """Move up a word that stands beyond its head's head, so that saying the tree moves no word.

    In *Ana llegó ayer*, *ayer* goes to the verb if the parser gave it to *Ana*.
    """

    def visit(self, sentence: Sentence, token: Token) -> None:
        head = token.head
        while head is not None and not token.word.clitic and token.relation is not Dep.GOVERNED:
            above = head.head
            if above is None or (token.position < above.position) == (
                head.position < above.position
            ):
                break
            in_middle_field = head.position < above.position and head.relation is not Dep.NSUBJ
            if self.language.verb_final and in_middle_field and token.relation is Dep.ACL:
                break  # a final verb does not part a relative clause from its noun
            sentence.attach(token, above)
            head = above


class Adjectives(Pass):
    """Give a loosely attached adjective to the noun just before it: *tasso fisso* 'fixed rate'."""

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.pos is Pos.ADJECTIVE and token.relation in _LOOSE and token.text.islower():
            noun = sentence.previous(token)
            if noun is not None and noun.pos is Pos.NOUN and not self.language.verb_final:
                sentence.attach(token, noun, Dep.AMOD)


class DoubledDatives(Pass):
    """Give the verb the phrase that its dative clitic repeats: *les di el plan a mis socios*."""

    facts = ("dative_marker",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        cases, verb = token.word.morphology, token.head
        if not token.word.clitic or cases.accusative or cases.reflexive or not cases.dative:
            return
        for child in [] if verb is None else verb.children:
            is_argument = child.relation is Dep.OBJ or child.relation is Dep.NSUBJ
            for phrase in child.children if is_argument and child.position > token.position else []:
                marker = phrase.child(Dep.CASE) if phrase.relation is Dep.NMOD else None
                agrees = (phrase.word.number or cases.number) is cases.number
                if marker is not None and marker.lemma == self.language.dative_marker and agrees:
                    sentence.attach(phrase, verb, Dep.IOBJ)


class Vocatives(Pass):
    """Read a bare title that commas set off as an address: *Señora, ha olvidado esto* 'Madam'."""

    facts = ("titles",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.lemma not in self.language.titles or token.pos is not Pos.NOUN:
            return
        before, rest = sentence.previous(token), sentence.tokens[token.index + 1 :]
        named = 0
        while named < len(rest) and rest[named].text[0].isupper():
            named += 1
        following = rest[named:]
        if before is None:
            # A second comma before the verb closes an apposition: *Don Luis, mi vecino, vino*.
            marks = [t for t in following[1:] if t.text == "," or t.is_finite()]
            is_set_off = bool(marks) and following[0].text == "," and marks[0].text != ","
        else:
            is_set_off = (
                before.text == "," and len(following) <= 1 and token.relation is not Dep.CONJ
            )
            is_set_off = is_set_off and (
                token.in_question or token.word.lexeme.sense(Pos.NOUN, "vocative") is not None
            )
        verbs = [root for root in sentence.roots() if root.is_clause()]
        if is_set_off and verbs and not verbs[0].is_under(token):
            sentence.attach(token, verbs[0], Dep.VOCATIVE)
            if not named:
                sentence.choose_sense(token, token.word.lexeme.sense(Pos.NOUN, "vocative"))
