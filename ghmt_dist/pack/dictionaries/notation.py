"""From a dictionary's way of writing a word to its lemma: *auf etw. warten* is *warten*."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

import regex

from ghmt_dist.shipped import read_rows

_TABLE = Path(__file__).with_suffix(".txt")
#: Brackets, one that is never closed, and the anchor of a wiki's link.
_ASIDE = re.compile(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}|<[^<>]*>|\([^()]*$|(?<=\w)#\w+")
_TYPOGRAPHY = str.maketrans("‐‑–’`´", "---'''", "¿¡\u00ad")
# Unlike re, regex counts the vowel signs of Indic scripts as parts of a word.
_WORD = regex.compile(r"\w(?:[\w'.&-]*[\w'.])?")
_MOST_ALTERNATIVES = 8


class Frame(NamedTuple):
    """A source word, and what the dictionary wrote around it."""

    words: tuple[str, ...]
    reflexive: bool = False
    #: Whether it has a complement with no preposition, and one with a preposition.
    direct: bool = False
    oblique: bool = False


class Notation:
    """One language's rows of notation.txt."""

    def __init__(self, language: str) -> None:
        rows: dict[str, list[str]] = defaultdict(list)
        for _, (languages, kind, *patterns) in read_rows(_TABLE):
            if language in languages.split(","):
                rows[kind] += patterns
        self.is_preposition = _any_of(rows["preposition"]).fullmatch
        self.is_gap = _any_of(rows["gap"]).fullmatch
        self._is_reflexive = _any_of(rows["reflexive"]).fullmatch
        self._object = _any_of(rows["object"])
        self._verb_object = _any_of(rows["object"] + rows["verb_object"])
        self._elided = tuple(word for word in rows["reflexive"] if word.endswith("'"))
        self._enclitics = [row.split(">") for row in rows["enclitic"]]

    def frames(self, words: Sequence[str], may_be_verb: bool) -> Iterator[Frame]:
        """The readings of a source phrase: *sich auf etw. freuen* is *freuen*, reflexive."""
        if may_be_verb and words[0].startswith(self._elided):
            pronoun, apostrophe, verb = words[0].partition("'")
            words = [pronoun + apostrophe, verb, *words[1:]]
        is_object = (self._verb_object if may_be_verb else self._object).fullmatch
        kept: list[str] = []
        reflexive = direct = oblique = False
        for word in words:
            if may_be_verb and self._is_reflexive(word):
                reflexive = True
            elif not is_object(word):
                kept.append(word)
            elif kept and self.is_preposition(kept[-1]):
                kept.pop()
                oblique = True
            else:
                direct = True
        if not kept:  # the pronoun itself, or a phrase such as *de algo*
            yield Frame(tuple(words))
            return
        plain = self._without_enclitic(kept[0]) if may_be_verb else ""
        if (reflexive or plain) and len(kept) > 1 and self.is_preposition(kept[-1]):
            kept.pop()
            oblique = True
        yield Frame(tuple(kept), reflexive, direct, oblique)
        if plain:
            yield Frame((plain, *kept[1:]), True, direct, oblique)

    def gloss(self, words: Sequence[str], source: Frame, may_be_verb: bool) -> list[str]:
        """English less its complements: *take sth. away from sb.* is *take away*.

        *Look for sth.* keeps its preposition, unless the source has one that will be translated.
        """
        is_object = (self._verb_object if may_be_verb else self._object).fullmatch
        kept: list[str] = []
        keeps_preposition = source.direct or not source.oblique
        ended = 0  # where in `kept` the last complement stood
        for word in words:
            if kept and is_object(word):
                if kept[1:][-2:] == ["to", "do"]:
                    del kept[-2:]
                elif kept[1:][-1:] == ["doing"]:
                    kept.pop()
                if not keeps_preposition and len(kept) > max(ended, 1):
                    self._drop_preposition(kept)
                keeps_preposition, ended = False, len(kept)
            elif not (kept and may_be_verb and source.reflexive and self._is_reflexive(word)):
                kept.append(word)
        if not ended and not keeps_preposition and len(kept) > 1:
            self._drop_preposition(kept)
        return kept

    def has_placeholder(self, words: Sequence[str]) -> bool:
        return len(words) > 1 and any(self.is_gap(w) or self._object.fullmatch(w) for w in words)

    def _drop_preposition(self, words: list[str]) -> None:
        if self.is_preposition(words[-1]):
            words.pop()

    def _without_enclitic(self, verb: str) -> str:
        for ending, plain in self._enclitics:
            if verb.endswith(ending):
                return verb.removesuffix(ending) + plain
        return ""


def without_asides(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))
    return " ".join(_ASIDE.sub("", _ASIDE.sub("", text)).split())


def alternatives(text: str) -> Iterator[list[str]]:
    """The words of each: ` / ` parts phrases, and `/` single words, as in *rely on/upon sth.*

    A shorter phrase lacks words that it shares with the longest: *mit / gegen den Strom*.
    """
    phrases = [phrase.split() for phrase in text.split(" / ")]
    longest = max(map(len, phrases))
    for words in phrases:
        if words and len(words) == longest:
            yield from map(list, islice(product(*map(_choices, words)), _MOST_ALTERNATIVES))


def are_words(words: Sequence[str]) -> bool:
    """Whether none is an affix, a symbol or an ellipsis."""
    return all(_WORD.fullmatch(word) and ".." not in word for word in words)


def _choices(word: str) -> list[str]:
    """A slash beside one letter is part of the word: *km/h*."""
    pieces = word.split("/")
    return pieces if all(len(piece) > 1 or piece == "a" for piece in pieces) else [word]


def _any_of(patterns: Sequence[str]) -> re.Pattern[str]:
    return re.compile("|".join(patterns) or "(?!)")
