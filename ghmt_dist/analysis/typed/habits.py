"""How a language's writers depart from its spelling, from its `typing.toml`."""

import re
import unicodedata
from pathlib import Path
from typing import Final

from ghmt_dist.glossing.facts import PATTERN, TEMPLATE, Facts

HABITS: Final = "typing.toml"
#: For a spelling without accents, the words that it may stand for, each with its Zipf frequency.
FREQUENCIES: Final = "unaccented.lmdb"

_MARKS: Final = re.compile("[\u0300-\u036f]")


class Habits:
    """docs/typed.md describes each fact. A folder without the file has none."""

    def __init__(self, folder: Path) -> None:
        facts = Facts(folder / HABITS)
        self.chat: Final = facts.table("chat")
        self.inclusive: Final = [
            (re.compile(pattern), template)
            for pattern, template in facts.rows("inclusive", [PATTERN, TEMPLATE])
        ]
        self.digraphs: Final = facts.table("digraphs")
        self.sure_accents: Final = facts.table("sure_accents")
        self.likely_accents: Final = facts.table("likely_accents")
        facts.refuse_unknown()

    def keyboard_spellings(self, word: str) -> list[str]:
        """The ways to type a word without accents: *año* is *ano*, *für* is *fur* or *fuer*."""
        spelt_out = "".join([self.digraphs.get(letter, letter) for letter in word])
        return list(dict.fromkeys([bare(word), bare(spelt_out)]))


def bare(word: str) -> str:
    return word if word.isascii() else _MARKS.sub("", unicodedata.normalize("NFD", word))
