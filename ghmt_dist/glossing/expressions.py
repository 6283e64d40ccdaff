"""The expressions of several words that one word opens."""

from typing import Final

from ghmt_dist.text.characters import lowered


class Expression:
    """A trie of the words that follow an expression's first."""

    def __init__(self, listed: str = "") -> None:
        """`listed` has lemmas such as `sin_embargo`, with spaces between."""
        #: Most are never met, so they join the trie only once a word of theirs is asked for.
        self._waiting = listed
        self._sought = lowered(listed)
        self._following = _NO_WORDS
        #: The lemmas of the expressions that end here.
        self.lemmas: tuple[str, ...] = ()

    def after(self, word: str) -> "Expression | None":
        if self._waiting and word in self._sought and "_" + word in self._sought:
            self._add_waiting()
        return self._following.get(word)

    def add(self, words: list[str], lemma: str) -> None:
        self._add_waiting()
        node = self
        for word in words:
            if node._following is _NO_WORDS:
                node._following = {}
            if word not in node._following:
                node._following[word] = Expression()
            node = node._following[word]
        node.lemmas = (*node.lemmas, lemma)

    def _add_waiting(self) -> None:
        if self._waiting:
            lemmas, self._waiting, self._sought = self._waiting.split(" "), "", ""
            for lemma in lemmas:
                self.add(later_words(lemma), lemma)


#: Shared by the ends of all tries, and never changed.
_NO_WORDS: Final[dict[str, Expression]] = {}


def later_words(lemma: str) -> list[str]:
    return lemma.lower().split("_")[1:]
