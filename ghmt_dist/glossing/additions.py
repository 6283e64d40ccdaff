"""The user's own entries, which join a pack's with no build: the setting `dictionary`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Final

from ghmt_dist.glossing.entries import ANY_POS, Entry, read_setting
from ghmt_dist.glossing.language import Language
from ghmt_dist.tables import Table
from ghmt_dist.tree import Pos

OPEN_CLASSES: Final = (Pos.NOUN, Pos.VERB, Pos.ADJECTIVE, Pos.ADVERB)


class Additions:
    """Entries as the pack would have them: each with a part of speech, and spelt as it looks up."""

    def __init__(self) -> None:
        self.by_lemma: Final[dict[str, list[Entry]]] = {}
        #: For a word, the lemmas of the expressions that it opens.
        self.expressions: Final[dict[str, list[str]]] = {}
        #: The words that may need conjugating: each verb, or the first word of its expression.
        self.verbs: Final[list[str]] = []

    def read(
        self, setting: Mapping[str, str], pack: Path, listed: Callable[[str], list[Pos]]
    ) -> None:
        """`listed` gives the parts of speech under which the pack has a lemma."""
        language = Language(pack / "lexicon")
        tagger = _Tagger(pack, listed)
        for row in read_setting(setting):
            for entry in tagger.entries(row) if row.pos == ANY_POS else [row]:
                self._add(_as_listed(entry, language))

    def _add(self, entry: Entry) -> None:
        lemma = entry.lemma.partition("+")[0]
        first, several, _ = lemma.partition("_")
        if several and lemma not in self.by_lemma:
            self.expressions.setdefault(first.lower(), []).append(lemma)
        if entry.pos == Pos.VERB:
            self.verbs.append(first)
        self.by_lemma.setdefault(lemma, []).append(entry)


def listed_key(key: str, language: Language) -> str:
    """An entry's key with the words that analysis will find: `de_el` for `del`."""
    lemma, plus, conditions = key.partition("+")
    if "_" in lemma or "'" in lemma[:-1]:
        lemma = "_".join([part for word in lemma.split("_") for part in language.parts(word)])
    return lemma + plus + conditions


def _as_listed(entry: Entry, language: Language) -> Entry:
    key, glosses = entry.lemma, entry.glosses
    if language.capitalised_nouns and entry.pos == Pos.NOUN and not key.isupper():
        key = key.lower()
    if entry.pos == Pos.VERB:
        glosses = tuple([gloss.removeprefix("to_") for gloss in glosses])
    return Entry(listed_key(key, language), entry.pos, glosses, entry.rare)


class _Tagger:
    """Finds the parts of speech of an entry that states none, from both of its sides."""

    def __init__(self, pack: Path, listed: Callable[[str], list[Pos]]) -> None:
        self._listed: Final = listed
        self._words: Final = Table(pack / "english" / "words.lmdb")
        self._nouns: Final = Table(pack / "english" / "nouns.lmdb")
        self._inflections: Final = Table(pack / "english" / "inflections.lmdb")
        self._catvar: Final = Table(pack / "catvar" / "catvar.lmdb")

    def entries(self, row: Entry) -> list[Entry]:
        glosses: dict[Pos, list[str]] = {}
        for gloss in row.glosses + row.rare:
            for pos in self._parts_of_speech(row.lemma, gloss):
                glosses.setdefault(pos, []).append(gloss)
        return [Entry(row.lemma, pos.value, tuple(texts)) for pos, texts in glosses.items()]

    def _parts_of_speech(self, key: str, gloss: str) -> list[Pos]:
        lemma, conditions, _ = key.partition("+")
        english, listed = self._in_english(gloss.lower()), self._listed(lemma)
        if conditions:
            return [Pos.VERB] if Pos.VERB in listed or not listed else listed
        if lemma[0].isupper() and gloss.removeprefix("the_")[:1].isupper() and not listed:
            return [Pos.NAME]
        if listed:
            both = [pos for pos in listed if pos in english]
            return both or [pos for pos in listed if pos not in OPEN_CLASSES] or english
        if "_" not in lemma:
            return english
        words = lemma.split("_")
        first = self._listed(words[0])
        if Pos.VERB in english and (Pos.VERB in first or gloss.startswith("to_")):
            return [Pos.VERB]
        if Pos.PREPOSITION in first:
            governs = Pos.PREPOSITION in self._listed(words[-1])
            return [Pos.PREPOSITION] if governs else [Pos.ADVERB]
        # An expression has one reading wherever it stands.
        others: list[Pos] = [pos for pos in english if pos is not Pos.VERB]
        return others[:1] or [Pos.NOUN]

    def _in_english(self, gloss: str) -> list[Pos]:
        words = gloss.split("_")
        after_to = words[1] if words[0] == "to" and len(words) > 1 else ""
        if after_to and (self._inflections.get(f"{after_to} V") or not self._words.get(after_to)):
            return [Pos.VERB]
        last = words[-1]
        found = [Pos.NOUN] if self._nouns.get(last) else []
        if self._inflections.get(f"{words[0]} V"):
            found.append(Pos.VERB)
        is_adjective = self._inflections.get(f"{last} AJ") or self._catvar.get(f"{last} AJ N")
        if is_adjective and len(words) == 1:
            found.append(Pos.ADJECTIVE)
        if found or not self._words.get(last):
            return found or [Pos.NOUN]
        if last.endswith("ly"):
            return [Pos.ADVERB]
        return [Pos.NOUN] if last.endswith("s") and last[-2:] != "us" else [Pos.ADJECTIVE]
