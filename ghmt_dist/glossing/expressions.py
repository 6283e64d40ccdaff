"""The expressions of several words that one word opens."""

from typing import Final

from ghmt_dist.text.characters import lowered

#: A longer list of expressions is slower to search than to add.
_LONGEST_WAITING: Final = 1_000


class Expression:
    """A trie of the words that follow an expression's first."""

    def __init__(self, listed: str = "") -> None:
        """`listed` has lemmas such as `sin_embargo`, with spaces between."""
        #: Most are never met, so each joins the trie only once a word of it is asked for.
        self._waiting = listed
        self._sought = lowered(listed)
        self._following = _NO_WORDS
        #: The lemmas of the expressions that end here.
        self.lemmas: tuple[str, ...] = ()

    def after(self, word: str) -> "Expression | None":
        if self._waiting and len(self._waiting) > _LONGEST_WAITING:
            self._add_waiting("")
        elif self._waiting and word in self._sought and f"_{word}" in self._sought:
            self._add_waiting(f"_{word}")
        return self._following.get(word)

    def add(self, words: list[str], lemma: str) -> None:
        if self._waiting:
            self._add_waiting("")
        self._insert(words, lemma)

    def _add_waiting(self, part: str) -> None:
        """Add the expressions that have this part."""
        others: list[str] = []
        for lemma in self._waiting.split(" "):
            if part in lowered(lemma):
                self._insert(later_words(lemma), lemma)
            else:
                others.append(lemma)
        self._waiting = " ".join(others)
        self._sought = lowered(self._waiting)

    def _insert(self, words: list[str], lemma: str) -> None:
        node = self
        for word in words:
            if node._following is _NO_WORDS:
                node._following = {}
            if word not in node._following:
                node._following[word] = Expression()
            node = node._following[word]
        node.lemmas = (*node.lemmas, lemma)


#: Shared by the ends of all tries, and never changed.
_NO_WORDS: Final[dict[str, Expression]] = {}


def later_words(lemma: str) -> list[str]:
    return lowered(lemma).split("_")[1:]
