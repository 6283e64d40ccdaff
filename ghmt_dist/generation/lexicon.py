"""What Exerge knows about English words, read from a pack and remembered word by word."""

from pathlib import Path
from sys import intern
from typing import Final

from ghmt_dist.caching import WORD_TYPES, Cache
from ghmt_dist.generation.grids import OBJECT, OBLIQUE, PREDICATE, Grid, Slot, read_grid
from ghmt_dist.shipped import read_rows
from ghmt_dist.tables import Table
from ghmt_dist.tree import Features, Gloss, Node, Note, Pos

_UNRELATED: Final[list[tuple[str, float]]] = []
_OFTEN: Final = -0.75
_ANIMATE: Final = frozenset(("person", "animal", "group"))
#: It may or may not take an object, and nothing can be moved there.
_UNKNOWN_VERB: Final = "ACT\t0\tdefault _ag_any -0.3\tdefault _ag -0.3"


class Verb:
    """A row of the verb table: LCS primitives, corpus count, then class, grid and weight."""

    def __init__(self, text: str, row: str) -> None:
        fields = row.split("\t")
        self.text: Final = text
        self.primitives: Final = [intern(name) for name in fields[0].split()]
        self.count: Final = int(fields[1])
        self.grids: list[Grid] = []
        for field in fields[2:]:
            origin, notation, weight = field.split()
            self.grids.append(read_grid(notation, float(weight), intern(origin)))
        #: Its subject is an experiencer, as with *like* and *fear*.
        self.has_experiencer: Final = self.grids[0].obligatory[0].role == "exp"
        #: It often takes a thing with no preposition.
        self.transitive = False
        for grid in self.grids:
            slot = grid.slot(OBJECT) or grid.slot(PREDICATE)
            bare = slot is not None and slot.role != "rec" and len(grid.obligatory) == 2
            self.transitive = self.transitive or (bare and grid.weight > _OFTEN)


class _Government(Note):
    def __init__(self, author: object, slots: list[Slot]) -> None:
        super().__init__(author)
        self.slots: Final = slots


class Route:
    """The preposition that a verb of motion holds: *enter* is *go into*."""

    def __init__(self, role: str, prepositions: str, particles: str) -> None:
        self.role: Final = role
        self.prepositions: Final = _choices(prepositions)
        self.particles: Final = _choices(particles)


class Lexicon:
    def __init__(self, pack_root: Path) -> None:
        verbs, catvar = pack_root / "verbs", pack_root / "catvar"
        self._verb_table = Table(verbs / "verbs.lmdb")
        self._catvar_table = Table(catvar / "catvar.lmdb")
        self._noun_table = Table(pack_root / "english" / "nouns.lmdb")

        #: The linking map: from a relation or preposition to the odds of each role.
        self.linking = {name: dict(_weighted(row)) for name, row in _rows(verbs / "linking.txt")}
        #: From each light verb to the primitives that it can stand for.
        self.light = dict(_rows(verbs / "light.txt"))
        self.aspects = {name: row[0] for name, row in _rows(verbs / "adverbs.txt")}
        self.routes = {
            name: Route(row[0], row[1], row[2]) for name, row in _rows(catvar / "paths.txt")
        }
        self.degrees = {name: _spaced(row) for name, row in _rows(catvar / "degrees.txt")}
        self.manners = {name for name, _ in _rows(catvar / "manners.txt")}

        self._author: Final = object()
        self._governs_none: Final = _Government(self._author, [])
        self._verbs: Final[Cache[str, Verb]] = Cache()
        self._related: Final[Cache[str, list[tuple[str, float]]]] = Cache(WORD_TYPES * 2 // 3)
        self._classes: Final[Cache[str, str]] = Cache()
        self._glosses: Final[Cache[tuple[str, Pos, Features], Gloss]] = Cache()

    def verb(self, text: str) -> Verb:
        verb = self._verbs.get(text)
        if verb is None:
            verb = self._verbs.put(text, self._read_verb(text))
        return verb

    def _read_verb(self, text: str) -> Verb:
        row = self._verb_table.get(text + " V")
        verb = Verb(text, row or _UNKNOWN_VERB)
        if text in self.light:
            for grid in verb.grids:
                grid.exhaustive = False
        stem, _, last = text.rpartition(" ")
        if not row and stem and (last in self.linking or last == "into"):
            # The gloss brings its preposition (*wait for*), so what that marks is its object.
            grid = self.verb(stem).grids[0]
            roles = [slot.role for slot in grid.optional if slot.preposition == last]
            slots = [grid.obligatory[0], Slot(roles[0] if roles else "th", OBJECT)]
            verb.grids = [Grid(slots, [], 0.0, "gloss")]
        return verb

    def governed(self, gloss: Gloss) -> list[Slot]:
        """The prepositions that a noun or adjective governs."""
        known = gloss.government
        if not isinstance(known, _Government) or known.author is not self._author:
            # A participle's row is its verb's, which `verb` reads.
            is_verb = gloss.pos is Pos.VERB
            row = "" if is_verb else self._verb_table.get(gloss.text + " " + gloss.pos)
            slots = [s for s in read_grid(row).optional if s.place == OBLIQUE] if row else []
            known = _Government(self._author, slots) if slots else self._governs_none
            gloss.government = known
        return known.slots

    def catvar(self, text: str, pos: str, other: str) -> list[tuple[str, float]]:
        """A word's categorial variants in another part of speech, with log10 confidence."""
        return self._look_up(self._catvar_table, text + " " + pos + " " + other)

    def supports(self, noun: str) -> list[tuple[str, float]]:
        """The verbs that typically carry a noun (*take* a walk), with their counts."""
        return self._look_up(self._verb_table, noun + " N SUPPORT")

    def uses(self, text: str, pos: str, head: str) -> float:
        """How often the corpus has a word under a light verb or *with*, or else under `*`: any."""
        for word, count in self._look_up(self._verb_table, text + " " + pos + " USES"):
            if word == head:
                return count
        return 0.0

    def _look_up(self, table: Table, key: str) -> list[tuple[str, float]]:
        words = self._related.get(key)
        if words is None:
            record = table.get(key)
            words = self._related.put(key, _weighted(record.split()) if record else _UNRELATED)
        return words

    def noun_class(self, text: str) -> str:
        """WordNet's class for the noun's commonest sense: `person`, `time`, `act`, …"""
        found = self._classes.get(text)
        if found is None:
            head = text.lower().rpartition(" ")[2]
            found = self._noun_table.get(head) or self._noun_table.get(head.removesuffix("s"))
            found = self._classes.put(text, intern(found))
        return found

    def is_animate(self, node: Node) -> bool:
        """Whether the node may be someone, as any name or pronoun may."""
        if node.pos is Pos.NOUN:
            return any(self.noun_class(gloss.text) in _ANIMATE for gloss in node.glosses[:2])
        return node.is_nominal()

    def gloss(self, text: str, pos: Pos, features: Features = ()) -> Gloss:
        """Always the same object for the same gloss, since later stages cache by identity."""
        key = (text, pos, features)
        gloss = self._glosses.get(key)
        if gloss is None:
            gloss = self._glosses.put(key, Gloss(text, pos, features))
        return gloss

    def word(self, texts: list[str], pos: Pos, position: int) -> Node:
        """A node for a word that English adds."""
        node = Node("", "", pos, position)
        node.glosses = [self.gloss(text, pos) for text in texts]
        return node


def to_quarters(value: float) -> float:
    """A feature's value to the nearest quarter, so that few distinct glosses are made."""
    return int(value * 4 + (0.5 if value > 0 else -0.5)) / 4


def _rows(path: Path) -> list[tuple[str, list[str]]]:
    return [(fields[0].replace("_", " "), fields[1:]) for _, fields in read_rows(path)]


def _spaced(words: list[str]) -> list[str]:
    return [word.replace("_", " ") for word in words]


def _choices(field: str) -> list[str]:
    return [] if field == "-" else _spaced(field.split("/"))


def _weighted(fields: list[str]) -> list[tuple[str, float]]:
    pairs = [field.rpartition(":") for field in _spaced(fields)]
    return [(word, float(weight)) for word, _, weight in pairs]
