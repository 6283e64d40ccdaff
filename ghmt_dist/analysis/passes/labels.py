"""The labels of buttons and menus, and a program's messages about its progress."""

from typing import Final

from ghmt_dist.analysis.passes.base import Pass
from ghmt_dist.analysis.readings.words import Word
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.tree import Pos, Tense

_LONGEST: Final = 7
#: A longer line is more often a headline: *Vuelve el tren nocturno*.
_LONGEST_BARE: Final = 3
_STOPS: Final = (".", "!", ",", ";")
_IMPERATIVE: Final = "Mood=Imp|Number=Sing|Person=2|VerbForm=Fin"


class Labels(Pass):
    """Read a lone infinitive as an imperative, in a program's sense: *Guardar archivo* 'save file'.

    The sentence is short, has no other verb, and opens with a verb that has a `+label` entry (or,
    where verbs come last, ends with one). A gerund keeps its form: *Abortando* 'aborting'.
    """

    def run(self, sentence: Sentence) -> None:
        if len(sentence.tokens) > _LONGEST:
            return
        words = [token for token in sentence.tokens if token.pos is not Pos.PUNCTUATION]
        if not words or words[0].in_question:
            return
        verb = words.pop(-1 if self.language.verb_final else 0)
        beside = words[-1 if self.language.verb_final else 0] if words else None
        is_bare = sentence.tokens[-1].text not in _STOPS and len(words) < _LONGEST_BARE
        word = self._label_verb(verb, is_bare, beside)
        if word is None:
            return
        # With no article before it, a noun is often tagged as a verb: *archivo* 'I file'.
        noun = self._noun(beside) if beside is not None else None
        if any(token.is_finite() and (token is not beside or noun is None) for token in words):
            return
        sentence.retag(verb, word)
        for root in sentence.roots():
            if root is not verb and root.pos is not Pos.PUNCTUATION:
                sentence.attach(verb, None, Dep.ROOT)
                sentence.attach(root, verb, Dep.OBJ)
        if beside is not None and noun is not None:
            sentence.retag(beside, noun)
            sentence.attach(beside, verb, Dep.OBJ)
        for child in verb.children:
            if child.relation is Dep.NSUBJ:
                sentence.relabel(child, Dep.OBJ)

    def _label_verb(self, token: Token, is_bare: bool, beside: Token | None) -> Word | None:
        """`is_bare`: so short, and with no stop, that even an imperative's form is a label."""
        own = token.word
        if token.value is not None or token.tense() is Tense.PAST:
            return None
        if own.lexeme.is_expression:
            has_entry = self.vocabulary.lexeme(own.lexeme.words()[0]).sense(Pos.VERB, "label")
            is_label = is_bare and has_entry is not None and token.tense() is Tense.INFINITIVE
            return own.inflected(_IMPERATIVE) if is_label else None
        readings = self.vocabulary.readings(own.lower)
        is_noun = any(word.pos is Pos.NOUN for word in readings)
        has_object = beside is not None and beside.pos in (Pos.NOUN, Pos.DETERMINER)
        for word in readings:
            sense = word.lexeme.sense(Pos.VERB, "label") if word.pos is Pos.VERB else None
            if sense is None or word.parts:
                continue
            tense = word.morphology.tense
            commands = any(cell.tense is Tense.IMPERATIVE for cell in word.cells)
            commands = commands and is_bare and (has_object or not is_noun)
            if commands or tense is Tense.INFINITIVE or tense is Tense.GERUND:
                entry = word.as_entry(word.lexeme.only_as(sense), Pos.VERB)
                return entry if tense is Tense.GERUND else entry.inflected(_IMPERATIVE)
        return None

    def _noun(self, token: Token) -> Word | None:
        if token.pos is Pos.NOUN:
            return token.word
        word = self.vocabulary.retagged(token.word, "NOUN") if token.is_finite() else token.word
        return word if word.pos is Pos.NOUN and word.lexeme.has(Pos.NOUN) else None
