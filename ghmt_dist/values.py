"""What analysis may read a stretch of text as, for glossing to say without the dictionary."""

from dataclasses import dataclass


class Value:
    """A node with a value is glossed by `glossing.values`."""


@dataclass
class Term(Value):
    """A term of the user's glossary."""

    source: str
    written: str


@dataclass
class Date(Value):
    """The day or the year may be empty. January is 1."""

    day: str
    month: int
    year: str


@dataclass
class Hour(Value):
    """A time of day, as digits or as a number word."""

    written: str


@dataclass
class Identifier(Value):
    """Digits that name something, and keep their separators."""

    written: str


@dataclass
class Ordinal(Value):
    number: int


@dataclass
class NumberPhrase(Value):
    """Text that fits a row of the language's `number_phrases`."""

    row: int
    text: str


@dataclass
class Minutes(Hour):
    """So many minutes past an hour, or `to` it. They are digits or a number word's lemma."""

    minutes: str
    to: bool


@dataclass
class Numeral(Value):
    """A number of several words, by their lemmas."""

    lemmas: list[str]
