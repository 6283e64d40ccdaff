"""Which passes a sentence's words call for."""

from typing import Final

from ghmt_dist.analysis.passes.base import LexicalPass, Pass
from ghmt_dist.analysis.sentence import Sentence

#: The bit of the passes that any sentence calls for.
_ALWAYS: Final = 1


class PassIndex:
    """A set of passes is a number, in which each lexical pass has a bit of its own."""

    def __init__(self, passes: list[Pass]) -> None:
        #: One for each pass.
        self.bits: Final[list[int]] = []
        self._by_word: Final[dict[str, int]] = {}
        bit = _ALWAYS
        for step in passes:
            if isinstance(step, LexicalPass):
                bit *= 2
                for word in step.words():
                    self._by_word[word] = self._by_word.get(word, 0) | bit
            self.bits.append(bit if isinstance(step, LexicalPass) else _ALWAYS)

    def called_for(self, sentence: Sentence) -> int:
        passes = _ALWAYS
        for token in sentence.tokens:
            word = token.word
            if not word.passes:
                listed = self._by_word.get(word.lower, 0) | self._by_word.get(token.lemma, 0)
                word.passes = _ALWAYS | listed
            passes |= word.passes
        return passes
