"""Numbers as English writes them."""

import re
from typing import Final

from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Gloss, Pos

_NUMBER: Final = re.compile(r"\d+(?:[.,]\d+| \d{3}(?!\d))*")
_GROUPED: Final = re.compile(r"([1-9]\d{0,2}(?:[. ]\d{3})+|\d+)(?:,(\d+))?")
_ENGLISH_THOUSANDS: Final = re.compile(r"[1-9]\d{0,2},\d00")
_ORDINAL: Final = re.compile(r"(\d+)\.?(\D+)")
_UNITS: Final = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS: Final = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES: Final = {word: value for value, word in enumerate(_UNITS)}
_VALUES.update({word: 10 * value for value, word in enumerate(_TENS, 2)})
_ORDINAL_ENDINGS: Final = {1: "st", 2: "nd", 3: "rd"}


def number_glosses(text: str, language: Language) -> list[Gloss]:
    ordinal = _ORDINAL.fullmatch(text)
    if ordinal is not None and ordinal.group(2) in language.ordinal_endings:
        return [Gloss(english_ordinal(ordinal.group(1)), Pos.NUMBER)]
    if language.decimal_mark == ",":
        text = _NUMBER.sub(_with_decimal_point, text)
    if text[-1] in "$€£" and text[0].isdigit():
        text = text[-1] + text[:-1].rstrip()
    return [Gloss(text.replace(" %", "%"), Pos.OPAQUE)]


def _with_decimal_point(found: re.Match[str]) -> str:
    """Swap the marks of *4.300,07*. What does not fit that form, such as *3.10.2*, stays."""
    text = found.group()
    parts = _GROUPED.fullmatch(text)
    # Much of Latin America writes 1,500 as English does, and a decimal would drop those zeros.
    if parts is None or _ENGLISH_THOUSANDS.fullmatch(text):
        return text
    whole = parts.group(1).replace(".", ",").replace(" ", ",")
    return f"{whole}.{parts.group(2)}" if parts.group(2) else whole


def english_ordinal(digits: str) -> str:
    last = int(digits[-2:])
    return digits + ("th" if 11 <= last <= 13 else _ORDINAL_ENDINGS.get(last % 10, "th"))


def english_numeral(parts: list[str]) -> list[str]:
    """The ways to write a number whose parts are English: `["one hundred", "five"]`."""
    value = _value_of([word for part in parts for word in part.replace("-", " ").split()])
    if value <= 0 or parts[0] == "zero":
        return [" ".join(parts)]
    is_year = 1100 < value < 2100 and value % 100 > 0
    digits = str(value) if is_year else f"{value:,}"
    return [digits] if value > 1000 and value % 100 else [_in_words(value), digits]


def _value_of(words: list[str]) -> int:
    """0 if the words are not one number, as in *three four*."""
    thousands, group = 0, 0
    for word in words:
        if word == "thousand" and not thousands:
            thousands, group = group or 1, 0
        elif word == "hundred" and group < 20:
            group = 100 * (group or 1)
        elif word in _VALUES and group % (10 if _VALUES[word] < 10 else 100) == 0 and group != 10:
            group += _VALUES[word]
        elif word != "a":
            return 0
    return 1000 * thousands + group


def _in_words(value: int) -> str:
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if value >= size:
            whole, rest = f"{_in_words(value // size)} {name}", value % size
            return f"{whole}{' and' if rest < 100 else ''} {_in_words(rest)}" if rest else whole
    if value < 20:
        return _UNITS[value]
    return _TENS[value // 10 - 2] + (f"-{_UNITS[value % 10]}" if value % 10 else "")
