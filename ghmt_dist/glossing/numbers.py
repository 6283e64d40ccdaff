"""Numbers as English writes them."""

import re
from typing import Final

from ghmt_dist.glossing.language import Language
from ghmt_dist.tree import Gloss, Pos

_NUMBER: Final = re.compile(r"\d+(?:[.,]\d+| \d{3}(?!\d))*")
_GROUPED: Final = re.compile(r"([1-9]\d{0,2}(?:[. ]\d{3})+|\d+)(?:,(\d+))?")
_ENGLISH_THOUSANDS: Final = re.compile(r"[1-9]\d{0,2},\d00")
_ORDINAL: Final = re.compile(r"(\d+)\.?(\D+)")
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
