"""Comparisons and exclamations: clauses about the degree of something."""

from typing import Final

from ghmt_dist.analysis.passes.base import LexicalPass, Pass
from ghmt_dist.analysis.relations import TENSE_AUXILIARIES, Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Article, Number, Pos, Role, Sense

#: How many words after a comparative its standard may start.
_FARTHEST_STANDARD: Final = 6
_GRADED: Final = (Pos.ADJECTIVE, Pos.ADVERB)


class Equatives(LexicalPass):
    """Give an equative that has a standard its `+equal` entry: *tanto como yo* 'as much as I'."""

    facts = ("equatives",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.word.lower in self.language.equatives and token.sense is None:
            for later in _until_punctuation(sentence.after(token, _FARTHEST_STANDARD)):
                if later.sense is None and later.word.lexeme.sense(Pos.PREPOSITION, "equal"):
                    sentence.choose_sense(token, token.word.lexeme.sense(token.pos, "equal"))
                    return


def _until_punctuation(tokens: list[Token]) -> list[Token]:
    ends = [index for index, token in enumerate(tokens) if token.pos is Pos.PUNCTUATION]
    return tokens[: ends[0]] if ends else tokens


class Standards(LexicalPass):
    """Read a genitive with a free relative as a standard: *más caro de lo que creía* 'than'."""

    facts = ("comparatives",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        language = self.language
        if token.word.lower not in language.comparatives:
            return
        if any(t.word.article is Article.DEFINITE for t in sentence.before(token, 2)):
            return  # a superlative: *el mejor de los que vi*
        for marker in _until_punctuation(sentence.after(token, 3)):
            opener = sentence.next(marker) if marker.lemma == language.genitive_marker else None
            clause = None if opener is None else opener.head
            if opener is None or clause is None or clause.position < opener.position:
                continue
            is_relative = opener.word.role is Role.RELATIVE and opener.word.lexeme.is_expression
            if is_relative or opener.word.lower == language.neuter_article:
                for lemma in sorted(language.complementisers)[:1]:
                    than = self.vocabulary.lexeme(lemma)
                    word = marker.word.as_entry(than, Pos.SUBORDINATOR)
                    sentence.merge([marker, opener], marker, word)
                    sentence.choose_sense(marker, than.sense(Pos.SUBORDINATOR, "than"))
                    sentence.attach(marker, clause, Dep.MARK)
                    sentence.relabel(clause, Dep.ADVCL)
            return


class BareStandards(LexicalPass):
    """Read a complementiser with no verb after it as a standard: *más largo que el otro* 'than'."""

    facts = ("comparatives",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        language = self.language
        if token.word.lower not in language.comparatives:
            return
        for that in _until_punctuation(sentence.after(token, _FARTHEST_STANDARD)):
            if that.is_finite() or that.word.lower in language.complementisers:
                than = that.word.lexeme.sense(Pos.SUBORDINATOR, "than")
                rest = _until_punctuation(sentence.after(that, 5))
                if than is not None and rest and not any(other.is_finite() for other in rest):
                    self._mark(sentence, that, than, rest[0])
                return

    def _mark(self, sentence: Sentence, that: Token, than: Sense, phrase: Token) -> None:
        while phrase.head is not None and phrase.head.position > phrase.position:
            phrase = phrase.head
        if not phrase.is_clause() and that.sense is None:
            sentence.retag(that, that.word.as_entry(that.word.lexeme, Pos.SUBORDINATOR))
            sentence.choose_sense(that, than)
            sentence.attach(that, phrase, Dep.MARK)


class _Fronting(Pass):
    """A word of degree opens a clause, with the word that it grades."""

    def _front(self, sentence: Sentence, word: Token, sense: Sense, rest: list[Token]) -> Token:
        """Rebuild the clause that `rest` ends, as parsers seldom get it. Returns its head."""
        lexeme = self.vocabulary.lexeme(sense.key.partition("+")[0])
        sentence.retag(word, word.word.as_entry(lexeme, sense.pos, Role.INTERROGATIVE))
        sentence.choose_sense(word, sense)
        graded = rest[0] if rest and sense.pos is not Pos.ADJECTIVE else word
        phrase = graded if graded.pos in _GRADED or graded.pos is Pos.NOUN else word
        sentence.attach(word, phrase, Dep.DET if phrase.pos is Pos.NOUN else Dep.ADVMOD)
        for child in [] if phrase is word else word.children:
            sentence.attach(child, phrase)
        verbs = [t.head if t.relation in TENSE_AUXILIARIES else t for t in rest if t.is_finite()]
        verb = verbs[0] if verbs else None
        if verb is None:
            return phrase
        relation = Dep.OBJ if phrase.pos is Pos.NOUN else Dep.ADVMOD
        if verb.lemma in self.language.copulas:
            relation = Dep.PREDICATE
        elif phrase is not word and phrase.pos is Pos.ADJECTIVE:
            relation = Dep.XCOMP
            if phrase.word.lexeme.has(Pos.ADVERB):
                sentence.retag(phrase, phrase.word.as_pos(Pos.ADVERB))
                relation = Dep.ADVMOD
        sentence.attach(phrase, verb, relation)
        for child in phrase.children:
            if child is not word and not phrase.position < child.position < verb.position:
                sentence.attach(child, verb)
        for child in verb.children:
            if child.relation is Dep.PREDICATE and child is not phrase:
                sentence.relabel(child, Dep.NSUBJ)
        return verb

    def _as_graded(self, sentence: Sentence, token: Token) -> bool:
        """Read a word as an adjective or an adverb, if it can be one."""
        for tag in ("ADJ", "ADV"):
            word = self.vocabulary.retagged(token.word, tag)
            if token.pos not in _GRADED and word.pos in _GRADED and word.lexeme.senses:
                sentence.retag(token, word)
        return token.pos in _GRADED


class Proportions(_Fronting):
    """Front both comparatives of a proportion: *cuanto más como, menos duermo* 'the more …'."""

    facts = ("comparatives",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        if not token.word.lexeme.is_expression or _proportion(token) is None:
            return
        if any(before.is_finite() for before in sentence.before(token, 1)):
            return  # *venga cuanto antes* 'come as soon as possible'
        later = sentence.tokens[token.index + 1 :]
        second = next((other for other in later if _proportion(other) is not None), None)
        if second is None:
            return
        heads: list[Token] = []
        for word, stretch in (
            (token, later[: later.index(second)]),
            (second, sentence.after(second, 12)),
        ):
            rest = _until_punctuation(stretch)
            if rest and not any(other.is_finite() for other in rest):
                verb = self.vocabulary.retagged(rest[0].word, "VERB", "VerbForm=Fin")
                if verb.finite and rest[0].pos is Pos.NOUN:
                    sentence.retag(rest[0], verb)
            sense = _proportion(word, bool(rest) and rest[0].pos is Pos.NOUN)
            if sense is not None:
                heads.append(self._front(sentence, word, sense, rest))
            for other in rest:
                if other.head not in rest and other is not heads[-1]:
                    sentence.attach(other, heads[-1])
        sentence.attach(heads[1], heads[0], Dep.PARATAXIS)


def _proportion(token: Token, before_noun: bool = False) -> Sense | None:
    senses = [sense for sense in token.word.lexeme.senses if sense.context == "proportion"]
    fitting = [sense for sense in senses if (sense.pos is Pos.DETERMINER) == before_noun]
    return (fitting or senses)[0] if senses else None


class DegreeClauses(_Fronting):
    """Read the neuter article, a quality and a clause as a degree: *lo caro que es* 'how dear'."""

    facts = ("neuter_article",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        language = self.language
        if token.word.lower != language.neuter_article or not token.index:
            return
        rest = _until_punctuation(sentence.after(token, 12))
        if len(rest) < 3 or rest[1].word.lower not in language.complementisers:
            return
        quality, sense = rest[0], token.word.lexeme.sense(Pos.ADVERB, "exclamation")
        picks_out = language.comparatives | language.selective_adjectives
        if sense is None or quality.word.lower in picks_out or quality.is_finite():
            return
        if any(other.is_finite() for other in rest) and self._as_graded(sentence, quality):
            sentence.drop(rest[1], "it only links a degree to its clause")
            clause = self._front(sentence, token, sense, [quality, *rest[2:]])
            if clause.relation is Dep.OBJ or clause.relation is Dep.XCOMP:
                sentence.relabel(clause, Dep.CCOMP)


class Exclamations(_Fronting):
    """Give an exclamation's first word its entry: *¡qué día tan bonito!* 'what a nice day'."""

    facts = ("interrogatives",)

    def run(self, sentence: Sentence) -> None:
        if sentence.tokens[-1].text[0] != "!":
            return
        for token in sentence.tokens:
            opens = not token.index or sentence.tokens[token.index - 1].pos is Pos.PUNCTUATION
            if opens and any(sense.context == "exclamation" for sense in token.word.lexeme.senses):
                rest = _until_punctuation(sentence.tokens[token.index + 1 :])
                if rest and not token.word.clitic and not token.word.article:
                    self._exclaim(sentence, token, rest)

    def _join_idiom(self, sentence: Sentence, word: Token, noun: Token, verb: Token) -> bool:
        """*¡Qué frío hace!* has the verb expression *hacer frío* 'be cold'."""
        idiom = self.vocabulary.expression([verb.lemma, noun.word.lower])
        sense = word.word.lexeme.sense(Pos.ADVERB, "adj")
        if sense is None or not idiom.has(Pos.VERB):
            return False
        sentence.merge([noun, verb], verb, verb.word.as_entry(idiom, Pos.VERB))
        sentence.retag(word, word.word.as_entry(word.word.lexeme, Pos.ADVERB))
        sentence.choose_sense(word, sense)
        sentence.attach(word, verb, Dep.ADVMOD)
        sentence.mark_unordered(word)
        return True

    def _exclaim(self, sentence: Sentence, word: Token, rest: list[Token]) -> None:
        language, lexeme, first = self.language, word.word.lexeme, rest[0]
        if (
            len(rest) > 1
            and rest[1].is_finite()
            and self._join_idiom(sentence, word, first, rest[1])
        ):
            return
        graders = language.equatives | language.comparatives
        if len(rest) > 2 and rest[1].word.lower in graders and self._as_graded(sentence, rest[2]):
            sentence.retag(first, self.vocabulary.retagged(first.word, "NOUN"))
            sentence.attach(rest[2], first, Dep.AMOD)
            sentence.drop(rest.pop(1), "the exclamation says it")
        elif len(rest) > 1 and rest[1].lemma in language.copulas:
            self._as_graded(sentence, first)
        elif len(rest) > 1 and first.pos is Pos.ADJECTIVE and rest[1].pos is Pos.NOUN:
            sentence.attach(rest.pop(0), rest[0], Dep.AMOD)
        is_noun = rest[0].pos is Pos.NOUN
        sense = lexeme.sense(Pos.DETERMINER if is_noun else Pos.ADVERB, "exclamation")
        if is_noun and rest[0].word.number is Number.PLURAL:
            sense = lexeme.sense(Pos.DETERMINER, "counted") or sense
        if sense is not None:
            self._front(sentence, word, sense, rest)
