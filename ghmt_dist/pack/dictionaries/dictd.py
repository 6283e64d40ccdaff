"""FreeDict as dictd serves it: an index of byte ranges in a text that is laid out for people."""

import gzip
import re
import zlib
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack.dictionaries.article import Article, Translation, split_translations
from ghmt_dist.shipped import read_text

_DIGITS = ascii_uppercase + ascii_lowercase + digits + "+/"
_INDEX_LINE = re.compile(r"([^\t]*)\t([A-Za-z0-9+/]+)\t([A-Za-z0-9+/]+)(?:\t.*)?")
_PRONUNCIATION = re.compile(r" /+[^/ ][^/]*/+")
_TAGS = re.compile(r"<([^<>]*)>")
#: `II. <V>`, `2.` or `b.`, or several of them. An indented number alone opens a definition.
_SENSE = re.compile(
    r"(?! \d+\.$) ?(?:(?:[IVX]+|\d+|[a-z])\.(?: +|$)(?:<(?P<tags>[^<>]*)> *)?)+",
)
_NEXT_DEFINITION = re.compile(r" \d+\.$")
_REMARK = re.compile(r'\s*(?:(?:see|See also|Synonyms?|Antonyms?|Note):|"|- )')
#: An abbreviation clings to its translation, before its own pronunciation: `aircraftLBA,  /…/`.
_ABBREVIATION = re.compile(r"(?:(?<=>)[^,<>\[\]]*|(?<=[a-z,\]])[A-Z][\w.-]*)?,  /[^/]*/")
_INFLECTION_OF = re.compile(r"^[^:{]* of \{[^}]*\}:")


def read_dictd(index: Path, text: Path) -> Iterator[Article]:
    data = _unpacked(text)
    seen = set()  # the index lists an article under each of its spellings
    for number, line in enumerate(read_text(index).rstrip("\n").split("\n"), 1):
        found = _INDEX_LINE.fullmatch(line)
        if not found:
            raise GhmtError(f"{index}:{number}: this is not a word, an offset and a length")
        start, length = _number(found[2]), _number(found[3])
        if start + length > len(data):
            raise GhmtError(f"{index}:{number}: this points past the end of {text}; get both anew")
        if start not in seen and not found[1].replace("-", "").startswith("00database"):
            seen.add(start)
            try:
                yield _article(data[start : start + length].decode())
            except UnicodeDecodeError as error:
                raise GhmtError(f"{index}:{number}: its entry in {text} is not UTF-8") from error


def _unpacked(path: Path) -> bytes:
    try:
        return gzip.decompress(path.read_bytes()) if path.suffix == ".dz" else path.read_bytes()
    except (OSError, EOFError, zlib.error) as error:
        raise GhmtError(f"cannot read {path}: {error}") from error


def _number(text: str) -> int:
    return reduce(lambda value, digit: value * 64 + _DIGITS.index(digit), text, 0)


def _article(article: str) -> Article:
    """The heading is `word /pronunciation/, variant /pronunciation/ <tags>`."""
    heading, *lines = article.strip().split("\n")
    heading = _PRONUNCIATION.sub("\t", heading)
    tags = split_translations(",".join(_TAGS.findall(heading)))
    headwords = [word.partition("\t")[0] for word in _TAGS.sub("", heading).split("\t, ")]
    return Article(headwords, list(_translations([line for line in lines if line.strip()], tags)))


def _translations(lines: list[str], tags: list[str]) -> Iterator[Translation]:
    """They follow the heading and each sense's number. Other lines are definitions and remarks."""
    expected = True
    for line, following in pairwise([*lines, ""]):
        if sense := _SENSE.match(line):
            line, expected = line[sense.end() :], True
            tags = sense["tags"].split()[:1] if sense["tags"] else tags
        # A phrase within an article has its own pronunciation, or its translation below it.
        is_phrase = sense and (following.startswith(" - ") or _PRONUNCIATION.search(line))
        line = _ABBREVIATION.sub("", _NEXT_DEFINITION.sub("", line))
        if line.lstrip().startswith("Note:"):
            # A note breaks the list of translations, which goes on after it with their tags.
            pieces = [piece for piece in split_translations(line)[1:] if _TAGS.search(piece)]
        elif expected and not is_phrase and not _REMARK.match(line):
            pieces = split_translations(_INFLECTION_OF.sub("", line))
        else:
            pieces = []
        yield from (Translation(piece, tags or _TAGS.findall(piece)) for piece in pieces)
        expected = expected and (not line or "See also:" in line)
