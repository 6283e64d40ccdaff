"""Word types: a spelling with its lexeme, part of speech and features."""

from enum import StrEnum, auto
from typing import Final

from ghmt_dist.glossing.dictionary import Lexeme
from ghmt_dist.glossing.expressions import Expression
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Article, Degree, Gender, Number, Pos, Role, Tense

_TENSES: Final = {
    "VerbForm=Inf": Tense.INFINITIVE,
    "VerbForm=Ger": Tense.GERUND,
    "VerbForm=Part": Tense.PARTICIPLE,
    "Mood=Imp": Tense.IMPERATIVE,
    "Mood=Cnd": Tense.CONDITIONAL,
    "Tense=Fut": Tense.FUTURE,
    "Tense=Imp": Tense.IMPERFECT,
    "Tense=Past": Tense.PAST,
    "Tense=Pqp": Tense.PAST,
}
CLOSED_CLASSES: Final = frozenset(
    [Pos.DETERMINER, Pos.PRONOUN, Pos.PREPOSITION, Pos.SUBORDINATOR, Pos.COORDINATOR]
)
#: Features that the pass `verb_features` gives a verb, for what its whole group says.
PASSIVE: Final = "Group=Passive"
PERFECT: Final = "Group=Perfect"
PROGRESSIVE: Final = "Group=Progressive"
NEGATED: Final = "Group=Negated"
TENSELESS: Final = "Group=Tenseless"
_DEGREES: Final = {"Degree=Cmp": "comparative", "Degree=Sup": "superlative"}


class WordClass(StrEnum):
    """The classes by which neighbours constrain each other's readings."""

    OTHER = auto()
    FINITE = auto()
    COPULA = auto()  # as a left neighbour; on the right it is `FINITE`
    NOUN = auto()
    NAME = auto()
    ADJECTIVE = auto()
    NUMBER = auto()
    ARTICLE = auto()
    DETERMINER = auto()
    PREPOSITION = auto()
    PROCLITIC = auto()
    SUBJECT = auto()  # a pronoun that is only ever a subject: *yo*, *je*
    NEGATION = auto()
    PUNCTUATION = auto()


class Morphology:
    """What a string of Universal Dependencies features says."""

    def __init__(self, features: str) -> None:
        self.text: Final = features
        self.features: Final = frozenset(features.split("|"))
        self.person: Final = int(self._value({"Person=1": "1", "Person=2": "2"}, "3"))
        self.number: Final = Number(self._value({"Number=Sing": "sg", "Number=Plur": "pl"}, ""))
        self.gender: Final = Gender(self._value({"Gender=Masc": "m", "Gender=Fem": "f"}, ""))
        self.degree: Final = Degree(self._value(_DEGREES, ""))
        self.subjunctive: Final = "Mood=Sub" in self.features
        tense = Tense(self._value(dict(_TENSES), Tense.PRESENT))
        is_present_participle = tense is Tense.PARTICIPLE and "Tense=Pres" in self.features
        self.tense: Final = Tense.GERUND if is_present_participle else tense
        self.finite: Final = tense not in (Tense.INFINITIVE, Tense.GERUND, Tense.PARTICIPLE)
        cases = [feature for feature in features.split("|") if feature.startswith("Case=")]
        self.case: Final = cases[0].partition(",")[0] if cases else "Case=None"
        self.is_of_group: Final = "Group=" in features
        #: For a clitic, the cases that it may have.
        self.accusative: Final = "Case=Acc" in self.features
        self.dative: Final = "Case=Dat" in self.features
        self.reflexive: Final = "Reflex=Yes" in self.features

    def _value(self, values: dict[str, str], default: str) -> str:
        return next((value for name, value in values.items() if name in self.features), default)


_MORPHOLOGIES: Final[dict[str, Morphology]] = {}


def read_features(features: str) -> Morphology:
    morphology = _MORPHOLOGIES.get(features)
    if morphology is None:
        morphology = _MORPHOLOGIES[features] = Morphology(features)
    return morphology


# Most words have none of these, and share the empty lists. They are replaced, never changed.
_NO_PARTS: Final[list["Word"]] = []
_NO_CELLS: Final[list[Morphology]] = []


class Word:
    """Sentences share a word, so what it is never changes once it is made: make another."""

    def __init__(self, lower: str, lexeme: Lexeme, pos: Pos, morphology: Morphology) -> None:
        self.lower: Final = lower
        self.lexeme: Final = lexeme
        self.pos: Final = pos
        self.morphology: Final = morphology
        self.finite: Final = pos is Pos.VERB and morphology.finite
        self.number = morphology.number
        self.gender = morphology.gender
        self.article = Article.NONE
        self.role = Role.NONE
        self.clitic = False
        #: Set if this is an inflected comparative or superlative of its lemma.
        self.degree = Degree.NONE
        #: For a verb, each cell of its paradigm that has this spelling.
        self.cells = _NO_CELLS
        #: A copula and another verb share the spelling: *fue* is of *ser* and of *ir*.
        self.shares_form = False
        #: The log odds against it, if the dictionary does not have it as the tagger read it.
        self.doubt = 0.0
        #: Its `WordClass` to its neighbour on the left, and on the right: *del* has two.
        self.leading_class = WordClass.OTHER
        self.trailing_class = WordClass.OTHER
        #: The words that this one is fused from: *del*, *dámelo*.
        self.parts = _NO_PARTS
        #: The spellings under which it may stand in an expression: as it is, then uninflected.
        self.keys: tuple[str, ...] = (lower,)
        #: The expressions that it may open, one trie for each key that opens any.
        self.expressions: tuple[tuple[Expression, bool], ...] = ()
        #: The passes that it calls for, once a `PassIndex` has looked it up.
        self.passes = 0

    def as_pos(self, pos: Pos) -> "Word":
        return self._changed(self.lexeme, pos, self.morphology)

    def inflected(self, features: str) -> "Word":
        """The same word with features that its form does not show."""
        word = self._changed(self.lexeme, self.pos, read_features(features))
        word.number = word.morphology.number
        return word

    def as_entry(self, lexeme: Lexeme, pos: Pos, role: Role = Role.NONE) -> "Word":
        """Another entry of the dictionary, with this word's features."""
        word = Word(lexeme.lemma.lower(), lexeme, pos, self.morphology)
        word.role, word.cells = role, self.cells
        return word

    def as_clitic(self, features: str) -> "Word":
        word = Word(self.lower, self.lexeme, Pos.PRONOUN, read_features(features))
        word.clitic, word.role = True, Role.PERSONAL
        return word

    def with_number(self, number: Number) -> "Word":
        word = self._changed(self.lexeme, self.pos, self.morphology)
        word.number = number
        return word

    def as_name(self, name: str, feminine: bool) -> "Word":
        word = self._changed(Lexeme(name), Pos.NAME, self.morphology)
        word.gender = Gender.FEMININE if feminine else self.gender
        return word

    def _changed(self, lexeme: Lexeme, pos: Pos, morphology: Morphology) -> "Word":
        word = Word(self.lower, lexeme, pos, morphology)
        word.number, word.article, word.role = self.number, self.article, self.role
        word.clitic, word.degree, word.cells = self.clitic, self.degree, self.cells
        word.keys, word.expressions = self.keys, self.expressions
        return word

    def __repr__(self) -> str:
        return f"{self.lexeme.lemma} {self.pos} {self.morphology.text}".rstrip()


def singulars(lower: str, language: Language) -> list[str]:
    """What is left of a word without each plural ending that it has."""
    return [lower[: -len(ending)] for ending in language.plural_endings if lower.endswith(ending)]
