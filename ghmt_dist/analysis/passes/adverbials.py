"""Phrases of time and manner, and the words that open questions."""

from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.passes.numbers import first_time_noun
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Pos, Role, Tense


class MannerPhrases(Pass):
    """Read a manner noun with its adjective as an adverb: *de forma violenta* 'violently'."""

    facts = ("manner_nouns",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.word.lower not in self.language.manner_nouns:
            return
        marker, following = sentence.previous(token), sentence.after(token, 2)
        if marker is None or not following or marker.lemma != self.language.genitive_marker:
            return
        adjective = following[-1] if following[0].pos is Pos.ADVERB else following[0]
        is_listed = adjective.pos is Pos.ADJECTIVE and bool(adjective.word.lexeme.senses)
        if is_listed and adjective.child(Dep.CONJ) is None:
            sentence.merge([marker, token, adjective], adjective, adjective.word.as_pos(Pos.ADVERB))
            sentence.relabel(adjective, Dep.ADVMOD)


class QuestionWords(Pass):
    """Read a relative or conjunction that opens a question as an interrogative: *onde* 'where'."""

    facts = ("question_words",)

    def run(self, sentence: Sentence) -> None:
        tokens = sentence.tokens
        first = tokens[1] if len(tokens) > 1 and tokens[0].pos is Pos.PREPOSITION else tokens[0]
        if not first.in_question or first.word.lower not in self.language.question_words:
            return
        if first.head is not None and first.head.relation is Dep.ADVCL:
            return
        lexeme = first.word.lexeme
        pos = Pos.ADVERB if lexeme.has(Pos.ADVERB) else Pos.PRONOUN
        pos = Pos.DETERMINER if first.pos is Pos.DETERMINER else pos
        sentence.retag(first, first.word.as_entry(lexeme, pos, Role.INTERROGATIVE))
        verbs = [child for child in first.children if child.is_finite()]
        if verbs and verbs[0].relation is not Dep.COP:
            sentence.attach(first, verbs[0], Dep.MARK)
        if first.relation is Dep.MARK or first.relation is Dep.CASE:
            sentence.relabel(first, Dep.ADVMOD if pos is Pos.ADVERB else Dep.OBJ)


class TimeMarkers(Pass):
    """Read a listed verb form before a time as a preposition: *hace dos años* 'two years ago'."""

    facts = ("time_markers",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.pos is not Pos.VERB or token.word.lower not in self.language.time_markers:
            return
        time = first_time_noun(sentence.after(token, 5), self.language)
        if time is None:
            return
        if time.is_under(token):
            verbs = [child for child in token.children if child.pos is Pos.VERB]
            sentence.attach(time, token.head, Dep.OBL)
            if token.head is None and verbs:
                sentence.attach(verbs[0], None, Dep.ROOT)
                sentence.attach(time, verbs[0])
            for child in token.children:
                sentence.attach(child, time.head if child.relation is Dep.NSUBJ else time)
        sentence.retag(token, self.vocabulary.retagged(token.word, "ADP"))
        sentence.attach(token, time, Dep.CASE)
        # *Moro aqui há dez anos*: with a present tense, the time has not ended.
        if time.head is not None and time.head.tense() is Tense.PRESENT:
            sentence.choose_sense(token, token.word.lexeme.sense(Pos.PREPOSITION, "present"))


class FocusAdverbs(Pass):
    """Give the verb an adverb that the parser hung on the next phrase: *auch* 'also'."""

    facts = ("focus_adverbs",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        phrase = token.head if token.word.lower in self.language.focus_adverbs else None
        verb = None if phrase is None else phrase.head
        if phrase is None or verb is None or phrase.is_clause() or phrase.relation is Dep.CONJ:
            return
        subject = verb.child(Dep.NSUBJ)
        if verb.is_clause() and subject is not None and subject.position < phrase.position:
            sentence.attach(token, verb, Dep.ADVMOD)
