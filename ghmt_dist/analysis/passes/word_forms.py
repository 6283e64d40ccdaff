"""Words that are written as one and are several, or written as several and are one."""

from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Pos, Tense


class FusedWords(Pass):
    """Attach the parts of a fused word: *del* 'of the', *dámelo* 'give me it'."""

    def visit(self, sentence: Sentence, token: Token) -> None:
        whole = token.word
        if not whole.parts:
            return
        others = sentence.after(token, len(whole.parts) - 1)
        second, following = others[0], sentence.next(others[-1])
        ahead = [t for t in sentence.after(others[-1], 2) if t.lemma not in self.language.negations]
        before_infinitive = bool(ahead) and ahead[0].tense() is Tense.INFINITIVE
        if whole.pos is not Pos.PREPOSITION:
            for clitic in others:
                sentence.relabel(clitic, Dep.OBJ)
        elif before_infinitive and whole.lexeme.senses:
            sentence.drop(second, "as the contraction is a word of its own: al llegar")
            return
        elif second.pos is Pos.PRONOUN:
            # *Nele* 'in him': the pronoun is the whole phrase, and the preposition marks it.
            if token.relation is Dep.CASE or token.relation is Dep.DET:
                sentence.relabel(token, Dep.OBL)
            sentence.promote(second, token, Dep.CASE, token.children)
        else:
            phrase = token.head
            while phrase is not None and phrase.position < token.position:
                phrase = phrase.head
            if phrase is None or token.relation not in (Dep.CASE, Dep.MARK, Dep.FIXED, Dep.DET):
                phrase = following or token
            sentence.attach(second, phrase, Dep.DET)
        sentence.retag(token, whole.parts[0])


class HyphenatedWords(Pass):
    """Join the words that the tokenizer cut at a hyphen: *week* + *-* + *end*."""

    def visit(self, sentence: Sentence, token: Token) -> None:
        if token.text[0] != "-":
            return
        left, right = sentence.previous(token), sentence.next(token)
        empty = self.language.empty_suffixes
        if token.text[1:] in empty:
            sentence.drop(token, "an empty suffix")
        if token.text != "-" or token.spaced or left is None or right is None or right.spaced:
            return
        if not (left.text[-1].isalpha() and right.text.isalpha()):
            return
        text = f"{left.text}-{right.text}"
        word = self.vocabulary.word(text, text, self._tag(text, right), "")
        if not word.lexeme.senses and left.is_finite() and right.pos is Pos.PRONOUN:
            sentence.drop(token, "it only joins a pronoun to its verb")
            sentence.retag(right, right.word, "-" + right.text)
        elif not word.lexeme.senses and right.word.lower in empty:
            sentence.drop(token, "an empty suffix")
            sentence.drop(right, "an empty suffix")
        else:
            sentence.merge([left, token, right], left, word, text)

    def _tag(self, text: str, last: Token) -> str:
        if last.text[0].isupper():
            return "PROPN"
        if self.vocabulary.lexeme(text.lower()).has(Pos.ADVERB):
            return "ADV"
        return "ADJ" if last.pos is Pos.ADJECTIVE else "NOUN"


class VerbParticles(Pass):
    """Join a separated particle to its verb: *er kommt heute an* has *ankommen* 'arrive'."""

    facts = ("verb_final",)

    def visit(self, sentence: Sentence, token: Token) -> None:
        verb = token.head
        if token.relation is not Dep.PARTICLE or verb is None or verb.pos is not Pos.VERB:
            return
        lemma = token.word.lower + verb.lemma
        if self.vocabulary.is_listed(lemma, Pos.VERB):
            joined = verb.word.as_entry(self.vocabulary.lexeme(lemma), Pos.VERB)
            sentence.merge([verb, token], verb, self.vocabulary.completed(joined), verb.text)
        elif token.word.lexeme.has(Pos.PREPOSITION) or token.pos is Pos.DETERMINER:
            sentence.drop(token, "the particle of a verb that is listed only without it")
        else:
            sentence.retag(token, self.vocabulary.retagged(token.word, "ADV"))
            sentence.relabel(token, Dep.ADVMOD)
