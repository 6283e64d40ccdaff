"""English spelling that depends on a word's neighbours: *a* or *an*, contractions, commas."""

import re
from typing import Final

from ghmt_dist.ranking.forest import SENTENCE_BREAK, Leaf, Words
from ghmt_dist.tables import Table
from ghmt_dist.text.layout import Said

#: The indefinite article, which is spelt once the next word is known.
A: Final = Words("a")
AN: Final = Words("an")
DOLLAR: Final = Words("$")

_WORD: Final = re.compile(r"[^\W_]+")
_VOWEL_SOUND: Final = re.compile(
    r"""8 | 1[18](?:\d{3})*(?!\d) | 1[18]\d\d$   # eight, eleven thousand, eighteen-ninety
    | [AEFHILMNORSX](?![a-zA-Z]{4}|[a-z])        # said letter by letter
    | (?i:(?!eu|u[^aeiou][aeiou])[aeiouáéíóú])""",
    re.VERBOSE,
)
_ENDS_PHRASE: Final = frozenset([",", ".", ";", ":", "!", "?", ")"])
_CONVERSATIONAL: Final = frozenset(["I", "me", "my", "you", "your", "?", "!", "let us"])
_WITH_NOT: Final = {
    **{verb: verb + "n't" for verb in ("do", "does", "did", "is", "are", "was", "were")},
    **{verb: verb + "n't" for verb in ("have", "has", "had", "could", "would", "should")},
    "will": "won't",
}
_WITH_PRONOUN: Final = {
    ("I", "am"): "I'm",
    ("I", "will"): "I'll",
    ("you", "are"): "you're",
    ("we", "are"): "we're",
    ("it", "is"): "it's",
    ("that", "is"): "that's",
}
_ALONE: Final = {"cannot": "can't", "let us": "let's"}
#: A longer text is taken to be written, not spoken.
_LONGEST_REMARK: Final = 20


class Orthography:
    def __init__(self, words: Table) -> None:
        self._words: Final = words

    def spell(self, path: list[Leaf]) -> list[Said]:
        """The words of a path, as they are written next to each other."""
        leaves = [leaf for leaf in path if leaf.words.text and leaf.words.text != SENTENCE_BREAK]
        leaves = _without_stray_commas(leaves)
        contracted = _contractions(leaves)
        spelt: list[Said] = []
        for index in range(len(leaves)):
            words = leaves[index].words
            text = contracted.get(index, words.text) if contracted else words.text
            if (words is A or words is AN) and index + 1 < len(leaves):
                text = self._article(leaves[index + 1].words.text)
            elif text == "'s" and index and leaves[index - 1].words.text.endswith("s"):
                text = "'"
            elif text == "." and index and _is_abbreviation(leaves[index - 1].words):
                text = ""
            said = Said(text, leaves[index].position, words.verbatim)
            said.joined = _is_suffix(words) or (index > 0 and leaves[index - 1].words is DOLLAR)
            spelt.append(said)
        return spelt

    def _article(self, following: str) -> str:
        found = _WORD.search(following)
        if found is None:
            return "a"
        word: str = found.group()
        if word.isalpha() and not (word.isupper() and len(word) < 4):
            known = self._words.get(word.lower())
            if known:
                return known[known.rindex(" ") + 1 :]
        return "an" if _VOWEL_SOUND.match(word) else "a"


def _is_abbreviation(words: Words) -> bool:
    return words.text.endswith(".") and words.text[0].isalpha()


def _is_suffix(words: Words) -> bool:
    text = words.text
    return not words.verbatim and (text == "'s" or text == "," or text == "%")


def _without_stray_commas(leaves: list[Leaf]) -> list[Leaf]:
    """A phrase that moves away can leave its comma at the start, or against another mark."""
    kept: list[Leaf] = []
    for index in range(len(leaves)):
        leaf = leaves[index]
        if leaf.words.text == "," and 0 < index + 1 < len(leaves):
            following = leaves[index + 1]
            moved = following.position != leaf.position + 1
            if moved and following.words.text in _ENDS_PHRASE:
                continue
            if leaf.position > 0 and (not kept or kept[-1].words.text in (":", ";", "(")):
                continue
        kept.append(leaf)
    return kept


def _contractions(leaves: list[Leaf]) -> dict[int, str]:
    """New texts for the leaves of a short remark by or to someone, where speech would contract."""
    texts = [leaf.words.text for leaf in leaves]
    changed: dict[int, str] = {}
    if len(texts) > _LONGEST_REMARK or _CONVERSATIONAL.isdisjoint(texts):
        return changed
    for index in range(len(texts) - 1):
        text, following = texts[index], texts[index + 1]
        if index in changed or leaves[index].words.verbatim:
            continue
        goes_on = index + 2 < len(texts) and texts[index + 2] not in _ENDS_PHRASE
        if text in _ALONE:
            changed[index] = _ALONE[text]
        elif following == "not" and text in _WITH_NOT:
            changed[index], changed[index + 1] = _WITH_NOT[text], ""
        elif (text, following) in _WITH_PRONOUN and goes_on:
            changed[index], changed[index + 1] = _WITH_PRONOUN[text, following], ""
    return changed
