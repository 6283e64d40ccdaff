"""The cheap evidence of a text's language: how many of each language's function words it has."""

from itertools import repeat
from pathlib import Path
from struct import Struct

_ROWS = [
    [cell.split() for cell in line.split("|")]
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    if not line.startswith("#")
]
CODES = tuple(code for (code,), _, _ in _ROWS)
#: The code for each name of these languages, in lower case.
NAMED = {name: code for (code,), names, _ in _ROWS for name in names}
WORDS = {code: frozenset(words) for (code,), _, words in _ROWS}

# A word stands for a number with 32 bits for each language, so one sum counts for them all.
_COUNTS = Struct(f"<{len(CODES)}I")
_VOTES = {
    word: int.from_bytes(_COUNTS.pack(*(word in WORDS[code] for code in CODES)), "little")
    for word in frozenset[str]().union(*WORDS.values())
}


def count(words: list[str]) -> tuple[int, ...]:
    """For each of `CODES`, how many of these lower-case words are its function words."""
    return _COUNTS.unpack(sum(map(_VOTES.get, words, repeat(0))).to_bytes(_COUNTS.size, "little"))
