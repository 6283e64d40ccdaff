"""Pronouns that lean on a verb or stand for nobody."""

from ghmt_dist.analysis.passes.base import LexicalPass, Pass
from ghmt_dist.analysis.passes.times import first_time_noun
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Pos, Tense


class Proclitics(Pass):
    """Give a clitic that the parser took for an article or a conjunction to its verb: *la veo*."""

    facts = ("clitics",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.word.clitic and token.spaced and token.relation in (Dep.DET, Dep.MARK, Dep.CASE):
            verbs = [other for other in sentence.after(token, 3) if not other.word.clitic]
            if verbs and verbs[0].tense() not in (Tense.NONE, Tense.PARTICIPLE):
                sentence.attach(token, verbs[0].clause_head(), Dep.OBJ)


class InvertedPronouns(Pass):
    """Attach a pronoun that a hyphen joins to its verb: *dit-il* 'he says', *donnez-moi*."""

    facts = ("subject_clitics", "weak_pronouns")

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.pos is not Pos.PRONOUN or token.text[0] != "-":
            return
        before = [other for other in sentence.tokens[: token.index] if other.text[0] != "-"]
        if not before:
            return
        language, verb, lower = self.language, before[-1], token.word.lower
        if language.existentials.get(lower) == verb.lemma:
            entry = verb.word.as_entry(self.vocabulary.expression([lower, verb.lemma]), Pos.VERB)
            sentence.merge([verb, token], verb, entry)
            return
        if verb.pos is not Pos.VERB:
            reading = self.vocabulary.retagged(verb.word, "VERB", "VerbForm=Fin")
            if reading.pos is not Pos.VERB:
                return
            sentence.retag(verb, reading)
        head, is_subject = verb.clause_head(), lower in language.subject_clitics
        if lower in language.weak_pronouns and not (is_subject and token.in_question):
            sentence.retag(token, self.vocabulary.clitic(lower, language.weak_pronouns[lower]))
            sentence.attach(token, head, Dep.IOBJ)
        elif is_subject:
            subjects = [
                other for other in before if other.head is head and other.relation is Dep.NSUBJ
            ]
            sentence.attach(token, head, Dep.NSUBJ)
            if any(subject.pos is not Pos.PRONOUN for subject in subjects):
                sentence.drop(token, "it repeats the subject")
        elif not token.word.lexeme.senses:
            sentence.drop(token, "a letter that only parts two vowels")


class WeakPronouns(LexicalPass):
    """Read a pronoun before a verb as its subject if they agree, or else as a clitic: *nous*."""

    facts = ("weak_pronouns",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        lower = token.word.lower
        if lower not in self.language.weak_pronouns or token.text[0] == "-":
            return
        verb, before = self._next_verb(sentence, token), sentence.previous(token)
        if verb is None or (token.pos is Pos.DETERMINER and token.head is verb):
            return
        if before is not None and before.pos is Pos.PREPOSITION and verb.is_finite():
            return
        clitic = self.vocabulary.clitic(lower, self.language.weak_pronouns[lower])
        own, other = clitic.morphology, verb.word.morphology
        agrees = verb.is_finite() and own.person == other.person and own.number is other.number
        repeated = any(earlier.word.lower == lower for earlier in sentence.before(token, 2))
        if agrees and not repeated and lower in self.language.subject_clitics:
            sentence.attach(token, verb.clause_head(), Dep.NSUBJ)
        elif before is not None or not self.language.subject_clitics:
            sentence.retag(token, clitic)
            sentence.attach(token, verb.clause_head(), Dep.IOBJ)
            features = None if before is None else self.language.clitics.get(before.word.lower)
            if before is not None and features is not None and not before.word.clitic:
                # *Je le lui donne*: before a clitic, *le* is no article.
                sentence.retag(before, self.vocabulary.clitic(before.word.lower, features))
                sentence.attach(before, verb.clause_head(), Dep.OBJ)

    def _next_verb(self, sentence: Sentence, pronoun: Token) -> Token | None:
        for token in sentence.after(pronoun, 4):
            lower = token.word.lower
            if token.pos is Pos.VERB:
                return token if token.tense() is not Tense.PARTICIPLE else None
            weak = token.word.clitic or lower in self.language.weak_pronouns or len(lower) <= 2
            if not weak or (token.pos is not Pos.PRONOUN and token.pos is not Pos.ADVERB):
                break
        return None


class Existentials(LexicalPass):
    """Join a clitic and a verb into one entry: *il y a* 'there is', *ci può essere*."""

    facts = ("existentials",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        lemma = self.language.existentials.get(token.word.lower)
        verb = None if lemma is None or token.text[0] == "-" else self._verb(sentence, token, lemma)
        if lemma is None or verb is None or self._is_time_marker(sentence, token, verb):
            return
        if verb.relation is Dep.FIXED or verb.relation is Dep.CASE:
            _head_its_phrase(sentence, verb)
        word = verb.word if verb.pos is Pos.VERB else self.vocabulary.retagged(verb.word, "AUX")
        entry = self.vocabulary.expression([token.word.lower, lemma])
        sentence.retag(verb, word.as_entry(entry, Pos.VERB))
        for other in [*sentence.before(token, 3), token, *sentence.after(token, 3)]:
            if other is token or other.word.lower in self.language.expletives:
                sentence.drop(other, "a part of the existential verb")

    def _verb(self, sentence: Sentence, clitic: Token, lemma: str) -> Token | None:
        """The last verb of the group after the clitic, if it is the one that is wanted."""
        verb: Token | None = None
        for token in sentence.after(clitic, 5):
            reading = self.vocabulary.retagged(token.word, "AUX")
            if reading.lexeme.lemma == lemma and reading.morphology.person == 3:
                verb = token
            elif token.tense() is Tense.PARTICIPLE:
                return verb if verb is not None and verb.relation is not Dep.AUX else None
            elif token.pos not in (Pos.VERB, Pos.ADVERB) and token.text[0] != "-":
                break
        return verb

    def _is_time_marker(self, sentence: Sentence, clitic: Token, verb: Token) -> bool:
        """*Il y a deux ans* 'two years ago' is left to the dictionary's expression."""
        subject = sentence.previous(clitic)
        if subject is None or subject.word.lower not in self.language.expletives:
            return False
        if verb is not sentence.next(clitic) or verb.tense() is Tense.IMPERFECT:
            return False
        return first_time_noun(sentence.after(verb, 5), self.language) is not None


def _head_its_phrase(sentence: Sentence, verb: Token) -> None:
    """A verb that the parser took for a preposition heads the phrase that it was to mark."""
    phrase = verb.head
    while phrase is not None and phrase.position < verb.position:
        phrase = phrase.head
    if phrase is not None:
        if phrase.relation is Dep.OBL:
            sentence.relabel(phrase, Dep.PARATAXIS)
        earlier = [child for child in phrase.children if child.position < verb.position]
        sentence.promote(verb, phrase, Dep.OBJ, earlier)


class Expletives(Pass):
    """Give a subject that stands for nobody its `+clause` entry: *il faut* 'it is necessary'.

    One that only fills the first place is dropped: *es kamen drei Gäste* 'three guests came'.
    """

    facts = ("expletives",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        head = token.head
        if head is None or token.pos is not Pos.PRONOUN:
            return
        if token.relation is Dep.EXPL and self.language.verb_final and not token.children:
            if head.child(Dep.NSUBJ) is None:
                sentence.relabel(token, Dep.NSUBJ)
            elif token.position < head.position:
                sentence.drop(token, "it only fills the first place")
        elif token.word.lower in self.language.expletives and self._is_impersonal(head):
            sentence.choose_sense(token, token.word.lexeme.sense(Pos.PRONOUN, "clause"))

    def _is_impersonal(self, head: Token) -> bool:
        language = self.language
        if head.lemma in language.impersonal_verbs:
            return True
        if not any(c.relation in (Dep.CSUBJ, Dep.CCOMP, Dep.XCOMP) for c in head.children):
            return False
        transitive = head.pos is Pos.VERB and head.lemma not in language.intransitive_verbs
        passive = transitive and any(c.lemma in language.copulas for c in head.children)
        return passive or head.pos is Pos.ADJECTIVE


class ReflexivePronouns(Pass):
    """Read a reflexive pronoun as its verb's clitic: *sie erinnert sich* 'she remembers'."""

    facts = ("verb_final",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        head, features = token.head, token.word.morphology
        if not features.reflexive or head is None or token.pos is not Pos.PRONOUN or token.children:
            return
        if head.pos is Pos.ADJECTIVE:
            sentence.drop(token, "an adjective's reflexive")  # *ich bin mir sicher*
        elif head.pos is Pos.VERB:
            sentence.retag(token, token.word.as_clitic(features.text))
            above = head.head if head.relation is Dep.XCOMP else None
            # *Es lässt sich lösen* 'it can be solved': the pronoun is the governing verb's.
            for sense in above.word.lexeme.senses if above is not None else []:
                if sense.reflexive and sense.key in self.language.passive_governors:
                    sentence.attach(token, above)


class ClimbingClitics(LexicalPass):
    """Return a clitic to the infinitive that it belongs to: *lo quiero ver* 'I want to see it'."""

    facts = ("climbing_verbs",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.pos is not Pos.VERB or token.lemma not in self.language.climbing_verbs:
            return
        for complement in token.children:
            near = 0 < complement.position - token.position <= 3
            if near and complement.tense() in (Tense.INFINITIVE, Tense.GERUND):
                if _is_adjunct(complement, token):
                    return
                clitics = [child for child in token.children if child.word.clitic]
                if clitics and complement.lemma in self.language.dative_verbs:
                    self._lower_doubled_phrase(sentence, token, complement)
                for clitic in clitics:
                    sentence.attach(clitic, complement)
                return

    def _lower_doubled_phrase(self, sentence: Sentence, verb: Token, complement: Token) -> None:
        """*A Juan le suele gustar*: the phrase that a climbing clitic repeats goes with it."""
        for child in verb.children:
            marked = any(word.lemma == self.language.dative_marker for word in child.children)
            if marked and child.position < verb.position:
                sentence.attach(child, complement, Dep.IOBJ)
                return


def _is_adjunct(infinitive: Token, verb: Token) -> bool:
    """*Se fue sin hablar*: no entry of the verb's has the infinitive's preposition."""
    marker = infinitive.child(Dep.MARK) or infinitive.child(Dep.CASE)
    if marker is None or marker.pos is not Pos.PREPOSITION:
        return False
    return all(sense.preposition != marker.lemma for sense in verb.word.lexeme.senses)
