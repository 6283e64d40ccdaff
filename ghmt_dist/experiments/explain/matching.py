"""The paths of a forest that say some words: its intersection with their automaton.

A state is the number of wanted words said so far. The intersection is a forest again (Bar-Hillel
et al. 1961), so the ranker's own search finds its best path, and no beam can lose the words.
"""

import re
from collections import defaultdict
from functools import lru_cache

from ghmt_dist.ranking.forest import Choice, Forest, Leaf, Sequence, choice
from ghmt_dist.ranking.tokens import lm_tokens

_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>")
_PLURAL_POSSESSIVE = re.compile(r"(?<=s)['’](?!\w)")
_NUMBER = re.compile(r"(\d[\w.,:/]*\w|\d)")
_CONTRACTED = re.compile(r"(?<=\w)(['’][sd])\b")
_OUR_CONTRACTIONS = re.compile(r"\b(?:it|that|let)'s\b", re.IGNORECASE)
#: What a contraction may stand for, where only the sentence can tell.
_IN_FULL = {"'s": ("'s", "is", "has", "us"), "'d": ("would", "had")}
#: Of all marks, only these can tell two paths apart. Quotes and markup are put back later.
_MARKS = frozenset(",;:.!?")


@lru_cache(10_000)
def tokens(text: str) -> tuple[str, ...]:
    """English words in lower case, with *an* as *a* and what is surely contracted in full."""
    text = _PLURAL_POSSESSIVE.sub("'s", _MARKUP.sub(" ", text).lower()) if text != "'s" else text
    found: list[str] = []
    for index, part in enumerate(_NUMBER.split(text)):
        for piece in [part] if index % 2 else _CONTRACTED.split(part.replace("-", " ")):
            piece = piece.replace("’", "'")
            found += [piece] if index % 2 or piece in _IN_FULL else lm_tokens(piece)
    return tuple("a" if token == "an" else token for token in found if _counts(token))


def _counts(token: str) -> bool:
    return token in _MARKS or token in "$%&€£" or any(letter.isalnum() for letter in token)


def is_mark(token: str) -> bool:
    return token in _MARKS


def same(wanted: str, said: str) -> bool:
    return wanted == said or said in _IN_FULL.get(wanted, ())


class Pattern:
    def __init__(self, words: list[str], whole: bool = False, marks: bool = True) -> None:
        """The words may stand anywhere, unless they are the `whole` text.

        Without `marks`, punctuation between them does not count. Around them it never does.
        """
        self.words = [word for word in words if marks or not is_mark(word)]
        self.whole = whole
        self._marks = marks
        #: For each state that was reached, the words that were tried next.
        self.tried: dict[int, dict[str, None]] = defaultdict(dict)
        self._parts: dict[tuple[Forest, int], dict[int, Forest]] = {}

    def is_in(self, text: str) -> bool:
        """For a translation, whose spelling has contracted some of a path's words."""
        text = _OUR_CONTRACTIONS.sub(lambda found: " ".join(lm_tokens(found[0])), text)
        return len(self.words) in self._after(0, text)

    def paths_in(self, forest: Forest) -> Forest | None:
        return self._from(forest, 0).get(len(self.words))

    def _after(self, state: int, text: str) -> set[int]:
        states, last = {state}, len(self.words)
        for token in tokens(text):
            following = set()
            for state in states:
                self.tried[state][token] = None
                if state < last and same(self.words[state], token):
                    following.add(state + 1)
                outside = state in (0, last)
                if (outside or not self._marks) if is_mark(token) else (outside and not self.whole):
                    following.add(state)
            states = following
        for state in states:
            self.tried.setdefault(state, {})
        return states

    def _from(self, forest: Forest, state: int) -> dict[int, Forest]:
        """For each state that the forest can lead to from this one, the paths that do."""
        if (forest, state) not in self._parts:
            self._parts[forest, state] = self._intersect(forest, state)
        return self._parts[forest, state]

    def _intersect(self, forest: Forest, start: int) -> dict[int, Forest]:
        if isinstance(forest, Leaf):
            ends = sorted(self._after(start, forest.words.text))
            return {end: Leaf(forest.words, forest.position, forest.affinity) for end in ends}
        if isinstance(forest, Choice):
            options: dict[int, list[Forest]] = defaultdict(list)
            for option in forest.options:
                for end, paths in self._from(option, start).items():
                    options[end].append(paths)
            return {end: choice(found) for end, found in options.items()}
        assert isinstance(forest, Sequence)
        beginnings: dict[int, list[Forest]] = {start: []}
        for part in forest.parts:
            ways: dict[int, list[list[Forest]]] = defaultdict(list)
            for state, before in beginnings.items():
                for end, paths in self._from(part, state).items():
                    ways[end].append([*before, paths])
            beginnings = {
                end: found[0] if len(found) == 1 else [Choice([Sequence(way) for way in found])]
                for end, found in ways.items()
            }
        return {end: Sequence(parts) for end, parts in beginnings.items()}


def leaves(forest: Forest) -> list[Leaf]:
    seen: set[Forest] = set()
    waiting, found = [forest], []
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            if isinstance(node, Leaf):
                found.append(node)
            elif isinstance(node, Choice | Sequence):
                waiting += node.options if isinstance(node, Choice) else node.parts
    return found
