"""Where each gloss is from: a file and line, or the means by which it was made."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from ghmt_dist.glossing.additions import listed_key
from ghmt_dist.glossing.dictionary import USER
from ghmt_dist.glossing.entries import SILENT, Entry, split_glosses
from ghmt_dist.pack.dictionaries.own import numbered_entries
from ghmt_dist.pack.lexicon import PLACES
from ghmt_dist.shipped import LEXICONS, read_text
from ghmt_dist.tables import Table
from ghmt_dist.translator import Translator
from ghmt_dist.tree import Gloss, Node, Pos, Sense
from ghmt_dist.values import Term

WORDNET = "wordnet"
SPELLING = "spelling rule"
COPIED = "copied"


class Sources:
    def __init__(self, translator: Translator, files: Sequence[Path]) -> None:
        """`files` are those that the setting `dictionary` was read from."""
        self._language = translator.pack.language
        self._dictionary = translator.stages.dictionary
        places = translator.pack.root / "lexicon" / PLACES
        self._places = Table(places) if places.exists() else None
        self._lines: dict[str, list[str]] = {}
        self._added: dict[str, list[tuple[Entry, str]]] = defaultdict(list)
        for path in files:
            for number, entry in numbered_entries(path):
                key = listed_key(entry.lemma, translator.stages.language).lower()
                self._added[key].append((entry, f"{path}:{number}"))

    def sense_of(self, word: Node) -> Sense | None:
        """The entry that glossed a word, if one did."""
        if isinstance(word.value, Term) or word.pos is Pos.OPAQUE:
            return None
        sense = word.sense or self._dictionary.plain_sense(word.lemma, word.pos)
        was_read = (
            sense is not None and self._dictionary.glosses_of(sense)[0].text == word.english()
        )
        return sense if was_read else None

    def entry_of(self, word: Node) -> str:
        """`acabar+de+inf V`"""
        sense = self.sense_of(word)
        return f"{word.lemma} {word.pos}" if sense is None else f"{sense.key} {sense.pos}"

    def of_word(self, word: Node, gloss: Gloss) -> str:
        if isinstance(word.value, Term):
            return "glossary"
        if sense := self.sense_of(word):
            return self.of_sense(sense, gloss)
        if gloss.pos is Pos.OPAQUE and gloss.text in (word.word, word.lemma):
            return COPIED
        if word.value is not None or word.pos is Pos.NUMBER:
            return "number or date"
        return WORDNET if "omw_rank" in dict(gloss.features) else SPELLING

    def of_sense(self, sense: Sense, gloss: Gloss) -> str:
        places = []
        if sense.added and _lists(sense.added, gloss):
            places.append(self._in_files(sense, gloss))
        if sense.english and _lists(sense.english, gloss):
            places.append(self._in_pack(sense, gloss))
        return " and ".join(places) or WORDNET

    def _in_files(self, sense: Sense, gloss: Gloss) -> str:
        for key in (sense.key, sense.key.removesuffix("+obj")):
            for entry, place in self._added[key.lower()]:
                listed = _lists(entry.english, gloss) or _lists(entry.english, gloss, "to ")
                if listed and entry.pos in (sense.pos, ""):
                    return place
        return "your dictionary"

    def _in_pack(self, sense: Sense, gloss: Gloss) -> str:
        if self._places is None:
            return "the pack's dictionary (build the pack again to see the line)"
        # An entry that only the user has may borrow the glosses of another of the lemma's.
        lexeme = self._dictionary.lexeme(sense.key.partition("+")[0])
        for other in [sense, *(s for s in lexeme.senses if s.english == sense.english)]:
            for line in self._places.get(f"{other.key} {other.pos}").splitlines():
                listed, origin, place = line.split(" ", 2)
                if _lists(listed, gloss):
                    return f"{place} (in the pack)" if origin == USER else self._ours(place, listed)
        return "the pack's dictionary"

    def _ours(self, place: str, listed: str) -> str:
        """A pack does not know its folder's name, so see whether it is the one that we ship."""
        name, _, number = place.rpartition(":")
        path = LEXICONS / self._language / name
        if name not in self._lines:
            self._lines[name] = read_text(path).split("\n") if path.is_file() else []
        if listed in "".join(self._lines[name][int(number) - 1 : int(number)]):
            return f"{LEXICONS.name}/{self._language}/{place}"
        return f"{place} (in the pack's language folder)"


def _lists(english: str, gloss: Gloss, prefix: str = "") -> bool:
    usual, rare = split_glosses(english)
    texts = [listed.partition("::")[0].replace("_", " ") for listed in usual + rare]
    return prefix + (gloss.text or SILENT) in texts
