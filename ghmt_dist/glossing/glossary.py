"""A user's glossary: terms with their English, in a CSV or TSV file as a spreadsheet saves it."""

import csv
import io
from pathlib import Path

from ghmt_dist.errors import GhmtError
from ghmt_dist.shipped import read_text
from ghmt_dist.text.characters import composed

_DELIMITERS = "\t;,"
_SOURCE_HEADINGS = {"source", "term", "source term", "src", "original", "es", "spanish", "español"}
_ENGLISH_HEADINGS = {"english", "target", "translation", "target term", "tgt", "en", "inglés"}


def read_glossary(path: Path) -> dict[str, str]:
    """Each term's English. A term with none is never to be translated."""
    rows = _rows(path)
    source, english = 0, 1
    # A heading may have a title above it, and may put the columns in any order.
    for index, (_, cells) in enumerate(rows[:4]):
        headings = [cell.lower() for cell in cells]
        if found := [i for i, heading in enumerate(headings) if heading in _ENGLISH_HEADINGS]:
            named = [i for i, heading in enumerate(headings) if heading in _SOURCE_HEADINGS]
            if named or (index == 0 and len(cells) > 1 and found[0] > 0):
                source, english, rows = (named or [0])[0], found[0], rows[index + 1 :]
                break
    else:
        for number, cells in rows:
            if any(cells[2:]):
                raise GhmtError(
                    f"{path}:{number}: found {len(cells)} columns; keep the term and its English, "
                    "or name those two `source` and `english` in a first row"
                )
    glossary: dict[str, str] = {}
    for number, cells in rows:
        term, gloss = (cells[column] if column < len(cells) else "" for column in (source, english))
        if not term:
            raise GhmtError(f"{path}:{number}: {gloss!r} has no source term; add it or the row")
        if glossary.setdefault(term, gloss) != gloss:
            raise GhmtError(
                f"{path}:{number}: {term!r} is both {glossary[term]!r} and {gloss!r}; keep one"
            )
    return glossary


def _rows(path: Path) -> list[tuple[int, list[str]]]:
    text = composed(read_text(path))
    if "\0" in text:
        raise GhmtError(f"{path} is not UTF-8 text; save it as CSV UTF-8")
    lines = text.split("\n")
    # A term may well hold a comma, and hardly a tab, so ties go to the earlier delimiter.
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in lines))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: list[tuple[int, list[str]]] = []
    start = 1
    try:
        for row in reader:
            if any(cell.count("\n") > 1 or ("\n" in cell and delimiter in cell) for cell in row):
                raise csv.Error("a quotation mark is never closed")
            cells = [" ".join(cell.split()) for cell in row]
            if any(cells) and not cells[0].startswith(("# ", "sep=")):
                rows.append((start, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        raise GhmtError(f"{path}:{start}: {error}; mend the row and save it again") from error
    return rows
