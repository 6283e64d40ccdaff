"""The cheap evidence of a text's language: how many of each language's function words it has."""

from importlib.resources import files
from typing import Final

_LIST: Final = files("ghmt_dist.identifying") / "function_words.txt"
_ROWS: Final = [
    [cell.split() for cell in line.split("|")]
    for line in _LIST.read_text("utf-8").splitlines()
    if not line.startswith("#")
]
CODES: Final = [row[0][0] for row in _ROWS]
#: The code for each name of these languages, in lower case.
NAMED: Final = {name: row[0][0] for row in _ROWS for name in row[1]}
WORDS: Final = {row[0][0]: frozenset(row[2]) for row in _ROWS}

#: For each function word, the numbers of its languages.
_LANGUAGES: Final = {
    word: [number for number, code in enumerate(CODES) if word in WORDS[code]]
    for words in WORDS.values()
    for word in words
}


def count(words: list[str]) -> list[int]:
    """For each of `CODES`, how many of these lower-case words are its function words."""
    counts = [0] * len(CODES)
    for word in words:
        languages = _LANGUAGES.get(word)
        if languages is not None:
            for number in languages:
                counts[number] += 1
    return counts
