"""What a subordinate clause belongs to, and the words and commas that announce it."""

from typing import Final

from ghmt_dist.analysis.passes.base import LexicalPass, Pass
from ghmt_dist.analysis.passes.verb_groups import auxiliaries
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Pos, Tense

_SUBORDINATE: Final = frozenset([Dep.CCOMP, Dep.XCOMP, Dep.CSUBJ, Dep.ACL, Dep.ADVCL])


class AnnouncedClauses(Pass):
    """Put a clause in the place of the word that announces it: *dafür sorgen, dass* 'ensure'."""

    facts = ("pronominal_adverbs",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        head, language = token.head, self.language
        if head is None or token.position < head.position or not token.is_clause():
            return
        if head.word.lower in language.pronominal_adverbs:
            self._replace(sentence, head, token)
        elif head.word.lower in language.expletives and head.head is not None:
            sentence.attach(token, head.head, Dep.CCOMP if head.relation is Dep.OBJ else Dep.ADVCL)
            if head.relation is Dep.OBJ:
                sentence.drop(head, "it only announces a clause")
        elif token.relation is Dep.CCOMP or token.relation is Dep.XCOMP:
            for adverb in head.children:
                announces = adverb.word.lower in language.pronominal_adverbs and not adverb.children
                if announces and adverb.position < token.position and _is_last(sentence, adverb):
                    self._replace(sentence, adverb, token)
                    return

    def _replace(self, sentence: Sentence, adverb: Token, clause: Token) -> None:
        """The clause is the object of the preposition in the adverb, if the verb governs that."""
        verb = adverb.head
        if verb is None:
            return
        preposition = self.language.pronominal_adverbs[adverb.word.lower]
        sentence.attach(clause, verb, Dep.CCOMP if verb.pos is Pos.VERB else Dep.ACL)
        if any(sense.preposition == preposition for sense in verb.word.lexeme.senses):
            for child in adverb.children:
                sentence.attach(child, verb)
            sentence.retag(adverb, self.vocabulary.word(preposition, preposition, "ADP", ""))
            sentence.attach(adverb, clause, Dep.GOVERNED)
        else:
            sentence.drop(adverb, "it only announces a clause")


def _is_last(sentence: Sentence, adverb: Token) -> bool:
    """Whether only verbs stand between the adverb and a comma."""
    for token in sentence.tokens[adverb.index + 1 :]:
        if token.pos is not Pos.VERB:
            return token.text == ","
    return False


class DistantRelatives(Pass):
    """Give a clause that stands far from its noun, and is often misparsed, to the nearest noun.

    In *er hat das Buch dem Mann gegeben, der dort wohnt*, it is the man who lives there.
    """

    facts = ("verb_final",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        noun = token.head
        if token.relation is Dep.ACL and noun is not None:
            between = sentence.tokens[noun.index + 1 : sentence.edge(token, -1).index]
            nouns = [t for t in between if t.pos in (Pos.NOUN, Pos.NAME) and not t.is_under(noun)]
            if nouns:
                sentence.attach(token, nouns[-1])


class ClauseCommas(Pass):
    """Drop the commas that only fence a clause after its head: *er sagt, dass* 'he says that'."""

    facts = ("clause_commas",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        head = token.head
        if head is None or token.relation not in _SUBORDINATE or token.position < head.position:
            return
        opening = sentence.previous(sentence.edge(token, -1)) if token.is_clause() else None
        if (
            opening is None
            or opening.text != ","
            or (token.relation is Dep.ACL and head.pos is Pos.NAME)
        ):
            return
        if token.relation is Dep.XCOMP and head.lemma in self.language.copulas:
            sentence.relabel(token, Dep.ADVCL)  # the comma tells it from *ist zu sehen*
        closing = sentence.next(sentence.edge(token, 1))
        if closing is not None and closing.text == "," and _only_closes(sentence, closing, token):
            sentence.drop(closing, "it only closes a clause")
        sentence.drop(opening, "it only opens a clause")


def _only_closes(sentence: Sentence, comma: Token, clause: Token) -> bool:
    """Whether the clause that was interrupted goes on after the comma."""
    following, above = sentence.next(comma), clause.head
    while following is not None and above is not None and above.position < comma.position:
        if above.relation in _SUBORDINATE and not following.is_under(above):
            return following.relation is Dep.CC
        above = above.head
    words = [] if above is None else [c for c in above.children if c.pos is not Pos.PUNCTUATION]
    return not words or words[0].relation is not Dep.ADVCL


class Complementisers(LexicalPass):
    """Read a relative that opens a verb's complement as a conjunction: *pide que venga* 'that'."""

    facts = ("complementisers",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        clause = token.head
        if token.pos is not Pos.PRONOUN or token.lemma not in self.language.complementisers:
            return
        if clause is not None and clause.relation is Dep.ACL and not token.children:
            self._free_message(sentence, clause, token)
        if clause is None or clause.relation is not Dep.CCOMP or token.children:
            return
        verb = clause.head
        if (
            verb is not None
            and verb.lemma in self.language.recipient_verbs
            and not token.in_question
        ):
            sentence.retag(token, self.vocabulary.retagged(token.word, "SCONJ"))
            sentence.relabel(token, Dep.MARK)

    def _free_message(self, sentence: Sentence, clause: Token, opener: Token) -> None:
        """*Dile a tu padre que llamo*: a recipient's clause is the message that its verb lacks."""
        recipient, before = clause.head, sentence.previous(opener)
        verb = None if recipient is None else recipient.head
        if recipient is None or verb is None or verb.lemma not in self.language.message_verbs:
            return
        marker = recipient.child(Dep.CASE)
        if marker is None or marker.lemma != self.language.dative_marker:
            return
        if recipient.position < verb.position or before is None or before.pos is Pos.PUNCTUATION:
            return
        for other in verb.children:
            is_dative = other is recipient or other.word.morphology.dative
            if other.relation in (Dep.OBJ, Dep.CCOMP, Dep.XCOMP) and not is_dative:
                return
        sentence.attach(clause, verb, Dep.CCOMP)


class Requests(LexicalPass):
    """Read a subjunctive after the person asked as what is asked: *pidió al juez que hablara*.

    The parser takes it for a relative clause: 'the judge who spoke'.
    """

    facts = ("recipient_verbs",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.pos is not Pos.VERB or token.lemma not in self.language.recipient_verbs:
            return
        complements = [
            c for c in token.children if c.relation in (Dep.OBJ, Dep.IOBJ, Dep.CCOMP, Dep.XCOMP)
        ]
        if len(complements) != 1:
            return
        clause = complements[0]
        if not any(word.lemma == self.language.dative_marker for word in clause.children):
            return
        while clause.children and clause.children[-1].position > clause.position:
            clause = clause.children[-1]
            if (
                clause.relation is Dep.ACL
                and clause.is_finite()
                and clause.word.morphology.subjunctive
            ):
                sentence.attach(clause, token, Dep.CCOMP)
                for word in clause.children[:1]:
                    if word.word.lower in self.language.complementisers:
                        sentence.retag(word, self.vocabulary.retagged(word.word, "SCONJ"))
                        sentence.relabel(word, Dep.MARK)
                return


class InfinitiveConditions(Pass):
    """Read an opening genitive with an infinitive as a condition: *de haberlo sabido* 'if …'."""

    facts = ("condition_marker",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        language = self.language
        clause = token.head if token.lemma == language.genitive_marker else None
        if clause is None or any(mark.text != "," for mark in sentence.before(token, 1)):
            return
        main = clause.head
        if main is None or clause.relation is not Dep.ADVCL or main.position < clause.position:
            return
        verb = (auxiliaries(clause, language) or [clause])[0]
        outcome = (auxiliaries(main, language) or [main])[0]
        if verb.tense() is Tense.INFINITIVE and outcome.is_finite():
            own = outcome.word.morphology
            tense = "Mood=Sub|Tense=Imp" if own.tense is Tense.CONDITIONAL else "Tense=Pres"
            # A copula here is mostly impersonal: *de ser necesario*.
            shares = verb.lemma not in language.copulas and clause.child(Dep.NSUBJ) is None
            agreement = [f for f in own.features if shares and f.startswith(("Person", "Number"))]
            sentence.retag(verb, verb.word.inflected("|".join([tense, *sorted(agreement)])))
            entry = self.vocabulary.lexeme(language.condition_marker)
            sentence.retag(token, token.word.as_entry(entry, Pos.SUBORDINATOR))
