"""What a gloss is in English: its words, its part of speech and its lemma."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import lemminflect

from ghmt_dist.pack.english import zipf_values
from ghmt_dist.pack.wordnet import read_synsets
from ghmt_dist.shipped import read_rows
from ghmt_dist.tree import Pos

_FUNCTION_WORDS = Path(__file__).with_name("english_words.txt")
_SUBJECTS = ("I", "you", "he", "she", "it", "we", "they", "there")
_SUFFIXES = ("less", "ness", "able", "like")
_COMMON_ZIPF = 3.5
_MOST_RUN_TOGETHER = 4


class English:
    def __init__(self, nltk_data: Path) -> None:
        #: The parts of speech of each of WordNet's lemmas.
        self.wordnet: dict[str, set[str]] = {}
        for synset in read_synsets(nltk_data):
            for sense in synset.senses:
                self.wordnet.setdefault(sense.lemma, set()).add(synset.pos)
        self._phrases = {lemma.replace("_", ""): lemma for lemma in self.wordnet if "_" in lemma}
        self._zipf = zipf_values("en")
        self._function_words: dict[str, set[str]] = defaultdict(set)
        for _, (pos, *words) in read_rows(_FUNCTION_WORDS):
            for word in words:
                self._function_words[word].add(pos)

    def is_verb(self, word: str) -> bool:
        return Pos.VERB in self.wordnet.get(word, ())

    def is_coordinator(self, word: str) -> bool:
        return Pos.COORDINATOR in self._function_words.get(word, ())

    def is_clause(self, words: Sequence[str]) -> bool:
        subject = words[0].partition("'")[0]
        return len(words) > 1 and (subject in _SUBJECTS or subject.lower() in _SUBJECTS)

    def is_inflected(self, words: Sequence[str]) -> bool:
        """*Went*, *smarter* and *takes a shower* are, but not *saw*, a plural or a participle."""
        first = words[0]
        if "_".join(words) in self.wordnet:
            return False
        if not self.lemma(first, "VERB"):
            graded = len(words) == 1 and first.endswith(("er", "est"))
            return graded and bool(lemminflect.getAllLemmas(first, "ADJ"))
        if len(words) > 1:
            return not self.is_verb(first) and self._continues_a_verb(words[1])
        is_noun = Pos.NOUN in self.wordnet.get(first.removesuffix("s"), ())
        return not (is_noun or self.lemma(first, "NOUN") or self._as_participle(first))

    def lemma(self, form: str, tag: str) -> str:
        """The other word that a form inflects, as a NOUN or a VERB, if WordNet has one."""
        lemmas = lemminflect.getAllLemmas(form, tag).get(tag) or [re.sub("(?<!s)s$", "", form)]
        return lemmas[0] if lemmas[0] != form and tag[0] in self.wordnet.get(lemmas[0], ()) else ""

    def parts_of_speech(self, words: Sequence[str]) -> set[str]:
        """Those that a gloss can have, by the word that heads it."""
        gloss, first = "_".join(words), words[0]
        if listed := self._function_words.get(gloss) or self.wordnet.get(gloss):
            return listed
        if len(words) == 1:
            by_ending = Pos.ADVERB if first.endswith("ly") else Pos.NOUN
            return self._as_participle(first) or {by_ending.value}
        if {Pos.PREPOSITION, Pos.SUBORDINATOR} & self._function_words.get(first, set()):
            governs = Pos.PREPOSITION in self._function_words.get(words[-1], ())
            return {Pos.PREPOSITION.value if governs else Pos.ADVERB.value}
        last = self.wordnet.get(words[-1], {Pos.NOUN.value})
        if self.is_verb(first) and words[1] != "of":
            never_noun = Pos.NOUN not in self.wordnet[first] or Pos.NOUN not in last
            if never_noun or self._continues_a_verb(words[1]):
                return {Pos.VERB.value}
        has_noun = Pos.NOUN in last or "of" in words
        return {Pos.NOUN.value} if has_noun else last - {Pos.VERB} or {Pos.NOUN.value}

    def spaced(self, word: str) -> list[str]:
        """Older dictionaries run words together: *takeashower* is *take a shower*."""
        if word in self.wordnet or self._zipf.get(word.lower(), 0) >= _COMMON_ZIPF - 1:
            return [word]
        if word in self._phrases:
            return self._phrases[word].split("_")
        if word.lower() in self._zipf or not word.isalpha():
            return [word]
        if not word[1:].islower():
            return re.split("(?<=[a-z]{3})(?=[A-Z][a-z])", word)
        return self._split(word, _MOST_RUN_TOGETHER) or [word]

    def _split(self, text: str, most: int) -> list[str]:
        """The likeliest way to read a text as a few common words, if there is one."""
        if self._is_common(text):
            return [text]
        splits = [
            [text[:end], *rest]
            for end in range(1, min(len(text), 20))
            if most > 1 and self._is_common(text[:end])
            if (rest := self._split(text[end:], most - 1))
        ]
        return max(splits, key=lambda words: sum(map(self._log_share, words)), default=[])

    def _is_common(self, word: str) -> bool:
        """WordNet lists many abbreviations, so a short word must be very common."""
        least = _COMMON_ZIPF + {1: 3.7, 2: 2.4, 3: 0.8}.get(len(word), 0)
        if self._zipf.get(word.lower(), 0) < least or word in _SUFFIXES:
            return False
        listed = word in self.wordnet or word in self._function_words
        return listed or bool(self.lemma(word, "VERB"))

    def _log_share(self, word: str) -> float:
        return self._zipf.get(word.lower(), 0) - 9

    def _as_participle(self, word: str) -> set[str]:
        """*Translated* serves as an adjective, and *archiving* as a noun too."""
        verb = self.lemma(word, "VERB")
        if verb and word.endswith("ing"):
            return {Pos.ADJECTIVE.value, Pos.NOUN.value}
        is_past = word.endswith("ed") or (verb and word in lemminflect.getInflection(verb, "VBN"))
        return {Pos.ADJECTIVE.value} if is_past else set()

    def _continues_a_verb(self, word: str) -> bool:
        particles = ("up", "down", "out", "off", "away", "back", "together")
        return word in particles or (word in self._function_words and word not in ("of", "and"))
