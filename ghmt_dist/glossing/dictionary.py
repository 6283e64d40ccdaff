"""The one-to-many dictionary: our own entries, and the Open Multilingual Wordnet under them.

The user's entries join both.
"""

from functools import cache
from math import log2
from pathlib import Path
from typing import Final

from ghmt_dist.caching import Cache
from ghmt_dist.glossing.additions import OPEN_CLASSES, Additions
from ghmt_dist.glossing.entries import CONTEXTS, REFLEXIVE, SILENT, Entry, split_glosses
from ghmt_dist.glossing.expressions import Expression, later_words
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
#: A verb's clause may meet one of these beside a narrower condition.
_BROAD: Final = ("obj", "time")
_USER_GLOSS: Final = ("user_gloss", 1.0)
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
    for condition in key.split("+")[1:] if "+" in key else ():
        if condition == REFLEXIVE:
            sense.reflexive = True
        elif condition in CONTEXTS or condition.startswith("Case="):
            sense.context = condition
        else:
            sense.preposition = condition
    return sense


def generality(sense: Sense) -> tuple[bool, bool, bool, bool]:
    """Sorts a lemma's senses so that those with the most conditions come first."""
    return not sense.reflexive, not sense.preposition, not sense.context, sense.context in _BROAD


class Lexeme:
    """All that our own entries and the user's say of one lemma."""

    def __init__(self, lemma: str) -> None:
        self.lemma: Final = lemma
        #: It is an expression of several words, such as `tener_razón`.
        self.is_expression: Final = "_" in lemma
        #: Those with the most conditions first.
        self.senses: Final[list[Sense]] = []
        self.expressions: Expression | None = None

    def words(self) -> list[str]:
        return self.lemma.split("_")

    def only_as(self, sense: Sense) -> "Lexeme":
        """The same lemma with just this sense, which then has no condition to meet."""
        lexeme = Lexeme(self.lemma)
        lexeme.senses.append(Sense(sense.key, sense.pos, sense.english))
        lexeme.senses[0].added = sense.added
        return lexeme

    def has(self, pos: Pos) -> bool:
        return any(sense.pos is pos for sense in self.senses)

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
        #: Words hold a trie for longer than its lexeme is kept, so a lexeme read again shares it.
        self._tries: Final[Cache[str, Expression]] = Cache()
        self.additions: Final = Additions()
        if settings.dictionary:
            self.additions.read(settings.dictionary, pack, self._listed_as)

    def lexeme(self, lemma: str) -> Lexeme:
        lexeme = self._lexemes.get(lemma)
        if lexeme is None:
            lexeme = self._lexemes.put(lemma, self._read(lemma))
            if self.additions.by_lemma:
                self._extend(lexeme)
            if lexeme.expressions is not None:
                known = self._tries.get(lemma)
                lexeme.expressions = known or self._tries.put(lemma, lexeme.expressions)
        return lexeme

    def in_omw(self, lemma: str, pos: Pos) -> bool:
        return bool(self._omw.get(f"{lemma.lower()} {pos}"))

    def glosses(self, lemma: str, pos: Pos) -> list[Gloss]:
        """The glosses of a lemma's plain entry. None if it is not listed."""
        sense = self.plain_sense(lemma, pos)
        return self.omw_glosses(lemma, pos) if sense is None else self.glosses_of(sense)

    def plain_sense(self, lemma: str, pos: Pos) -> Sense | None:
        """The entry for a word that fits no condition, unless the wordnet is to gloss it."""
        # A word that is listed only under conditions still means much the same without them.
        senses = [sense for sense in self.lexeme(lemma).senses if sense.pos is pos]
        if not senses or senses[-1].english or senses[-1].key == lemma:
            return senses[-1] if senses else None
        # But an entry of the user's with conditions takes no other use from the pack.
        ours = [sense for sense in senses if sense.english]
        return ours[-1] if ours else None if self.in_omw(lemma, pos) else senses[-1]

    def _listed_as(self, lemma: str) -> list[Pos]:
        """The parts of speech under which the pack has a lemma."""
        ours = [sense.pos for sense in self._read(lemma).senses]
        in_omw = [pos for pos in OPEN_CLASSES if self.in_omw(lemma, pos)]
        return list(dict.fromkeys(ours + in_omw))

    def _read(self, lemma: str) -> Lexeme:
        lexeme = Lexeme(lemma)
        record = self._entries.get(lemma)
        if not record:
            return lexeme
        for line in record.split("\n"):
            if not line.startswith(EXPRESSIONS + " "):
                fields = line.split(" ")
                key = lemma if fields[0] == lemma else fields[0]  # one copy of it
                if self._core or fields[3] != CORE:
                    lexeme.senses.append(read_sense(key, _POS[fields[1]], fields[2]))
            elif self._multiwords:
                lexeme.expressions = Expression(line.partition(" ")[2])
        return lexeme

    def _extend(self, lexeme: Lexeme) -> None:
        """Give a lexeme of the pack's the user's senses and expressions."""
        for entry in self.additions.by_lemma.get(lexeme.lemma, []):
            _add_entry(lexeme, entry)
        lexeme.senses.sort(key=generality)
        if self._multiwords and lexeme.lemma in self.additions.expressions:
            lexeme.expressions = trie = lexeme.expressions or Expression()
            for expression in self.additions.expressions[lexeme.lemma]:
                trie.add(later_words(expression), expression)

    def glosses_of(self, sense: Sense) -> list[Gloss]:
        glosses = self._read_glosses(sense.english, sense.pos) if sense.english else []
        if not sense.added:
            return glosses
        added = self._read_glosses(sense.added, sense.pos)
        if glosses or sense.reflexive or sense.preposition:
            return _with_ours(added, glosses)
        return _with_wordnet(added, self.omw_glosses(sense.key.partition("+")[0], sense.pos))

    def _read_glosses(self, listed: str, usual_pos: Pos) -> list[Gloss]:
        usual, rare = split_glosses(listed)
        prior = _PRIORS.get(usual_pos, "other")
        glosses: list[Gloss] = []
        for rank, english in enumerate((usual + rare)[: self._most]):
            text, pos = english, usual_pos
            if "::" in english:
                text, _, name = english.partition("::")
                pos = _POS.get(name, usual_pos)
            features = _priors(prior, rank, rank >= len(usual), text == SILENT)
            text = "" if text == SILENT else text.replace("_", " ")
            glosses.append(Gloss(text, pos, features))
        return glosses

    def omw_glosses(self, lemma: str, pos: Pos) -> list[Gloss]:
        record = self._omw.get(f"{lemma.lower()} {pos}")
        glosses: list[Gloss] = []
        for rank, listed in enumerate(record.split("\t")[: self._most] if record else []):
            fields = listed.split("|")
            features = [(name, float(fields[i + 1])) for i, name in enumerate(_OMW_FEATURES)]
            features.append(("omw_rank", log2(1 + rank)))
            glosses.append(Gloss(fields[0], pos, tuple(features)))
        return glosses


def _add_entry(lexeme: Lexeme, entry: Entry) -> None:
    pos = _POS[entry.pos]
    rivals = [sense for sense in lexeme.senses if sense.pos is pos]
    if entry.lemma not in [sense.key for sense in rivals]:
        new = read_sense(entry.lemma, pos, "")
        ours = [sense for sense in rivals if sense.english]
        # An entry that consumes no word offers what the pack would have said without it.
        if ours and not new.reflexive and not new.preposition:
            new = read_sense(entry.lemma, pos, ours[-1].english)
        lexeme.senses.append(new)
        rivals.append(new)
    for sense in rivals:
        # Whoever lists a verb means it with an object too.
        if sense.key == entry.lemma or sense.key == entry.lemma + "+obj":
            usual, rare = split_glosses(sense.added or entry.english)
            sense.added = Entry("", "", tuple(usual), tuple(rare)).joined(entry).english


def _with_ours(added: list[Gloss], ours: list[Gloss]) -> list[Gloss]:
    """Our first gloss stays first. One that both list has the prior of its better place."""
    joined = {(gloss.text, gloss.pos): gloss for gloss in ours[:1] + added + ours}
    for gloss in added:
        features = min(gloss.features, joined[gloss.text, gloss.pos].features, key=_remoteness)
        joined[gloss.text, gloss.pos] = Gloss(gloss.text, gloss.pos, (*features, _USER_GLOSS))
    return list(joined.values())


def _remoteness(priors: Features) -> tuple[int, float]:
    return len(priors), sum([value for _, value in priors])


def _with_wordnet(added: list[Gloss], omw: list[Gloss]) -> list[Gloss]:
    """The user's glosses come first, and start from the features of the wordnet's best."""
    start = omw[0].features if omw else ()
    texts = [gloss.text for gloss in added]
    glosses = [Gloss(g.text, g.pos, (*start, *g.features, _USER_GLOSS)) for g in added]
    return glosses + [gloss for gloss in omw if gloss.text not in texts]


@cache
def _priors(kind: str, rank: int, rare: bool, silent: bool) -> Features:
    features = [(f"{kind}_rank", log2(1 + rank))] if rank else []
    if rare:
        features.append((f"{kind}_rare", 1.0))
    if silent:
        features.append(("silent", 1.0))
    return tuple(features)
