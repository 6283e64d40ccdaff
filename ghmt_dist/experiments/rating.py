"""Blind sheets on which people rate translations, on the scales of Tables 7.1 and 7.2."""

import csv
import heapq
import io
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from ghmt_dist.corpus.storage import Where
from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.listing import Listing
from ghmt_dist.experiments.texts import aligned, short_names, write_whole
from ghmt_dist.shipped import read_text

SCALES = ("accuracy", "fluency")
_FORMAT = 1
_GUIDE = Path(__file__).with_name("rating_guide.txt")
#: A spreadsheet takes these for a formula, or else for a number or a date.
_NOT_TEXT = re.compile(r"\s*[-=+@]|[\d\s.,:/%$€()-]+$")


def key_of(sheet: Path) -> Path:
    return sheet.with_suffix(".key.json")


def guide_of(sheet: Path) -> Path:
    return sheet.with_suffix(".guide.txt")


def write_sheet(
    sheet: Path,
    systems: Sequence[Where],
    reference: Where,
    source: Path | None,
    lines: int,
    seed: int,
) -> int:
    """Write a sheet for some random lines, with its guide and its key. Gives the number of rows.

    A translation that several systems share is rated once.
    """
    for path in (sheet, key_of(sheet)):
        if path.exists():
            raise GhmtError(f"{path} exists, and ratings may depend on it; choose another name")
    generator = random.Random(seed)
    shown = {"source": source, "reference": reference} if source else {"reference": reference}
    batches = aligned([*systems, *shown.values()])
    rows = enumerate((row for batch in batches for row in zip(*batch, strict=True)), 1)
    drawn = ((generator.random(), line, row) for line, row in rows if row[-1].strip())
    names = short_names(systems)
    items = []
    for _, line, row in heapq.nsmallest(lines, drawn):
        texts = list(dict.fromkeys(row[: len(systems)]))
        for text in generator.sample(texts, len(texts)):
            authors = [name for name, said in zip(names, row, strict=False) if said == text]
            items.append(([*row[len(systems) :], text], {"line": line, "systems": authors}))
    # The codes depend on the whole content, so that another sheet's key does not fit.
    codes = [f"s{n}" for n in random.Random(repr(items)).sample(range(10**6, 10**7), len(items))]
    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_ALL)
    writer.writerow(["item", *shown, "translation", *SCALES])
    for code, (cells, _) in zip(codes, items, strict=True):
        writer.writerow([code, *map(_as_text, cells), "", ""])
    # Without the byte order mark, Excel takes the text for the system's own encoding.
    write_whole(sheet, "\ufeff" + table.getvalue())
    origins = {code: origin for code, (_, origin) in zip(codes, items, strict=True)}
    key = {"format": _FORMAT, "systems": names, "items": origins}
    write_whole(key_of(sheet), json.dumps(key, indent=1))
    write_whole(guide_of(sheet), read_text(_GUIDE))
    return len(items)


def sum_sheets(sheets: Sequence[Path], key_file: Path) -> list[dict[str, Any]]:
    """Each system's mean on each scale. An item that several people rated counts once."""
    key = _read_key(key_file)
    ratings: dict[tuple[str, str], list[int]] = defaultdict(list)
    for sheet in sheets:
        for place, row in _filled_rows(sheet):
            if row["item"] not in key["items"]:
                raise GhmtError(
                    f"{place}: {key_file} has no item {row['item']!r};"
                    " delete the row if it was added, or else give this sheet's own --key"
                )
            for scale in filter(row.get, SCALES):
                ratings[row["item"], scale].append(_rating(row[scale], f"{place}: {scale}"))
    if not ratings:
        raise GhmtError(f"{sheets[0]} has no ratings; fill in its accuracy and fluency columns")
    results = []
    for system in key["systems"]:
        codes = [code for code, origin in key["items"].items() if system in origin["systems"]]
        result = {"system": system, "items": len(codes)}
        for scale in SCALES:
            means = [fmean(ratings[code, scale]) for code in codes if (code, scale) in ratings]
            result[scale] = fmean(means) if means else None
            result[f"{scale}_se"] = stdev(means) / len(means) ** 0.5 if len(means) > 1 else None
            result[f"{scale}_rated"] = len(means)
        results.append(result)
    return results


def ratings_listing(results: Sequence[dict[str, Any]]) -> Listing:
    header = ["System"]
    rows = [[result["system"]] for result in results]
    for scale in SCALES:
        header += [scale.title(), "Rated"]
        for row, result in zip(rows, results, strict=True):
            figures = (result[scale], result[f"{scale}_se"])
            row.append(" ± ".join(f"{each:.2f}" for each in figures if each is not None))
            row.append(f"{result[f'{scale}_rated']} of {result['items']}")
    return Listing("Ratings, from 1 to 5", header, rows, "± is the mean's standard error.")


def _rating(cell: str, name: str) -> int:
    with suppress(ValueError):
        if (value := float(cell.replace(",", "."))) in (1, 2, 3, 4, 5):
            return int(value)
    raise GhmtError(f"{name} is {cell!r}; write 1, 2, 3, 4 or 5, or nothing")


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell


def _read_key(path: Path) -> dict[str, Any]:
    if not path.exists():
        raise GhmtError(f"there is no {path}; give --key the file written beside the blank sheet")
    try:
        key: dict[str, Any] = json.loads(read_text(path))
        version = key["format"]
    except (ValueError, KeyError, TypeError) as error:
        raise GhmtError(f"{path} is not a sheet's key; that is the .key.json file") from error
    if version != _FORMAT:
        raise GhmtError(f"{path} has format {version}, from a later release; upgrade ghmt")
    return key


def _filled_rows(sheet: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Where each row is, and its cells. Spreadsheets save with commas, semicolons or tabs."""
    text = read_text(sheet)
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter)
        for header in ([cell.strip().lower() for cell in row] for row in reader):
            if {"item", *SCALES} <= set(header):
                for cells in reader:
                    row = dict(zip(header, map(str.strip, cells), strict=False))
                    if any(map(row.get, SCALES)):
                        yield f"{sheet}:{reader.line_num}", {"item": "", **row}
                return
    raise GhmtError(f"{sheet} has no row of headings with item, accuracy and fluency")
