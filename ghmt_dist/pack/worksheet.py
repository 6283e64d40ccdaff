"""Read a speaker's corrections from a language folder's worksheet, as a spreadsheet saved it."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from ghmt_dist.errors import GhmtError
from ghmt_dist.glossing.entries import Entry, read_entry
from ghmt_dist.pack.dictionaries.tags import pos_named
from ghmt_dist.shipped import read_text
from ghmt_dist.text.characters import cleaned
from ghmt_dist.tree import Pos

WORKSHEET = "worksheet.csv"
WORD, POS, CORRECTION = "word", "part of speech", "correction"
#: Stands for the gloss `-`, which a spreadsheet takes for the start of a formula.
NOTHING = "(nothing)"
#: With an infinitive, these are auxiliaries.
MODALS = ("can", "could", "may", "might", "must", "shall", "should", "will", "would", "have_to")

_DELIMITERS = ",;\t"
_MOST_TITLES = 5


def corrections(folder: Path) -> Iterator[tuple[str, Entry]]:
    """Each corrected row's entry, with its file and line."""
    path = folder / WORKSHEET
    _check_saved_as_csv(path)
    if not path.exists():
        return
    for number, row in _rows(path):
        if row[CORRECTION]:
            try:
                yield f"{WORKSHEET}:{number}", _entry(row[WORD], row[POS], row[CORRECTION])
            except ValueError as error:
                raise GhmtError(f"{path}:{number}: {error}") from error


def _check_saved_as_csv(path: Path) -> None:
    for other in map(path.with_suffix, (".xlsx", ".xls", ".ods", ".numbers", ".tsv")):
        if other.exists() and (not path.exists() or other.stat().st_mtime > path.stat().st_mtime):
            raise GhmtError(f"{other} is not read; save it as {WORKSHEET}, in CSV with UTF-8")


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    data = path.read_bytes()
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16", "replace") if is_wide else read_text(path)
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter)
        try:
            rows = [(reader.line_num, [cleaned(cell).strip() for cell in row]) for row in reader]
        except csv.Error as error:
            raise GhmtError(f"{path}:{reader.line_num}: {error}; save it again as CSV") from error
        for place, (_, header) in enumerate(rows[:_MOST_TITLES]):
            names = [name.lower() for name in header]
            if {WORD, POS, CORRECTION} <= set(names):
                for number, cells in rows[place + 1 :]:
                    yield number, dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))
                return
    raise GhmtError(f"{path} needs a first row with the columns {WORD}, {POS} and {CORRECTION}")


def _entry(word: str, tag: str, english: str) -> Entry:
    pos = pos_named(tag)
    if not pos:
        raise ValueError(f"{tag!r} is not a part of speech, such as N, V, AJ or P")
    if not word.strip("?"):
        raise ValueError("the word is missing, or lost its letters; save the file as CSV in UTF-8")
    key = "_".join(re.sub(r"^'(?=[=@+-])", "", word).split())
    usual, _, rare = english.replace(NOTHING, "-").partition("//")
    lists = ["/".join(_glosses(part, key, pos)) for part in (usual, rare)]
    return read_entry(key, pos, "//".join(filter(None, lists)))


def _glosses(text: str, key: str, pos: str) -> Iterator[str]:
    for piece in re.split(r"[/;,]", text):
        gloss = "_".join(piece.split()).lstrip("'")
        gloss = gloss.removeprefix("to_") if pos == Pos.VERB else gloss
        if gloss:
            yield f"{gloss}::AUX" if gloss in MODALS and key.endswith("+inf") else gloss
