"""Princeton WordNet's synsets with their sense counts, read in one pass.

NLTK's reader takes over four times as long without the counts, and each search for a count is one
more seek in a file. Every part that needs WordNet reads all of it, so we keep this one.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

#: Our parts of speech, by the name that WordNet's files and then its sense keys give them.
_FILES = {"noun": "N", "verb": "V", "adj": "AJ", "adv": "AV"}
_SENSE_KEYS = {"1": "N", "2": "V", "3": "AJ", "4": "AV", "5": "AJ"}
_POSITION = re.compile(r"\(\w+\)$")  # as in galore(ip)


class Sense(NamedTuple):
    #: In true case, with `_` for a space.
    lemma: str
    #: 1 for the lemma's commonest sense in this part of speech.
    rank: int
    #: How often SemCor uses the lemma in this sense.
    uses: int


class Synset(NamedTuple):
    offset: str
    pos: str
    #: The lexicographer's class, such as "person".
    topic: str
    #: Whether it is one named person, place or thing.
    instance: bool
    senses: list[Sense]
    #: The definition, then examples in quotes.
    gloss: str


def read_synsets(nltk_data: Path) -> Iterator[Synset]:
    folder = nltk_data / "corpora/wordnet"
    topics = [line.split()[1].partition(".")[2] for line in _lines(folder / "lexnames")]
    ranks = {}
    for key, offset, rank, uses in map(str.split, _lines(folder / "index.sense")):
        lemma, _, kind = key.partition("%")
        ranks[lemma, _SENSE_KEYS[kind[0]], offset] = int(rank), int(uses)
    for name, pos in _FILES.items():
        for line in _lines(folder / f"data.{name}"):
            record, _, gloss = line.partition(" | ")
            offset, topic, _, size, *rest = record.split()
            lemmas = (_POSITION.sub("", lemma) for lemma in rest[: 2 * int(size, 16) : 2])
            senses = [Sense(w, *ranks.get((w.lower(), pos, offset), (1, 0))) for w in lemmas]
            yield Synset(offset, pos, topics[int(topic)], "@i" in rest, senses, gloss.strip())


def read_exceptions(nltk_data: Path) -> Iterator[tuple[str, str, str]]:
    """The lemma, part of speech and form of each irregular inflection."""
    for name, pos in _FILES.items():
        for form, *lemmas in map(str.split, _lines(nltk_data / f"corpora/wordnet/{name}.exc")):
            yield from ((lemma, pos, form) for lemma in lemmas)


def _lines(path: Path) -> Iterator[str]:
    """A file's lines, less the licence, which is indented."""
    return (line for line in path.read_text("utf-8").splitlines() if not line.startswith(" "))
