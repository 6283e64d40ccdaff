"""Rows of `source, English` or `source, part of speech, English`, parted by tabs."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from ghmt_dist.errors import GhmtError
from ghmt_dist.glossing.entries import Entry, read_entry
from ghmt_dist.pack.dictionaries.tags import UNSTATED, pos_named
from ghmt_dist.shipped import read_text
from ghmt_dist.text.characters import cleaned

_ENGLISH_HEADINGS = ("english", "en", "eng", "gloss", "glosses", "target", "translation")
_SOURCE_HEADINGS = ("source", "lemma", "word", "term")
_POS_HEADINGS = ("pos", "part of speech", "tag")
#: How many rows of titles and notes may stand above a header.
_MOST_TITLES = 4
_LAYOUT = "write the source, a tab and the English, with any part of speech in a column between"


def read_tsv(path: Path) -> Iterator[tuple[int, Entry]]:
    """Each row's entry, with the number of its line."""
    rows = list(_rows(path))
    margin = min((next(i for i, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
    rows = [(number, cells[margin:]) for number, cells in rows]
    for place, (number, cells) in enumerate(rows[: _MOST_TITLES + 1]):
        if named := _named_columns(cells):
            rows = [(n, _picked(row, named)) for n, row in rows[place + 1 :]]
        elif _is_header(cells):
            if cells[0].lower() in _ENGLISH_HEADINGS and cells[-1].lower() not in _ENGLISH_HEADINGS:
                raise GhmtError(f"{path}:{number}: English is the first column; {_LAYOUT}")
            del rows[: place + 1]
        if len(cells) > 1:
            break
    for number, cells in rows:
        try:
            yield number, _entry(cells)
        except ValueError as error:
            raise GhmtError(f"{path}:{number}: {error}") from error


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each line is read alone, so that a stray quotation mark cannot swallow the next ones."""
    for number, line in enumerate(io.StringIO(cleaned(read_text(path))), 1):
        if "\0" in line:
            raise GhmtError(f"{path}:{number}: this has a NUL character; save it as UTF-8 text")
        try:
            cells = next(csv.reader([line], delimiter="\t", strict=True), [])
        except csv.Error:
            cells = line.split("\t")
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not cells[0].startswith("#"):
            yield number, cells


def _named_columns(cells: list[str]) -> list[int]:
    """Where a header names the source and the English, they may be anywhere among others."""
    source, tag, english = (
        [index for index, cell in enumerate(cells) if cell.lower() in headings][:1]
        for headings in (_SOURCE_HEADINGS, _POS_HEADINGS, _ENGLISH_HEADINGS)
    )
    is_plain = not tag and len(cells) == 3 and (source, english) == ([0], [2])
    return [*source, *tag, *english] if source and english and not is_plain else []


def _picked(cells: list[str], columns: list[int]) -> list[str]:
    return [cells[column] if column < len(cells) else "" for column in columns]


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
    glosses = "/".join(_joined(gloss) for gloss in re.split(r"[/;]|, ", english) if gloss.strip())
    if not glosses or not all(source.split("+")):
        raise ValueError(f"the source or the English is empty; {_LAYOUT}")
    return read_entry(_joined(source), pos_named(tag), glosses)


def _joined(text: str) -> str:
    return "_".join(text.split())
