"""Phrases of time and manner, and the words that open questions."""

from ghmt_dist.analysis.passes.base import LexicalPass, Pass
from ghmt_dist.analysis.passes.times import first_time_noun
from ghmt_dist.analysis.passes.verb_groups import auxiliaries
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Pos, Role, Tense


class MannerPhrases(LexicalPass):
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


class TimeMarkers(LexicalPass):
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
        # *Hace dos años que vivo aquí*: the time is the next clause's.
        that = sentence.next(time)
        if (
            time.head is None
            and that is not None
            and that.word.lower not in self.language.complementisers
        ):
            that = sentence.next(sentence.edge(time, 1))
        linked = that is not None and that.word.lower in self.language.complementisers
        clause = that.head if that is not None and linked and token.index < 3 else None
        if that is not None and clause is not None and clause.position > that.position:
            sentence.drop(that, "it only links a time to its clause")
            sentence.attach(time, clause, Dep.OBL)
            sentence.mark_unordered(time)
        # *Moro aqui há dez anos*: with a present tense, the time has not ended.
        group = [] if time.head is None else [time.head, *auxiliaries(time.head, self.language)]
        cells = [cell for verb in group for cell in verb.word.cells or [verb.word.morphology]]
        tenses = [cell.tense for cell in cells if not cell.subjunctive]
        if Tense.PRESENT in tenses and Tense.PAST not in tenses and Tense.PARTICIPLE not in tenses:
            sentence.choose_sense(token, token.word.lexeme.sense(Pos.PREPOSITION, "present"))


class Durations(LexicalPass):
    """Read the object of a verb of lasting as a duration: *llevo años estudiando* 'for years'."""

    facts = ("duration_verbs",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.lemma not in self.language.duration_verbs or token.pos is not Pos.VERB:
            return
        times = [c for c in token.children if c.lemma in self.language.time_nouns]
        if not times or times[0].child(Dep.CASE) or any(c.word.clitic for c in token.children):
            return
        time = times[0]
        for child in time.children:
            if child.position > time.position and child.relation not in (Dep.CONJ, Dep.ADVMOD):
                sentence.attach(child, token, Dep.XCOMP if child.pos is not Pos.NOUN else Dep.OBL)
        others = [c for c in token.children if c.position > token.position and c is not time]
        if any(other.pos is not Pos.PUNCTUATION for other in others):
            sentence.relabel(time, Dep.DURATION)
            if time.position > token.position:
                sentence.mark_unordered(time)


class AdverbSeries(Pass):
    """Read an adjective that shares the next adverb's ending as one: *clara y lentamente*."""

    facts = ("adverb_ending",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        ending = self.language.adverb_ending
        if token.pos is not Pos.ADVERB or not token.word.lower.endswith(ending) or token.index < 3:
            return
        earlier, first, link = sentence.before(token, 3)
        if link.pos is Pos.COORDINATOR and first.pos is Pos.ADJECTIVE and earlier.pos is Pos.VERB:
            whole = first.word.lower + ending
            sentence.retag(first, self.vocabulary.word(whole, whole, "ADV", ""))
            sentence.attach(first, earlier, Dep.ADVMOD)
            sentence.attach(token, first, Dep.CONJ)
            sentence.attach(link, token, Dep.CC)


class Limiters(LexicalPass):
    """Read an adjective as its adverb before a verb or a clause: *solo se ve* 'is only seen'."""

    facts = ("limiters",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        following = sentence.next(token) if token.word.lower in self.language.limiters else None
        if following is None or token.pos is Pos.ADVERB or token.relation is not Dep.AMOD:
            return
        if following.is_finite() or following.word.clitic or following.pos is Pos.SUBORDINATOR:
            sentence.retag(token, self.vocabulary.retagged(token.word, "ADV"))
            clause = following.clause_head() if following.is_finite() else following.head
            sentence.attach(token, clause, Dep.ADVMOD)


class FocusAdverbs(LexicalPass):
    """Give the verb an adverb that the parser hung on the next phrase: *auch* 'also'."""

    facts = ("focus_adverbs",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        phrase = token.head if token.word.lower in self.language.focus_adverbs else None
        verb = None if phrase is None else phrase.head
        if phrase is None or verb is None or phrase.is_clause() or phrase.relation is Dep.CONJ:
            return
        subject = verb.child(Dep.NSUBJ)
        if not self.language.verb_final:
            # *Non mangia mai carne*: between a verb and its object.
            if phrase.pos is Pos.NOUN and verb.pos is Pos.VERB and verb.index + 1 == token.index:
                sentence.attach(token, verb, Dep.ADVMOD)
        elif verb.is_clause() and subject is not None and subject.position < phrase.position:
            sentence.attach(token, verb, Dep.ADVMOD)
