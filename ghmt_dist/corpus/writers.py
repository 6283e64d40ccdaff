"""Rows of results as text, TSV, JSON Lines or an n-best list, for the filter and for export."""

import base64
import csv
import json
import math
import re
from collections.abc import Callable, Iterable
from typing import Any, TextIO

from ghmt_dist.settings import unknown_name

#: A row as the run folder holds it, less its stats.
Row = dict[str, Any]
Writer = Callable[[Iterable[Row]], None]

FORMATS = ("text", "tsv", "jsonl", "nbest")
# What a spreadsheet would run as a formula. A signed number or a lone sign is harmless.
_FORMULA = re.compile(r"\s*[=@]|\s*[+-](?![\d.,]*$)")


def open_writer(format: str, out: TextIO, columns: list[str]) -> Writer:
    """A function that writes rows with these columns. A header is written at once."""
    if format == "text":
        return lambda rows: out.writelines(one_line(row["translation"]) + "\n" for row in rows)
    if format == "jsonl":
        return lambda rows: out.writelines(_json(row) + "\n" for row in rows)
    if format == "nbest":
        return lambda rows: out.writelines(map(_nbest, rows))
    if format == "tsv":
        table = csv.writer(out, delimiter="\t", lineterminator="\n")
        names = [name for name in columns if name != "nbest"]
        table.writerow(_cell("", name) for name in names)
        return lambda rows: table.writerows([_cell(n, row[n]) for n in names] for row in rows)
    raise unknown_name("format", format, FORMATS)


def one_line(text: str) -> str:
    return text.replace("\r", " ").replace("\n", " ")


def _cell(column: str, value: Any) -> str:
    if value is None:
        return ""
    if column == "alignment":
        return " ".join(f"{source}-{english}" for source, english in value)
    text = _json(value) if isinstance(value, list | dict) else str(_plain(value))
    text = one_line(text).replace("\t", " ")
    return as_cell(text) if isinstance(value, str) else text


def as_cell(text: str) -> str:
    """The text, such that a spreadsheet will not run it."""
    return f"'{text}" if _FORMULA.match(text) else text


def _json(value: Any) -> str:
    return json.dumps(_plain(value), ensure_ascii=False)


def _plain(value: Any) -> Any:
    """The value in JSON's types."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def _nbest(row: Row) -> str:
    """Moses's format. A row with no candidates, such as a blank one, still gets its line."""
    lines = []
    for candidate in row["nbest"] or [{"text": row["translation"], "score": 0, "features": {}}]:
        text = one_line(candidate["text"]).replace("|", "&#124;")
        features = " ".join(f"{name}= {value:g}" for name, value in candidate["features"].items())
        lines.append(f"{row['row']} ||| {text} ||| {features} ||| {candidate['score']:g}\n")
    return "".join(lines)
