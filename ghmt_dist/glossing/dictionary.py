"""The one-to-many dictionary: our own entries, and the Open Multilingual Wordnet under them."""

from functools import cache
from math import log2
from pathlib import Path
from typing import Final

from ghmt_dist.caching import Cache
from ghmt_dist.glossing.entries import CONTEXTS, REFLEXIVE, SILENT, split_glosses
from ghmt_dist.settings import Settings
from ghmt_dist.tables import Table
from ghmt_dist.tree import Features, Gloss, Pos, Sense

#: Where an entry is from. `core_lexicon=false` hides the second.
CLOSED: Final = "closed"
CORE: Final = "core"
USER: Final = "user"
#: Starts the line of a word's record that lists the expressions which it opens.
EXPRESSIONS: Final = "_"

_POS: Final = {pos.value: pos for pos in Pos}
_OMW_FEATURES: Final = ("omw_agreement", "omw_reverse", "omw_likeness", "omw_frequency")
# A later gloss costs more or less by the kind of word: each kind has weights of its own.
_PRIORS: Final = {
    Pos.NOUN: "noun",
    Pos.NAME: "noun",
    Pos.VERB: "verb",
    Pos.ADJECTIVE: "adjective",
    Pos.ADVERB: "adverb",
    Pos.PREPOSITION: "preposition",
    Pos.SUBORDINATOR: "conjunction",
    Pos.COORDINATOR: "conjunction",
    Pos.PRONOUN: "pronoun",
}


def read_sense(key: str, pos: Pos, english: str) -> Sense:
    sense = Sense(key, pos, english)
    for condition in key.split("+")[1:]:
        if condition == REFLEXIVE:
            sense.reflexive = True
        elif condition in CONTEXTS:
            sense.context = condition
        else:
            sense.preposition = condition
    return sense


class Expression:
    """A trie of the words that follow an expression's first."""

    def __init__(self) -> None:
        self.following: Final[dict[str, Expression]] = {}
        #: The lemmas of the expressions that end here.
        self.lemmas: Final[list[str]] = []

    def add(self, words: list[str], lemma: str) -> None:
        node = self
        for word in words:
            if word not in node.following:
                node.following[word] = Expression()
            node = node.following[word]
        node.lemmas.append(lemma)


class Lexeme:
    """All that our own entries say of one lemma."""

    def __init__(self, lemma: str) -> None:
        self.lemma: Final = lemma
        #: It is an expression of several words, such as `tener_razón`.
        self.is_expression: Final = "_" in lemma
        #: Those with the most conditions first.
        self.senses: Final[list[Sense]] = []
        self.expressions: Expression | None = None

    def words(self) -> list[str]:
        return self.lemma.split("_")

    def has(self, pos: Pos) -> bool:
        for sense in self.senses:
            if sense.pos is pos:
                return True
        return False

    def sense(self, pos: Pos, context: str) -> Sense | None:
        for sense in self.senses:
            plain = not sense.reflexive and not sense.preposition
            if sense.pos is pos and sense.context == context and plain:
                return sense
        return None


class Dictionary:
    def __init__(self, pack: Path, settings: Settings) -> None:
        self._entries: Final = Table(pack / "lexicon" / "entries.lmdb")
        self._omw: Final = Table(pack / "omw" / "glosses.lmdb")
        self._core: Final = settings.core_lexicon
        self._multiwords: Final = settings.multiwords
        self._most: Final = settings.max_glosses
        self._lexemes: Final[Cache[str, Lexeme]] = Cache()

    def lexeme(self, lemma: str) -> Lexeme:
        lexeme = self._lexemes.get(lemma)
        if lexeme is None:
            lexeme = self._lexemes.put(lemma, self._read(lemma))
        return lexeme

    def in_omw(self, lemma: str, pos: Pos) -> bool:
        return bool(self._omw.get(f"{lemma.lower()} {pos}"))

    def glosses(self, lemma: str, pos: Pos) -> list[Gloss]:
        """The glosses of a lemma's plain entry. None if it is not listed."""
        # A word that is listed only under conditions still means much the same without them.
        senses = [sense for sense in self.lexeme(lemma).senses if sense.pos is pos]
        return self.glosses_of(senses[-1]) if senses else self._from_omw(lemma, pos)

    def _read(self, lemma: str) -> Lexeme:
        lexeme = Lexeme(lemma)
        record = self._entries.get(lemma)
        if not record:
            return lexeme
        for line in record.split("\n"):
            fields = line.split(" ")
            if fields[0] != EXPRESSIONS:
                if self._core or fields[3] != CORE:
                    lexeme.senses.append(read_sense(fields[0], _POS[fields[1]], fields[2]))
            elif self._multiwords:
                lexeme.expressions = trie = Expression()
                for expression in fields[1:]:
                    trie.add(expression.lower().split("_")[1:], expression)
        return lexeme

    def glosses_of(self, sense: Sense) -> list[Gloss]:
        usual, rare = split_glosses(sense.english)
        prior = _PRIORS.get(sense.pos, "other")
        glosses: list[Gloss] = []
        for rank, english in enumerate((usual + rare)[: self._most]):
            text, _, pos = english.partition("::")
            features = _priors(prior, rank, rank >= len(usual), text == SILENT)
            text = "" if text == SILENT else text.replace("_", " ")
            glosses.append(Gloss(text, _POS.get(pos, sense.pos), features))
        return glosses

    def _from_omw(self, lemma: str, pos: Pos) -> list[Gloss]:
        record = self._omw.get(f"{lemma.lower()} {pos}")
        glosses: list[Gloss] = []
        for rank, listed in enumerate(record.split("\t")[: self._most] if record else []):
            fields = listed.split("|")
            features = [(name, float(fields[i + 1])) for i, name in enumerate(_OMW_FEATURES)]
            features.append(("omw_rank", log2(1 + rank)))
            glosses.append(Gloss(fields[0], pos, tuple(features)))
        return glosses


@cache
def _priors(kind: str, rank: int, rare: bool, silent: bool) -> Features:
    features = [(f"{kind}_rank", log2(1 + rank))] if rank else []
    if rare:
        features.append((f"{kind}_rare", 1.0))
    if silent:
        features.append(("silent", 1.0))
    return tuple(features)
