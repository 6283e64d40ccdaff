"""Rows of `source, English` or `source, part of speech, English`, parted by tabs."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from ghmt_dist.errors import GhmtError
from ghmt_dist.glossing.entries import Entry
from ghmt_dist.pack.dictionaries.tags import UNSTATED, pos_named
from ghmt_dist.shipped import read_text

_ENGLISH_HEADINGS = ("english", "en", "eng", "gloss", "glosses", "target", "translation")
_SOURCE_HEADINGS = ("source", "lemma", "word", "term")
_LAYOUT = "write the source, a tab and the English, with any part of speech in a column between"


def read_tsv(path: Path) -> Iterator[Entry]:
    for place, (number, cells) in enumerate(_rows(path)):
        if place == 0 and _is_header(cells):
            if cells[0].lower() in _ENGLISH_HEADINGS and cells[-1].lower() not in _ENGLISH_HEADINGS:
                raise GhmtError(f"{path}:{number}: English is the first column; {_LAYOUT}")
            continue
        try:
            yield _entry(cells)
        except ValueError as error:
            raise GhmtError(f"{path}:{number}: {error}") from error


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each line is read alone, so that a stray quotation mark cannot swallow the next ones."""
    for number, line in enumerate(io.StringIO(read_text(path)), 1):
        try:
            cells = next(csv.reader([line], delimiter="\t", strict=True), [])
        except csv.Error:
            cells = line.split("\t")
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not cells[0].startswith("#"):
            yield number, cells


def _is_header(cells: list[str]) -> bool:
    first, last = cells[0].lower(), cells[-1].lower()
    named = first in (*_SOURCE_HEADINGS, "english") or last in _ENGLISH_HEADINGS
    return len(cells) > 1 and named and not pos_named(cells[1])


def _entry(cells: list[str]) -> Entry:
    if len(cells) not in (2, 3):
        raise ValueError(
            f"found {len(cells)} {'column' if len(cells) == 1 else 'columns'}; {_LAYOUT}"
        )
    source, tag, english = cells if len(cells) == 3 else (cells[0], "", cells[1])
    if tag and pos_named(tag) == UNSTATED:
        raise ValueError(f"{tag!r} is not a part of speech, such as N, V, AJ or AV; {_LAYOUT}")
    if len(cells) == 2 and english in ("N", "V", "AJ", "AV", "PN"):
        raise ValueError(f"{source!r} has no English; add it, or remove the row")
    glosses = tuple(_joined(gloss) for gloss in re.split(r"[/;]|, ", english) if gloss.strip())
    if not glosses or not all(source.split("+")):
        raise ValueError(f"the source or the English is empty; {_LAYOUT}")
    return Entry(_joined(source), pos_named(tag), glosses)


def _joined(text: str) -> str:
    return "_".join(unicodedata.normalize("NFC", text).split())
