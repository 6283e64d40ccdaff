"""Matador's dictionary format (Fig. 4.3), as docs/lexicons.md describes it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from ghmt_dist.errors import GhmtError
from ghmt_dist.shipped import read_rows
from ghmt_dist.text.characters import cleaned
from ghmt_dist.tree import Article, Gender, Number, Pos, Tense

#: Conditions on what a word governs or modifies. Any other but `+se` names a preposition.
CONTEXTS: Final = frozenset(
    [
        "inf",
        "ger",
        "adj",
        "clause",
        "subjunctive",
        "obj",
        "noun",
        "passive",
        "than",
        "equal",
        "time",
        "hour",
        "present",
        "amount",
        "definite",
        "first",
        "second",
        "label",
        "counted",
        "state",
        "exclamation",
        "proportion",
        "wish",
        "vocative",
        "name",
        "percent",
        "comma",
    ]
)
REFLEXIVE: Final = "se"
#: The gloss that says nothing.
SILENT: Final = "-"
#: In the setting `dictionary`, the part of speech of an entry that states none.
ANY_POS: Final = "?"
#: The most entries of that setting. Each worker holds its own copy, unlike a pack.
MOST_ADDED: Final = 100_000

_PARTS_OF_SPEECH: Final = frozenset([pos.value for pos in Pos])
_FEATURES: Final = {
    "tense": {tense.value: tense.value for tense in Tense} | {"impf": "imperfect", "pret": "past"},
    "number": {number.value: number.value for number in Number},
    "gender": {gender.value: gender.value for gender in Gender},
    "article": {article.value: article.value for article in Article},
}


@dataclass(frozen=True)
class Entry:
    """`lemma POS gloss/gloss//rare`. The lemma may end in conditions: `ir+se`, `acabar+de+inf`."""

    lemma: str
    pos: str
    glosses: tuple[str, ...]
    rare: tuple[str, ...] = ()

    @property
    def english(self) -> str:
        return "/".join(self.glosses) + ("//" + "/".join(self.rare) if self.rare else "")

    def joined(self, later: "Entry") -> "Entry":
        """This entry with the glosses of another line for the same lemma and part of speech."""
        glosses = tuple(dict.fromkeys(self.glosses + later.glosses))
        rare = tuple(g for g in dict.fromkeys(self.rare + later.rare) if g not in glosses)
        return Entry(self.lemma, self.pos, glosses, rare)

    def __str__(self) -> str:
        return f"{self.lemma} {self.pos} {self.english}"


@dataclass(frozen=True)
class FeatureRule:
    """`tense:impf FEAT tense:past`."""

    feature: str
    source: str
    english: str


@dataclass(frozen=True)
class SpellingRule:
    """`ía$ OTHERWISE y/ia`: a regular expression and what may replace it in an unknown word."""

    pattern: str
    replacements: tuple[str, ...]


def read_dictionary(path: Path) -> Iterator[Entry | FeatureRule | SpellingRule]:
    return (line for _, line in numbered_lines(path))


def numbered_lines(path: Path) -> Iterator[tuple[int, Entry | FeatureRule | SpellingRule]]:
    for number, fields in read_rows(path):
        try:
            yield number, _line([cleaned(field) for field in fields])
        except ValueError as error:
            raise GhmtError(f"{path}:{number}: {error}") from error


def read_setting(dictionary: Mapping[str, str]) -> list[Entry]:
    """The entries of `{"tipo de interés N": "interest rate/rate"}`, whatever their order there."""
    if len(dictionary) > MOST_ADDED:
        raise GhmtError(
            f"dictionary has over {MOST_ADDED:,} entries; use `ghmt pack build --dictionary`"
        )
    entries: dict[str, Entry] = {}
    for key, english in dictionary.items():
        try:
            entries[key] = _set_entry(key, english)
        except ValueError as error:
            raise GhmtError(f"dictionary has {key!r} = {english!r}: {error}") from error
    return [entries[key] for key in sorted(entries)]


def _set_entry(key: object, english: object) -> Entry:
    if not isinstance(key, str) or not isinstance(english, str) or len(key.split()) < 2:
        raise ValueError("write a lemma and its part of speech, as in 'tiempo N' = 'weather'")
    *words, pos = cleaned(key).split()
    if pos != ANY_POS:
        _check_pos(pos)
    glosses = "/".join(["_".join(gloss.split()) for gloss in cleaned(english).split("/")])
    return read_entry("_".join(words), pos, glosses)


def read_entry(source: str, pos: str, english: str) -> Entry:
    """Raises ValueError for a faulty lemma or gloss."""
    glosses, rare = split_glosses(english)
    for gloss in glosses + rare:
        text, marked, own = gloss.partition("::")
        if not text.strip("_"):
            raise ValueError(f"{english!r} has an empty gloss; remove the stray slash")
        if marked:
            _check_pos(own)
    if not all(source.split("+")):
        raise ValueError(f"{source!r} has an empty lemma or condition; remove the stray plus sign")
    return Entry(source, pos, tuple(glosses), tuple(rare))


def split_glosses(text: str) -> tuple[list[str], list[str]]:
    usual, _, rare = text.partition("//")
    return usual.split("/"), rare.split("/") if rare else []


def _line(fields: list[str]) -> Entry | FeatureRule | SpellingRule:
    if len(fields) != 3:
        raise ValueError(
            f"found {len(fields)} fields; write `lemma POS gloss/gloss`, with _ for any other space"
        )
    source, kind, english = fields
    if kind == "FEAT":
        (feature, before), (other, after) = _feature(source), _feature(english)
        if feature != other:
            raise ValueError(f"cannot map {feature} to {other}; name one feature on both sides")
        return FeatureRule(feature, before, after)
    if kind == "OTHERWISE":
        try:
            re.compile(source)
        except re.error as error:
            raise ValueError(f"{source!r} is not a regular expression: {error}") from error
        return SpellingRule(source, tuple(["" if e == SILENT else e for e in english.split("/")]))
    _check_pos(kind)
    return read_entry(source, kind, english)


def _check_pos(name: str) -> None:
    if name not in _PARTS_OF_SPEECH:
        known = ", ".join(sorted(_PARTS_OF_SPEECH))
        raise ValueError(f"{name!r} is not a part of speech; use one of {known}")


def _feature(text: str) -> tuple[str, str]:
    feature, _, value = text.partition(":")
    if value not in _FEATURES.get(feature, {}):
        known = ", ".join([f"{name}:{v}" for name, vs in _FEATURES.items() for v in vs if v])
        raise ValueError(f"{text!r} is not a feature; use one of {known}")
    return feature, _FEATURES[feature][value]
