"""Word types: a spelling with its lexeme, part of speech and features."""

from typing import Final

from ghmt_dist.glossing.dictionary import Expression, Lexeme
from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Article, Gender, Number, Pos, Role, Tense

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


class Morphology:
    """What a string of Universal Dependencies features says."""

    def __init__(self, features: str) -> None:
        self.features: Final = frozenset(features.split("|"))
        self.person: Final = int(self._value({"Person=1": "1", "Person=2": "2"}, "3"))
        self.number: Final = Number(self._value({"Number=Sing": "sg", "Number=Plur": "pl"}, ""))
        self.gender: Final = Gender(self._value({"Gender=Masc": "m", "Gender=Fem": "f"}, ""))
        self.subjunctive: Final = "Mood=Sub" in self.features
        self.tense = Tense(self._value(dict(_TENSES), Tense.PRESENT))
        if self.tense is Tense.PARTICIPLE and "Tense=Pres" in self.features:
            self.tense = Tense.GERUND
        #: For a clitic, the cases that it may have.
        self.accusative: Final = "Case=Acc" in self.features
        self.dative: Final = "Case=Dat" in self.features
        self.reflexive: Final = "Reflex=Yes" in self.features
        self.degree: Final = self._value({"Degree=Cmp": "more", "Degree=Sup": "most"}, "")

    def _value(self, values: dict[str, str], default: str) -> str:
        return next((value for name, value in values.items() if name in self.features), default)


_MORPHOLOGIES: Final[dict[str, Morphology]] = {}


def read_features(features: str) -> Morphology:
    morphology = _MORPHOLOGIES.get(features)
    if morphology is None:
        morphology = _MORPHOLOGIES[features] = Morphology(features)
    return morphology


# Most words have neither, and share these. They are replaced, never changed.
_NO_PARTS: Final[list[tuple["Word", str]]] = []
_NO_EXPRESSIONS: Final[list[tuple[Expression, bool]]] = []


class Word:
    def __init__(self, lower: str, lexeme: Lexeme, pos: Pos, morphology: Morphology) -> None:
        self.lower: Final = lower
        self.lexeme: Final = lexeme
        self.pos: Final = pos
        self.morphology: Final = morphology
        self.number = morphology.number
        self.article = Article.NONE
        self.role = Role.NONE
        self.clitic = False
        #: `more` or `most`, if this is an inflected comparative or superlative of its lemma.
        self.degree = ""
        #: The words that this one is fused from, each with its relation if it has its own.
        self.parts = _NO_PARTS
        #: The spellings under which it may stand in an expression: as it is, then uninflected.
        self.keys: list[str] = [lower]
        #: The expressions that it may open, one trie for each key that opens any.
        self.expressions = _NO_EXPRESSIONS


def singulars(lower: str, language: Language) -> list[str]:
    """What is left of a word without each plural ending that it has."""
    return [lower[: -len(ending)] for ending in language.plural_endings if lower.endswith(ending)]
