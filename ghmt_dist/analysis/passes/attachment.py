"""Links that no treebank would have, and that a parser makes all the same."""

from typing import Final

from ghmt_dist.analysis.passes.base import LexicalPass, Pass
from ghmt_dist.analysis.relations import FUNCTION_WORDS, Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Article, Gender, Number, Pos, Role

_LOOSE: Final = frozenset([Dep.NMOD, Dep.APPOS, Dep.FLAT, Dep.COMPOUND, Dep.DEP])
_PHRASES: Final = frozenset([Dep.OBL, Dep.OBJ, Dep.ADVCL, Dep.NMOD])
_OF_ADJECTIVES: Final = frozenset([Dep.CC, Dep.PUNCT, Dep.CONJ])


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
            if above is None:
                break
            is_beyond = (token.position < above.position) != (head.position < above.position)
            if not is_beyond and not self._passes_sibling(token, head, above):
                break
            in_middle_field = head.position < above.position and head.relation is not Dep.NSUBJ
            if self.language.verb_final and in_middle_field and token.relation is Dep.ACL:
                break  # a final verb does not part a relative clause from its noun
            sentence.attach(token, above)
            head = above

    def _passes_sibling(self, token: Token, head: Token, above: Token) -> bool:
        """Whether a later phrase of the verb above stands between the word and its head."""
        if self.language.verb_final or not above.position < head.position < token.position:
            return False
        between = [c for c in above.children if head.position < c.position < token.position]
        return any(child.relation in _PHRASES for child in between)


class AgreeingNouns(Pass):
    """Read a bare noun as an adjective of the noun before it, if it can be one and they agree.

    In *reformas económicas y políticas* 'economic and political reforms', it is not 'policies'.
    """

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.pos is not Pos.NOUN or not token.index or self.language.verb_final:
            return
        before = sentence.tokens[token.index - 1]
        is_joined = before.pos is Pos.COORDINATOR and token.index > 2
        first = sentence.tokens[token.index - 2] if is_joined else before
        noun = first.head if first.pos is Pos.ADJECTIVE and first.relation is Dep.AMOD else first
        if noun is None or noun.pos is not Pos.NOUN or noun.position > first.position:
            return
        if not token.text.islower() or token.value is not None or (is_joined and noun is first):
            return
        if any(child.relation not in _OF_ADJECTIVES for child in token.children):
            return
        adjective = self.vocabulary.retagged(token.word, "ADJ")
        if adjective.pos is not Pos.ADJECTIVE or not self.vocabulary.is_allowed(adjective):
            return
        if _agree(token, noun) and token.relation is not Dep.NSUBJ and not noun.is_under(token):
            sentence.retag(token, adjective)
            sentence.attach(
                token, first if is_joined else noun, Dep.CONJ if is_joined else Dep.AMOD
            )
            if is_joined:
                sentence.attach(before, token, Dep.CC)


def _agree(word: Token, noun: Token) -> bool:
    own, other = word.word, noun.word
    same_gender = not own.gender or not other.gender or own.gender is other.gender
    return same_gender and own.number is other.number


class Adjectives(Pass):
    """Give a loosely attached adjective to the noun just before it: *tasso fisso* 'fixed rate'."""

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.pos is not Pos.ADJECTIVE or not token.text.islower() or self.language.verb_final:
            return
        noun, head = sentence.previous(token), token.head
        if noun is None or noun.pos is not Pos.NOUN or head is None:
            return
        is_astray = token.relation is Dep.AMOD and head.pos is not Pos.NOUN and _agree(token, noun)
        if token.relation in _LOOSE or is_astray:
            sentence.attach(token, noun, Dep.AMOD)


class DegreePronouns(Pass):
    """Read a pronoun as the adverb of an adjective that is not its own: *algo caras* 'somewhat'.

    The pronoun's own adjective would be masculine and singular: *algo caro* 'something dear'.
    """

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.pos is not Pos.PRONOUN or not token.children or token.word.role is not Role.NONE:
            return
        adjective = sentence.next(token)
        if adjective is None or adjective.pos is not Pos.ADJECTIVE or adjective.head is not token:
            return
        own, word = token.word, adjective.word
        is_neuter = own.number is not Number.PLURAL and own.gender is not Gender.FEMININE
        is_marked = word.number is Number.PLURAL or word.gender is Gender.FEMININE
        if is_neuter and is_marked and own.lexeme.has(Pos.ADVERB):
            sentence.retag(token, own.as_pos(Pos.ADVERB))
            sentence.promote(adjective, token, Dep.ADVMOD, token.children)


class JoinedSubjects(Pass):
    """Coordinate two subjects that have a conjunction between them: *Ana y yo vamos*."""

    def visit(self, sentence: Sentence, token: Token) -> None:
        verb = token.head
        if token.relation is not Dep.CC or verb is None or verb.position < token.position:
            return
        at = verb.children.index(token)
        pair = verb.children[at - 1 : at + 2 : 2] if at else []
        subjects = [n for n in pair if n.relation is Dep.NSUBJ and n.position < verb.position]
        if len(subjects) == 2:
            sentence.attach(pair[1], pair[0], Dep.CONJ)
            sentence.attach(token, pair[1])


class DoubledDatives(LexicalPass):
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


class Greetings(Pass):
    """Read the word after an opening greeting as an address: *Hola amigo* 'hi friend'."""

    facts = ("greetings",)

    def run(self, sentence: Sentence) -> None:
        first = sentence.tokens[0]
        person = sentence.next(first)
        if person is None or first.lemma.lower() not in self.language.greetings:
            return
        if person.pos not in (Pos.NAME, Pos.NOUN, Pos.ADJECTIVE) or person.value is not None:
            return
        if person.pos is Pos.ADJECTIVE:
            sentence.retag(person, self.vocabulary.retagged(person.word, "NOUN"))
        lexeme = self.vocabulary.lexeme(first.lemma.lower())
        sentence.retag(first, first.word.as_entry(lexeme, Pos.INTERJECTION))
        sentence.attach(person, first, Dep.VOCATIVE)


class Addressees(Pass):
    """Read a bare subject that stands before its question as an address: *Ana, ¿llueve?*"""

    def visit(self, sentence: Sentence, token: Token) -> None:
        verb = token.head
        if verb is None or token.in_question or not verb.in_question:
            return
        is_bare = token.relation is Dep.NSUBJ and token.child(Dep.DET) is None
        if is_bare and token.pos is not Pos.PRONOUN and token.position < verb.position:
            sentence.relabel(token, Dep.VOCATIVE)


class Vocatives(LexicalPass):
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
        elif before.word.lexeme.sense(Pos.ADJECTIVE, "vocative") is not None:
            # *Estimada señora Ruiz:* opens a letter.
            if before.opens_sentence and following and following[0].text in (":", ","):
                sentence.retag(before, before.word.as_pos(Pos.ADJECTIVE))
                sentence.choose_sense(before, before.word.lexeme.sense(Pos.ADJECTIVE, "vocative"))
                sentence.relabel(token, Dep.VOCATIVE)
            return
        else:
            is_closed = len(following) <= 1 or (following[0].text == "," and not named)
            is_set_off = before.text == "," and is_closed and token.relation is not Dep.CONJ
            is_set_off = is_set_off and (
                token.in_question or token.word.lexeme.sense(Pos.NOUN, "vocative") is not None
            )
        verbs = [root for root in sentence.roots() if root.is_clause()]
        if is_set_off and verbs and not verbs[0].is_under(token):
            sentence.attach(token, verbs[0], Dep.VOCATIVE)
        if is_set_off and not named:
            sentence.choose_sense(token, token.word.lexeme.sense(Pos.NOUN, "vocative"))
